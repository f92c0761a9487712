//! Runs a failing case again, with nothing else running, to see whether the failure repeats.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tiltyard_core::{Finding, Verdict};
use tiltyard_reports::number::{count, counted};

use super::tester::Tester;
use crate::problem::Source;

/// A failure is steady once it has repeated this often, or for this long.
const CONFIRMING: (u64, Duration) = (10, Duration::from_secs(1));
/// One that is not steady is run this often, or for this long, to measure how often it comes.
const MEASURING: (u64, Duration) = (200, Duration::from_secs(5));
/// However long they take, unless the failure is itself one of time. Two runs of a program that is wrong half the
/// time would often both fail.
const LEAST_RUNS: u64 = 5;

/// How often a case failed.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Frequency {
    pub failures: u64,
    pub runs: u64,
}

impl Frequency {
    pub fn is_steady(self) -> bool {
        self.failures == self.runs
    }

    /// `first`, the failure that these runs tried to repeat, as one that comes only now and then.
    pub fn unstable(self, first: Finding) -> Finding {
        let detail = format!(
            "It failed in {} of {} on this case, the first time with the verdict \"{}\". Look for randomness, \
             uninitialised memory, a race between threads, or a time close to the limit.\n{}",
            count(self.failures),
            counted(self.runs, "run"),
            first.verdict.name(),
            first.detail
        );
        Finding { verdict: Verdict::Unstable, detail: detail.trim_end().to_owned(), ..first }
    }
}

/// How often the case fails, counting the run that gave `first`.
pub fn frequency(tester: &mut Tester, source: &Source, first: &Finding) -> Result<Frequency> {
    let (mut seen, start) = (Frequency { failures: 1, runs: 1 }, Instant::now());
    let least_runs = if first.verdict == Verdict::Time { 2 } else { LEAST_RUNS };
    loop {
        seen.failures += u64::from(tester.failure(source)?.is_some());
        seen.runs += 1;
        let (most_runs, most_time) = if seen.is_steady() { CONFIRMING } else { MEASURING };
        if seen.runs >= most_runs || seen.runs >= least_runs && start.elapsed() >= most_time {
            break;
        }
    }
    // It may be the reference that does not always give the same answer.
    if !seen.is_steady()
        && first.verdict == Verdict::WrongAnswer
        && let Some(custom) = tester.problem.as_custom()
    {
        for _ in 0..LEAST_RUNS {
            custom.insist_on_same_answer(&first.input, &first.expected)?;
        }
    }
    Ok(seen)
}
