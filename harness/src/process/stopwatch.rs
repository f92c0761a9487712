//! The time that is a program's own doing, however busy the machine is.
//!
//! It is the time that the program would have taken on an idle machine: the time that it slept, plus its
//! processor time, shared between as many processors as its threads could use. It is never more than the
//! time on the wall.
//!
//! Asking the system costs as much as a quick move, so it is asked only every few milliseconds.

use std::sync::LazyLock;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use super::usage::Usage;

pub struct Stopwatch {
    allowed: Duration,
    start: Instant,
    last_look: Instant,
    /// The program's processor time at the last look, if there has been one.
    processor: Option<Duration>,
    charged: Duration,
    /// How much of that it was seen to sleep.
    pub slept: Duration,
}

impl Stopwatch {
    /// Starts now. `processor` is the program's processor time so far, if that is known.
    pub fn start(allowed: Duration, processor: Option<Duration>) -> Self {
        let now = Instant::now();
        Self {
            allowed,
            start: now,
            last_look: now,
            processor,
            charged: Duration::ZERO,
            slept: Duration::ZERO,
        }
    }

    /// How long to wait before the next look.
    pub fn interval(&self) -> Duration {
        let left = self.allowed.saturating_sub(self.used());
        (self.allowed / 10).min(left).clamp(Duration::from_millis(1), Duration::from_millis(20))
    }

    /// Takes in what the program is doing now.
    pub fn look(&mut self, usage: &Usage) {
        static CORES: LazyLock<u32> =
            LazyLock::new(|| available_parallelism().map_or(1, |cores| cores.get() as u32));
        let now = Instant::now();
        if usage.runnable == 0 || self.processor.is_none() {
            // If we were held up ourselves, we do not know what the program did meanwhile.
            let asleep = (now - self.last_look).min(2 * self.interval());
            (self.charged, self.slept) = (self.charged + asleep, self.slept + asleep);
        }
        // The total can dip while a process is being reaped.
        let before = self.processor.unwrap_or(usage.processor);
        self.charged += usage.processor.saturating_sub(before) / usage.runnable.clamp(1, *CORES);
        (self.processor, self.last_look) = (Some(usage.processor.max(before)), now);
    }

    pub fn has_run_out(&self) -> bool {
        self.used() >= self.allowed
    }

    fn used(&self) -> Duration {
        self.charged.min(self.last_look - self.start)
    }
}
