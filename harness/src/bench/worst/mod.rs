//! `bench --worst`: the valid input on which a program is slowest.
//!
//! ```text
//! search (recipes on small inputs, and the best at full size) -> worst.jsonl -> the terminal, the JSON and the page
//! ```

pub mod page;
mod record;
mod search;
mod subject;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde_json::json;
use tiltyard_core::text::{self, printable};

pub use self::record::WORST;
use self::record::{Failed, Line, Worst};
use self::subject::Subject;
use super::record::save_input;
use crate::check::Job;
use crate::command::{Common, Status};
use crate::records::{Folder, default_folder};
use crate::{interrupt, output};

const USUAL_TIME: Duration = Duration::from_secs(45);

/// Searches for each of the job's programs, or for those `named`, in so many `seconds` between them.
pub(super) fn run(
    job: &Job,
    named: &[String],
    seconds: Option<u64>,
    out: Option<PathBuf>,
    common: &Common,
) -> Result<Status> {
    let mut plans = Vec::from_iter(job.plans.iter().filter_map(|plan| Some((plan, plan.solution()?))));
    if let Some(name) = named.iter().find(|name| plans.iter().all(|(_, it)| it.name != **name)) {
        bail!(text::unknown("program", name, plans.iter().map(|(_, it)| &*it.name)));
    }
    plans.retain(|(_, solution)| named.is_empty() || named.contains(&solution.name));
    let time = seconds.map_or(USUAL_TIME, |seconds| Duration::from_secs(seconds) / plans.len() as u32);
    let problem = job.problems().next().expect("a program has a problem");
    interrupt::defer();
    let mut folder = Folder::afresh(&out.unwrap_or_else(|| default_folder(WORST, None)), WORST)?;
    let mut records = folder.create(WORST, WORST, common.seed, &json!({ "seconds": time.as_secs_f64() }))?;
    let (mut results, mut failures) = (Vec::new(), Vec::new());
    for (plan, solution) in plans {
        let start = Instant::now();
        let subject = Subject::new(problem, solution, common.seed)?;
        let found = search::search(&subject, start, time, common.seed)?;
        if let Some(failure) = subject.failure() {
            let failed = Failed { name: solution.name.clone(), verdict: failure.verdict };
            output::note(printable(&page::failure(&failed).headline));
            job.save_finding(problem, plan, &failure, Some(&folder.path().join("cases")));
            records.append(&Line::Failed(failed.clone()))?;
            failures.push(failed);
        }
        if let Some((text, worst)) = found {
            let worst = Worst {
                input: save_input(&folder, problem.name(), text)?.to_string_lossy().into_owned(),
                ..worst
            };
            records.append(&Line::Worst(worst.clone()))?;
            results.push(worst);
        }
    }
    drop(records);
    let page = page::draft(&folder.records(WORST))?.publish(&mut folder)?;
    if common.json {
        output::print_json(&json!({ "worst": results, "failures": failures }))?;
    } else {
        let describe = |worst: &Worst| {
            let finding = page::finding(worst);
            let lines = [finding.headline, finding.detail, format!("The input: {}", worst.input)];
            lines.map(|line| printable(&line)).join("\n")
        };
        output::print(Vec::from_iter(results.iter().map(describe)).join("\n\n"))?;
    }
    output::note_report(&page);
    Ok(Status::of_check(failures.is_empty()))
}
