//! The figures of a study, from its records alone.

use std::path::Path;

use anyhow::Result;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::{Method, Outcome, Settings, Trial};
use crate::records::{Header, Reader};
use crate::stats::Range;
use crate::stats::median::geometric_mean;
use crate::stats::survival::{self, Comparison, Wait};

const RESAMPLES: usize = 1000;

#[derive(Serialize)]
pub struct Summary {
    #[serde(skip)]
    pub header: Header<Settings>,
    /// In the order of the settings' methods.
    pub methods: Vec<Overall>,
    pub bugs: Vec<Bug>,
}

/// One method on all the bugs.
#[derive(Serialize)]
pub struct Overall {
    pub method: Method,
    /// How many bugs it found in at least half its trials.
    pub bugs_found: usize,
    pub trials: Trials,
    /// How many times as long it takes as the edge-leaning generators: the geometric mean over the bugs
    /// of the ratio of mean seconds, with a 95% interval from resampling the trials. A trial that found
    /// nothing counts only what it spent, so where there are such trials the truth is higher.
    pub slower: Option<Range>,
    /// The same ratio in cases.
    pub more_cases: Option<Range>,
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

impl Summary {
    pub fn read(path: &Path) -> Result<Self> {
        let (header, reader) = Reader::open::<Settings>(path)?;
        let records: Vec<Trial> = reader.records().collect::<Result<_>>()?;
        let Settings { methods, problems, .. } = &header.settings;
        let by_method = |keep: &dyn Fn(&Trial) -> bool| -> Vec<Trials> {
            let outcomes = |method| -> Vec<Outcome> {
                records
                    .iter()
                    .filter(|trial| trial.method == method && keep(trial))
                    .map(|trial| trial.outcome)
                    .collect()
            };
            methods
                .iter()
                .map(|&method| Trials::new(method, &outcomes(method), &outcomes(Method::Edges)))
                .collect()
        };
        let planted =
            problems.iter().flat_map(|problem| problem.planted.iter().map(move |bug| (&problem.name, bug)));
        let bugs = planted.map(|(problem, bug)| Bug {
            problem: problem.clone(),
            name: bug.name.clone(),
            idea: bug.idea.clone(),
            methods: by_method(&|trial| trial.problem == *problem && trial.bug == bug.name),
        });
        let bugs: Vec<Bug> = bugs.collect();
        let overall = by_method(&|_| true).into_iter().map(|trials| Overall::new(trials, &bugs)).collect();
        Ok(Self { header, methods: overall, bugs })
    }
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
            against_edges: survival::compare(&seconds, &edges).filter(|_| method != Method::Edges),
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
                of(method).zip(of(Method::Edges)).map(|(it, edges)| [it, edges].map(waits)).collect();
            mean_ratio(&pairs).filter(|_| method != Method::Edges)
        };
        let bugs_found =
            of(method).filter(|trials| trials.found > 0 && 2 * trials.found >= trials.count).count();
        Self {
            method,
            bugs_found,
            slower: ratio(|trials| &trials.seconds),
            more_cases: ratio(|trials| &trials.cases),
            trials,
        }
    }
}

/// The geometric mean over `pairs` of the first's mean wait over the second's, with a bootstrap interval.
fn mean_ratio(pairs: &[[&[Wait]; 2]]) -> Option<Range> {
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
