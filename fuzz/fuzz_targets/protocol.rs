//! Hands bytes to the referee as if a bot had printed them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiltyard::fuzzing::bot_protocol(bytes));
