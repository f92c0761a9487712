//! Hands text to every parser of mazes, boards, word lists, racks and positions.

#![no_main]

use tiltyard_algos::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzzing::parse_everything(&fuzzing::text(bytes));
});
