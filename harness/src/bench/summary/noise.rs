//! Whether the machine was quiet enough for the timings to be trusted.

use serde::Serialize;

use crate::bench::samples::Timed;
use crate::stats::Range;

/// A quiet machine disturbs no more than this share of the samples, or two.
const MOST_DISTURBED: f64 = 0.05;
/// On a quiet machine, a rival and its twin come this close on most workloads.
const WIDEST_GAP: f64 = 0.1;

/// At the usual sizes.
#[derive(Serialize)]
pub struct Noise {
    pub samples: usize,
    /// How many of them other processes got in the way of, however often they were taken.
    pub disturbed: usize,
    /// For each workload, the time of a rival's twin over its own. The truth is 1.
    #[serde(skip)]
    pub twins: Vec<Range>,
}

impl Noise {
    pub fn of(records: &[Timed]) -> Self {
        let twin = |timed: &Timed| {
            Range::median_of(timed.twin.iter().zip(&timed.rivals.last()?.solve).map(|(a, b)| a / b))
        };
        let usual = || records.iter().filter(|timed| timed.usual).flat_map(|timed| &timed.rivals);
        Self {
            samples: usual().map(|samples| samples.solve.len()).sum(),
            disturbed: usual().map(|samples| samples.disturbed).sum(),
            twins: records.iter().filter_map(twin).collect(),
        }
    }

    pub fn is_noisy(&self) -> bool {
        self.disturbed as f64 > (MOST_DISTURBED * self.samples as f64).max(2.0)
            || self.twin_gap().is_some_and(|(gap, _)| gap > WIDEST_GAP)
    }

    /// How far from level the twins came out: the gap that three in four kept within, and how many those are.
    pub fn twin_gap(&self) -> Option<(f64, usize)> {
        let mut gaps = Vec::from_iter(self.twins.iter().map(|twin| twin.value.max(twin.value.recip()) - 1.0));
        gaps.sort_by(f64::total_cmp);
        let within = (3 * gaps.len()).div_ceil(4);
        Some((gaps[within.checked_sub(1)?], within))
    }
}
