//! Takes the samples, in a worker. Each round visits every rival at every size of a workload in a new
//! order, so that whatever the machine does meanwhile falls on all of them alike.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use tiltyard_core::random;

use super::answers::{Attempt, Checker, Entrant, REFERENCE, TIE_BREAK};
use super::samples::{Effort, Samples, Timed};
use crate::problem::{AnyProblem, Source};
use crate::stats::median::FEWEST_SAMPLES;
use crate::worker::{self, Announcer, GENERATOR};

pub const JOB: &str = "bench";

/// One workload to race. The reply is a [`Timed`] for each of its sizes.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    /// Its place in the problem's list.
    pub workload: usize,
    pub effort: Effort,
    pub seed: u64,
    /// Rivals that have ended or hung a worker, and [`TIE_BREAK`] if that has.
    pub left_out: Vec<String>,
}

pub fn serve(problem: &dyn AnyProblem, status: &Path) -> Result<()> {
    worker::serve(status, |request, announcer| race(problem, &request, announcer))
}

/// Something to sample, and where its samples go.
struct Runner<'a> {
    /// Makes so many calls.
    repeat: Box<dyn FnMut(u32) + 'a>,
    /// How long its first call took.
    first: f64,
    /// The index of its size, and of its rival at that size.
    place: (usize, usize),
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    Solve,
    Prepare,
    Twin,
}

fn race(problem: &dyn AnyProblem, request: &Request, announcer: &Announcer) -> Result<Vec<Timed>> {
    let &Request { workload: index, effort, seed, ref left_out } = request;
    announcer.announce(0, GENERATOR);
    let mut workload = problem.workloads().swap_remove(index);
    workload.sizes.sort_unstable();
    workload.sizes.dedup();
    let sizes = &workload.sizes[..workload.sizes.len().min(effort.most_sizes)];
    let usual = sizes.iter().rfind(|&&size| size <= workload.usual).or(sizes.first());
    let cases = sizes.iter().map(|&size| problem.case(&Source::Workload { index, size, seed }));
    let cases = cases.collect::<Result<Vec<_>, _>>()?;
    let rivals =
        problem.about().rivals.into_iter().enumerate().filter(|(_, rival)| !left_out.contains(&rival.name));
    let mut field: Vec<Entrant> =
        rivals.map(|(index, rival)| Entrant { index, name: rival.name, seconds: 0.0 }).collect();
    let may_ask_reference = field.first().is_some_and(|first| first.index == REFERENCE)
        && !left_out.iter().any(|name| name == TIE_BREAK);
    let (mut results, mut runners) = (Vec::new(), Vec::new());
    for (index, (size, case)) in sizes.iter().zip(&cases).enumerate() {
        if Some(size) > usual {
            drop_slowest(&mut field, effort.slowest_seconds * sizes[index - 1] as f64 / *size as f64);
        }
        let mut timed = Timed {
            problem: problem.name().to_owned(),
            workload: workload.name.clone(),
            unit: workload.unit.clone(),
            size: *size as u64,
            usual: Some(size) == usual,
            operations: case.operations().max(1) as u64,
            ..Timed::default()
        };
        let checker = Checker { case: &**case, size: index, announcer, may_ask_reference };
        runners.extend(enter(&mut field, &checker, &mut timed));
        results.push(timed);
    }

    let mut order = random(seed);
    for round in 0..effort.rounds {
        runners.retain(|runner| match runner.role {
            Role::Prepare if runner.first > 2.0 * effort.slowest_seconds => round == 0,
            _ => round < FEWEST_SAMPLES || runner.first < 10.0 * effort.sample_seconds,
        });
        runners.shuffle(&mut order);
        for runner in &mut runners {
            let (size, rival) = runner.place;
            let timed = &mut results[size];
            announcer.announce(size, &timed.rivals[rival].name);
            let samples = match runner.role {
                Role::Solve => &mut timed.rivals[rival].solve,
                Role::Prepare => &mut timed.rivals[rival].prepare,
                Role::Twin => &mut timed.twin,
            };
            samples.push(runner.sample(effort.sample_seconds));
        }
    }
    Ok(results)
}

/// Leaves at least two, so that every answer is still compared with another.
fn drop_slowest(field: &mut Vec<Entrant>, most_seconds: f64) {
    let mut times: Vec<f64> = field.iter().map(|entrant| entrant.seconds).collect();
    times.sort_by(f64::total_cmp);
    let most_seconds = most_seconds.max(times.get(1).copied().unwrap_or(f64::MAX));
    field.retain(|entrant| entrant.seconds <= most_seconds);
}

/// Makes a runner of each rival whose answer to the case is right. The others leave the `field`.
fn enter<'a>(field: &mut Vec<Entrant>, checker: &Checker<'a, '_>, timed: &mut Timed) -> Vec<Runner<'a>> {
    let &Checker { case, size, announcer, .. } = checker;
    let right = checker.check(field.drain(..), timed);
    let (last, mut runners) = (right.len().saturating_sub(1), Vec::new());
    for (position, Attempt { entrant, mut prepared, preparing, .. }) in right.into_iter().enumerate() {
        let (index, solving) = (entrant.index, entrant.seconds);
        let (place, index_bytes) = ((size, position), prepared.index_bytes());
        let (name, bytes) = (entrant.name.clone(), index_bytes.unwrap_or(0) as u64);
        timed.rivals.push(Samples { name, solve: Vec::new(), prepare: Vec::new(), bytes });
        runners.push(Runner::new(move |calls| prepared.repeat(calls), solving, place, Role::Solve));
        if timed.usual && index_bytes.is_some() {
            let prepare = move |calls| (0..calls).for_each(|_| drop(black_box(case.prepare(index))));
            runners.push(Runner::new(prepare, preparing, place, Role::Prepare));
        }
        if timed.usual && position == last {
            announcer.announce(size, &entrant.name);
            let mut twin = case.prepare(index);
            runners.push(Runner::new(move |calls| twin.repeat(calls), solving, place, Role::Twin));
        }
        field.push(entrant);
    }
    runners
}

impl<'a> Runner<'a> {
    fn new(repeat: impl FnMut(u32) + 'a, first: f64, place: (usize, usize), role: Role) -> Self {
        Self { repeat: Box::new(repeat), first, place, role }
    }

    /// The seconds for a call, from as many as fill `seconds`.
    fn sample(&mut self, seconds: f64) -> f64 {
        // The others have had the caches since its last turn. A long call hardly notices.
        if self.first < 10.0 * seconds {
            (self.repeat)(1);
        }
        let (start, mut calls) = (Instant::now(), 0_u32);
        loop {
            // Batches double, so that reading the clock costs next to nothing.
            let batch = calls.max(1);
            (self.repeat)(batch);
            calls += batch;
            let elapsed = start.elapsed().as_secs_f64();
            if elapsed >= seconds * 0.7 {
                return elapsed / f64::from(calls);
            }
        }
    }
}
