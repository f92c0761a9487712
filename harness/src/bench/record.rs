//! Has each workload raced, by the rivals in Rust and by the programs, and writes the records.

use std::time::Duration;

use anyhow::{Result, ensure};
use tiltyard_core::text::printable;
use tiltyard_core::{Finding, Verdict};
use tiltyard_reports::number::count;

use super::build::Build;
use super::programs::race::Race;
use super::programs::run::finding;
use super::programs::workloads::Workload;
use super::rivals::{self, Failure, Raced};
use super::samples::{Settings, TIMINGS, Timed};
use super::selection::Selection;
use crate::check::{Job, Plan, Tester};
use crate::problem::Checkable;
use crate::process::WorkingFolder;
use crate::records::Folder;
use crate::{failure, output};

/// The time that a rival in Rust has for one call, unless `--time-ms` is given.
const CALL_TIME: Duration = Duration::from_secs(20);

/// Times the job's problems into the folder's `timings` records. Names those in which something failed.
pub fn record(folder: &Folder, job: &Job, selection: &Selection, seed: u64) -> Result<Vec<String>> {
    let entries = selection.entries(job, seed)?;
    if cfg!(debug_assertions) && !job.built_in.is_empty() {
        output::note("this is a debug build; use `cargo run --release` for timings that mean something");
    }
    let settings = Settings {
        effort: selection.effort,
        problems: entries.iter().map(|entry| entry.about.clone()).collect(),
        build: Some(Build::this_one()),
        time_limit: job.plans[0].solution().map(|solution| solution.limits.time.as_secs_f64()),
    };
    let mut records = folder.create(TIMINGS, TIMINGS, seed, &settings)?;
    let call_time =
        job.request.options.time_ms.filter(|_| !job.has_programs()).map_or(CALL_TIME, Duration::from_millis);
    let (effort, mut failed) = (selection.effort, Vec::new());
    for entry in &entries {
        let races =
            usize::from(!entry.solutions.is_empty()) + entry.in_rust.map_or(0, |_| 1 + effort.repeats);
        let bar =
            output::progress(format!("timing {}", entry.about.name), (races * entry.workloads.len()) as u64);
        let mut of_rivals = rivals::race_all(entry, effort, call_time, seed, || bar.inc(1))?.into_iter();
        let tester = Tester::new(entry.problem, &job.plans[0], WorkingFolder::Private);
        let mut programs =
            Race { tester, effort, seed, solutions: entry.solutions.clone(), failures: Vec::new() };
        let (mut saved, mut sizes) = (Vec::new(), 0);
        for (workload, usual) in &entry.workloads {
            let mut timings = Vec::new();
            if !programs.solutions.is_empty() {
                timings = programs.run(workload)?;
                bar.inc(1);
                if timings.is_empty() {
                    bar.suspend(|| {
                        output::note(format!(
                            "{} is left out: too few of its inputs are valid",
                            workload.name
                        ))
                    });
                }
            }
            let mut findings = std::mem::take(&mut programs.failures);
            if let Some(raced) = of_rivals.next() {
                timings = joined(raced, timings, entry.problem, workload, seed, &mut findings)?;
            }
            let usual = timings.iter().map(|timed| timed.size).rfind(|&size| size <= *usual as u64);
            for timed in &mut timings {
                (timed.problem, timed.workload) = (entry.about.name.clone(), workload.name.clone());
                (timed.unit, timed.usual) = (workload.unit.clone(), Some(timed.size) == usual);
                records.append(timed)?;
                sizes += 1;
            }
            for finding in findings {
                if !saved.contains(&finding.culprit) {
                    bar.suspend(|| announce(job, entry.problem, &timings, &finding, folder));
                    saved.push(finding.culprit);
                }
            }
        }
        ensure!(sizes > 0, "nothing was timed, because too few inputs are valid");
        failed.extend((!saved.is_empty()).then(|| entry.about.name.clone()));
    }
    Ok(failed)
}

/// The rivals' records with their failures and the programs' records in them. The failures are added to `findings`.
fn joined(
    Raced { mut sizes, failures }: Raced,
    of_programs: Vec<Timed>,
    problem: &dyn Checkable,
    workload: &Workload,
    seed: u64,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Timed>> {
    for Failure { input, rivals, verdict, detail } in failures {
        let text = problem.text(&workload.source(workload.sizes[input.size], seed, input.input))?;
        findings.push(finding(&rivals.join(" or "), verdict.unwrap_or(Verdict::WrongAnswer), &text, detail));
        match verdict {
            Some(verdict) => sizes[input.size].fail(&rivals[0], verdict),
            None => sizes[input.size].disputed.extend(rivals),
        }
    }
    for programs in of_programs {
        sizes.iter_mut().find(|timed| timed.size == programs.size).expect("it has every size").add(programs);
    }
    Ok(sizes)
}

/// The case is saved as it is. `check` shows both answers, and shrinks it.
fn announce(job: &Job, problem: &dyn Checkable, timings: &[Timed], finding: &Finding, folder: &Folder) {
    let is_there = |timed: &&Timed| {
        timed.wrong.contains(&finding.culprit) || timed.disputed.join(" or ") == finding.culprit
    };
    let place = timings
        .iter()
        .find(is_there)
        .map(|it| format!(" on {} with {} {}", it.workload, count(it.size), it.unit));
    let note = format!(
        "{} {}{}. {}",
        finding.culprit,
        failure::deed(finding.verdict),
        place.unwrap_or_default(),
        finding.detail
    );
    note.trim_end().lines().for_each(|line| output::note(printable(line)));
    let (cases, is_culprit) = (folder.path().join("cases"), |plan: &&Plan| {
        plan.solution().is_some_and(|it| it.name == finding.culprit)
    });
    match job.plans.iter().find(is_culprit) {
        Some(plan) => job.save_finding(problem, plan, finding, Some(&cases)),
        None if problem.as_custom().is_some() => {
            job.save_finding(problem, &job.plans[0], finding, Some(&cases))
        }
        None => failure::save(problem, finding, Some(&cases), Some(problem.name()), &[]),
    }
}
