//! Cross-checks the rivals of `marbles`.

#![no_main]

tiltyard_harness::fuzz_problem!(tiltyard_algos::marbles::Marbles);
