//! Cross-checks the rivals of `scrabble-moves`.

#![no_main]

tiltyard_harness::fuzz_problem!(tiltyard_algos::scrabble::moves::Moves);
