//! The cross-checks of the main report.

use anyhow::Result;

use super::plan::{Cases, Plan};
use super::run::check;
use crate::failure;
use crate::problem::Problems;
use crate::records::Folder;

/// The kind of a record file whose lines are [`Checked`](super::run::Checked).
pub const CHECKS: &str = "checks";

/// Cross-checks every problem on `count` cases into the folder's `checks` records. Names those that failed.
pub fn record(folder: &Folder, problems: &Problems, count: u64, seed: u64) -> Result<Vec<String>> {
    let mut records = folder.create(CHECKS, CHECKS, seed, &serde_json::json!({ "cases": count }))?;
    let (plan, mut failed) = (Plan::new(Cases::Generated { count, seed }), Vec::new());
    for problem in problems.all() {
        let checked = check(problem, &plan)?;
        records.append(&checked)?;
        if let Some(finding) = &checked.disagreement {
            failure::save(problem, finding, Some(&folder.path().join("cases")), &[]);
        }
        failed.extend((!checked.passed()).then_some(checked.problem.name));
    }
    Ok(failed)
}
