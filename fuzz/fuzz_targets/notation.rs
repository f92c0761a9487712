//! Hands text to the parser of formats. The cases of each format must read back, and shrink to valid ones.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| tiltyard_harness::format::exercise(text));
