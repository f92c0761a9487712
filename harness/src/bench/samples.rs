//! The records of a race: how much was measured, and the raw samples.

use serde::{Deserialize, Serialize};
use tiltyard_core::Verdict;

use super::build::Build;
use crate::problem::About;

/// The kind of a record file whose lines are [`Timed`].
pub const TIMINGS: &str = "timings";

/// How much measuring to do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Effort {
    /// How many times a rival goes through its inputs, at most. A slow one gets fewer rounds.
    pub rounds: usize,
    /// At the usual size, a rival takes as many inputs as it can prepare and answer in about this long.
    pub sample_seconds: f64,
    /// A rival that would take longer than this for an input sits out the sizes above the usual one.
    pub slowest_seconds: f64,
    /// How many sizes of each workload are timed, from the smallest.
    pub most_sizes: usize,
    /// How many more processes time the rivals in Rust at the usual sizes.
    #[serde(default)]
    pub repeats: usize,
}

impl Effort {
    /// For `bench`.
    pub const THOROUGH: Self =
        Self { rounds: 3, sample_seconds: 0.05, slowest_seconds: 0.25, most_sizes: 99, repeats: 3 };
    /// For `report`, which has a minute for everything.
    pub const BRIEF: Self =
        Self { rounds: 3, sample_seconds: 0.015, slowest_seconds: 0.02, most_sizes: 99, repeats: 0 };
    /// For a first look.
    pub const QUICK: Self =
        Self { rounds: 1, sample_seconds: 0.001, slowest_seconds: 0.002, most_sizes: 2, repeats: 0 };

    pub fn is_thorough(self) -> bool {
        self.repeats >= Self::THOROUGH.repeats
    }

    pub fn is_quick(self) -> bool {
        self.most_sizes <= Self::QUICK.most_sizes
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub effort: Effort,
    /// Each with those of its rivals that were timed, and the programs after them.
    pub problems: Vec<About>,
    /// Records of format 1 have none. Each of their samples repeats one input.
    #[serde(default)]
    pub build: Option<Build>,
    /// The seconds that a program has for an input, if there are programs.
    #[serde(default)]
    pub time_limit: Option<f64>,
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
    /// Programs that went past their time or their memory here, and which of the two.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exceeded: Vec<(String, Verdict)>,
    /// A rival whose answers nothing could be compared with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unchecked: Option<String>,
    /// At the usual size, the last of `rivals` once more: a race that it should neither win nor lose.
    pub twin: Vec<f64>,
}

impl Timed {
    pub fn fail(&mut self, rival: &str, verdict: Verdict) {
        self.wrong.push(rival.to_owned());
        self.verdicts.push(verdict);
    }

    /// Takes in the programs' record of the same size.
    pub fn add(&mut self, mut programs: Self) {
        // The twin is that of the last rival.
        self.rivals.splice(..0, programs.rivals);
        self.wrong.append(&mut programs.wrong);
        self.verdicts.append(&mut programs.verdicts);
        self.disputed.append(&mut programs.disputed);
        (self.exceeded, self.unchecked) = (programs.exceeded, programs.unchecked);
    }

    pub fn samples(&self, rival: &str) -> Option<&Samples> {
        self.rivals.iter().find(|samples| samples.name == rival)
    }
}

/// Seconds for a call. Each sample is of its own group of inputs, and a slow rival's groups are parts of a fast one's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Samples {
    pub name: String,
    /// For a program, its processor time from start to end.
    pub solve: Vec<f64>,
    /// Empty for a rival that needs no preparation.
    pub prepare: Vec<f64>,
    /// Preparing and then answering. Likewise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub whole: Vec<f64>,
    /// The memory of its index, or 0.
    pub bytes: u64,
    /// How many inputs it answered.
    #[serde(default)]
    pub inputs: usize,
    /// How many samples of `solve` could not be had without another process getting in the way.
    #[serde(default)]
    pub disturbed: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counts: Option<Counts>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub process: Option<Process>,
}

/// What the processor counted, for a call.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Counts {
    pub instructions: f64,
    pub branch_misses: f64,
}

/// What only a program has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Process {
    /// Its processor time on the smallest inputs, if it could be run on such.
    pub start_up: Option<f64>,
    pub peak_bytes: u64,
    /// Whether it may have used less: too little to be measured.
    pub is_peak_a_bound: bool,
}

/// One reading of the clock. A sample is made of one or more.
#[derive(Clone, Copy, Debug, Default)]
pub struct Take {
    /// Without any time that other processes took.
    pub seconds: f64,
    /// Whether they took some. They have then had the caches too, so `seconds` is still too high.
    pub is_disturbed: bool,
}

impl std::ops::Add for Take {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { seconds: self.seconds + other.seconds, is_disturbed: self.is_disturbed || other.is_disturbed }
    }
}
