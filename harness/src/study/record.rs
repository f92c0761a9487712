//! Runs the trials of a study, and writes their records.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tiltyard_core::derive_seed;

use super::fuzzer::Fuzzer;
use super::search;
use crate::fuzz::trial::{Budget, Method, Outcome, Plan};
use crate::problem::About;
use crate::records::{Digest, Folder};
use crate::worker::Worker;
use crate::{interrupt, output};

/// The kind of a record file whose lines are trials.
pub const TRIALS: &str = "trials";

/// One part of a study: so many trials of each method on each of its subjects.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub trials: u32,
    pub budget: Budget,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    #[serde(flatten)]
    pub shallow: Part,
    /// These two need the fuzz targets.
    pub deep: Option<Part>,
    pub coverage: Option<Part>,
    /// Why there are no fuzz targets, if there are none.
    pub left_out: Option<String>,
    pub problems: Vec<About>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub problem: String,
    /// `None` in a trial of coverage.
    pub bug: Option<String>,
    /// For a deep bug, the seed of its trigger. All methods get the same one in a round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trigger: Option<u32>,
    pub method: Method,
    pub outcome: Outcome,
}

/// What some trials are run on.
struct Subject<'a> {
    problem: &'a str,
    bug: Option<&'a str>,
    is_deep: bool,
    part: &'a Part,
}

/// Runs every trial of `settings`, on all cores, into the folder's `trials` records.
pub fn record(folder: &Folder, settings: &Settings, fuzzer: Option<&Fuzzer>, seed: u64) -> Result<()> {
    let mut subjects = Vec::new();
    for About { name: problem, planted, deep, .. } in &settings.problems {
        for (bugs, is_deep, part) in
            [(planted, false, Some(&settings.shallow)), (deep, true, settings.deep.as_ref())]
        {
            let subject = |bug| Some(Subject { problem, bug: Some(bug), is_deep, part: part? });
            subjects.extend(bugs.iter().filter_map(|bug| subject(bug.name.as_str())));
        }
        subjects.extend(settings.coverage.iter().map(|part| Subject {
            problem,
            bug: None,
            is_deep: false,
            part,
        }));
    }
    ensure!(
        subjects.iter().any(|it| it.bug.is_some()),
        "there is no planted bug to study; see `Problem::planted`"
    );
    let pairs = Vec::from_iter(
        subjects.iter().flat_map(|it| it.part.methods.iter().map(move |&method| (it, method))),
    );

    let mut records = folder.create(TRIALS, TRIALS, seed, settings)?;
    let trials = || pairs.iter().map(|(subject, _)| subject.part.trials);
    let bar = output::progress("trials", trials().map(u64::from).sum());
    // Round after round, so that a slow spell of the machine does not fall on one method.
    for round in 0..trials().max().unwrap_or(0) {
        let due = pairs.par_iter().with_max_len(1).filter(|(subject, _)| round < subject.part.trials);
        let round = due.map(|&(subject, method)| {
            interrupt::check()?;
            let trial = subject.run(method, fuzzer, seed, round);
            bar.inc(1);
            trial
        });
        round.collect::<Result<Vec<Trial>>>()?.iter().try_for_each(|trial| records.append(trial))?;
    }
    Ok(())
}

impl Subject<'_> {
    fn run(&self, method: Method, fuzzer: Option<&Fuzzer>, seed: u64, round: u32) -> Result<Trial> {
        let Self { problem, bug, is_deep, part } = *self;
        let seed =
            derive_seed(seed ^ Digest::of(format!("{problem} {}", bug.unwrap_or_default())).0, round.into());
        let trigger = is_deep.then(|| derive_seed(seed, 0) as u32);
        let name = |bug: &str| trigger.map_or(bug.to_owned(), |trigger| format!("{bug}:{trigger}"));
        let plan = Plan { bug: bug.map(name), method, seed, budget: part.budget };
        let outcome = match fuzzer.filter(|_| method.is_guided() || bug.is_none()) {
            Some(fuzzer) => fuzzer.run(problem, &plan)?,
            None => search::run(&mut Worker::new(search::JOB, problem), &plan)?,
        };
        Ok(Trial { problem: problem.to_owned(), bug: bug.map(str::to_owned), trigger, method, outcome })
    }
}
