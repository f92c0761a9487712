//! The checks of a report.

use anyhow::Result;

use super::job::Job;
use crate::failure::{self, ON_PAGE};
use crate::records::Folder;

/// The kind of a record file whose lines are [`Checked`](super::run::Checked).
pub const CHECKS: &str = "checks";

/// Does the job's checks, on `count` cases if that is given, into the folder's `checks` records. Names the
/// problems in which something failed, and then the programs that passed.
pub fn record(
    folder: &Folder,
    job: &Job,
    count: Option<u64>,
    seed: u64,
) -> Result<(Vec<String>, Vec<String>)> {
    let mut records =
        folder.create(CHECKS, CHECKS, seed, &serde_json::json!({ "cases": job.request.cases.or(count) }))?;
    let (mut failed, mut passed) = (Vec::new(), Vec::new());
    for problem in job.problems() {
        for (plan, mut checked) in job.plans.iter().zip(job.check(problem, None, count)?) {
            job.save(problem, plan, &checked, Some(&folder.path().join("cases")));
            // A case may be far longer than a record. It has been saved whole.
            let crash = checked
                .coverage
                .iter_mut()
                .flat_map(|it| it.reference_crash.iter_mut().chain(&mut it.validator_fault));
            for finding in checked.disagreement.iter_mut().chain(&mut checked.tool_fault).chain(crash) {
                *finding = failure::abridged(finding, ON_PAGE);
            }
            records.append(&checked)?;
            passed.extend(plan.solution().filter(|_| checked.passed()).map(|it| it.name.clone()));
            failed.extend((!checked.passed()).then_some(checked.problem.name));
        }
    }
    Ok((failed, passed))
}
