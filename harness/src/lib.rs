//! Runs experiments on rival programs, records them and draws conclusions.
#![allow(missing_docs)]

pub mod fuzz;
pub mod input;
pub mod interrupt;
pub mod output;
pub mod process;
pub mod program;
pub mod records;
pub mod stats;
pub mod words;

pub use tiltyard_core::*;
