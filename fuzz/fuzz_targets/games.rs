//! Plays Territory on awkward boards, and checks the rules' invariants and the built-in bots.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tiltyard_algos::territory::invariants::check_game(bytes);
});
