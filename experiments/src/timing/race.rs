//! Takes the samples. Each round visits every rival at every size of a workload in a new order, so
//! that whatever the machine does meanwhile falls on all of them alike.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use rand::seq::SliceRandom;
use tiltyard_algos::crosscheck::catching;
use tiltyard_algos::{Problem, Rival, Workload, random};

use super::{Effort, Samples, Sink, Timed};
use crate::stats::median::FEWEST_SAMPLES;
use crate::{interrupt, output};

pub fn race<P: Problem>(effort: Effort, seed: u64, sink: &mut Sink) -> Result<()> {
    let (rivals, workloads) = (P::rivals(), P::workloads());
    let bar = output::progress(format!("timing {}", P::NAME), workloads.len() as u64);
    for workload in &workloads {
        bar.set_message(workload.name);
        race_workload(&rivals, workload, effort, seed)?.iter().try_for_each(&mut *sink)?;
        bar.inc(1);
    }
    Ok(())
}

/// Something to sample, and where its samples go.
struct Runner<'a> {
    call: Box<dyn FnMut() + 'a>,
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

fn race_workload<P: Problem>(
    rivals: &[Rival<P>],
    workload: &Workload<P>,
    effort: Effort,
    seed: u64,
) -> Result<Vec<Timed>> {
    let sizes = &workload.sizes[..workload.sizes.len().min(effort.most_sizes)];
    let usual = sizes.iter().rfind(|&&size| size <= workload.usual).or(sizes.first());
    let cases: Vec<P::Case> = sizes.iter().map(|&size| workload.case(size, seed)).collect();
    let (mut results, mut runners) = (Vec::new(), Vec::new());
    // Each rival that is still in, with the seconds that it took at the size before.
    let mut field: Vec<(&Rival<P>, f64)> = rivals.iter().map(|rival| (rival, 0.0)).collect();
    for (index, (size, case)) in sizes.iter().zip(&cases).enumerate() {
        if Some(size) > usual {
            drop_slowest(&mut field, effort.slowest_seconds * sizes[index - 1] as f64 / *size as f64);
        }
        let mut timed = Timed {
            problem: P::NAME.to_owned(),
            workload: workload.name.to_owned(),
            unit: workload.unit.to_owned(),
            size: *size as u64,
            usual: Some(size) == usual,
            operations: P::operations(case).max(1) as u64,
            rivals: Vec::new(),
            wrong: Vec::new(),
            twin: Vec::new(),
        };
        enter(&mut field, case, &mut timed, index, &mut runners)?;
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
            interrupt::check()?;
            let timed = &mut results[runner.place.0];
            let samples = match runner.role {
                Role::Solve => &mut timed.rivals[runner.place.1].solve,
                Role::Prepare => &mut timed.rivals[runner.place.1].prepare,
                Role::Twin => &mut timed.twin,
            };
            samples.push(runner.sample(effort.sample_seconds));
        }
    }
    Ok(results)
}

/// Leaves at least two, so that every answer is still compared with another.
fn drop_slowest<R>(field: &mut Vec<(R, f64)>, most_seconds: f64) {
    let mut times: Vec<f64> = field.iter().map(|(_, seconds)| *seconds).collect();
    times.sort_by(f64::total_cmp);
    let most_seconds = most_seconds.max(times.get(1).copied().unwrap_or(f64::MAX));
    field.retain(|(_, seconds)| *seconds <= most_seconds);
}

/// Checks each rival's answer to `case`, and makes runners of those that are right.
fn enter<'a, P: Problem>(
    field: &mut [(&'a Rival<P>, f64)],
    case: &'a P::Case,
    timed: &mut Timed,
    size_index: usize,
    runners: &mut Vec<Runner<'a>>,
) -> Result<()> {
    let (mut expected, mut last) = (None, None);
    for (rival, seconds) in field {
        interrupt::check()?;
        let rival = *rival;
        let attempt = catching(|| {
            let (mut prepared, preparing) = clock(|| rival.prepare(case));
            let (answer, solving) = clock(|| prepared.solve());
            (prepared, preparing, answer, solving)
        });
        let attempt = attempt
            .ok()
            .filter(|(_, _, answer, _)| expected.as_ref().is_none_or(|expected| answer == expected));
        let Some((mut prepared, preparing, answer, solving)) = attempt else {
            timed.wrong.push(rival.name.to_owned());
            continue;
        };
        expected.get_or_insert(answer);
        *seconds = solving;
        let place = (size_index, timed.rivals.len());
        let bytes = prepared.bytes as u64;
        timed.rivals.push(Samples {
            name: rival.name.to_owned(),
            solve: Vec::new(),
            prepare: Vec::new(),
            bytes,
        });
        runners.push(Runner::new(move || prepared.solve(), solving, place, Role::Solve));
        if timed.usual && rival.prepares() {
            runners.push(Runner::new(move || rival.prepare(case), preparing, place, Role::Prepare));
        }
        last = Some((rival, solving, place));
    }
    if let Some((rival, solving, place)) = last.filter(|_| timed.usual) {
        let mut twin = rival.prepare(case);
        runners.push(Runner::new(move || twin.solve(), solving, place, Role::Twin));
    }
    Ok(())
}

impl<'a> Runner<'a> {
    fn new<T>(mut call: impl FnMut() -> T + 'a, first: f64, place: (usize, usize), role: Role) -> Self {
        Self { call: Box::new(move || drop(black_box(call()))), first, place, role }
    }

    /// The seconds for a call, from as many as fill `seconds`.
    fn sample(&mut self, seconds: f64) -> f64 {
        // The others have had the caches since its last turn. A long call hardly notices.
        if self.first < 10.0 * seconds {
            (self.call)();
        }
        let (start, mut calls) = (Instant::now(), 0_u32);
        loop {
            // Batches double, so that reading the clock costs next to nothing.
            let batch = calls.max(1);
            (0..batch).for_each(|_| (self.call)());
            calls += batch;
            let elapsed = start.elapsed().as_secs_f64();
            if elapsed >= seconds * 0.7 {
                return elapsed / f64::from(calls);
            }
        }
    }
}

fn clock<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
