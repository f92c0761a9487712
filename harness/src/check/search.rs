//! Finds the first failing case in a numbered list: the same one on any number of threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use indicatif::ProgressBar;

use super::plan::Plan;
use super::tester::{Tested, Tester};
use crate::problem::{AnyProblem, Source};
use crate::process::WorkingFolder;
use crate::{interrupt, output};

/// Cases that are tested before the results are looked at, which bounds the memory.
const BATCH: u64 = 1_000_000;
/// The most cases in one request to a worker.
const LONGEST_RUN: u64 = 32;

/// How many copies of the suspect run at once, and where.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub jobs: usize,
    pub folder: WorkingFolder,
}

/// Tests the plan's cases from number `first` on, up to the first failure.
pub fn first_failure(
    problem: &dyn AnyProblem,
    plan: &Plan,
    first: u64,
    conditions: Conditions,
) -> Result<Tested> {
    let bar = output::progress(format!("checking {}", problem.name()), plan.count()).with_position(first);
    let mut total = Tested::default();
    for start in (first..plan.count()).step_by(BATCH as usize) {
        let (next, end) = (AtomicU64::new(start), AtomicU64::new(plan.count().min(start + BATCH)));
        let length = (plan.count() / 16 / conditions.jobs as u64).clamp(1, LONGEST_RUN);
        let queue = Queue { next, end, length, bar: &bar };
        let by_thread = rayon::broadcast(|thread| match thread.index() < conditions.jobs {
            true => queue.drain(Tester::new(problem, plan, conditions.folder)),
            false => Vec::new(),
        });
        let mut runs: Vec<_> = by_thread.into_iter().flatten().collect();
        runs.sort_by_key(|(start, _)| *start);
        for (_, tested) in runs {
            let Tested { passed, useful, failure } = tested?;
            total = Tested { passed: total.passed + passed, useful: total.useful + useful, failure };
            if total.failure.is_some() {
                return Ok(total);
            }
        }
    }
    Ok(total)
}

/// Threads take runs of cases in order, so that none works far beyond an early failure.
struct Queue<'a> {
    next: AtomicU64,
    /// Lowered to the start of a run that has failed.
    end: AtomicU64,
    length: u64,
    bar: &'a ProgressBar,
}

impl Queue<'_> {
    /// Each run that `tester` took, by the number of its first case.
    fn drain(&self, mut tester: Tester) -> Vec<(u64, Result<Tested>)> {
        let mut runs = Vec::new();
        loop {
            let (start, end) = (self.next.fetch_add(self.length, Relaxed), self.end.load(Relaxed));
            if start >= end {
                return runs;
            }
            let sources: Vec<Source> =
                (start..end.min(start + self.length)).map(|index| tester.plan.source(index)).collect();
            let is_wanted = || start < self.end.load(Relaxed);
            let tested =
                interrupt::check().map_err(Into::into).and_then(|()| tester.test(&sources, is_wanted));
            match &tested {
                Ok(Tested { passed, failure: None, .. }) => self.bar.inc(*passed),
                _ => drop(self.end.fetch_min(start, Relaxed)),
            }
            runs.push((start, tested));
        }
    }
}
