//! Which is wrong: generated cases on all cores, and the first failure made small.

mod export;
mod program;
mod search;

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use tiltyard_algos::crosscheck::Oracle;
use tiltyard_algos::{Dice, Finding, Problem, Scope, derive_seed, fuzzing, text};

pub use self::export::export;
pub use self::program::Contestant;
use self::search::Searched;
use crate::catalogue::{About, Catalogue};
use crate::input::Input;
use crate::records::Folder;
use crate::{interrupt, output};

/// The kind of a record file whose lines are [`Checked`].
pub const CHECKS: &str = "checks";
pub const SHRINK_SECONDS: u64 = 20;

/// What to check, and on what.
pub struct Plan {
    pub suspect: Suspect,
    pub cases: Cases,
    pub shrink_time: Duration,
}

pub enum Suspect {
    /// All our own implementations.
    Rivals,
    Planted(String),
    Program(Contestant),
}

pub enum Cases {
    Generated {
        count: u64,
        seed: u64,
    },
    /// One case in its text form.
    Text(Input),
    /// One input of a fuzz target.
    Artifact(Input),
}

/// How the check of one problem went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checked {
    pub problem: About,
    /// How many cases were run, up to and with the first failure.
    pub cases: u64,
    /// How many of them were more than trivial.
    pub useful: u64,
    pub disagreement: Option<Finding>,
}

impl Checked {
    /// A check that exercised nothing has not passed.
    pub fn passed(&self) -> bool {
        self.disagreement.is_none() && self.useful > 0
    }
}

/// Cross-checks every problem on `count` cases into the folder's `checks` records. Says if all passed.
pub fn record(folder: &Folder, problems: &Catalogue, count: u64, seed: u64) -> Result<bool> {
    let mut records = folder.create(CHECKS, CHECKS, seed, &serde_json::json!({ "cases": count }))?;
    let shrink_time = Duration::from_secs(SHRINK_SECONDS);
    let plan = Plan { suspect: Suspect::Rivals, cases: Cases::Generated { count, seed }, shrink_time };
    problems.entries.iter().try_fold(true, |passed, problem| {
        let checked = (problem.check)(&plan)?;
        records.append(&checked)?;
        Ok(passed && checked.passed())
    })
}

pub fn check<P: Problem>(plan: &Plan) -> Result<Checked> {
    let oracle = match &plan.suspect {
        Suspect::Planted(name) => Oracle::<P>::planted(name).ok_or_else(|| {
            anyhow!(text::unknown("planted bug", name, P::planted().iter().map(|bug| bug.name)))
        })?,
        Suspect::Rivals | Suspect::Program(_) => Oracle::real(),
    };
    let contestant = if let Suspect::Program(contestant) = &plan.suspect { Some(contestant) } else { None };
    let judge = |case: &P::Case| match contestant {
        Some(contestant) => contestant.judge(&oracle, case),
        None => Ok(oracle.check(case)),
    };
    // The user chose this case, so it is not ours to call it trivial.
    let only = |case: P::Case| -> Result<Searched<P::Case>> {
        let failure = judge(&case)?.err().map(|finding| (case, *finding));
        Ok(Searched { cases: 1, useful: 1, failure })
    };
    let searched = match &plan.cases {
        &Cases::Generated { count, seed } => {
            let scope = if contestant.is_some() { Scope::Contest } else { Scope::Full };
            search::first_failure(P::NAME, count, |index| generated::<P>(seed, index, scope), judge)?
        }
        Cases::Text(input) => only(input.parse(str::parse)?)?,
        Cases::Artifact(input) => only(fuzzing::case::<P>(&input.bytes))?,
    };

    let disagreement = searched.failure.map(|(case, finding)| {
        let bar = output::progress(format!("shrinking a case of {}", P::NAME), plan.shrink_time.as_secs());
        let start = Instant::now();
        let go_on = || {
            bar.set_position(start.elapsed().as_secs());
            start.elapsed() < plan.shrink_time && interrupt::check().is_ok()
        };
        match contestant {
            Some(contestant) => contestant.shrink(&oracle, &case, finding, go_on),
            None => oracle.shrink(&case, finding, go_on),
        }
    });
    Ok(Checked { problem: About::of::<P>(), cases: searched.cases, useful: searched.useful, disagreement })
}

fn generated<P: Problem>(seed: u64, index: u64, scope: Scope) -> P::Case {
    P::generate(&mut Dice::seeded(derive_seed(seed, index)), scope)
}
