//! What a search for a slow input leaves.

use serde::{Deserialize, Serialize};
use tiltyard_core::Verdict;

/// The kind of a record file whose lines are [`Worst`], and the name of its experiment.
pub const WORST: &str = "worst";

#[derive(Serialize, Deserialize)]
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
    /// How many inputs were tried.
    pub tried: u64,
    /// Sizes with their seconds: of inputs like the slowest, and of random ones.
    pub growth: [Vec<(usize, f64)>; 2],
    /// How the program failed on some other valid input, if it did.
    pub failure: Option<Verdict>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Time {
    pub seconds: f64,
    /// Whether the program was stopped, so that it would have taken longer.
    pub is_lower_bound: bool,
}
