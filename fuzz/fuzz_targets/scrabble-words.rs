//! Cross-checks the rivals of `scrabble-words`.

#![no_main]

tiltyard_fuzz::fuzz_problem!(tiltyard_algos::scrabble::words::Words);
