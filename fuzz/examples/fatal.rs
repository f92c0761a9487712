//! A fuzz target whose planted bugs never return, for `tests/fatal.rs`.

#![no_main]

use std::hint::black_box;
use std::str::FromStr;
use std::{fmt, process, thread};

use tiltyard_harness::text::ParseError;
use tiltyard_harness::{Dice, Problem, Rival, Scope};

#[derive(Clone)]
struct Digit(usize);

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Digit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.trim().parse().map(Self).map_err(|_| ParseError::new(1, "not a digit"))
    }
}

fn recurse(depth: usize) -> usize {
    if black_box(true) { black_box(recurse(depth + 1)) + 1 } else { depth }
}

struct Fatal;

impl Problem for Fatal {
    const NAME: &'static str = "fatal";
    const SUMMARY: &'static str = "Which digit is it?";
    type Case = Digit;
    type Answer = usize;

    fn rivals() -> Vec<Rival<Self>> {
        vec![Rival::plain("right", "", |digit: &Digit| digit.0)]
    }

    fn planted() -> Vec<Rival<Self>> {
        let on_seven = |name, fail: fn() -> usize| {
            Rival::plain(name, "", move |digit: &Digit| if digit.0 == 7 { fail() } else { digit.0 })
        };
        vec![
            on_seven("loops", || std::iter::repeat_with(thread::yield_now).count()),
            on_seven("aborts", || process::abort()),
            on_seven("overflows", || recurse(0)),
            on_seven("hoards", || {
                Vec::from_iter(std::iter::repeat_with(|| black_box(vec![1_u8; 1 << 16])).take_while(|_| true))
                    .len()
            }),
        ]
    }

    fn generate(dice: &mut Dice, _: Scope) -> Digit {
        Digit(dice.range(0..=9))
    }
}

tiltyard_harness::fuzz_problem!(Fatal);
