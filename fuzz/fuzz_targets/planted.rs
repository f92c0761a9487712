//! Hunts a deliberately wrong tilt algorithm, to show what a finding looks like.

#![no_main]

tiltyard_harness::fuzz_problem!(tiltyard_algos::marbles::Marbles, bug = "carry-at-64");
