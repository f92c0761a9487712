//! One check from its first case to its verdict. No failure is reported before it has been run again.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tiltyard_core::{Finding, Verdict};

use super::confirm::{Frequency, frequency};
use super::plan::{Cases, Plan};
use super::search::{Conditions, first_failure};
use super::shrink::shrink;
use super::tester::Tester;
use crate::output;
use crate::problem::{About, AnyProblem, Source};
use crate::process::WorkingFolder;

/// How the check of one problem went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checked {
    pub problem: About,
    /// How many cases were run, up to and with the first failure.
    pub cases: u64,
    /// How many of them were more than trivial.
    pub useful: u64,
    pub disagreement: Option<Finding>,
    /// How often an unstable failure came.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frequency: Option<Frequency>,
}

impl Checked {
    /// A check that exercised nothing has not passed.
    pub fn passed(&self) -> bool {
        self.disagreement.is_none() && self.useful > 0
    }
}

/// Copies are taken to disturb each other only if, at the rate seen side by side, this many failures
/// would come in the runs that are made alone.
const CONVINCING_FAILURES: u64 = 20;
/// The search goes on past this many failures that may be the machine's, in the hope of a steady one.
const MOST_DOUBTFUL: usize = 3;

pub fn check(problem: &dyn AnyProblem, plan: &Plan) -> Result<Checked> {
    let mut conditions = Conditions { jobs: rayon::current_num_threads(), folder: WorkingFolder::Private };
    loop {
        match attempt(problem, plan, conditions)? {
            Attempt::Checked(checked) => return Ok(*checked),
            Attempt::Disturbed(folder) => conditions = Conditions { jobs: 1, folder },
        }
        output::note(match conditions.folder {
            WorkingFolder::Private => {
                "note: it fails beside a copy of itself but not alone, so cases now run one at a time"
            }
            WorkingFolder::Shared => {
                "note: it works only in its own folder, so cases now run there, one at a time"
            }
        });
    }
}

enum Attempt {
    Checked(Box<Checked>),
    /// The way in which we ran the suspect made it fail. It must run alone, in this folder.
    Disturbed(WorkingFolder),
}

fn attempt(problem: &dyn AnyProblem, plan: &Plan, conditions: Conditions) -> Result<Attempt> {
    let mut checked =
        Checked { problem: problem.about(), cases: 0, useful: 0, disagreement: None, frequency: None };
    let mut doubtful: Vec<(Finding, Frequency)> = Vec::new();
    while doubtful.len() < MOST_DOUBTFUL {
        let tested = first_failure(problem, plan, checked.cases, conditions)?;
        checked.cases += tested.passed;
        // The user chose their own case, so it is not ours to call it trivial.
        checked.useful += if let Cases::One(_) = plan.cases { tested.passed } else { tested.useful };
        let Some(finding) = tested.failure else { break };
        let (source, mut tester) =
            (plan.source(checked.cases), Tester::new(problem, plan, conditions.folder));
        (checked.cases, checked.useful) = (checked.cases + 1, checked.useful + 1);

        let seen = frequency(&mut tester, &source)?;
        if seen.is_steady() {
            if needs_own_folder(&tester, &source, &finding)? {
                return Ok(Attempt::Disturbed(WorkingFolder::Shared));
            }
            (checked.disagreement, checked.frequency) =
                reduce(&mut tester, &source, finding).map(|(it, seen)| (Some(it), seen))?;
            return Ok(Attempt::Checked(Box::new(checked)));
        }
        let had_company = conditions.jobs > 1 && plan.count() > 1;
        let (failures, runs_alone) = (doubtful.len() as u64 + 1, seen.runs + plan.count());
        if had_company && seen.failures == 1 && failures * runs_alone >= CONVINCING_FAILURES * checked.cases {
            return Ok(Attempt::Disturbed(conditions.folder));
        }
        let is_certain = seen.failures > 1 && finding.verdict != Verdict::Time;
        doubtful.push((finding, seen));
        if is_certain {
            break;
        }
    }
    // Being late once, and never again, is what a stall of the machine looks like.
    let is_stall = matches!(&doubtful[..], [(finding, Frequency { failures: 1, .. })] if finding.verdict == Verdict::Time);
    if let Some((finding, seen)) = doubtful.pop().filter(|_| !is_stall) {
        (checked.disagreement, checked.frequency) = (Some(seen.unstable(finding)), Some(seen));
    }
    Ok(Attempt::Checked(Box::new(checked)))
}

/// Whether a program that always fails in a private folder passes in the user's. Links are not quite files.
fn needs_own_folder(tester: &Tester, source: &Source, finding: &Finding) -> Result<bool> {
    let may_be_the_folder = tester.plan.solution().is_some() && finding.verdict != Verdict::Time;
    Ok(may_be_the_folder
        && tester.folder == WorkingFolder::Private
        && Tester::new(tester.problem, tester.plan, WorkingFolder::Shared).failure(source)?.is_none())
}

/// The smallest steady failure that `finding` leads to. Shrinking may show that it was not steady after all.
fn reduce(tester: &mut Tester, source: &Source, finding: Finding) -> Result<(Finding, Option<Frequency>)> {
    let (mut source, mut finding) = (source.clone(), finding);
    if let Some(small) = shrink(tester, &source, &finding)? {
        let text = Source::Text(small.input.clone());
        // A case shrunk for time is close to the limit by design, and was late when it was chosen.
        if small.verdict == Verdict::Time || frequency(tester, &text)?.is_steady() {
            (source, finding) = (text, small);
        } else if let seen = frequency(tester, &source)?
            && !seen.is_steady()
        {
            return Ok((seen.unstable(finding), Some(seen)));
        }
    }
    if finding.verdict != Verdict::Time {
        finding = tester.fresh_failure(&source)?.unwrap_or(finding);
    }
    if finding.verdict != Verdict::Time || tester.plan.solution().is_some() {
        finding.stages = tester.stages(&source, &finding.culprit)?;
    }
    Ok((finding, None))
}
