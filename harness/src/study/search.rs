//! One trial of a method that needs no other program.

use std::time::Instant;

use anyhow::Result;
use rand::{Rng, RngExt};
use tiltyard_core::{Random, random};

use super::{Method, Outcome, Search};
use crate::problem::{AnyProblem, Source};

pub fn search(problem: &dyn AnyProblem, search: &Search) -> Result<Outcome> {
    let problem = problem.with_planted(search.bug)?;
    let (mut random, start) = (random(search.seed), Instant::now());
    let mut outcome = Outcome { found: false, cases: 0, seconds: 0.0 };
    while !outcome.found && outcome.cases < search.budget.cases && outcome.seconds < search.budget.seconds {
        let source = match search.method {
            Method::Blind => Source::Text(noise(&mut random)),
            Method::Uniform => Source::Uniform(random.next_u64()),
            Method::Edges | Method::Libfuzzer => Source::Full(random.next_u64()),
        };
        let found = problem.case(&source).is_ok_and(|case| case.cross_check(&|_| {}).is_err());
        outcome = Outcome { found, cases: outcome.cases + 1, seconds: start.elapsed().as_secs_f64() };
    }
    Ok(outcome)
}

/// Up to 64 printable characters and newlines. Other bytes would only be refused sooner.
fn noise(random: &mut Random) -> String {
    let length = random.random_range(1..=64);
    (0..length)
        .map(|_| random.random_range(b' '..=0x7f))
        .map(|byte| if byte == 0x7f { '\n' } else { byte.into() })
        .collect()
}
