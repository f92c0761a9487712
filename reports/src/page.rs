//! What a page says, in the order that it says it.

use crate::plot::Plot;
use crate::replay::Replay;
use crate::{Palette, Table, html};

/// A file's name, and its bytes.
pub type File = (String, Vec<u8>);

/// A report: findings, then the evidence, then how to get it again.
#[derive(Default)]
pub struct Page {
    /// The heading.
    pub title: String,
    /// A line under the heading.
    pub subtitle: String,
    /// The answer, in a few sentences.
    pub findings: Vec<Finding>,
    /// The evidence.
    pub sections: Vec<Section>,
    /// Labelled facts that reproduce it: the command, seed, version and machine.
    pub reproduce: Vec<(String, String)>,
    /// Colours that are already settled. Other names get theirs when the page is drawn.
    pub palette: Palette,
}

/// One conclusion.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The conclusion, as a short sentence.
    pub headline: String,
    /// By how much, and how sure.
    pub detail: String,
    /// How it is flagged.
    pub tone: Tone,
}

/// How a finding is flagged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// A result.
    Plain,
    /// A reason to trust the results less.
    Caution,
    /// Something is wrong with what was tested.
    Fault,
}

/// A part of a page. Its contents appear in the order of these fields.
#[derive(Default)]
pub struct Section {
    /// The heading.
    pub title: String,
    /// Whether it starts closed, showing only its heading.
    pub folded: bool,
    /// A paragraph on what was done.
    pub introduction: String,
    /// Conclusions too detailed for the top of the page.
    pub findings: Vec<Finding>,
    /// Its plots.
    pub plots: Vec<Plot>,
    /// Its replays.
    pub replays: Vec<Replay>,
    /// Texts shown exactly, side by side where there is room.
    pub listings: Vec<Listing>,
    /// Its tables.
    pub tables: Vec<Table>,
    /// Sections inside it.
    pub parts: Vec<Section>,
}

/// A text shown exactly as it is, such as an input or a program's output.
pub struct Listing {
    /// What it is.
    pub title: String,
    /// The text.
    pub text: String,
}

impl Page {
    /// A page with only a heading.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// An SVG file for each plot and replay, a CSV file for each table and, last, `index.html`, which
    /// needs none of the others.
    pub fn files(&self) -> Vec<File> {
        let (page, mut files) = html::render(self, true);
        files.push(("index.html".to_owned(), page.into_bytes()));
        files
    }

    /// The page as one file, without links to files of its plots and tables.
    pub fn html(&self) -> String {
        html::render(self, false).0
    }

    /// The colours with which it is drawn.
    pub fn colours(&self) -> Palette {
        let sections: Vec<&Section> = self.sections.iter().flat_map(Section::with_parts).collect();
        let plots = sections.iter().flat_map(|section| &section.plots).map(Plot::names);
        let replays = sections.iter().flat_map(|section| &section.replays).map(Replay::names);
        let mut palette = self.palette.clone();
        palette.extend(&plots.chain(replays).collect::<Vec<_>>());
        palette
    }
}

impl Finding {
    /// A plain finding.
    pub fn new(headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { headline: headline.into(), detail: detail.into(), tone: Tone::Plain }
    }

    /// The same finding, flagged.
    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}

impl Section {
    /// An empty section.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// An empty section that starts closed.
    pub fn folded(title: impl Into<String>) -> Self {
        Self { folded: true, ..Self::new(title) }
    }

    fn with_parts(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts.iter().flat_map(Self::with_parts)).collect()
    }
}

impl Listing {
    /// `text` under `title`.
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into() }
    }
}
