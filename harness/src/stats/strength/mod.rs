//! How strong bots are.
//!
//! Boards are not symmetric, so the unit of evidence is a *pair*: one board, played from both seats.

mod laplacian;
mod pairs;
mod ratings;
mod sequential;
#[cfg(test)]
mod simulations;

pub use pairs::{Estimate, PairCounts, count_share};
pub use ratings::Results;
pub use sequential::{Scale, SequentialTest, Verdict};

use super::Range;

/// Elo for each unit of log-odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The mean score a game of a bot that is stronger by `logit`.
fn expected_score(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// Where `increasing` crosses zero between `low` and `high`.
fn bisect(mut low: f64, mut high: f64, increasing: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..50 {
        let middle = low.midpoint(high);
        *(if increasing(middle) < 0.0 { &mut low } else { &mut high }) = middle;
    }
    low.midpoint(high)
}
