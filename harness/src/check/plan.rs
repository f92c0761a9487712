//! What to check, and on what.

use std::time::Duration;

use tiltyard_core::derive_seed;

use super::program::Solution;
use crate::problem::Source;

/// The time that a rival in Rust has for a case, unless `--time-ms` is given.
pub const RIVAL_TIME: Duration = Duration::from_secs(5);

pub struct Plan {
    pub suspect: Suspect,
    pub cases: Cases,
    /// For each rival in Rust, the reference included.
    pub rival_time: Duration,
    /// None for the usual time.
    pub shrink_time: Option<Duration>,
}

pub enum Suspect {
    /// All the problem's own implementations.
    Rivals,
    Planted(String),
    Program(Solution),
}

pub enum Cases {
    Generated {
        count: u64,
        seed: u64,
    },
    /// The user's own.
    One(Source),
}

impl Plan {
    /// For the problem's own implementations.
    pub fn new(cases: Cases) -> Self {
        Self { suspect: Suspect::Rivals, cases, rival_time: RIVAL_TIME, shrink_time: None }
    }

    pub fn count(&self) -> u64 {
        if let Cases::Generated { count, .. } = self.cases { count } else { 1 }
    }

    pub fn source(&self, index: u64) -> Source {
        match (&self.cases, self.solution()) {
            (Cases::One(source), _) => source.clone(),
            (&Cases::Generated { seed, .. }, None) => Source::Full(derive_seed(seed, index)),
            (&Cases::Generated { seed, .. }, Some(_)) => Source::Contest(derive_seed(seed, index)),
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        if let Suspect::Program(solution) = &self.suspect { Some(solution) } else { None }
    }

    pub fn planted(&self) -> Option<&str> {
        if let Suspect::Planted(name) = &self.suspect { Some(name) } else { None }
    }
}
