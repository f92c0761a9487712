//! A clock that knows when another process has had our processor.

use std::time::{Duration, Instant};

use crate::bench::samples::Take;
use crate::process::Resources;

/// Asking the system takes as long as a short call, so it is asked no more often than this. Being put
/// aside takes longer, so the take in which that happens is the one that asks.
const QUIET: Duration = Duration::from_micros(100);
/// A take is disturbed if it loses more than this share of its time.
const TOLERABLE: f64 = 0.03;

pub struct Clock {
    asked: Instant,
    resources: Resources,
}

impl Clock {
    pub fn start() -> Self {
        Self { resources: Resources::own(), asked: Instant::now() }
    }

    /// Nothing long may have happened since the start, or since the last take.
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> (T, Take) {
        let start = Instant::now();
        let result = work();
        let end = Instant::now();
        let wall = (end - start).as_secs_f64();
        if end - self.asked < QUIET {
            return (result, Take { seconds: wall, is_disturbed: false });
        }
        let Self { asked, resources: before } = std::mem::replace(self, Self::start());
        let lost = (end - asked).saturating_sub(self.resources.processor - before.processor).as_secs_f64();
        // Sleeping, or waiting for its own threads, is the rival's own time.
        let has_waited = self.resources.waits > before.waits;
        let is_disturbed =
            lost > TOLERABLE * wall && (!has_waited || self.resources.preemptions > before.preemptions);
        (
            result,
            Take {
                seconds: if is_disturbed && !has_waited && lost < wall { wall - lost } else { wall },
                is_disturbed,
            },
        )
    }
}
