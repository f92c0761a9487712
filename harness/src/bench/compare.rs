//! What has really changed between two races.
//!
//! With one seed both had the same inputs, so each sample is compared with its counterpart. A machine changes
//! between two races too: a rival that leans on a shared cache can take half as long again. So a rival in Rust that
//! seems to have changed is timed again, in the earlier build and in this one side by side, and that decides.

use std::path::Path;

use serde::Serialize;

use super::rivals::{call_time, race_builds};
use super::samples::Timed;
use super::summary::Summary;
use crate::check::Job;
use crate::output;
use crate::stats::Range;

/// How far from 1 the whole interval of a ratio must be. Two runs of the same code differ by more than the
/// samples of one run do.
const MARGIN: f64 = 1.1;
/// A ratio this far from 1 is worth timing again, however wide its interval.
const SUSPECT: f64 = 1.07;
const MARGIN_IF_NOISY: f64 = 1.5;
/// Repeating one input, as the first release did, makes a rival look up to this much faster.
const MARGIN_IF_REPEATED: f64 = 4.0;

#[derive(Serialize)]
pub struct Changes {
    /// How many pairs of a rival and a workload both races timed at the same size.
    pub compared: usize,
    /// The median of their times now over their times then. Far from 1, suspect the machine.
    pub drift: Option<f64>,
    /// A smaller ratio than this is not called a change, unless it was timed side by side.
    pub margin: f64,
    /// Why that is more than usual, if it is.
    pub caution: Option<&'static str>,
    /// Greatest slowdown first.
    pub changed: Vec<Change>,
    pub no_longer_finished: Vec<Stop>,
}

/// A size at which a program now goes past a limit, and was well within it before.
#[derive(Serialize)]
pub struct Stop {
    pub problem: String,
    pub workload: String,
    pub rival: String,
    pub size: u64,
}

#[derive(Serialize)]
pub struct Change {
    pub problem: String,
    pub workload: String,
    pub rival: String,
    /// The usual one, or the largest that a program finished both times.
    pub size: u64,
    /// Seconds for an operation.
    pub before: Range,
    pub after: Range,
    /// The time now over the time then.
    pub ratio: Range,
    /// If not, the times are from the two races, and a change in the machine could be the cause.
    pub is_side_by_side: bool,
}

impl Changes {
    pub fn any_slower(&self) -> bool {
        !self.no_longer_finished.is_empty() || self.changed.iter().any(|change| change.ratio.value > 1.0)
    }
}

pub fn compare(before: &Summary, after: &Summary, job: &Job) -> Changes {
    let (margin, caution) = if before.repeats_inputs() {
        (MARGIN_IF_REPEATED, Some("the saved timings repeat one input, so time the old code again"))
    } else if before.noise.is_noisy() || after.noise.is_noisy() {
        (MARGIN_IF_NOISY, Some("one of the two runs was noisy"))
    } else {
        (MARGIN, None)
    };
    let mut changed = Vec::new();
    for race in &after.problems {
        for (workload, curve) in
            race.workloads.iter().flat_map(|it| it.rivals.iter().map(move |curve| (it, curve)))
        {
            let is_here = |timed: &&Timed| {
                timed.problem == race.problem.name
                    && timed.workload == workload.name
                    && timed.size <= workload.usual
            };
            changed.extend(after.records.iter().filter(is_here).rev().find_map(|now| {
                change(
                    before.records.iter().filter(is_here).find(|then| then.size == now.size)?,
                    now,
                    &curve.name,
                )
            }));
        }
    }
    let (compared, drift) =
        (changed.len(), Range::median_of(changed.iter().map(|it| it.ratio.value)).map(|it| it.value));
    changed.retain(|it| it.ratio.value.max(it.ratio.value.recip()) > SUSPECT);
    if let Some(earlier) = before.header.settings.build.as_ref().and_then(|build| build.kept?.executable()) {
        time_again(&mut changed, &earlier, after, job);
    }
    changed.retain(|Change { ratio, is_side_by_side, .. }| {
        // Whatever disturbs builds that take turns falls on both, and widens the interval.
        let margin = if *is_side_by_side { MARGIN } else { margin };
        ratio.low > margin || ratio.high < margin.recip()
    });
    changed.sort_by(|a, b| b.ratio.value.total_cmp(&a.ratio.value));
    let (limit, mut no_longer_finished) = (after.header.settings.time_limit.unwrap_or(f64::MAX), Vec::new());
    for now in &after.records {
        let then = before
            .records
            .iter()
            .find(|it| (&it.problem, &it.workload, it.size) == (&now.problem, &now.workload, now.size));
        let was_within = |rival: &str| {
            then.and_then(|then| Some(then.median(rival)?.high * then.operations as f64))
                .is_some_and(|time| time * margin < limit)
        };
        no_longer_finished.extend(now.exceeded.iter().filter(|(rival, _)| was_within(rival)).map(
            |(rival, _)| Stop {
                problem: now.problem.clone(),
                workload: now.workload.clone(),
                rival: rival.clone(),
                size: now.size,
            },
        ));
    }
    Changes { compared, drift, margin, caution, changed, no_longer_finished }
}

/// Replaces the figures of the rivals in Rust with ones from the `earlier` executable and this one, side by side.
fn time_again(suspects: &mut [Change], earlier: &Path, after: &Summary, job: &Job) {
    let bar = output::progress("timing both builds side by side", suspects.len() as u64);
    for suspects in
        suspects.chunk_by_mut(|a, b| (&a.problem, &a.workload, a.size) == (&b.problem, &b.workload, b.size))
    {
        let Change { problem, workload, size, .. } = &suspects[0];
        let is_here = |it: &&Timed| (&it.problem, &it.workload, &it.size) == (problem, workload, size);
        let now = after.records.iter().find(is_here).expect("a change comes from a record");
        let is_in_rust = |rival: &String| now.samples(rival).is_some_and(|it| it.process.is_none());
        let rivals = Vec::from_iter(suspects.iter().map(|it| it.rival.clone()).filter(is_in_rust));
        let (effort, seed) = (after.header.settings.effort, after.header.seed);
        let raced =
            (!rivals.is_empty()).then(|| race_builds(earlier, now, rivals, effort, call_time(job), seed));
        for suspect in suspects {
            let again = raced.iter().flatten().find_map(|[then, now]| change(then, now, &suspect.rival));
            if let Some(Change { before, after, ratio, .. }) = again {
                (suspect.before, suspect.after, suspect.ratio, suspect.is_side_by_side) =
                    (before, after, ratio, true);
            }
            bar.inc(1);
        }
    }
}

fn change(then: &Timed, now: &Timed, rival: &str) -> Option<Change> {
    let pairs = then.samples(rival)?.solve.iter().zip(&now.samples(rival)?.solve);
    Some(Change {
        problem: now.problem.clone(),
        workload: now.workload.clone(),
        rival: rival.to_owned(),
        size: now.size,
        before: then.median(rival)?,
        after: now.median(rival)?,
        ratio: Range::median_of(
            pairs.map(|(a, b)| b / now.operations as f64 / (a / then.operations as f64)),
        )?,
        is_side_by_side: false,
    })
}
