//! Hunts a deliberately wrong implementation: `cargo fuzz run -s none planted -- --bug=marbles/hole-fills`.
//!
//! libFuzzer leaves flags with two dashes to us. With `--trial=CASES,SECONDS` the run is one trial of
//! `tiltyard study`: it prints what it spent, and exits at the first find or at the end of that budget.

#![no_main]

use std::cell::RefCell;
use std::time::Instant;

use tiltyard_algos::crosscheck::Oracle;
use tiltyard_algos::{Problem, Visitor, fuzzing, visit_problems};

type Hunt = Box<dyn FnMut(&[u8])>;

thread_local!(static HUNT: RefCell<Hunt> = RefCell::new(hunt()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| HUNT.with_borrow_mut(|hunt| hunt(bytes)));

fn flag(prefix: &str) -> Option<String> {
    std::env::args().find_map(|argument| Some(argument.strip_prefix(prefix)?.to_owned()))
}

fn hunt() -> Hunt {
    struct Lookup(String, Option<Hunt>);
    impl Visitor for Lookup {
        fn visit<P: Problem>(&mut self) {
            let Some((_, name)) = self.0.split_once('/').filter(|(problem, _)| *problem == P::NAME) else {
                return;
            };
            let name = name.to_owned();
            self.1 = Oracle::<P>::planted(&name).map(|oracle| match flag("--trial=") {
                Some(budget) => trial(oracle, &budget),
                None => Box::new(move |bytes: &[u8]| {
                    tiltyard_harness::fuzz::cross_check(
                        env!("CARGO_MANIFEST_DIR"),
                        &oracle,
                        bytes,
                        Some(&name),
                    )
                }),
            });
        }
    }
    let mut lookup = Lookup(flag("--bug=").unwrap_or_else(|| "marbles/carry-at-64".to_owned()), None);
    visit_problems(&mut lookup);
    lookup.1.expect("--bug takes PROBLEM/BUG; see `tiltyard list --planted`")
}

fn trial<P: Problem>(oracle: Oracle<P>, budget: &str) -> Hunt {
    let budget = budget
        .split_once(',')
        .and_then(|(cases, seconds)| Some((cases.parse().ok()?, seconds.parse().ok()?)));
    let (most_cases, most_seconds): (u64, f64) = budget.expect("--trial takes CASES,SECONDS");
    let (mut cases, start) = (0, Instant::now());
    Box::new(move |bytes| {
        let found = oracle.check(&fuzzing::case::<P>(bytes)).is_err();
        let seconds = start.elapsed().as_secs_f64();
        cases += 1;
        if found || cases >= most_cases || seconds >= most_seconds {
            println!(r#"{{"found": {found}, "cases": {cases}, "seconds": {seconds}}}"#);
            std::process::exit(0);
        }
    })
}
