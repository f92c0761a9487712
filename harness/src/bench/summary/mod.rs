//! The figures of a race, from its records alone.
//!
//! A ratio, an exponent or a mean is worked out for each sample, which is one group of inputs, and then the
//! median of those is taken. So each has an interval that covers the differences between inputs.

pub mod growth;
mod noise;
mod ranking;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use tiltyard_core::Verdict;

use self::growth::{Crossover, beyond_start_up, crossovers, growth, size_at_limit};
pub use self::noise::Noise;
use self::ranking::{Cost, overall, ranking, sound, speedup};
pub use self::ranking::{Ranked, is_clear};
use super::samples::{Settings, Timed};
use crate::problem::About;
use crate::records::{Header, Reader};
use crate::stats::Range;

pub struct Summary {
    pub header: Header<Settings>,
    pub records: Vec<Timed>,
    pub problems: Vec<Race>,
    pub noise: Noise,
}

/// One problem's rivals on all its workloads.
#[derive(Serialize)]
pub struct Race {
    pub problem: About,
    /// Speed-ups are over this rival: the first that finished every workload, most often the reference.
    pub baseline: String,
    /// By geometric mean, over the workloads at their usual sizes, of the speed-up. Fastest first.
    pub ranking: Vec<Ranked>,
    /// The same, when each input must be prepared first. Empty if no rival prepares.
    pub ranking_with_preparation: Vec<Ranked>,
    pub workloads: Vec<Curves>,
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
    /// Each rival whose answers nothing could be compared with, and at what size.
    pub unchecked: Vec<(String, u64)>,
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
    /// Over the baseline.
    pub speedup: Option<Range>,
    /// How many inputs it went through.
    pub inputs: usize,
    /// For one input.
    pub prepare_seconds: Option<Range>,
    /// For an operation.
    pub seconds_with_preparation: Option<Range>,
    /// After so many operations it has caught up with this rival, the fastest of those that prepare nothing.
    pub repaid_after: Option<(f64, String)>,
    pub index_bytes: u64,
    /// For an operation, where the system counts them.
    pub instructions: Option<f64>,
    pub branch_misses: Option<f64>,
    pub program: Option<ProgramFigures>,
    /// The limit that a program went past, and at what size.
    pub exceeded: Option<(Verdict, u64)>,
}

/// For one run of a program, at the largest size that it finished.
#[derive(Serialize)]
pub struct ProgramFigures {
    pub size: u64,
    /// Processor time.
    pub seconds: f64,
    pub start_up_seconds: Option<f64>,
    /// None if it is too short to be told from start-up.
    pub seconds_beyond_start_up: Option<f64>,
    pub peak_bytes: u64,
    pub is_peak_a_bound: bool,
    /// About the size at which it would pass its time limit.
    pub size_at_time_limit: Option<f64>,
}

impl Summary {
    pub fn read(path: &Path) -> Result<Self> {
        let (header, reader) = Reader::open::<Settings>(path)?;
        let records: Vec<Timed> = reader.records().collect::<Result<_>>()?;
        let Settings { problems, time_limit, .. } = &header.settings;
        let problems = problems.iter().map(|problem| Race::of(problem, &records, *time_limit)).collect();
        Ok(Self { noise: Noise::of(&records), header, records, problems })
    }

    /// Whether each sample repeats one input, as in the first release.
    pub fn repeats_inputs(&self) -> bool {
        self.header.settings.build.is_none()
    }
}

impl Race {
    fn of(problem: &About, records: &[Timed], time_limit: Option<f64>) -> Self {
        let own = Vec::from_iter(records.iter().filter(|timed| timed.problem == problem.name));
        let workloads = Vec::from_iter(own.chunk_by(|a, b| a.workload == b.workload));
        let sound = sound(&problem.rivals, &workloads);
        let baseline = sound.first().copied().unwrap_or("the reference");
        let prepares = own.iter().flat_map(|timed| &timed.rivals).any(|samples| !samples.whole.is_empty());
        Self {
            problem: problem.clone(),
            baseline: baseline.to_owned(),
            ranking: ranking(&sound, &workloads, Cost::Answering),
            ranking_with_preparation: if prepares {
                ranking(&sound, &workloads, Cost::WithPreparation)
            } else {
                Vec::new()
            },
            workloads: workloads
                .iter()
                .map(|sizes| Curves::of(problem, sizes, baseline, time_limit))
                .collect(),
        }
    }

    pub fn has_programs(&self) -> bool {
        self.workloads
            .iter()
            .flat_map(|it| &it.rivals)
            .any(|curve| curve.program.is_some() || curve.exceeded.is_some())
    }
}

impl Curves {
    fn of(problem: &About, sizes: &[&Timed], baseline: &str, time_limit: Option<f64>) -> Self {
        let usual = sizes.iter().find(|timed| timed.usual).unwrap_or(&sizes[0]);
        let names = || problem.rivals.iter().map(|rival| rival.name.as_str());
        let curve = |name: &str| {
            let samples = usual.samples(name);
            let prepare_seconds =
                samples.and_then(|samples| Range::median_of(samples.prepare.iter().copied()));
            let counts = samples.and_then(|samples| samples.counts);
            Curve {
                name: name.to_owned(),
                points: sizes.iter().filter_map(|timed| Some((timed.size, timed.median(name)?))).collect(),
                exponent: growth(sizes, name),
                seconds: usual.median(name),
                speedup: overall(&[sizes], name, baseline, Cost::Answering).filter(|_| samples.is_some()),
                inputs: samples.map_or(0, |samples| samples.inputs.max(1)),
                prepare_seconds,
                seconds_with_preparation: over_samples(|sample| {
                    usual.seconds(name, sample, Cost::WithPreparation)
                }),
                repaid_after: prepare_seconds.and_then(|seconds| repaid_after(usual, name, seconds.value)),
                index_bytes: samples.map_or(0, |samples| samples.bytes),
                instructions: counts.map(|it| it.instructions / usual.operations as f64),
                branch_misses: counts.map(|it| it.branch_misses / usual.operations as f64),
                program: ProgramFigures::of(sizes, name, time_limit),
                exceeded: sizes
                    .iter()
                    .find_map(|timed| Some((timed.exceeded.iter().find(|it| it.0 == name)?.1, timed.size))),
            }
        };
        let pairs = names().flat_map(|faster| names().map(move |slower| (faster, slower)));
        let disputed = sizes.iter().filter(|timed| !timed.disputed.is_empty());
        Self {
            name: usual.workload.clone(),
            unit: usual.unit.clone(),
            usual: usual.size,
            rivals: names().map(curve).collect(),
            crossovers: pairs.flat_map(|(faster, slower)| crossovers(sizes, faster, slower)).collect(),
            wrong: sizes
                .iter()
                .flat_map(|timed| timed.wrong.iter().map(|name| (name.clone(), timed.size)))
                .collect(),
            verdicts: sizes.iter().flat_map(|timed| timed.verdicts.clone()).collect(),
            disputed: disputed.map(|timed| (timed.disputed.clone(), timed.size)).collect(),
            unchecked: sizes
                .iter()
                .filter_map(|timed| Some((timed.unchecked.clone()?, timed.size)))
                .collect(),
        }
    }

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

impl ProgramFigures {
    fn of(sizes: &[&Timed], name: &str, time_limit: Option<f64>) -> Option<Self> {
        let last = sizes.iter().rfind(|timed| timed.samples(name).is_some())?;
        let (process, seconds) =
            (last.samples(name)?.process?, last.median(name)?.value * last.operations as f64);
        Some(Self {
            size: last.size,
            seconds,
            start_up_seconds: process.start_up,
            seconds_beyond_start_up: process.start_up.and_then(|start_up| beyond_start_up(seconds, start_up)),
            peak_bytes: process.peak_bytes,
            is_peak_a_bound: process.is_peak_a_bound,
            size_at_time_limit: time_limit.and_then(|limit| size_at_limit(sizes, name, limit)),
        })
    }
}

fn repaid_after(timed: &Timed, rival: &str, preparing: f64) -> Option<(f64, String)> {
    let plain = timed.rivals.iter().filter(|samples| samples.prepare.is_empty() && samples.process.is_none());
    let (other, slower) = plain
        .filter_map(|it| Some((&it.name, timed.median(&it.name)?.value)))
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    speedup(&[timed], rival, other, Cost::Answering).filter(|&lead| lead.value > 1.0 && is_clear(lead))?;
    let gain = Some(slower - timed.median(rival)?.value).filter(|&gain| gain > 0.0)?;
    Some(((preparing / gain).ceil(), other.clone()))
}

/// The median of `figure` over the samples for which there is one.
fn over_samples(figure: impl FnMut(usize) -> Option<f64>) -> Option<Range> {
    Range::median_of((0..).map_while(figure))
}
