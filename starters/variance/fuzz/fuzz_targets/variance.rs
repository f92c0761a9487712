//! `cargo fuzz run -s none variance`

#![no_main]

tiltyard_harness::fuzz_problem!(variance::Variance);
