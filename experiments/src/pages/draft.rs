//! A report being put together, and the way it becomes files.

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use tiltyard_reports::{File, Page, Section};

use super::contest::Linked;
use crate::records::{Folder, Header};

/// Replays are drawn in parallel, in batches of about this size.
const BATCH_BYTES: usize = 8 << 20;

/// A report's own page, and the games to which it links.
pub struct Draft {
    pub page: Page,
    /// Sections of tables, which go after all the others.
    pub(super) appendix: Vec<Section>,
    pub(super) linked: Vec<Linked>,
}

impl Draft {
    pub(super) fn new(title: impl Into<String>) -> Self {
        Self { page: Page::new(title), appendix: Vec::new(), linked: Vec::new() }
    }

    /// Puts the report in `folder`, and gives the path of its page.
    pub fn publish(mut self, folder: &mut Folder) -> Result<PathBuf> {
        self.page.sections.append(&mut self.appendix);
        let (palette, reproduce) = (self.page.colours(), &self.page.reproduce);
        // A damaged game must come to light before anything is replaced.
        self.linked.par_iter().try_for_each(|linked| linked.shown().map(drop))?;
        let replay = |linked: &Linked| -> Option<File> {
            let page = Page { palette: palette.clone(), reproduce: reproduce.clone(), ..linked.page().ok()? };
            Some((linked.file(), page.html().into_bytes()))
        };
        let largest = self.linked.iter().map(Linked::bytes).max().unwrap_or(1);
        let batches = self.linked.chunks(BATCH_BYTES.div_ceil(largest));
        let replays = batches.flat_map(|batch| batch.par_iter().filter_map(replay).collect::<Vec<_>>());
        folder.publish(replays.chain(self.page.files()))?;
        Ok(folder.path().join("index.html"))
    }
}

/// How the records under `header` were made, for the foot of a page.
pub fn credits<S>(header: &Header<S>) -> Vec<(String, String)> {
    let facts = [
        ("Command", header.command.clone()),
        ("Seed", header.seed.to_string()),
        ("Version", format!("tiltyard {}", header.tiltyard)),
        ("Machine", header.machine.to_string()),
    ];
    facts.map(|(label, fact)| (label.to_owned(), fact)).into()
}
