//! Has each workload raced in a worker, and writes the records.

use std::time::Duration;

use anyhow::{Result, ensure};
use tiltyard_core::text::printable;
use tiltyard_core::{Finding, Verdict};
use tiltyard_reports::number::count;

use super::answers::TIE_BREAK;
use super::race::{JOB, Request};
use super::samples::{Effort, Settings, TIMINGS, Timed};
use crate::problem::{AnyProblem, Source};
use crate::records::Folder;
use crate::worker::{Lost, Worker};
use crate::{failure, output};

/// The time that a rival has for one call, unless `--time-ms` is given.
pub const CALL_TIME: Duration = Duration::from_secs(20);

/// Times `problems` into the folder's `timings` records. Names those in which a rival failed.
pub fn record(
    folder: &Folder,
    problems: &[&dyn AnyProblem],
    effort: Effort,
    call_time: Duration,
    seed: u64,
) -> Result<Vec<String>> {
    if cfg!(debug_assertions) {
        output::note("this is a debug build; use `cargo run --release` for timings that mean something");
    }
    let settings = Settings { effort, problems: problems.iter().map(|problem| problem.about()).collect() };
    let mut records = folder.create(TIMINGS, TIMINGS, seed, &settings)?;
    let mut failed = Vec::new();
    for &problem in problems {
        let workloads = problem.workloads();
        let bar = output::progress(format!("timing {}", problem.name()), workloads.len() as u64);
        let mut request = Request { workload: 0, effort, seed, left_out: Vec::new() };
        let (mut worker, mut saved) = (Worker::new(JOB, problem.name()), Vec::new());
        for (index, workload) in bar.wrap_iter(workloads.iter().enumerate()) {
            bar.set_message(workload.name.clone());
            request.workload = index;
            let (sizes, losses) = race(&mut worker, &mut request, call_time)?;
            for timed in sizes {
                records.append(&timed)?;
                let disputed = (!timed.disputed.is_empty()).then(|| timed.disputed.join(" or "));
                let failures = timed.wrong.iter().zip(timed.verdicts.iter().copied());
                for (rival, verdict) in failures.chain(disputed.iter().zip([Verdict::WrongAnswer])) {
                    if !saved.contains(rival) {
                        saved.push(rival.clone());
                        let detail =
                            losses.iter().find(|lost| lost.culprit == *rival).map_or("", |lost| &lost.detail);
                        let source = Source::Workload { index, size: timed.size as usize, seed };
                        let finding = finding(problem, &source, rival, verdict, detail)?;
                        bar.suspend(|| announce(problem, &timed, &finding, folder));
                    }
                }
            }
        }
        failed.extend((!saved.is_empty()).then(|| problem.name().to_owned()));
    }
    Ok(failed)
}

/// Races one workload. A rival that ends or hangs the worker is left out from then on, and the race starts again.
fn race(worker: &mut Worker, request: &mut Request, call_time: Duration) -> Result<(Vec<Timed>, Vec<Lost>)> {
    let mut losses: Vec<Lost> = Vec::new();
    let mut sizes: Vec<Timed> = loop {
        match worker.call(request, call_time)? {
            Ok(sizes) => break sizes,
            Err(lost) => {
                ensure!(
                    !request.left_out.contains(&lost.culprit),
                    "a helper process failed. {}",
                    lost.detail
                );
                request.left_out.push(lost.culprit.clone());
                losses.push(lost);
            }
        }
    };
    for lost in losses.iter().filter(|lost| lost.culprit != TIE_BREAK) {
        sizes[lost.index].fail(&lost.culprit, lost.verdict);
    }
    Ok((sizes, losses))
}

fn finding(
    problem: &dyn AnyProblem,
    source: &Source,
    rival: &str,
    verdict: Verdict,
    detail: &str,
) -> Result<Finding> {
    let (input, (expected, got, stages)) = (problem.case(source)?.to_string(), Default::default());
    Ok(Finding {
        culprit: rival.to_owned(),
        verdict,
        input,
        expected,
        got,
        detail: detail.to_owned(),
        stages,
    })
}

/// The case is saved as it is. `check` shows both answers, and shrinks it.
fn announce(problem: &dyn AnyProblem, timed: &Timed, finding: &Finding, folder: &Folder) {
    let (deed, size) = (failure::deed(finding.verdict), count(timed.size));
    let note = format!(
        "{} {deed} on {} with {size} {}. {}",
        finding.culprit, timed.workload, timed.unit, finding.detail
    );
    note.trim_end().lines().for_each(|line| output::note(printable(line)));
    failure::save(problem, finding, Some(&folder.path().join("cases")), Some(problem.name()), &[]);
}
