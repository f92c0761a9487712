//! Problems as a stranger would write them, with rivals that fail in every way.

use std::fmt;
use std::hint::black_box;
use std::str::FromStr;
use std::time::Duration;

use tiltyard_harness::text::ParseError;
use tiltyard_harness::{Dice, Judge, Problem, Rival, Scope, Workload, shrink};

#[derive(Clone)]
pub struct Digits(String);

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for Digits {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self(text.trim().to_owned()))
    }
}

fn digits(dice: &mut Dice) -> Digits {
    Digits((0..dice.range(1..=9)).map(|_| dice.range(0..=9).to_string()).collect())
}

fn shorter(case: &Digits) -> impl Iterator<Item = Digits> {
    shrink::shorter(case.0.as_bytes()).map(|bytes| Digits(String::from_utf8(bytes).unwrap()))
}

/// The length of a text. On a `7`, the rival `faulty` does what the variable `FAULT` says.
pub struct Length;

fn faulty(Digits(text): &Digits) -> usize {
    fn recurse(depth: usize) -> usize {
        if black_box(depth) == usize::MAX { 0 } else { black_box(recurse(depth + 1)) + 1 }
    }
    fn kill() -> usize {
        rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::KILL).unwrap();
        0
    }
    match &*std::env::var("FAULT").ok().filter(|_| text.contains('7')).unwrap_or_default() {
        "loop" => loop {
            black_box(());
        },
        "sleep" => loop {
            std::thread::park();
        },
        "overflow" => recurse(0),
        "abort" => std::process::abort(),
        "exit" => std::process::exit(0),
        "killed" => kill(),
        "killed-once" if std::fs::create_dir("killed").is_ok() => kill(),
        "panic" => panic!("a seven"),
        "wrong" => 0,
        "print" => text.chars().inspect(|digit| println!("{digit}")).count(),
        _ => text.len(),
    }
}

/// It does what the variable `REFERENCE` says.
fn reference(Digits(text): &Digits) -> usize {
    match (&*std::env::var("REFERENCE").unwrap_or_default(), text.contains('7')) {
        ("panic", true) => panic!("a seven"),
        ("abort", true) => std::process::abort(),
        ("far-too-slow", true) => std::thread::sleep(Duration::from_secs(600)),
        ("slow" | "far-too-slow", _) => std::thread::sleep(Duration::from_millis(150)),
        _ => {}
    }
    text.chars().count()
}

impl Problem for Length {
    const NAME: &'static str = "length";
    const SUMMARY: &'static str = "How long is it?";
    type Case = Digits;
    type Answer = usize;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::plain("count", "", reference),
            Rival::plain("faulty", "", faulty),
            Rival::plain("len", "", |case: &Digits| case.0.len()),
        ]
    }

    fn generate(dice: &mut Dice, _: Scope) -> Digits {
        digits(dice)
    }

    fn smaller(case: &Digits) -> impl Iterator<Item = Digits> {
        shorter(case)
    }

    fn workloads() -> Vec<Workload<Self>> {
        let make = |size, _: &mut _| Digits("0123456789"[..size].to_owned());
        vec![Workload { name: "rising", unit: "digits", sizes: &[4, 9], usual: 4, make }]
    }
}

/// Any place of the greatest digit. It has no workloads.
pub struct Greatest;

impl Problem for Greatest {
    const NAME: &'static str = "greatest";
    const SUMMARY: &'static str = "Where is the greatest digit?";
    type Case = Digits;
    type Answer = usize;

    fn rivals() -> Vec<Rival<Self>> {
        let greatest = |Digits(text): &Digits| text.chars().max().unwrap_or_default();
        vec![
            Rival::plain("first", "", move |case: &Digits| case.0.find(greatest(case)).unwrap_or(0)),
            Rival::plain("last", "", move |case: &Digits| case.0.rfind(greatest(case)).unwrap_or(0)),
        ]
    }

    fn planted() -> Vec<Rival<Self>> {
        vec![Rival::plain("zero", "", |_| 0)]
    }

    fn judge() -> Judge<Self> {
        Judge::by(|Digits(text), &expected, &got| text.as_bytes().get(expected) == text.as_bytes().get(got))
    }

    fn generate(dice: &mut Dice, _: Scope) -> Digits {
        digits(dice)
    }

    fn smaller(case: &Digits) -> impl Iterator<Item = Digits> {
        shorter(case)
    }
}

/// Whether there is an `x`. One rival looks for a `7`.
pub struct Wrong;

impl Problem for Wrong {
    const NAME: &'static str = "wrong";
    const SUMMARY: &'static str = "";
    type Case = Digits;
    type Answer = bool;

    fn rivals() -> Vec<Rival<Self>> {
        let rival =
            |name, digit| Rival::plain(name, "", move |case: &Self::Case| case.to_string().contains(digit));
        vec![rival("right", 'x'), rival("sees-sevens", '7')]
    }

    fn generate(dice: &mut Dice, _: Scope) -> Self::Case {
        digits(dice)
    }

    fn smaller(case: &Self::Case) -> impl Iterator<Item = Self::Case> {
        shorter(case)
    }
}
