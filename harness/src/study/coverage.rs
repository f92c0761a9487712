//! How many branches of a problem's rivals each method had reached, as time went on.

use serde::Serialize;

use super::record::{Part, Trial};
use crate::fuzz::trial::Method;

/// Moments at which the trials are compared: four to each factor of ten, up to the budget.
const MOMENTS: i32 = 13;

#[derive(Serialize)]
pub struct Coverage {
    pub problem: String,
    pub methods: Vec<Curve>,
}

#[derive(Serialize)]
pub struct Curve {
    pub method: Method,
    pub points: Vec<Reached>,
}

/// Branches reached after so many seconds, in the worst, the middle and the best trial.
#[derive(Serialize)]
pub struct Reached {
    pub seconds: f64,
    pub fewest: usize,
    pub median: usize,
    pub most: usize,
}

impl Coverage {
    pub fn new(problem: &str, part: &Part, records: &[Trial]) -> Self {
        let curve = |&method: &Method| {
            let is_ours =
                |trial: &&Trial| trial.bug.is_none() && trial.problem == problem && trial.method == method;
            let at = |seconds: f64| {
                let reached = |trial: &Trial| {
                    let so_far = trial.outcome.coverage.iter().take_while(|(time, _)| *time <= seconds);
                    so_far.last().map_or(0, |&(_, branches)| branches)
                };
                let mut counts = Vec::from_iter(records.iter().filter(is_ours).map(reached));
                counts.sort_unstable();
                let (&fewest, &most) = counts.first().zip(counts.last())?;
                Some(Reached { seconds, fewest, median: counts[(counts.len() - 1) / 2], most })
            };
            let moments =
                (1 - MOMENTS..=0).map(|step| part.budget.seconds * 10_f64.powf(f64::from(step) / 4.0));
            Curve { method, points: moments.filter_map(at).collect() }
        };
        Self { problem: problem.to_owned(), methods: part.methods.iter().map(curve).collect() }
    }
}
