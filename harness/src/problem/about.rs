//! Descriptions of a problem, as plain data.

use serde::{Deserialize, Serialize};
use tiltyard_core::{Problem, Rival, random};

/// What is known of a problem without running it. Records carry it, so that they stand alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct About {
    /// Its name on the command line.
    pub name: String,
    /// The question, in a line.
    pub summary: String,
    /// What one unit of work is called.
    pub operation: String,
    /// The reference first.
    pub rivals: Vec<Named>,
    /// The deliberately wrong implementations.
    pub planted: Vec<Named>,
    /// Those whose trigger is drawn from a seed.
    #[serde(default)]
    pub deep: Vec<Named>,
    /// Each as a sentence without its full stop.
    pub laws: Vec<String>,
}

/// An implementation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Named {
    /// Its name.
    pub name: String,
    /// How it works, in a line.
    pub idea: String,
}

impl About {
    pub(super) fn of<P: Problem>() -> Self {
        let named = |rivals: Vec<Rival<P>>| {
            rivals
                .iter()
                .map(|rival| Named { name: rival.name.to_owned(), idea: rival.idea.to_owned() })
                .collect()
        };
        Self {
            name: P::NAME.to_owned(),
            summary: P::SUMMARY.to_owned(),
            operation: P::OPERATION.to_owned(),
            rivals: named(P::rivals()),
            planted: named(P::planted()),
            deep: named(P::deep(&mut random(0))),
            laws: P::properties().iter().map(|property| property.law.to_owned()).collect(),
        }
    }
}

/// A workload, without the way to make its cases.
#[derive(Clone, Serialize, Deserialize)]
pub struct WorkloadSizes {
    pub name: String,
    pub unit: String,
    pub sizes: Vec<usize>,
    pub usual: usize,
}
