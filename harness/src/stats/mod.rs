//! From records to figures, each with its uncertainty.

pub mod median;
pub mod strength;
pub mod survival;
