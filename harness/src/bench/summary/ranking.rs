//! Which rival is faster than which.

use serde::Serialize;

use super::over_samples;
use crate::bench::samples::Timed;
use crate::problem::Named;
use crate::stats::Range;
use crate::stats::median::geometric_mean;

/// Whether a speed-up shows that one rival is ahead. Two copies of one rival differ by a few percent, through
/// where they lie in memory, and no number of samples averages that out.
pub fn is_clear(speedup: Range) -> bool {
    const MARGIN: f64 = 1.05;
    speedup.low > MARGIN || speedup.high < 1.0 / MARGIN
}

/// Which time is meant.
#[derive(Clone, Copy)]
pub enum Cost {
    Answering,
    WithPreparation,
}

#[derive(Serialize)]
pub struct Ranked {
    pub name: String,
    /// Over the race's baseline.
    pub speedup: Range,
    /// How many times faster than the next in the ranking. See [`is_clear`].
    pub lead: Option<Range>,
    /// The workloads on which a program was too slow, or too large, for the usual size.
    pub unfinished: Vec<String>,
}

impl Timed {
    /// The seconds for an operation in one sample.
    pub(super) fn seconds(&self, rival: &str, sample: usize, cost: Cost) -> Option<f64> {
        let samples = self.samples(rival)?;
        let times = match cost {
            Cost::WithPreparation if !samples.prepare.is_empty() => &samples.whole,
            _ => &samples.solve,
        };
        Some(times.get(sample)? / self.operations as f64)
    }

    pub(in crate::bench) fn median(&self, rival: &str) -> Option<Range> {
        over_samples(|sample| self.seconds(rival, sample, Cost::Answering))
    }
}

/// How many times faster `rival` is than `other`, by geometric mean over `points`.
pub fn speedup(points: &[&Timed], rival: &str, other: &str, cost: Cost) -> Option<Range> {
    over_samples(|sample| {
        let ratio =
            |timed: &&Timed| Some(timed.seconds(other, sample, cost)? / timed.seconds(rival, sample, cost)?);
        geometric_mean(points.iter().map(ratio).collect::<Option<Vec<f64>>>()?)
    })
}

/// The same over `workloads`, each at its usual size or failing that at the largest that both finished.
pub fn overall(workloads: &[&[&Timed]], rival: &str, other: &str, cost: Cost) -> Option<Range> {
    let points = workloads.iter().filter_map(|sizes| {
        let usual = sizes.iter().position(|timed| timed.usual)?;
        sizes[..=usual]
            .iter()
            .copied()
            .rfind(|timed| timed.samples(rival).is_some() && timed.samples(other).is_some())
    });
    speedup(&Vec::from_iter(points), rival, other, cost)
}

/// Those of `rivals` that were timed and never failed. A fast answer is worth nothing from one that is wrong elsewhere.
/// They are in order, but those that finished every workload come first.
pub fn sound<'a>(rivals: &'a [Named], workloads: &[&[&Timed]]) -> Vec<&'a str> {
    let records = || workloads.iter().copied().flatten();
    let is_sound = |name: &&String| {
        records().all(|timed| !timed.wrong.contains(name) && !timed.disputed.contains(name))
            && records().any(|timed| timed.samples(name).is_some())
    };
    let mut sound =
        Vec::from_iter(rivals.iter().map(|rival| &rival.name).filter(is_sound).map(String::as_str));
    sound.sort_by_key(|name| records().any(|timed| timed.usual && timed.samples(name).is_none()));
    sound
}

/// Fastest first. The first of `rivals` is the baseline. One that finishes fewer workloads comes later.
pub fn ranking(rivals: &[&str], workloads: &[&[&Timed]], cost: Cost) -> Vec<Ranked> {
    let unfinished = |name: &str| {
        let usual =
            workloads.iter().copied().flatten().filter(|timed| timed.usual && timed.samples(name).is_none());
        Vec::from_iter(usual.map(|timed| timed.workload.clone()))
    };
    let ranked = |&name: &&str| {
        let speedup = overall(workloads, name, rivals[0], cost)?;
        Some(Ranked { name: name.to_owned(), speedup, lead: None, unfinished: unfinished(name) })
    };
    let mut ranking = Vec::from_iter(rivals.iter().filter_map(ranked));
    // Some may have stopped at a small size, so each pair that got equally far is compared directly.
    ranking.sort_by_cached_key(|it| {
        let peers = rivals.iter().filter(|other| unfinished(other).len() == it.unfinished.len());
        let is_ahead =
            |other: &&&str| overall(workloads, other, &it.name, cost).is_some_and(|ratio| ratio.value > 1.0);
        (it.unfinished.len(), peers.filter(is_ahead).count())
    });
    for next in 1..ranking.len() {
        ranking[next - 1].lead = overall(workloads, &ranking[next - 1].name, &ranking[next].name, cost);
    }
    ranking
}
