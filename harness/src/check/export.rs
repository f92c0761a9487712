//! Writes cases and their answers as `.in` and `.out` files, for another judge.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use tiltyard_reports::number::counted;

use super::job::Job;
use super::plan::{Plan, Suspect};
use super::schedule::Phase;
use super::tester::Tester;
use super::work::{Question, Reply};
use crate::output;
use crate::problem::{Checkable, Gap};
use crate::process::WorkingFolder;
use crate::records::Digest;

/// Writes `count` different cases that are not trivial, each cross-checked first, smallest first.
pub fn export(job: &Job, problem: &dyn Checkable, folder: &Path, count: u64, seed: u64) -> Result<()> {
    let plan = Plan { suspect: Suspect::Rivals, rival_time: job.plans[0].rival_time };
    let mut tester = Tester::new(problem, &plan, WorkingFolder::Shared);
    let (mut phases, questions) = match problem.as_custom() {
        Some(custom) => {
            ensure!(custom.makes_cases(), "give --format or --generator, to make cases");
            (Phase::sized(count, false, seed), &[Question::Answer(None)][..])
        }
        None => (vec![job.seeded(count, true)], &[Question::CrossCheck, Question::Answer(None)][..]),
    };
    // The phase with the most cases comes last, and makes up for any that the others could not give.
    phases.sort_by_key(|phase| phase.count);
    let has_answers = problem.as_custom().is_none_or(|custom| custom.has_reference());
    let bar = output::progress("making cases", count);
    let (mut seen, mut cases, mut wanted, mut unanswered) = (HashSet::new(), Vec::new(), 0, 0);
    for phase in &phases {
        wanted += phase.count;
        for index in 0..if wanted == count { 100 * count } else { 2 * phase.count } {
            for question in questions.iter().filter(|_| bar.position() < wanted) {
                match tester.ask(question.clone(), &[phase.source(index)])?.pop() {
                    Some(Reply::Failed(finding)) => bail!("{finding}"),
                    Some(Reply::Answered(it)) if matches!(it.gap, Some(Gap::Late | Gap::Crashed(_))) => {
                        unanswered += 1
                    }
                    Some(Reply::Answered(it))
                        if (!it.is_trivial || !has_answers) && seen.insert(Digest::of(&it.input).0) =>
                    {
                        cases.push([it.as_file(), format!("{}\n", it.expected.trim_end_matches('\n'))]);
                        bar.inc(1);
                    }
                    _ => {}
                }
            }
        }
    }
    ensure!(cases.len() as u64 == count, "{} has too few different cases to export {count}", problem.name());
    if unanswered > 0 {
        output::note(format!(
            "note: left out {} that the reference could not answer",
            counted(unanswered, "larger case")
        ));
    }
    cases.sort_by_key(|[input, _]| input.len());
    let digits = count.to_string().len();
    let files = (1..).zip(cases).flat_map(|(number, texts)| {
        let path = move |extension| folder.join(format!("{number:0digits$}.{extension}"));
        [path("in"), path("out")].into_iter().zip(texts).take(1 + usize::from(has_answers))
    });
    output::save_new(&files.collect::<Vec<_>>())
}
