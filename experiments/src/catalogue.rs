//! The problems that a command can name, with their types erased.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use tiltyard_algos::{Problem, Rival, Visitor, text, visit_problems};

use crate::{checking, study, timing};

/// What is known of a problem without running it. Records carry it, so that they stand alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct About {
    pub name: String,
    pub summary: String,
    /// What one unit of work is called.
    pub operation: String,
    /// The reference first.
    pub rivals: Vec<Named>,
    pub planted: Vec<Named>,
    pub laws: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    pub idea: String,
}

impl About {
    pub fn of<P: Problem>() -> Self {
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
            laws: P::properties().iter().map(|property| property.law.to_owned()).collect(),
        }
    }
}

/// Everything that can be done to one problem.
#[derive(Clone, Copy)]
pub struct Entry {
    pub name: &'static str,
    pub about: fn() -> About,
    pub check: fn(&checking::Plan) -> Result<checking::Checked>,
    pub export: fn(&Path, u64, u64) -> Result<()>,
    pub race: fn(timing::Effort, u64, &mut timing::Sink) -> Result<()>,
    pub search: fn(&study::Search) -> study::Outcome,
}

/// The problems of this program: tiltyard's own, or a user's.
#[derive(Clone, Default)]
pub struct Catalogue {
    pub entries: Vec<Entry>,
    /// Whether these are tiltyard's own, which come with Territory's bots and the fuzz targets.
    pub is_built_in: bool,
}

impl Catalogue {
    pub fn built_in() -> Self {
        let mut catalogue = Self { entries: Vec::new(), is_built_in: true };
        visit_problems(&mut catalogue);
        catalogue
    }

    /// The problem called `name`, or all of them.
    pub fn select(&self, name: Option<&str>) -> Result<&[Entry]> {
        let Some(name) = name else { return Ok(&self.entries) };
        let entry = self.entries.iter().find(|entry| entry.name == name).map(std::slice::from_ref);
        entry.ok_or_else(|| {
            anyhow!(text::unknown("problem", name, self.entries.iter().map(|entry| entry.name)))
        })
    }
}

impl Visitor for Catalogue {
    fn visit<P: Problem>(&mut self) {
        self.entries.push(Entry {
            name: P::NAME,
            about: About::of::<P>,
            check: checking::check::<P>,
            export: checking::export::<P>,
            race: timing::race::<P>,
            search: study::search::<P>,
        });
    }
}
