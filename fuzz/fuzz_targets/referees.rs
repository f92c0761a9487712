//! Reads what a referee of either kind may print.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiltyard_harness::arena::fuzz_referee_output(bytes));
