//! From records to figures, each with its uncertainty.

pub mod median;
mod range;
pub mod strength;
pub mod survival;
pub mod tuning;

pub use range::Range;
