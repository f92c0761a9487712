//! What to check.

use std::time::Duration;

use super::program::Solution;

/// The time that a reference, or a rival in Rust, has for a case, unless `--time-ms` is given.
pub const RIVAL_TIME: Duration = Duration::from_secs(5);

pub struct Plan {
    pub suspect: Suspect,
    /// For each rival in Rust, the reference included.
    pub rival_time: Duration,
}

pub enum Suspect {
    /// All the problem's own implementations.
    Rivals,
    Planted(String),
    Program(Box<Solution>),
}

impl Plan {
    pub fn solution(&self) -> Option<&Solution> {
        if let Suspect::Program(solution) = &self.suspect { Some(solution) } else { None }
    }

    pub fn planted(&self) -> Option<&str> {
        if let Suspect::Planted(name) = &self.suspect { Some(name) } else { None }
    }
}
