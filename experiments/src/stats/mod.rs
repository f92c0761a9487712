//! From records to figures, each with its uncertainty.

pub mod strength;
