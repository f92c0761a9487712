//! Cross-checks the rivals of `scrabble-score`.

#![no_main]

tiltyard_harness::fuzz_problem!(tiltyard_algos::scrabble::score::Score);
