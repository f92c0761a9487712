//! The figures of a race, from its records alone.
//!
//! A ratio, an exponent or a mean is worked out within each round, and then the median of the rounds
//! is taken. So each has an interval, and drift between rounds cancels.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use tiltyard_core::Verdict;

use super::samples::{Samples, Settings, Timed};
use crate::problem::{About, Named};
use crate::records::{Header, Reader};
use crate::stats::Range;
use crate::stats::median::{exponent, geometric_mean};

/// Whether a speed-up shows that one rival is ahead. Two copies of one rival differ by up to 2%, through
/// where they lie in memory, and no number of rounds averages that out.
pub fn is_clear(speedup: Range) -> bool {
    const MARGIN: f64 = 1.05;
    speedup.low > MARGIN || speedup.high < 1.0 / MARGIN
}

pub struct Summary {
    pub header: Header<Settings>,
    pub problems: Vec<Race>,
    /// For each workload, the time of a rival's twin over its own. The truth is 1.
    pub twins: Vec<Range>,
}

/// One problem's rivals on all its workloads.
#[derive(Serialize)]
pub struct Race {
    pub problem: About,
    /// By geometric mean, over the workloads at their usual sizes, of the speed-up. Fastest first.
    pub ranking: Vec<Ranked>,
    pub workloads: Vec<Curves>,
}

#[derive(Serialize)]
pub struct Ranked {
    pub name: String,
    /// Over the reference.
    pub speedup: Range,
    /// How many times faster than the next in the ranking. See [`is_clear`].
    pub lead: Option<Range>,
}

/// One workload at all its sizes.
#[derive(Serialize)]
pub struct Curves {
    pub name: String,
    pub unit: String,
    pub usual: u64,
    pub rivals: Vec<Curve>,
    pub crossovers: Vec<Crossover>,
    /// Each rival that failed, and at what size.
    pub wrong: Vec<(String, u64)>,
    /// How each of those failed, if the records say.
    pub verdicts: Vec<Verdict>,
    /// Rivals that did not all agree where the reference had no answer, and at what size.
    pub disputed: Vec<(Vec<String>, u64)>,
}

#[derive(Serialize)]
pub struct Curve {
    pub name: String,
    /// Each size at which it ran, with its seconds for an operation.
    pub points: Vec<(u64, Range)>,
    /// The time for an operation grows as the size to this power.
    pub exponent: Option<Range>,
    /// This and the rest are at the usual size.
    pub seconds: Option<Range>,
    /// Over the reference.
    pub speedup: Option<Range>,
    pub prepare_seconds: Option<Range>,
    pub index_bytes: u64,
}

/// About where `faster` overtakes `slower` as the size grows.
#[derive(Debug, PartialEq, Serialize)]
pub struct Crossover {
    pub faster: String,
    pub slower: String,
    pub size: f64,
    /// For an operation, there.
    pub seconds: f64,
}

impl Summary {
    pub fn read(path: &Path) -> Result<Self> {
        let (header, reader) = Reader::open::<Settings>(path)?;
        let records: Vec<Timed> = reader.records().collect::<Result<_>>()?;
        let race = |problem: &About| {
            let own: Vec<&Timed> = records.iter().filter(|timed| timed.problem == problem.name).collect();
            let workloads = own.chunk_by(|a, b| a.workload == b.workload).map(|sizes| curves(problem, sizes));
            Race { problem: problem.clone(), ranking: ranking(problem, &own), workloads: workloads.collect() }
        };
        let twin = |timed: &Timed| {
            Range::median_of(timed.twin.iter().zip(&timed.rivals.last()?.solve).map(|(a, b)| a / b))
        };
        let (problems, twins) =
            (header.settings.problems.iter().map(race).collect(), records.iter().filter_map(twin).collect());
        Ok(Self { header, problems, twins })
    }

    /// How far from level the twins came out: the gap that nine in ten kept within, and how many those are.
    pub fn noise(&self) -> Option<(f64, usize)> {
        let mut gaps: Vec<f64> =
            self.twins.iter().map(|twin| twin.value.max(twin.value.recip()) - 1.0).collect();
        gaps.sort_by(f64::total_cmp);
        let within = (9 * gaps.len()).div_ceil(10);
        Some((gaps[within.checked_sub(1)?], within))
    }
}

impl Curves {
    /// The one of `ranked` that is clearly faster than `name` at the usual size, if any, and by how much.
    pub fn clearly_faster_than(&self, name: &str, ranked: &[Ranked]) -> Option<(&str, f64)> {
        let rivals = || self.rivals.iter().filter(|curve| ranked.iter().any(|it| it.name == curve.name));
        let timed = || rivals().filter_map(|curve| Some((curve.name.as_str(), curve.seconds?)));
        let (_, own) = timed().find(|(rival, _)| *rival == name)?;
        let (fastest, best) = timed().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        let lead =
            Range { value: own.value / best.value, low: own.low / best.high, high: own.high / best.low };
        is_clear(lead).then_some((fastest, lead.value))
    }
}

impl Timed {
    fn samples(&self, rival: &str) -> Option<&Samples> {
        self.rivals.iter().find(|samples| samples.name == rival)
    }

    /// The seconds for an operation in one round.
    fn seconds(&self, rival: &str, round: usize) -> Option<f64> {
        Some(self.samples(rival)?.solve.get(round)? / self.operations as f64)
    }
}

/// The median of `figure` over the rounds for which there is one.
fn over_rounds(figure: impl FnMut(usize) -> Option<f64>) -> Option<Range> {
    Range::median_of((0..).map_while(figure))
}

/// How many times faster `rival` is than `other`, by geometric mean over `points`.
fn speedup(points: &[&Timed], rival: &str, other: &str) -> Option<Range> {
    over_rounds(|round| {
        let ratios =
            points.iter().map(|timed| Some(timed.seconds(other, round)? / timed.seconds(rival, round)?));
        geometric_mean(ratios.collect::<Option<Vec<f64>>>()?)
    })
}

fn ranking(problem: &About, records: &[&Timed]) -> Vec<Ranked> {
    let usual: Vec<&Timed> = records.iter().copied().filter(|timed| timed.usual).collect();
    // A fast answer is worth nothing from a rival that is wrong at another size.
    let is_sound = |Named { name, .. }: &&Named| {
        records.iter().all(|timed| !timed.wrong.contains(name) && !timed.disputed.contains(name))
    };
    let ranked = problem.rivals.iter().filter(is_sound).filter_map(|rival| {
        let speedup = speedup(&usual, &rival.name, &problem.rivals.first()?.name)?;
        Some(Ranked { name: rival.name.clone(), speedup, lead: None })
    });
    let mut ranking: Vec<Ranked> = ranked.collect();
    ranking.sort_by(|a, b| b.speedup.value.total_cmp(&a.speedup.value));
    for next in 1..ranking.len() {
        ranking[next - 1].lead = speedup(&usual, &ranking[next - 1].name, &ranking[next].name);
    }
    ranking
}

fn curves(problem: &About, sizes: &[&Timed]) -> Curves {
    let usual = sizes.iter().find(|timed| timed.usual).unwrap_or(&sizes[0]);
    let names = || problem.rivals.iter().map(|rival| rival.name.as_str());
    let curve = |name: &str| {
        let ran = || sizes.iter().filter(|timed| timed.samples(name).is_some());
        let points =
            ran().filter_map(|timed| Some((timed.size, over_rounds(|round| timed.seconds(name, round))?)));
        let in_round = |round| {
            ran()
                .map(|timed| Some((timed.size as f64, timed.seconds(name, round)?)))
                .collect::<Option<Vec<_>>>()
        };
        Curve {
            name: name.to_owned(),
            points: points.collect(),
            exponent: over_rounds(|round| exponent(&in_round(round)?)),
            seconds: over_rounds(|round| usual.seconds(name, round)),
            speedup: speedup(&[usual], name, &problem.rivals[0].name),
            prepare_seconds: usual
                .samples(name)
                .and_then(|samples| Range::median_of(samples.prepare.iter().copied())),
            index_bytes: usual.samples(name).map_or(0, |samples| samples.bytes),
        }
    };
    let pairs = names().flat_map(|faster| names().map(move |slower| (faster, slower)));
    Curves {
        name: usual.workload.clone(),
        unit: usual.unit.clone(),
        usual: usual.size,
        rivals: names().map(curve).collect(),
        crossovers: pairs.flat_map(|(faster, slower)| crossovers(sizes, faster, slower)).collect(),
        verdicts: sizes.iter().flat_map(|timed| timed.verdicts.clone()).collect(),
        disputed: sizes
            .iter()
            .filter(|timed| !timed.disputed.is_empty())
            .map(|timed| (timed.disputed.clone(), timed.size))
            .collect(),
        wrong: sizes
            .iter()
            .flat_map(|timed| timed.wrong.iter().map(|name| (name.clone(), timed.size)))
            .collect(),
    }
}

fn crossovers(sizes: &[&Timed], faster: &str, slower: &str) -> Vec<Crossover> {
    // The size, the speed-up and the time, as logarithms.
    let mut before: Option<[f64; 3]> = None;
    // It counts only if `faster` is clearly behind at some size, and clearly ahead at a larger one.
    let (mut was_behind, mut crossing, mut found) = (false, None, Vec::new());
    for timed in sizes {
        let time = over_rounds(|round| timed.seconds(faster, round));
        let Some((speedup, time)) = speedup(&[timed], faster, slower).zip(time) else { continue };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_costs_give_their_exponents_crossover_and_ranking() {
        let named = |name: &str| Named { name: name.into(), idea: String::new() };
        let about = About { rivals: vec![named("square"), named("line"), named("same")], ..About::default() };
        // The machine slows down from round to round, which must cancel.
        let samples = |name: &str, cost: f64| {
            let solve = (1..=7).map(|drift| cost * f64::from(drift)).collect();
            Samples { name: name.into(), solve, prepare: vec![], bytes: 0 }
        };
        let timed = [10.0, 100.0, 1000.0].map(|n: f64| Timed {
            problem: about.name.clone(),
            workload: "only".into(),
            unit: "items".into(),
            size: n as u64,
            usual: n == 1000.0,
            operations: 2,
            rivals: vec![samples("square", n * n), samples("line", 50.0 * n), samples("same", 50.0 * n)],
            ..Timed::default()
        });
        let near = |a: f64, b: f64| (a / b - 1.0).abs() < 1e-9;

        let curves = curves(&about, &timed.each_ref());
        assert!(
            near(curves.rivals[0].exponent.unwrap().low, 2.0)
                && near(curves.rivals[1].exponent.unwrap().high, 1.0)
        );
        assert!(near(curves.rivals[1].seconds.unwrap().value, 100_000.0));
        let crossovers: Vec<_> =
            curves.crossovers.iter().map(|c| (&*c.faster, &*c.slower, c.size.round())).collect();
        assert_eq!(crossovers, [("line", "square", 50.0), ("same", "square", 50.0)]);

        let ranking = ranking(&about, &timed.each_ref());
        assert_eq!(
            ranking.iter().map(|ranked| &*ranked.name).collect::<Vec<_>>(),
            ["line", "same", "square"]
        );
        assert!(near(ranking[0].speedup.low, 20.0) && near(ranking[0].speedup.high, 20.0));
        assert!(!is_clear(ranking[0].lead.unwrap()) && is_clear(ranking[1].lead.unwrap()));
        // Only a ranked rival, which is right everywhere, can be said to be faster.
        assert_eq!(curves.clearly_faster_than("square", &ranking[1..]).unwrap().0, "same");
        assert!(!is_clear(Range { value: 1.015, low: 1.013, high: 1.018 }));
    }
}
