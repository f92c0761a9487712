//! Cross-checks the rivals of `scrabble-moves`.

#![no_main]

tiltyard_fuzz::fuzz_problem!(tiltyard_algos::scrabble::moves::Moves);
