//! Cross-checks the rivals of `marbles`.

#![no_main]

tiltyard_fuzz::fuzz_problem!(tiltyard_algos::marbles::Marbles);
