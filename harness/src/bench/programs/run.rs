//! One timed run of a program.

use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_core::{Finding, Verdict};

use crate::bench::samples::Take;
use crate::check::Solution;
use crate::failure;
use crate::process::{Limits, Run, WorkingFolder};

/// Starting a process and handing it its input take up to this long on a quiet machine.
const LATENCY: f64 = 0.01;

pub struct Finished {
    pub take: Take,
    pub peak_bytes: u64,
    pub output: String,
}

/// Runs it on `input`, which has no last line feed. An error is never the program's.
pub fn run(solution: &Solution, input: &str, time: Duration) -> Result<Result<Finished, Finding>> {
    let limits = Limits { time, output: solution.limits.output.max(64 << 20), ..solution.limits };
    let text = format!("{input}\n");
    let start = Instant::now();
    let outcome = solution.runner.afresh(Run {
        arguments: &[],
        input: text.as_bytes(),
        limits,
        folder: WorkingFolder::Private,
    })?;
    let (wall, seconds) =
        (start.elapsed().as_secs_f64(), outcome.ended.processor.unwrap_or_default().as_secs_f64());
    Ok(match failure::of_run(&outcome, limits) {
        Some((verdict, detail)) => {
            Err(finding(&solution.name, verdict, input, failure::with_errors(detail, &outcome)))
        }
        None => Ok(Finished {
            take: Take { seconds: seconds.max(1e-6), is_disturbed: wall > 1.5 * seconds + LATENCY },
            peak_bytes: outcome.ended.peak_memory,
            output: String::from_utf8_lossy(&outcome.output).into_owned(),
        }),
    })
}

/// A finding without answers.
pub fn finding(culprit: &str, verdict: Verdict, input: &str, detail: String) -> Finding {
    let (expected, got, stages) = Default::default();
    Finding { culprit: culprit.to_owned(), verdict, input: input.to_owned(), expected, got, detail, stages }
}
