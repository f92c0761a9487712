//! A check from its first case to its verdicts. No failure is reported before it has been run again.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tiltyard_core::{Finding, Verdict};

use super::confirm::{Frequency, frequency};
use super::coverage::Coverage;
use super::plan::Plan;
use super::schedule::{Cases, Phase, Schedule};
use super::search::{Conditions, Deadline, Search};
use super::shrink::{USUAL_TIME, shrink};
use super::tester::Tester;
use crate::output;
use crate::problem::{About, Checkable, Need, Source, ToolFault};
use crate::process::WorkingFolder;

/// How the check of one problem, or of one program for it, went.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Checked {
    pub problem: About,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// How many cases were run, up to and with the first failure.
    pub cases: u64,
    /// How many of them were more than trivial.
    pub useful: u64,
    pub disagreement: Option<Finding>,
    /// How often an unstable failure came.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frequency: Option<Frequency>,
    /// The failure of a reference or another tool, which ended the check with no verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool_fault: Option<Finding>,
    /// Only for a problem of the user's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
}

impl Checked {
    /// A check that exercised nothing has not passed.
    pub fn passed(&self) -> bool {
        self.disagreement.is_none() && self.tool_fault.is_none() && self.useful > 0 && self.flaw().is_none()
    }

    pub fn flaw(&self) -> Option<String> {
        self.coverage.as_ref()?.flaw()
    }

    /// The result in a word or two.
    pub fn verdict(&self) -> &'static str {
        match &self.disagreement {
            Some(finding) => finding.verdict.name(),
            None if self.passed() => "passed",
            None if self.tool_fault.is_some() => "no verdict",
            None => "tested too little",
        }
    }
}

/// A failure that came beside other copies of the suspect, and never alone, may be due to them. The phase is then
/// run again one case at a time, but only if that can settle it: at the rate seen so far, a fault of the suspect's
/// own must be expected to show this many times.
const CONVINCING_FAILURES: u64 = 20;
/// The search goes on past this many failures that may be the machine's, in the hope of a steady one.
const MOST_DOUBTFUL: usize = 3;
/// A check that the clock ends can count on no more runs than this.
const TIMED_RUNS: u64 = 2000;
/// Unless the user has set the time, a failure has this long to shrink however late it is.
const LEAST_SHRINKING: Duration = Duration::from_secs(3);

/// One result for each of `plans`.
pub fn check(problem: &dyn Checkable, plans: &[Plan], schedule: &Schedule) -> Result<Vec<Checked>> {
    let (start, total) = (Instant::now(), schedule.phases.iter().map(|phase| phase.count).sum::<u64>());
    let runs = if schedule.search_time.is_some() { total.min(TIMED_RUNS) } else { total };
    let mut checks = Vec::from_iter(plans.iter().map(|plan| Check::new(problem, plan, runs)));
    let bar = match schedule.search_time {
        Some(_) => output::counter(format!("checking {}", problem.name())),
        None => output::progress(format!("checking {}", problem.name()), total * plans.len() as u64),
    };
    for phase in &schedule.phases {
        let mut going = Vec::from_iter(checks.iter_mut().filter(|check| !check.is_over()));
        let is_given = matches!(phase.cases, Cases::Given(_));
        for (left, check) in (1..=going.len() as u32).rev().zip(&mut going) {
            let deadline = schedule.search_time.filter(|_| !is_given).map(|time| {
                let is_spent = schedule.is_strict && start.elapsed() >= time;
                let least_cases = match schedule.is_strict {
                    true => u64::from(!is_spent || check.checked.cases == 0),
                    false => phase.least_count(),
                };
                Deadline {
                    time: Instant::now() + time.mul_f64(phase.until).saturating_sub(start.elapsed()) / left,
                    least_cases,
                }
            });
            let searched = check.search(&Search { problem, plan: check.plan, phase, deadline, bar: &bar });
            check.note_fault(searched)?;
        }
        problem.as_custom().inspect(|custom| custom.forget_cases());
    }
    drop(bar);
    let mut left = checks.iter().filter(|check| check.steady.is_some()).count() as u32;
    for check in &mut checks {
        let share =
            schedule.total_time.map(|time| match time.saturating_sub(start.elapsed()) / left.max(1) {
                share if schedule.is_strict => share.max(LEAST_SHRINKING.min(time / 5)),
                share => share.clamp(LEAST_SHRINKING, USUAL_TIME),
            });
        left -= u32::from(check.steady.is_some());
        let finished = check.finish(schedule.shrink_time.or(share));
        check.note_fault(finished)?;
    }
    Ok(checks.into_iter().map(|check| check.checked).collect())
}

/// The check of one suspect, under way.
struct Check<'a> {
    problem: &'a dyn Checkable,
    plan: &'a Plan,
    /// How many cases it may come to.
    total: u64,
    conditions: Conditions,
    checked: Checked,
    /// Failures that did not come again every time.
    doubtful: Vec<(Finding, Frequency)>,
    /// Whether the last of them is surely the suspect's own.
    is_unstable: bool,
    steady: Option<(Source, Finding)>,
}

impl<'a> Check<'a> {
    fn new(problem: &'a dyn Checkable, plan: &'a Plan, total: u64) -> Self {
        let checked = Checked {
            problem: problem.about(),
            program: plan.solution().map(|solution| solution.name.clone()),
            coverage: problem.as_custom().map(|_| Coverage::default()),
            ..Checked::default()
        };
        let conditions = Conditions { jobs: rayon::current_num_threads(), folder: WorkingFolder::Private };
        Self {
            problem,
            plan,
            total,
            conditions,
            checked,
            doubtful: Vec::new(),
            is_unstable: false,
            steady: None,
        }
    }

    fn is_over(&self) -> bool {
        self.steady.is_some()
            || self.is_unstable
            || self.doubtful.len() >= MOST_DOUBTFUL
            || self.checked.tool_fault.is_some()
    }

    /// A tool's fault ends this check alone: a checker may crash on just one program's output.
    fn note_fault(&mut self, result: Result<()>) -> Result<()> {
        result
            .or_else(|error| error.downcast().map(|ToolFault(fault)| self.checked.tool_fault = Some(*fault)))
    }

    /// Goes through one phase, again if the way in which we ran the suspect made it fail.
    fn search(&mut self, search: &Search) -> Result<()> {
        let before = self.checked.clone();
        while let Some(folder) = self.attempt(search)? {
            (self.checked, self.conditions) = (before.clone(), Conditions { jobs: 1, folder });
            self.doubtful.clear();
            output::note(match folder {
                WorkingFolder::Private => {
                    "note: it fails beside a copy of itself but not alone, so cases now run one at a time"
                }
                WorkingFolder::Shared => {
                    "note: it works only in its own folder, so cases now run there, one at a time"
                }
            });
        }
        Ok(())
    }

    /// Gives the folder in which the suspect must run alone, if it was disturbed.
    fn attempt(&mut self, search: &Search) -> Result<Option<WorkingFolder>> {
        let mut next = 0;
        while !self.is_over() {
            let Some(finding) = self.next_failure(search, &mut next)? else { break };
            // A user's generator may not print the same case twice.
            let source = match self.problem.as_custom() {
                Some(_) => Source::Text(format!("{}\n", finding.input)),
                None => search.phase.source(next),
            };
            (next, self.checked.cases, self.checked.useful) =
                (next + 1, self.checked.cases + 1, self.checked.useful + 1);

            let mut tester = self.tester(&finding, self.conditions.folder);
            let seen = frequency(&mut tester, &source, &finding)?;
            if seen.is_steady() {
                if self.needs_own_folder(&source, &finding)? {
                    return Ok(Some(WorkingFolder::Shared));
                }
                self.steady = Some((source, finding));
                break;
            }
            let had_company = self.conditions.jobs > 1 && search.phase.count > 1;
            let (failures, runs_alone) = (self.doubtful.len() as u64 + 1, seen.runs + self.total);
            if had_company
                && seen.failures == 1
                && failures * runs_alone >= CONVINCING_FAILURES * self.checked.cases
            {
                return Ok(Some(self.conditions.folder));
            }
            self.is_unstable = seen.failures > 1 && finding.verdict != Verdict::Time;
            self.doubtful.push((finding, seen));
        }
        Ok(None)
    }

    /// Counts the cases that pass from number `next` on, and leaves that at the one that fails.
    fn next_failure(&mut self, search: &Search, next: &mut u64) -> Result<Option<Finding>> {
        let (checked, mut failure) = (&mut self.checked, None);
        // The user chose their own case, so it is not ours to call it trivial.
        let is_chosen =
            matches!(search.phase, Phase { cases: Cases::Given(_), .. }) && checked.coverage.is_none();
        search.run(*next, self.conditions, |tested| {
            *next += tested.passed;
            checked.cases += tested.passed;
            checked.useful += if is_chosen { tested.passed } else { tested.useful };
            if let Some(coverage) = &mut checked.coverage {
                checked.cases -= tested.notes.iter().filter(|note| note.is_none()).count() as u64;
                coverage.differs_in_capitals |= tested.differs_in_capitals;
                tested.notes.into_iter().for_each(|note| coverage.add(note));
            }
            failure = tested.failure;
        })?;
        Ok(failure)
    }

    /// A tester for showing `finding` again.
    fn tester(&self, finding: &Finding, folder: WorkingFolder) -> Tester<'a> {
        let mut tester = Tester::new(self.problem, self.plan, folder);
        tester.need = if finding.verdict == Verdict::WrongAnswer { Need::Answer } else { Need::Nothing };
        tester
    }

    /// Whether a program that always fails in a private folder passes in the user's. Links are not quite files.
    fn needs_own_folder(&self, source: &Source, finding: &Finding) -> Result<bool> {
        let may_be_the_folder = self.plan.solution().is_some() && finding.verdict != Verdict::Time;
        let mut tester = self.tester(finding, WorkingFolder::Shared);
        let mut passes = || tester.failure(source).map(|failure| failure.is_none());
        // One pass may be luck.
        Ok(may_be_the_folder && self.conditions.folder == WorkingFolder::Private && passes()? && passes()?)
    }

    fn finish(&mut self, shrink_time: Option<Duration>) -> Result<()> {
        if let Some((coverage, custom)) = self.checked.coverage.as_mut().zip(self.problem.as_custom()) {
            coverage.validator_fault = custom.validator_fault();
        }
        // Being late once, and never again, is what a stall of the machine looks like.
        let is_stall = matches!(&self.doubtful[..], [(finding, Frequency { failures: 1, .. })] if finding.verdict == Verdict::Time);
        if let Some((source, finding)) = self.steady.take() {
            let mut tester = self.tester(&finding, self.conditions.folder);
            self.checked.disagreement = Some(finding.clone());
            let (finding, seen) = reduce(&mut tester, source, finding, shrink_time)?;
            (self.checked.disagreement, self.checked.frequency) = (Some(finding), seen);
        } else if let Some((finding, seen)) = self.doubtful.pop().filter(|_| !is_stall) {
            (self.checked.disagreement, self.checked.frequency) = (Some(seen.unstable(finding)), Some(seen));
        }
        Ok(())
    }
}

/// The smallest steady failure that `finding` leads to. Shrinking may show that it was not steady after all.
fn reduce(
    tester: &mut Tester,
    mut source: Source,
    mut finding: Finding,
    time: Option<Duration>,
) -> Result<(Finding, Option<Frequency>)> {
    if let Some(small) = shrink(tester, &source, &finding, time)? {
        let text = Source::Text(format!("{}\n", small.input));
        // A case shrunk for time is close to the limit by design, and was late when it was chosen.
        if small.verdict == Verdict::Time || frequency(tester, &text, &small)?.is_steady() {
            (source, finding) = (text, small);
        } else if let seen = frequency(tester, &source, &finding)?
            && !seen.is_steady()
        {
            return Ok((seen.unstable(finding), Some(seen)));
        }
    }
    if finding.verdict != Verdict::Time {
        // The right answer is worth showing beside a crash too.
        if tester.need == Need::Nothing {
            tester.need = Need::Usual;
        }
        match tester.fresh_failure(&source)? {
            Some(again) => finding = again,
            None => {
                let mut seen = frequency(tester, &source, &finding)?;
                seen.runs += 1;
                return Ok((seen.unstable(finding), Some(seen)));
            }
        }
    }
    if finding.verdict != Verdict::Time || tester.plan.solution().is_some() {
        finding.stages = tester.stages(&source, &finding.culprit)?;
    }
    Ok((finding, None))
}
