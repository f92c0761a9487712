//! Trials of the methods that need no fuzz target. They run in a worker, since a planted bug may hang.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tiltyard_core::random;

use crate::fuzz::trial::{Meter, Outcome, Plan, SECONDS_A_CASE};
use crate::problem::AnyProblem;
use crate::worker::{self, GENERATOR, Worker};

pub const JOB: &str = "study";

pub(super) fn run(worker: &mut Worker, plan: &Plan) -> Result<Outcome> {
    let start = Instant::now();
    // A bug that hangs or crashes has been found. Its worker can no longer say how much time that took.
    Ok(worker.call(plan, Duration::from_secs(SECONDS_A_CASE))?.unwrap_or_else(|lost| Outcome {
        found: true,
        cases: lost.index as u64 + 1,
        seconds: start.elapsed().as_secs_f64().min(plan.budget.seconds),
        coverage: Vec::new(),
    }))
}

pub fn serve(problem: &dyn AnyProblem, status: &Path) -> Result<()> {
    worker::serve(status, |plan: Plan, announcer| {
        let bug = plan.bug.context("coverage can only be measured in a fuzz target")?;
        let (problem, mut random) = (problem.with_planted(&bug)?, random(plan.seed));
        let (mut meter, mut index) = (Meter::start(plan.budget), 0);
        loop {
            announcer.announce(index, GENERATOR);
            let found = problem.case(&plan.method.source(&mut random)).is_ok_and(|case| {
                announcer.announce(index, &bug);
                case.cross_check(&|_| {}).is_err()
            });
            if let Some(outcome) = meter.count(found) {
                return Ok(outcome);
            }
            index += 1;
        }
    })
}
