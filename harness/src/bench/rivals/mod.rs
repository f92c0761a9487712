//! Races a problem's rivals in Rust. That happens in a worker, so that one which loops or aborts is a finding.

mod answers;
mod clock;
mod counters;
mod race;
mod sampler;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tiltyard_core::Verdict;

use self::answers::TIE_BREAK;
use super::programs::workloads::Kind;
use super::rotation::MOST_INPUTS;
use super::samples::{Effort, Timed};
use super::selection::Entry;
use crate::check::Job;
use crate::problem::AnyProblem;
use crate::worker::{self, Lost, Worker};

pub const JOB: &str = "bench";
/// How many processes each of two builds gets when they are timed side by side.
const TURNS: usize = 8;

/// The time that a rival in Rust has for one call.
pub(super) fn call_time(job: &Job) -> Duration {
    job.request
        .options
        .time_ms
        .filter(|_| !job.has_programs())
        .map_or(Duration::from_secs(20), Duration::from_millis)
}

/// One workload to race.
#[derive(Serialize, Deserialize)]
struct Request {
    /// Its name, which means the same to another build.
    workload: String,
    /// Rising.
    sizes: Vec<usize>,
    usual: usize,
    effort: Effort,
    seed: u64,
    /// The rivals to time. The reference checks them, whether or not it is one of them.
    timed: Vec<String>,
    /// Rivals that have ended or hung a worker, and [`TIE_BREAK`] if that has.
    left_out: Vec<String>,
}

/// How a workload went.
#[derive(Serialize, Deserialize)]
pub(super) struct Raced {
    /// One for each size. They do not yet name the `failures`.
    pub sizes: Vec<Timed>,
    pub failures: Vec<Failure>,
}

/// An input on which a rival failed, or on which several disagreed and the reference had no answer.
#[derive(Serialize, Deserialize)]
pub(super) struct Failure {
    pub input: Place,
    pub rivals: Vec<String>,
    /// None for a disagreement.
    pub verdict: Option<Verdict>,
    pub detail: String,
}

/// Which input of a workload.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Place {
    /// The index of its size.
    pub size: usize,
    pub input: usize,
}

impl Place {
    /// As one number, for a worker to announce.
    fn number(self) -> usize {
        self.size * MOST_INPUTS + self.input
    }

    fn of(number: usize) -> Self {
        Self { size: number / MOST_INPUTS, input: number % MOST_INPUTS }
    }
}

pub fn serve(problem: &dyn AnyProblem, status: &Path) -> Result<()> {
    worker::serve(status, |request: Request, announcer| {
        let index = problem.workloads().iter().position(|workload| workload.name == request.workload);
        Ok(race::race(problem, index.context("there is no such workload")?, &request, announcer))
    })
}

/// Races each of the entry's workloads, and calls `progress` after each race.
///
/// Where a process's memory happens to lie can change a time by half, for as long as the process lives. So the
/// usual sizes are raced again in other processes, and an equal share of the samples is kept from each.
pub(super) fn race_all(
    entry: &Entry,
    effort: Effort,
    call_time: Duration,
    seed: u64,
    progress: impl Fn(),
) -> Result<Vec<Raced>> {
    let rivals = entry.about.rivals.iter().map(|rival| rival.name.clone());
    let timed = rivals.take(entry.about.rivals.len() - entry.solutions.len()).collect();
    let mut request = Request {
        workload: String::new(),
        sizes: Vec::new(),
        usual: 0,
        effort,
        seed,
        timed,
        left_out: Vec::new(),
    };
    let mut results: Vec<Raced> = Vec::new();
    for process in 0..=effort.repeats {
        let mut worker = Worker::new(JOB, entry.problem.name());
        for (place, (workload, usual)) in entry.workloads.iter().enumerate() {
            let Kind::Listed(_) = workload.kind else { return Ok(Vec::new()) };
            (request.workload, request.usual) = (workload.name.clone(), *usual);
            request.sizes = if process == 0 { workload.sizes.clone() } else { vec![*usual] };
            match results.get_mut(place) {
                None => results.push(race(&mut worker, &mut request, call_time)?),
                Some(first) if first.failures.is_empty() => {
                    let mut again = race(&mut worker, &mut request, call_time)?;
                    let size = workload.sizes.partition_point(|size| size < usual);
                    again.failures.iter_mut().for_each(|failure| failure.input.size = size);
                    first.failures = again.failures;
                    first.sizes[size].take_share(&again.sizes[0], process, effort.repeats + 1);
                }
                Some(_) => {}
            }
            progress();
        }
    }
    Ok(results)
}

/// Times some `rivals` again at the size of `like`: in an `earlier` build and in this one, by turns, so that whatever
/// the machine does falls on both. `None` if either cannot.
pub(super) fn race_builds(
    earlier: &Path,
    like: &Timed,
    rivals: Vec<String>,
    effort: Effort,
    call_time: Duration,
    seed: u64,
) -> Option<[Timed; 2]> {
    let (workload, usual) = (like.workload.clone(), like.size as usize);
    let request =
        Request { workload, sizes: vec![usual], usual, effort, seed, timed: rivals, left_out: Vec::new() };
    let mut both: [Option<Timed>; 2] = [None, None];
    for turn in 0..TURNS {
        for build in [turn % 2, 1 - turn % 2] {
            let worker = Worker::new(JOB, &like.problem);
            let mut worker = if build == 0 { worker.in_build(earlier) } else { worker };
            let raced = worker.call::<Raced>(&request, call_time).ok()?.ok()?;
            let timed = raced.sizes.into_iter().next().filter(|_| raced.failures.is_empty())?;
            match &mut both[build] {
                Some(first) => first.take_share(&timed, turn, TURNS),
                none => *none = Some(timed),
            }
        }
    }
    let [then, now] = both;
    Some([then?, now?])
}

impl Timed {
    /// Replaces every so many samples, from the one at `start`, with those of another race on the same inputs.
    fn take_share(&mut self, other: &Self, start: usize, every: usize) {
        let share = |ours: &mut Vec<f64>, theirs: &[f64]| {
            ours.iter_mut().zip(theirs).skip(start).step_by(every).for_each(|(our, their)| *our = *their);
        };
        share(&mut self.twin, &other.twin);
        for ours in &mut self.rivals {
            let Some(theirs) = other.samples(&ours.name) else { continue };
            share(&mut ours.solve, &theirs.solve);
            share(&mut ours.prepare, &theirs.prepare);
            share(&mut ours.whole, &theirs.whole);
            ours.disturbed = (ours.disturbed + theirs.disturbed.div_ceil(every)).min(ours.solve.len());
        }
    }
}

/// Races one workload. A rival that ends or hangs the worker is left out from then on, and the race starts again.
fn race(worker: &mut Worker, request: &mut Request, call_time: Duration) -> Result<Raced> {
    let mut losses = Vec::new();
    loop {
        match worker.call::<Raced>(request, call_time)? {
            Ok(mut raced) => {
                raced.failures.append(&mut losses);
                return Ok(raced);
            }
            Err(Lost { index, culprit, verdict, detail, .. }) => {
                ensure!(!request.left_out.contains(&culprit), "a helper process failed. {detail}");
                request.left_out.push(culprit.clone());
                let failure = Failure {
                    input: Place::of(index),
                    rivals: vec![culprit],
                    verdict: Some(verdict),
                    detail,
                };
                losses.extend((failure.rivals != [TIE_BREAK]).then_some(failure));
            }
        }
    }
}
