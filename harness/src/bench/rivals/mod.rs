//! Races a problem's rivals in Rust. That happens in a worker, so that one which loops or aborts is a finding.

mod answers;
mod clock;
mod counters;
mod race;
mod sampler;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tiltyard_core::Verdict;

use self::answers::TIE_BREAK;
use super::rotation::MOST_INPUTS;
use super::samples::{Effort, Timed};
use crate::problem::AnyProblem;
use crate::worker::{self, Lost, Worker};

pub const JOB: &str = "bench";

/// One workload to race.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    /// Its place in the problem's list.
    pub workload: usize,
    /// Rising.
    pub sizes: Vec<usize>,
    pub usual: usize,
    pub effort: Effort,
    pub seed: u64,
    /// The rivals to time. The reference checks them, whether or not it is one of them.
    pub timed: Vec<String>,
    /// Rivals that have ended or hung a worker, and [`TIE_BREAK`] if that has.
    pub left_out: Vec<String>,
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
    worker::serve(status, |request, announcer| Ok(race::race(problem, &request, announcer)))
}

/// Races one workload. A rival that ends or hangs the worker is left out from then on, and the race starts again.
pub(super) fn race(worker: &mut Worker, request: &mut Request, call_time: Duration) -> Result<Raced> {
    let mut losses = Vec::new();
    loop {
        match worker.call::<Raced>(request, call_time)? {
            Ok(mut raced) => {
                raced.failures.append(&mut losses);
                return Ok(raced);
            }
            Err(Lost { index, culprit, verdict, detail }) => {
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
