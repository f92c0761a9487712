//! How strong bots are.
//!
//! Boards are not symmetric, so the unit of evidence is a *pair*: one board, played from both seats.

pub mod best;
mod cholesky;
mod difference;
mod laplacian;
mod pairs;
mod ratings;
mod sequential;
#[cfg(test)]
mod simulations;

pub use difference::Differences;
pub use pairs::{Estimate, count_share};
pub use ratings::Results;
pub use sequential::{Scale, SequentialTest, Verdict};

use super::Range;

/// Elo for each unit of log-odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const Z_95: f64 = 1.959964;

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

/// The strength that would take half the points from the whole field. Unlike the mean, it is hardly moved by a
/// bot that loses everything, whose rating is a guess.
fn centre(strengths: &[f64]) -> f64 {
    let [least, most] = extremes(strengths);
    bisect(least, most, |centre| strengths.iter().map(|other| expected_score(centre - other) - 0.5).sum())
}

/// Rounding drops the last bits, in which machines differ. Adding 0 turns -0 into 0.
fn rounded_elo(logit: f64) -> f64 {
    (logit * ELO_PER_LOGIT * 100.0).round() / 100.0 + 0.0
}

fn extremes(values: &[f64]) -> [f64; 2] {
    values.iter().fold([f64::MAX, f64::MIN], |[least, most], &value| [least.min(value), most.max(value)])
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
