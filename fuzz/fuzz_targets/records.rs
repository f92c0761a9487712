//! Reads damaged game records.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiltyard::fuzzing::game_records(bytes));
