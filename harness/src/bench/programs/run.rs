//! One timed run of a program.

use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_core::{Finding, Verdict};

use crate::bench::samples::Take;
use crate::check::Solution;
use crate::failure;
use crate::process::{Ended, Limits, Outcome, Run, WorkingFolder};
use crate::program::Program;

/// Starting a process and handing it its input take up to this long on a quiet machine.
const LATENCY: f64 = 0.01;

/// A program that sleeps longer than this, and longer than it computes, is timed by the wall.
const SLEEP: Duration = Duration::from_millis(50);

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
    let (wall, Ended { processor, slept, .. }) = (start.elapsed(), outcome.ended.clone());
    let seconds = if slept > processor.max(SLEEP) { wall } else { processor }.as_secs_f64();
    Ok(match failure::of_run(&outcome, limits) {
        Some((verdict, detail)) => {
            Err(finding(&solution.name, verdict, input, failure::with_errors(detail, &outcome)))
        }
        None => Ok(Finished {
            take: Take {
                seconds: seconds.max(1e-6),
                is_disturbed: wall.as_secs_f64() > 1.5 * seconds + LATENCY,
            },
            peak_bytes: outcome.ended.peak_memory,
            output: String::from_utf8_lossy(&outcome.output).into_owned(),
        }),
    })
}

/// The peak memory up to which the system's figure may be that of the process which starts programs.
pub fn memory_floor(limits: Limits) -> Result<u64> {
    let idle = Outcome::of(&Program::named("/bin/sh -c :")?, &[], limits, WorkingFolder::Private)?;
    Ok(idle.ended.peak_memory * 21 / 20)
}

/// A finding without answers.
pub fn finding(culprit: &str, verdict: Verdict, input: &str, detail: String) -> Finding {
    let (expected, got, stages) = Default::default();
    Finding { culprit: culprit.to_owned(), verdict, input: input.to_owned(), expected, got, detail, stages }
}
