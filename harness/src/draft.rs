//! A report being put together, and the way it becomes files.

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use tiltyard_reports::{File, Page, Section};

use crate::records::{Folder, Header};

/// Linked pages are drawn in parallel, in batches of about this size.
const BATCH_BYTES: usize = 8 << 20;

/// A report's own page, and the pages to which it links.
pub struct Draft {
    /// The page so far.
    pub page: Page,
    /// Sections of tables, which go after all the others.
    pub(crate) appendix: Vec<Section>,
    pub(crate) linked: Vec<Box<dyn LinkedPage>>,
}

/// A page that is drawn only when it is written, since there may be thousands.
pub(crate) trait LinkedPage: Sync {
    fn file(&self) -> String;

    /// Its size, to within a factor of two.
    fn bytes(&self) -> usize;

    /// Fails if its record is damaged.
    fn verify(&self) -> Result<()>;

    fn page(&self) -> Result<Page>;
}

impl Draft {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { page: Page::new(title), appendix: Vec::new(), linked: Vec::new() }
    }

    /// Puts the report in `folder`, and gives the path of its page.
    pub(crate) fn publish(mut self, folder: &mut Folder) -> Result<PathBuf> {
        self.page.sections.append(&mut self.appendix);
        let (palette, reproduce) = (self.page.colours(), &self.page.reproduce);
        // A damaged record must come to light before anything is replaced.
        self.linked.par_iter().try_for_each(|linked| linked.verify())?;
        let draw = |linked: &dyn LinkedPage| -> Option<File> {
            let page = Page { palette: palette.clone(), reproduce: reproduce.clone(), ..linked.page().ok()? };
            Some((linked.file(), page.html().into_bytes()))
        };
        let largest = self.linked.iter().map(|linked| linked.bytes()).max().unwrap_or(1);
        let batches = self.linked.chunks(BATCH_BYTES.div_ceil(largest));
        let linked =
            batches.flat_map(|batch| batch.par_iter().filter_map(|it| draw(&**it)).collect::<Vec<_>>());
        folder.publish(linked.chain(self.page.files()))?;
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
