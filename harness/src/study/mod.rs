//! Which way of making inputs finds the planted bugs soonest.

pub mod command;
mod libfuzzer;
pub mod page;
mod search;
mod summary;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tiltyard_core::derive_seed;

pub use self::libfuzzer::Fuzzer;
pub use self::summary::*;
use crate::problem::{About, AnyProblem};
use crate::records::Folder;
use crate::{interrupt, output};

/// The kind of a record file whose lines are [`Trial`]s.
pub const TRIALS: &str = "trials";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Random characters, handed to the problem's parser.
    Blind,
    /// Valid cases with every choice uniform.
    Uniform,
    /// The generators of `check`.
    Edges,
    /// The same generators, steered by coverage.
    Libfuzzer,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Blind => "blind bytes",
            Self::Uniform => "uniform cases",
            Self::Edges => "edge-leaning",
            Self::Libfuzzer => "libFuzzer",
        }
    }
}

/// A trial stops at whichever runs out first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget {
    pub cases: u64,
    pub seconds: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub trials: u32,
    pub budget: Budget,
    pub methods: Vec<Method>,
    /// Why libFuzzer is not among the methods, if it is not.
    pub left_out: Option<String>,
    pub problems: Vec<About>,
}

/// One trial, to be run.
pub struct Search<'a> {
    pub bug: &'a str,
    pub method: Method,
    pub seed: u64,
    pub budget: Budget,
}

/// What a trial had spent when it found its bug, or gave up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub found: bool,
    pub cases: u64,
    pub seconds: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub problem: String,
    pub bug: String,
    pub method: Method,
    pub outcome: Outcome,
}

/// Runs `trials` of each method on each planted bug, on all cores, into the folder's `trials` records.
/// `fuzzer` is libFuzzer's target, or why there is none.
pub fn record(
    folder: &Folder,
    problems: &[&dyn AnyProblem],
    fuzzer: Result<Fuzzer, String>,
    trials: u32,
    budget: Budget,
    seed: u64,
) -> Result<()> {
    let guided = fuzzer.is_ok().then_some(Method::Libfuzzer);
    let settings = Settings {
        trials,
        budget,
        methods: [Method::Blind, Method::Uniform, Method::Edges].into_iter().chain(guided).collect(),
        left_out: fuzzer.as_ref().err().cloned(),
        problems: problems.iter().map(|problem| problem.about()).collect(),
    };
    let bugs = problems
        .iter()
        .zip(&settings.problems)
        .flat_map(|(problem, about)| about.planted.iter().map(move |bug| (problem, &bug.name)));
    let pairs: Vec<_> =
        bugs.flat_map(|bug| settings.methods.iter().map(move |&method| (bug, method))).collect();
    ensure!(!pairs.is_empty(), "there is no planted bug to study; see `Problem::planted`");

    let mut records = folder.create(TRIALS, TRIALS, seed, &settings)?;
    let bar = output::progress("trials", pairs.len() as u64 * u64::from(trials));
    // Round after round, so that a slow spell of the machine does not fall on one method.
    for round in 0..trials {
        let round = pairs.par_iter().with_max_len(1).map(|&((problem, bug), method)| {
            interrupt::check()?;
            let named = crate::records::Digest::of(format!("{} {bug}", problem.name()));
            let search = Search { bug, method, seed: derive_seed(seed ^ named.0, round.into()), budget };
            let outcome = match &fuzzer {
                Ok(fuzzer) if method == Method::Libfuzzer => fuzzer.search(problem.name(), &search)?,
                _ => search::search(*problem, &search)?,
            };
            bar.inc(1);
            Ok(Trial { problem: problem.name().to_owned(), bug: bug.clone(), method, outcome })
        });
        round.collect::<Result<Vec<Trial>>>()?.iter().try_for_each(|trial| records.append(trial))?;
    }
    Ok(())
}
