//! What a search for a slow input leaves.

use serde::{Deserialize, Serialize};
use tiltyard_core::Verdict;

/// The kind of a record file whose lines are [`Line`]s, and the name of its experiment.
pub const WORST: &str = "worst";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Line {
    Worst(Worst),
    Failed(Failed),
}

/// A program crashed, or took too much memory, on a valid input.
#[derive(Clone, Serialize, Deserialize)]
pub struct Failed {
    pub name: String,
    pub verdict: Verdict,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Worst {
    /// The program's.
    pub name: String,
    /// The path of the slowest input that was found.
    pub input: String,
    /// How that starts.
    pub excerpt: String,
    /// The program's processor time on it.
    #[serde(flatten)]
    pub time: Time,
    /// The same on a random input of full size.
    pub random: Time,
    pub time_limit: f64,
    /// The size of both.
    pub size: usize,
    /// How many runs the search made.
    pub tried: u64,
    /// Sizes with their seconds: of inputs like the slowest, and of random ones.
    pub growth: [Vec<(usize, f64)>; 2],
    /// Whether the time ran out before even the usual patterns had been tried.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Time {
    pub seconds: f64,
    /// Whether the program was stopped, so that it would have taken longer.
    pub is_lower_bound: bool,
}
