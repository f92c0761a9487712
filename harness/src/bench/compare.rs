//! What has really changed between two races.

use serde::Serialize;

use super::summary::{Curve, Curves, Race, Summary};
use crate::stats::Range;

/// Two runs of the same code differ by more than the rounds of one run do, so a gap between their
/// intervals must be at least this wide to count.
const SMALLEST_GAP: f64 = 1.15;

#[derive(Serialize)]
pub struct Changes {
    /// How many pairs of a rival and a workload both races timed at the same usual size.
    pub compared: usize,
    /// The median of their times now over their times then. Far from 1, suspect the machine.
    pub drift: Option<f64>,
    /// Greatest slowdown first.
    pub changed: Vec<Change>,
}

#[derive(Serialize)]
pub struct Change {
    pub problem: String,
    pub workload: String,
    pub rival: String,
    /// Seconds for an operation.
    pub before: Range,
    pub after: Range,
}

impl Change {
    pub fn ratio(&self) -> f64 {
        self.after.value / self.before.value
    }
}

pub fn compare(before: &Summary, after: &Summary) -> Changes {
    let key = |(race, workload, curve): (&Race, &Curves, &Curve)| {
        (race.problem.name.clone(), workload.name.clone(), curve.name.clone(), workload.usual)
    };
    let common = curves(after).filter_map(|now| {
        let then = curves(before).find(|&then| key(then) == key(now))?;
        let (problem, workload, rival, _) = key(now);
        Some(Change { problem, workload, rival, before: then.2.seconds?, after: now.2.seconds? })
    });
    let mut changed: Vec<Change> = common.collect();
    let (compared, drift) =
        (changed.len(), Range::median_of(changed.iter().map(Change::ratio)).map(|drift| drift.value));
    changed.retain(|Change { before, after, .. }| {
        (after.low / before.high).max(before.low / after.high) > SMALLEST_GAP
    });
    changed.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
    Changes { compared, drift, changed }
}

fn curves(summary: &Summary) -> impl Iterator<Item = (&Race, &Curves, &Curve)> {
    let workloads =
        summary.problems.iter().flat_map(|race| race.workloads.iter().map(move |workload| (race, workload)));
    workloads.flat_map(|(race, workload)| workload.rivals.iter().map(move |curve| (race, workload, curve)))
}
