//! The figures of a study, from its records alone.

use std::path::Path;

use anyhow::Result;
use rand::seq::IndexedRandom;
use serde::Serialize;
use tiltyard_reports::number::times;

use super::coverage::Coverage;
use super::record::{Part, Settings, Trial};
use crate::fuzz::trial::{Method, Outcome};
use crate::problem::{About, Named};
use crate::records::{Header, Reader};
use crate::stats::Range;
use crate::stats::median::geometric_mean;
use crate::stats::survival::{self, Comparison, Wait};

/// The method with which the others are compared.
pub const BASE: Method = Method::Edges;
/// With fewer trials, resampling them gives an interval that is far too narrow.
pub const FEWEST_TRIALS: usize = 5;
const RESAMPLES: usize = 1000;

#[derive(Serialize)]
pub struct Summary {
    #[serde(skip)]
    pub header: Header<Settings>,
    #[serde(flatten)]
    pub shallow: Group,
    pub deep: Option<Group>,
    pub coverage: Vec<Coverage>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Shallow,
    Deep,
}

/// The trials on all the bugs of one depth.
#[derive(Serialize)]
pub struct Group {
    #[serde(skip)]
    pub depth: Depth,
    #[serde(skip)]
    pub part: Part,
    /// In the order of the settings' methods.
    pub methods: Vec<Overall>,
    pub bugs: Vec<Bug>,
    /// The method whose interval is below every other's, if it also found as many bugs.
    pub soonest: Option<Method>,
    pub hardest: Option<Hardest>,
}

/// The bug that took longest with the best method for it.
#[derive(Serialize)]
pub struct Hardest {
    pub problem: String,
    pub name: String,
    pub median_seconds: Option<f64>,
}

/// Where the true ratio of two methods lies, given that a trial which gives up counts only what it spent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Both methods gave up at times.
    Neither,
}

/// One method on all the bugs.
#[derive(Serialize)]
pub struct Overall {
    pub method: Method,
    /// How many bugs it found in at least half its trials.
    pub bugs_found: usize,
    pub trials: Trials,
    /// How many times as long it takes as the edge-leaning generators: the geometric mean over the bugs
    /// of the ratio of mean seconds, with a 95% interval from resampling the trials.
    pub slower: Option<Range>,
    /// The same ratio in cases.
    pub more_cases: Option<Range>,
    /// What those two say of the truth.
    pub bound: Bound,
}

#[derive(Serialize)]
pub struct Bug {
    pub problem: String,
    pub name: String,
    pub idea: String,
    /// In the order of the settings' methods.
    pub methods: Vec<Trials>,
}

/// Some trials of one method.
#[derive(Serialize)]
pub struct Trials {
    pub method: Method,
    pub count: usize,
    pub found: usize,
    /// Kaplan-Meier medians; `None` if the budget ran out first.
    pub median_cases: Option<f64>,
    pub median_seconds: Option<f64>,
    /// Whether it finds sooner, in seconds, than the edge-leaning generators.
    pub against_edges: Option<Comparison>,
    #[serde(skip)]
    pub cases: Vec<Wait>,
    #[serde(skip)]
    pub seconds: Vec<Wait>,
}

impl Depth {
    pub fn name(self) -> &'static str {
        match self {
            Self::Shallow => "shallow",
            Self::Deep => "deep",
        }
    }
}

impl Bound {
    /// The words that go with a ratio, if any.
    pub fn words(self) -> Option<&'static str> {
        match self {
            Self::Exact => None,
            Self::AtLeast => Some("at least"),
            Self::AtMost => Some("at most"),
            Self::Neither => Some("up to the budget"),
        }
    }

    pub fn show(self, ratio: f64) -> String {
        match self.words() {
            Some(words) if self == Self::Neither => format!("{} {words}", times(ratio)),
            Some(words) => format!("{words} {}", times(ratio)),
            None => times(ratio),
        }
    }
}

impl Summary {
    pub fn read(path: &Path) -> Result<Self> {
        let (header, reader) = Reader::open::<Settings>(path)?;
        let records: Vec<Trial> = reader.records().collect::<Result<_>>()?;
        let Settings { shallow, deep, coverage, problems, .. } = &header.settings;
        let group = |depth, part| Group::new(depth, part, problems, &records);
        let (shallow, deep) =
            (group(Depth::Shallow, shallow), deep.as_ref().map(|part| group(Depth::Deep, part)));
        let covered = |problem: &About| Some(Coverage::new(&problem.name, coverage.as_ref()?, &records));
        let coverage = problems.iter().filter_map(covered).collect();
        Ok(Self { header, shallow, deep, coverage })
    }

    /// Those that have a bug.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.deep.iter().chain([&self.shallow]).filter(|group| !group.bugs.is_empty())
    }
}

impl Group {
    fn new(depth: Depth, part: &Part, problems: &[About], records: &[Trial]) -> Self {
        let is_ours =
            |trial: &&Trial| trial.bug.is_some() && trial.trigger.is_some() == (depth == Depth::Deep);
        let by_method = |keep: &dyn Fn(&Trial) -> bool| -> Vec<Trials> {
            let outcomes = |method| -> Vec<Outcome> {
                let trials =
                    records.iter().filter(is_ours).filter(|trial| trial.method == method && keep(trial));
                trials.map(|trial| trial.outcome.clone()).collect()
            };
            part.methods
                .iter()
                .map(|&method| Trials::new(method, &outcomes(method), &outcomes(BASE)))
                .collect()
        };
        let bug = |problem: &About, Named { name, idea }: &Named| Bug {
            problem: problem.name.clone(),
            name: name.clone(),
            idea: idea.clone(),
            methods: by_method(&|trial| trial.problem == problem.name && trial.bug.as_ref() == Some(name)),
        };
        let bugs = Vec::from_iter(problems.iter().flat_map(|problem| {
            if depth == Depth::Deep { &problem.deep } else { &problem.planted }
                .iter()
                .map(|named| bug(problem, named))
        }));
        let methods =
            Vec::from_iter(by_method(&|_| true).into_iter().map(|trials| Overall::new(trials, &bugs)));
        let is_enough = methods.iter().any(|overall| overall.slower.is_some());
        let hardest = hardest(&bugs).filter(|_| is_enough && bugs.len() > 1);
        Self {
            depth,
            part: part.clone(),
            soonest: soonest(&methods).filter(|_| is_enough),
            hardest,
            methods,
            bugs,
        }
    }
}

fn soonest(methods: &[Overall]) -> Option<Method> {
    let ends = |it: &Overall| it.slower.map_or((1.0, 1.0), |slower| (slower.low, slower.high));
    let beats = |one: &Overall, other: &Overall| {
        let gave_up_less = one.trials.found >= other.trials.found && one.bugs_found >= other.bugs_found;
        one.method == other.method || ends(one).1 < ends(other).0 && gave_up_less
    };
    let best = methods.iter().find(|one| one.bugs_found > 0 && methods.iter().all(|other| beats(one, other)));
    best.map(|overall| overall.method)
}

fn hardest(bugs: &[Bug]) -> Option<Hardest> {
    let best_median =
        |bug: &Bug| bug.methods.iter().filter_map(|trials| trials.median_seconds).reduce(f64::min);
    let finds = |bug: &Bug| bug.methods.iter().map(|trials| trials.found).sum::<usize>();
    let time = |bug: &Bug| best_median(bug).unwrap_or(f64::MAX);
    let bug = bugs.iter().max_by(|a, b| time(a).total_cmp(&time(b)).then(finds(b).cmp(&finds(a))))?;
    Some(Hardest { problem: bug.problem.clone(), name: bug.name.clone(), median_seconds: best_median(bug) })
}

impl Trials {
    fn new(method: Method, outcomes: &[Outcome], edges: &[Outcome]) -> Self {
        let waits = |outcomes: &[Outcome], length: fn(&Outcome) -> f64| -> Vec<Wait> {
            outcomes.iter().map(|outcome| Wait { length: length(outcome), found: outcome.found }).collect()
        };
        let (cases, seconds) =
            (waits(outcomes, |outcome| outcome.cases as f64), waits(outcomes, |outcome| outcome.seconds));
        let edges = waits(edges, |outcome| outcome.seconds);
        Self {
            method,
            count: outcomes.len(),
            found: outcomes.iter().filter(|outcome| outcome.found).count(),
            median_cases: survival::median(&cases),
            median_seconds: survival::median(&seconds),
            against_edges: survival::compare(&seconds, &edges).filter(|_| method != BASE),
            cases,
            seconds,
        }
    }
}

impl Overall {
    fn new(trials: Trials, bugs: &[Bug]) -> Self {
        let method = trials.method;
        let of = |method| {
            bugs.iter().filter_map(move |bug| bug.methods.iter().find(|trials| trials.method == method))
        };
        let ratio = |waits: fn(&Trials) -> &[Wait]| {
            let pairs: Vec<[&[Wait]; 2]> =
                of(method).zip(of(BASE)).map(|(it, edges)| [it, edges].map(waits)).collect();
            mean_ratio(&pairs).filter(|_| method != BASE)
        };
        let bugs_found =
            of(method).filter(|trials| trials.found > 0 && 2 * trials.found >= trials.count).count();
        let gave_up = |method| of(method).any(|trials| trials.found < trials.count);
        let bound = match (gave_up(method), gave_up(BASE)) {
            (false, false) => Bound::Exact,
            (true, false) => Bound::AtLeast,
            (false, true) => Bound::AtMost,
            (true, true) => Bound::Neither,
        };
        Self {
            method,
            bugs_found,
            bound,
            slower: ratio(|trials| &trials.seconds),
            more_cases: ratio(|trials| &trials.cases),
            trials,
        }
    }
}

/// The geometric mean over `pairs` of the first's mean wait over the second's, with a bootstrap interval.
fn mean_ratio(pairs: &[[&[Wait]; 2]]) -> Option<Range> {
    if pairs.iter().flatten().any(|waits| waits.len() < FEWEST_TRIALS) {
        return None;
    }
    let ratio = |draw: &mut dyn FnMut(&[Wait], usize) -> f64| {
        let mut mean =
            |waits: &[Wait]| (0..waits.len()).map(|at| draw(waits, at)).sum::<f64>() / waits.len() as f64;
        geometric_mean(pairs.iter().map(|[first, second]| mean(first) / mean(second)))
    };
    let value = ratio(&mut |waits, at| waits[at].length)?;
    let mut random = tiltyard_core::random(0);
    let resampled = (0..RESAMPLES)
        .map(|_| ratio(&mut |waits, _| waits.choose(&mut random).map_or(0.0, |wait| wait.length)));
    let mut resampled: Vec<f64> = resampled.collect::<Option<_>>()?;
    resampled.sort_by(f64::total_cmp);
    Some(Range { value, low: resampled[RESAMPLES / 40], high: resampled[RESAMPLES - 1 - RESAMPLES / 40] })
}
