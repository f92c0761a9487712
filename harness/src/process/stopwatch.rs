//! The time that is a program's own doing, however busy the machine is.
//!
//! It is the time that the program spent on a processor, plus the time that it slept. Waiting for a
//! processor is left out. On an idle machine that equals the time on the wall, and it is never more.
//!
//! Asking the system costs as much as a quick move, so it is asked only every few milliseconds.

use std::time::{Duration, Instant};

use super::usage::Usage;

pub struct Stopwatch {
    allowed: Duration,
    start: Instant,
    last_look: Instant,
    /// The program's processor time when it was first seen, if it has been.
    baseline: Option<Duration>,
    asleep: Duration,
    used: Duration,
}

impl Stopwatch {
    /// Starts now. `baseline` is the program's processor time so far, if that is known.
    pub fn start(allowed: Duration, baseline: Option<Duration>) -> Self {
        let now = Instant::now();
        Self { allowed, start: now, last_look: now, baseline, asleep: Duration::ZERO, used: Duration::ZERO }
    }

    /// How long to wait before the next look.
    pub fn interval(&self) -> Duration {
        let left = self.allowed.saturating_sub(self.used);
        (self.allowed / 10).min(left).clamp(Duration::from_millis(1), Duration::from_millis(20))
    }

    /// Takes in what the program is doing now.
    pub fn look(&mut self, usage: &Usage) {
        let now = Instant::now();
        // If we were held up ourselves, we do not know what the program did meanwhile.
        let passed = (now - self.last_look).min(2 * self.interval());
        if !usage.is_runnable || self.baseline.is_none() {
            self.asleep += passed;
        }
        let computing = usage.processor.saturating_sub(*self.baseline.get_or_insert(usage.processor));
        self.used = (self.asleep + computing).min(now - self.start);
        self.last_look = now;
    }

    pub fn has_run_out(&self) -> bool {
        self.used >= self.allowed
    }
}
