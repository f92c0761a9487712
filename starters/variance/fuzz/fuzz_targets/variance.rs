//! `cargo fuzz run -s none rivals`

#![no_main]

tiltyard_harness::fuzz_problem!(variance::Variance);
