//! Cross-checks the rivals of `scrabble-words`.

#![no_main]

tiltyard_harness::fuzz_problem!(tiltyard_algos::scrabble::words::Words);
