//! The records of a race: how much was measured, and the raw samples.

use serde::{Deserialize, Serialize};
use tiltyard_core::Verdict;

use crate::problem::About;

/// The kind of a record file whose lines are [`Timed`].
pub const TIMINGS: &str = "timings";

/// How much measuring to do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Effort {
    /// How many times each rival is sampled. A slow one gets only the first few rounds.
    pub rounds: usize,
    /// A sample repeats its call for about this long.
    pub sample_seconds: f64,
    /// A rival that would take longer than this for a call sits out the sizes above the usual one.
    /// A preparation that takes twice as long is sampled only once.
    pub slowest_seconds: f64,
    /// How many sizes of each workload are timed, from the smallest.
    pub most_sizes: usize,
}

impl Effort {
    /// For `bench`.
    pub const THOROUGH: Self =
        Self { rounds: 21, sample_seconds: 2e-3, slowest_seconds: 0.25, most_sizes: 99 };
    /// For `report`, which has a minute for everything.
    pub const BRIEF: Self = Self { rounds: 9, sample_seconds: 5e-4, slowest_seconds: 0.02, most_sizes: 99 };
    /// For a first look.
    pub const QUICK: Self = Self { rounds: 6, sample_seconds: 5e-5, slowest_seconds: 0.002, most_sizes: 2 };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub effort: Effort,
    pub problems: Vec<About>,
}

/// One workload at one size.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timed {
    pub problem: String,
    pub workload: String,
    /// What the size counts.
    pub unit: String,
    pub size: u64,
    /// Whether this is the size at which the rivals are ranked.
    pub usual: bool,
    /// How many operations one call does.
    pub operations: u64,
    /// Those that ran and were right.
    pub rivals: Vec<Samples>,
    /// Those that failed, and were not timed.
    pub wrong: Vec<String>,
    /// How each of those failed. Records of format 1 do not say.
    #[serde(default)]
    pub verdicts: Vec<Verdict>,
    /// Those that did not all agree, where the reference had no answer. They were not timed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disputed: Vec<String>,
    /// At the usual size, the last of `rivals` once more: a race that it should neither win nor lose.
    pub twin: Vec<f64>,
}

impl Timed {
    pub fn fail(&mut self, rival: &str, verdict: Verdict) {
        self.wrong.push(rival.to_owned());
        self.verdicts.push(verdict);
    }
}

/// Seconds for a call, one sample a round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Samples {
    pub name: String,
    pub solve: Vec<f64>,
    /// Empty for a rival that needs no preparation.
    pub prepare: Vec<f64>,
    /// The memory of its index, or 0.
    pub bytes: u64,
}
