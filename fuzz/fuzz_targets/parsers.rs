//! Hands text to every parser of mazes, boards, word lists, racks and positions.

#![no_main]

use tiltyard_algos::parsers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    parsers::parse_everything(&parsers::text(bytes));
});
