//! Finds the first failing case in a numbered list: the same one on any number of threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::Result;
use indicatif::ProgressBar;

use super::plan::Plan;
use super::schedule::Phase;
use super::tester::{Tested, Tester};
use crate::interrupt;
use crate::problem::{Checkable, Source};
use crate::process::WorkingFolder;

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

/// No case is started after `time`, unless its number is below `least_cases`.
#[derive(Clone, Copy)]
pub struct Deadline {
    pub time: Instant,
    pub least_cases: u64,
}

pub struct Search<'a> {
    pub problem: &'a dyn Checkable,
    pub plan: &'a Plan,
    pub phase: &'a Phase,
    pub deadline: Option<Deadline>,
    pub bar: &'a ProgressBar,
}

impl Search<'_> {
    /// Tests the phase's cases from number `first` on, up to the first failure. `take` gets them in order.
    pub fn run(&self, first: u64, conditions: Conditions, mut take: impl FnMut(Tested)) -> Result<()> {
        let count = self.phase.count;
        // A run cannot be cut short, and a program may take seconds for each case.
        let is_slow =
            self.problem.as_custom().is_some() || self.deadline.is_some() && self.plan.solution().is_some();
        let length = if is_slow { 1 } else { (count / 16 / conditions.jobs as u64).clamp(1, LONGEST_RUN) };
        for start in (first..count).step_by(BATCH as usize).take_while(|&start| !self.is_over(start)) {
            let queue =
                Queue { search: self, next: start.into(), end: count.min(start + BATCH).into(), length };
            let by_thread = rayon::broadcast(|thread| match thread.index() < conditions.jobs {
                true => queue.drain(Tester::new(self.problem, self.plan, conditions.folder)),
                false => Vec::new(),
            });
            let mut runs: Vec<_> = by_thread.into_iter().flatten().collect();
            runs.sort_by_key(|(start, _)| *start);
            for (_, tested) in runs {
                let has_failed = tested.as_ref().is_ok_and(|tested| tested.failure.is_some());
                take(tested?);
                if has_failed {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn is_over(&self, next: u64) -> bool {
        self.deadline.is_some_and(|deadline| next >= deadline.least_cases && Instant::now() >= deadline.time)
    }
}

/// Threads take runs of cases in order, so that none works far beyond an early failure.
struct Queue<'a> {
    search: &'a Search<'a>,
    next: AtomicU64,
    /// Lowered to the start of a run that has failed.
    end: AtomicU64,
    length: u64,
}

impl Queue<'_> {
    /// Each run that `tester` took, by the number of its first case.
    fn drain(&self, mut tester: Tester) -> Vec<(u64, Result<Tested>)> {
        let mut runs = Vec::new();
        while !self.search.is_over(self.next.load(Relaxed)) {
            let (start, end) = (self.next.fetch_add(self.length, Relaxed), self.end.load(Relaxed));
            if start >= end {
                break;
            }
            let sources: Vec<Source> =
                (start..end.min(start + self.length)).map(|index| self.search.phase.source(index)).collect();
            let is_wanted = || start < self.end.load(Relaxed);
            let tested =
                interrupt::check().map_err(Into::into).and_then(|()| tester.test(&sources, is_wanted));
            match &tested {
                Ok(Tested { passed, failure: None, .. }) => self.search.bar.inc(*passed),
                _ => drop(self.end.fetch_min(start, Relaxed)),
            }
            runs.push((start, tested));
        }
        runs
    }
}
