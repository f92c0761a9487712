//! Has each workload raced, by the rivals in Rust and by the programs, and writes the records.

use std::time::Duration;

use anyhow::{Result, ensure};
use tiltyard_core::text::printable;
use tiltyard_core::{Finding, Verdict};
use tiltyard_reports::number::count;

use super::build::Build;
use super::programs::race::Race;
use super::programs::run::finding;
use super::programs::workloads::{Kind, Workload};
use super::rivals::{self, Failure, Raced, Request};
use super::samples::{Effort, Settings, TIMINGS, Timed};
use super::selection::{Entry, Selection};
use crate::check::{Job, Plan, Tester};
use crate::problem::Checkable;
use crate::process::WorkingFolder;
use crate::records::Folder;
use crate::worker::Worker;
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
    let mut failed = Vec::new();
    for entry in &entries {
        let bar = output::progress(format!("timing {}", entry.about.name), entry.workloads.len() as u64);
        let (mut racer, mut saved, mut sizes) =
            (Racer::new(job, entry, selection.effort, seed), Vec::new(), 0);
        for (workload, usual) in bar.wrap_iter(entry.workloads.iter()) {
            bar.set_message(workload.name.clone());
            let (timings, failures) = racer.race(workload, *usual)?;
            if timings.is_empty() && !racer.programs.solutions.is_empty() {
                bar.suspend(|| {
                    output::note(format!("{} is left out: too few of its inputs are valid", workload.name))
                });
            }
            timings.iter().try_for_each(|timed| records.append(timed))?;
            sizes += timings.len();
            for failure in failures {
                if !saved.contains(&failure.culprit) {
                    bar.suspend(|| announce(job, entry.problem, &timings, &failure, folder));
                    saved.push(failure.culprit);
                }
            }
        }
        ensure!(sizes > 0, "nothing was timed, because too few inputs are valid");
        failed.extend((!saved.is_empty()).then(|| entry.about.name.clone()));
    }
    Ok(failed)
}

/// Races the workloads of one entry. What fails in one is left out of the later ones, where it has to be.
struct Racer<'a> {
    entry: &'a Entry<'a>,
    programs: Race<'a>,
    worker: Worker,
    request: Request,
    call_time: Duration,
}

impl<'a> Racer<'a> {
    fn new(job: &'a Job, entry: &'a Entry<'a>, effort: Effort, seed: u64) -> Self {
        let tester = Tester::new(entry.problem, &job.plans[0], WorkingFolder::Private);
        let timed = entry
            .about
            .rivals
            .iter()
            .map(|rival| rival.name.clone())
            .take(entry.about.rivals.len() - entry.solutions.len());
        let asked = job.request.options.time_ms.filter(|_| !job.has_programs());
        Self {
            entry,
            programs: Race { tester, effort, seed, solutions: entry.solutions.clone(), failures: Vec::new() },
            worker: Worker::new(rivals::JOB, entry.problem.name()),
            request: Request {
                workload: 0,
                sizes: Vec::new(),
                usual: 0,
                effort,
                seed,
                timed: timed.collect(),
                left_out: Vec::new(),
            },
            call_time: asked.map_or(CALL_TIME, Duration::from_millis),
        }
    }

    /// A record for each size, and the inputs on which something failed.
    fn race(&mut self, workload: &Workload, usual: usize) -> Result<(Vec<Timed>, Vec<Finding>)> {
        let of_programs =
            if self.programs.solutions.is_empty() { Vec::new() } else { self.programs.run(workload)? };
        let mut findings = std::mem::take(&mut self.programs.failures);
        let mut timings = match (self.entry.in_rust, workload.kind) {
            (Some(problem), Kind::Listed(index)) => {
                (self.request.workload, self.request.sizes, self.request.usual) =
                    (index, workload.sizes.clone(), usual);
                let Raced { mut sizes, failures } =
                    rivals::race(&mut self.worker, &mut self.request, self.call_time)?;
                for Failure { input, rivals, verdict, detail } in failures {
                    let text = problem.text(&workload.source(
                        workload.sizes[input.size],
                        self.request.seed,
                        input.input,
                    ))?;
                    findings.push(finding(
                        &rivals.join(" or "),
                        verdict.unwrap_or(Verdict::WrongAnswer),
                        &text,
                        detail,
                    ));
                    match verdict {
                        Some(verdict) => sizes[input.size].fail(&rivals[0], verdict),
                        None => sizes[input.size].disputed.extend(rivals),
                    }
                }
                for programs in of_programs {
                    sizes
                        .iter_mut()
                        .find(|timed| timed.size == programs.size)
                        .expect("it has every size")
                        .add(programs);
                }
                sizes
            }
            _ => of_programs,
        };
        let usual = timings.iter().map(|timed| timed.size).rfind(|&size| size <= usual as u64);
        for timed in &mut timings {
            timed.problem.clone_from(&self.entry.about.name);
            (timed.workload, timed.unit, timed.usual) =
                (workload.name.clone(), workload.unit.clone(), Some(timed.size) == usual);
        }
        Ok((timings, findings))
    }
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
