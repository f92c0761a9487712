//! Races programs. Each run is a new process on a new input, and its time is the processor's.

mod answers;
pub mod race;
pub mod run;
pub mod workloads;
