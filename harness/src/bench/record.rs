//! Has each workload raced, by the rivals in Rust and by the programs, and writes the records.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use tiltyard_core::text::printable;
use tiltyard_core::{Finding, Verdict};
use tiltyard_reports::number::count;

use super::build::Build;
use super::kept::Kept;
use super::programs::race::Race;
use super::programs::run::finding;
use super::programs::workloads::Workload;
use super::rivals::{self, Failure, Raced};
use super::samples::{Settings, TIMINGS, Timed};
use super::selection::Selection;
use crate::check::{Job, Tester};
use crate::problem::Checkable;
use crate::process::WorkingFolder;
use crate::records::Folder;
use crate::words::list;
use crate::{failure, output};

/// Times the job's problems into the folder's `timings` records. Names those in which something failed.
pub fn record(folder: &Folder, job: &Job, selection: &Selection, seed: u64) -> Result<Vec<String>> {
    let entries = selection.entries(job, seed)?;
    if cfg!(debug_assertions) && !job.built_in.is_empty() {
        output::note("this is a debug build; use `cargo run --release` for timings that mean something");
    }
    let kept = (!job.built_in.is_empty()).then(Kept::this_one).and_then(Result::ok);
    let settings = Settings {
        effort: selection.effort,
        problems: entries.iter().map(|entry| entry.about.clone()).collect(),
        build: Some(Build { kept, ..Build::this_one() }),
        time_limit: job.plans[0].solution().map(|solution| solution.limits.time.as_secs_f64()),
    };
    let mut records = folder.create(TIMINGS, TIMINGS, seed, &settings)?;
    let (effort, mut failed) = (selection.effort, Vec::new());
    for entry in &entries {
        let races =
            usize::from(!entry.solutions.is_empty()) + entry.in_rust.map_or(0, |_| 1 + effort.repeats);
        let bar =
            output::progress(format!("timing {}", entry.about.name), (races * entry.workloads.len()) as u64);
        let mut of_rivals =
            rivals::race_all(entry, effort, rivals::call_time(job), seed, || bar.inc(1))?.into_iter();
        let tester = Tester::new(entry.problem, &job.plans[0], WorkingFolder::Private);
        let mut programs =
            Race { tester, effort, seed, solutions: entry.solutions.clone(), failures: Vec::new() };
        let (mut saved, mut sizes) = (Vec::new(), 0);
        for (workload, usual) in &entry.workloads {
            let mut timings = Vec::new();
            if !programs.solutions.is_empty() {
                timings = programs.run(workload)?;
                bar.inc(1);
                let reached =
                    timings.last().filter(|last| !last.rivals.is_empty()).map(|last| last.size as usize);
                if timings.is_empty()
                    || reached.is_some_and(|size| 2 * size <= workload.sizes[workload.sizes.len() - 1])
                {
                    let larger =
                        reached.map(|size| format!(" above {} {}", count(size as u64), workload.unit));
                    let note = format!(
                        "{} has too few valid inputs to be timed{}",
                        workload.name,
                        larger.unwrap_or_default()
                    );
                    bar.suspend(|| output::note(note));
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
                    bar.suspend(|| announce(job, entry.problem, &timings, &finding, folder))?;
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
fn announce(
    job: &Job,
    problem: &dyn Checkable,
    timings: &[Timed],
    finding: &Finding,
    folder: &Folder,
) -> Result<()> {
    let Finding { culprit, verdict, input, detail, .. } = finding;
    let place = |it: &Timed| format!("on {} with {} {}", it.workload, count(it.size), it.unit);
    if let Some(timed) = timings.iter().find(|timed| timed.disputed.join(" or ") == *culprit) {
        let (rivals, path) =
            (list(&timed.disputed), save_input(folder, problem.name(), format!("{input}\n"))?);
        output::note(printable(&format!(
            "{rivals} disagree {}, where no reference has an answer: {}",
            place(timed),
            path.display()
        )));
        return Ok(());
    }
    let place = timings.iter().find(|timed| timed.wrong.contains(culprit)).map(place).unwrap_or_default();
    let note = format!("{culprit} {} {place}. {detail}", failure::deed(*verdict));
    note.trim_end().lines().for_each(|line| output::note(printable(line)));
    let cases = folder.path().join("cases");
    match job.plans.iter().find(|plan| plan.solution().is_some_and(|it| it.name == *culprit)) {
        Some(plan) => job.save_finding(problem, plan, finding, Some(&cases)),
        None => failure::save(problem, finding, Some(&cases), Some(problem.name()), &[]),
    }
    Ok(())
}

/// Saves an input among the folder's cases, under a name that `check --case` knows for the problem's.
pub(super) fn save_input(folder: &Folder, problem: &str, text: String) -> Result<PathBuf> {
    let path = folder.path().join("cases").join(failure::file_name(problem, &text, "txt"));
    output::save_new(&[(path.clone(), text)]).map(|()| path)
}
