//! A figure and how sure it is.

use serde::Serialize;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Range {
    /// The best estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Range {
    /// The same with its low end, its high end or both at infinity, where `is_open` says so.
    pub fn opened(self, is_open: [bool; 2]) -> Self {
        let low = if is_open[0] { f64::NEG_INFINITY } else { self.low };
        Self { low, high: if is_open[1] { f64::INFINITY } else { self.high }, ..self }
    }

    /// The same range on another scale. `increasing` must keep the order.
    pub fn map(self, increasing: impl Fn(f64) -> f64) -> Self {
        Self { value: increasing(self.value), low: increasing(self.low), high: increasing(self.high) }
    }

    /// Whether `value` is within the interval.
    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
