//! Cross-checks the rivals of `territory-score`.

#![no_main]

tiltyard_harness::fuzz_problem!(tiltyard_algos::territory::TerritoryScore);
