//! Finding the values of a bot's constants at which it is strongest, from wins and losses alone.
//!
//! A *trial* is a pair of games between two copies of the bot with different values.

mod effect;
mod search;
#[cfg(test)]
mod simulations;

pub use effect::Effect;
pub use search::Search;
use serde::{Deserialize, Serialize};

/// The values that one parameter may take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Domain {
    /// The least. It is below `high`.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// Where the search starts.
    pub start: f64,
    /// Whether it takes only whole numbers.
    pub integer: bool,
}

impl Domain {
    fn span(self) -> f64 {
        self.high - self.low
    }

    /// The nearest value that a bot may be given. A real number keeps five digits of the span, to stay readable.
    pub fn nearest(self, value: f64) -> f64 {
        let decimals = if self.integer { 0.0 } else { (4.0 - self.span().log10().floor()).max(0.0) };
        let scale = 10_f64.powi(decimals as i32);
        // Adding 0 turns -0 into 0.
        ((value * scale).round() / scale).clamp(self.low, self.high) + 0.0
    }
}

/// How a trial went.
pub struct Trial {
    /// For each of the two sides, the value of each parameter.
    pub values: [Vec<f64>; 2],
    /// The first side's share of the points minus the second's, from -1 to 1.
    pub lead: f64,
}
