//! One trial of a method that needs no other program.

use std::time::Instant;

use rand::{Rng, RngExt};
use tiltyard_algos::crosscheck::Oracle;
use tiltyard_algos::{Dice, Problem, Random, Scope, random};

use super::{Method, Outcome, Search};

pub fn search<P: Problem>(search: &Search) -> Outcome {
    let oracle = Oracle::<P>::planted(search.bug).expect("the bug was listed by this problem");
    let (mut random, start) = (random(search.seed), Instant::now());
    let mut outcome = Outcome { found: false, cases: 0, seconds: 0.0 };
    while !outcome.found && outcome.cases < search.budget.cases && outcome.seconds < search.budget.seconds {
        let case = match search.method {
            Method::Blind => noise(&mut random).parse().ok(),
            Method::Uniform => Some(P::uniform(&mut random)),
            Method::Edges | Method::Libfuzzer => {
                Some(P::generate(&mut Dice::seeded(random.next_u64()), Scope::Full))
            }
        };
        let found = case.is_some_and(|case| oracle.check(&case).is_err());
        outcome = Outcome { found, cases: outcome.cases + 1, seconds: start.elapsed().as_secs_f64() };
    }
    outcome
}

/// Up to 64 printable characters and newlines. Other bytes would only be refused sooner.
fn noise(random: &mut Random) -> String {
    let length = random.random_range(1..=64);
    (0..length)
        .map(|_| random.random_range(b' '..=0x7f))
        .map(|byte| if byte == 0x7f { '\n' } else { byte.into() })
        .collect()
}
