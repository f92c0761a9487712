//! Cross-checks the rivals of `territory-voronoi`.

#![no_main]

tiltyard_harness::fuzz_problem!(tiltyard_algos::territory::TerritoryVoronoi);
