//! Cross-checks the rivals of `territory-score`.

#![no_main]

tiltyard_fuzz::fuzz_problem!(tiltyard_algos::territory::TerritoryScore);
