//! Cross-checks the rivals of `territory-voronoi`.

#![no_main]

tiltyard_fuzz::fuzz_problem!(tiltyard_algos::territory::TerritoryVoronoi);
