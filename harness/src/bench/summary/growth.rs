//! How times grow with the size.

use serde::Serialize;

use super::over_samples;
use super::ranking::{Cost, is_clear, speedup};
use crate::bench::samples::Timed;
use crate::stats::Range;
use crate::stats::median::exponent;

/// A program's growth is fitted to this many of its largest sizes, where fixed costs matter least.
const LARGEST: usize = 4;

/// About where `faster` overtakes `slower` as the size grows.
#[derive(Debug, PartialEq, Serialize)]
pub struct Crossover {
    pub faster: String,
    pub slower: String,
    pub size: f64,
    /// For an operation, there.
    pub seconds: f64,
}

/// What a program's run of so many `seconds` took beyond its start-up, if that is more than start-up varies.
pub fn beyond_start_up(seconds: f64, start_up: f64) -> Option<f64> {
    Some(seconds - start_up).filter(|&rest| rest > (0.25 * start_up).max(0.0003))
}

/// The power of the size as which a rival's time grows. A program's start-up is left out.
pub fn growth(sizes: &[&Timed], rival: &str) -> Option<Range> {
    let start_up = |timed: &Timed| Some(timed.samples(rival)?.process?.start_up.unwrap_or(0.0));
    let mut usable = Vec::from_iter(sizes.iter().copied().filter(|timed| timed.samples(rival).is_some()));
    if usable.iter().any(|timed| start_up(timed).is_some()) {
        let rest = |timed: &Timed| {
            beyond_start_up(timed.median(rival)?.value * timed.operations as f64, start_up(timed)?)
        };
        usable = usable.into_iter().rev().take_while(|timed| rest(timed).is_some()).take(LARGEST).collect();
    }
    over_samples(|sample| {
        let point = |timed: &&Timed| {
            let seconds = timed.samples(rival)?.solve.get(sample)? - start_up(timed).unwrap_or(0.0);
            Some((timed.size as f64, seconds.max(1e-12) / timed.operations as f64))
        };
        exponent(&usable.iter().map(point).collect::<Option<Vec<_>>>()?)
    })
}

/// About the size at which a program would take `limit` seconds, if it went on growing as it does.
pub fn size_at_limit(sizes: &[&Timed], rival: &str, limit: f64) -> Option<f64> {
    let exponent = growth(sizes, rival).filter(|exponent| exponent.low > 0.3)?.value;
    let last = sizes.iter().rfind(|timed| timed.samples(rival).is_some())?;
    let start_up = last.samples(rival)?.process?.start_up.unwrap_or(0.0);
    let rest = beyond_start_up(last.median(rival)?.value * last.operations as f64, start_up)?;
    let size = last.size as f64 * ((limit - start_up).max(0.0) / rest).powf(exponent.recip());
    let exceeded =
        sizes.iter().find(|timed| timed.exceeded.contains(&(rival.to_owned(), tiltyard_core::Verdict::Time)));
    Some(exceeded.map_or(size, |timed| size.min(timed.size as f64)))
}

pub fn crossovers(sizes: &[&Timed], faster: &str, slower: &str) -> Vec<Crossover> {
    // The size, the speed-up and the time, as logarithms.
    let mut before: Option<[f64; 3]> = None;
    // It counts only if `faster` is clearly behind at some size, and clearly ahead at a larger one.
    let (mut was_behind, mut crossing, mut found) = (false, None, Vec::new());
    for timed in sizes {
        let time = timed.median(faster);
        let Some((speedup, time)) = speedup(&[timed], faster, slower, Cost::Answering).zip(time) else {
            continue;
        };
        let here = [timed.size as f64, speedup.value, time.value].map(f64::ln);
        if let Some(before) = before.replace(here).filter(|before| before[1] <= 0.0 && here[1] > 0.0) {
            let between =
                |at: usize| (before[at] + (here[at] - before[at]) * before[1] / (before[1] - here[1])).exp();
            crossing = Some(Crossover {
                faster: faster.to_owned(),
                slower: slower.to_owned(),
                size: between(0),
                seconds: between(2),
            });
        }
        if is_clear(speedup) {
            found.extend(crossing.take().filter(|_| was_behind && speedup.value > 1.0));
            was_behind = speedup.value < 1.0;
        }
    }
    found
}
