//! A grid that changes step by step, with a player for it.
//!
//! A view is a stack of layers, and a layer is a list of marks, each with the frames in which it shows.
//! The page holds the last frame as plain SVG. The script draws any other by joining the marks that
//! show in it, so it knows no shape and keeps no state, and going back costs the same as going on.
//!
//! ```
//! use tiltyard_reports::replay::{Layer, Paint, Replay, Shape, View};
//! use tiltyard_reports::{Page, Section};
//!
//! let mut ball = Layer::new("ball", Shape::Disc, Paint::Ink);
//! ball.show([(0, 0)], 0..1);
//! ball.show([(2, 0)], 1..);
//! let frames = vec!["At rest".to_owned(), "After a push".to_owned()];
//! let replay = Replay::new("push", (3, 1), frames, vec![View::new("Table", vec![ball])]);
//! let section = Section { replays: vec![replay], ..Section::default() };
//! assert!(Page { sections: vec![section], ..Page::new("A ball") }.html().contains("After a push"));
//! ```

use std::ops::{Bound, Range, RangeBounds};

use maud::{Markup, html};

use crate::palette::Look;
use crate::plot::WIDTH;
use crate::{Palette, text};

/// A grid through time.
pub struct Replay {
    /// What the file of its last frame is called, without its extension.
    pub name: String,
    /// Columns and rows.
    pub size: (usize, usize),
    /// What has just happened in each frame. The first frame is the start.
    pub frames: Vec<String>,
    /// Ways of seeing it, all in step.
    pub views: Vec<View>,
    /// Whether it opens with all views, and not just the first.
    pub side_by_side: bool,
}

/// One way of seeing a replay.
pub struct View {
    name: String,
    layers: Vec<Layer>,
}

/// Cells that mean the same and look the same.
#[derive(Clone)]
pub struct Layer {
    meaning: String,
    shape: Shape,
    paint: Paint,
    /// SVG path data, and the frames in which it shows.
    marks: Vec<(Range<usize>, String)>,
}

/// What is drawn in a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The whole cell.
    Square,
    /// The whole cell, faintly.
    Wash,
    /// A filled circle.
    Disc,
    /// A hollow circle.
    Ring,
    /// A diagonal cross.
    Cross,
    /// The cell's outline.
    Outline,
}

/// A layer's colour.
#[derive(Clone, PartialEq, Eq)]
pub enum Paint {
    /// The colour that this name has throughout the page.
    Name(String),
    /// The colour of text.
    Ink,
    /// Grey.
    Muted,
    /// Red.
    Alert,
}

impl Replay {
    /// A replay that opens on its first view.
    pub fn new(name: impl Into<String>, size: (usize, usize), frames: Vec<String>, views: Vec<View>) -> Self {
        Self { name: name.into(), size, frames, views, side_by_side: false }
    }

    /// The last frame of the first view, as an SVG file.
    pub(crate) fn picture(&self, palette: &Palette) -> String {
        let board = self.views.first().map(|view| self.board(view, palette, false));
        text::harmless(&board.unwrap_or_default().into_string())
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for layer in self.layers() {
            if let Paint::Name(name) = &layer.paint
                && !names.contains(&name.as_str())
            {
                names.push(name);
            }
        }
        names
    }

    pub(crate) fn html(&self, palette: &Palette, link: Markup) -> Markup {
        let mut legend: Vec<&Layer> = Vec::new();
        for layer in self.layers().filter(|layer| !layer.marks.is_empty()) {
            if legend.iter().all(|listed| listed.meaning != layer.meaning) {
                legend.push(layer);
            }
        }
        let several = self.views.len() > 1;
        html! {
            figure.replay tabindex="0" aria-label="Replay" {
                @if several {
                    .choices hidden {
                        @for (index, view) in self.views.iter().enumerate() {
                            button data-view=(index) aria-pressed=(index == 0 && !self.side_by_side) { (view.name) }
                        }
                        button data-view="all" aria-pressed=(self.side_by_side) { "Side by side" }
                    }
                }
                .views { @for view in &self.views {
                    .view { @if several { h4 { (view.name) } } (self.board(view, palette, true)) }
                } }
                .controls hidden {
                    button data-go="first" aria-label="To the start" title="Home" { "«" }
                    button data-go="back" aria-label="One step back" title="Left arrow" { "‹" }
                    button data-go="play" title="Space" { "Play" }
                    button data-go="on" aria-label="One step on" title="Right arrow" { "›" }
                    button data-go="last" aria-label="To the end" title="End" { "»" }
                    input type="range" min="0" max=(self.last()) value=(self.last()) aria-label="Step";
                }
                p.status aria-live="polite" { (self.frames.last().map_or("", String::as_str)) }
                ul.legend { @for layer in legend {
                    li {
                        svg viewBox="-.1 -.1 1.2 1.2" aria-hidden="true" {
                            (layer.path(&self.colour(&layer.paint, palette), &layer.shape.at(0, 0, 1), None))
                        }
                        (layer.meaning)
                    }
                } li { (link) } }
                details.steps {
                    summary { "Every step" }
                    ul { @for frame in &self.frames { li { (frame) } } }
                }
            }
        }
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.views.iter().flat_map(|view| &view.layers)
    }

    fn last(&self) -> usize {
        self.frames.len().saturating_sub(1)
    }

    fn board(&self, view: &View, palette: &Palette, playable: bool) -> Markup {
        const FINEST_GRID: usize = 100;
        let (width, height) = self.size;
        let pixels = |cells: usize| (!playable).then(|| cells * WIDTH as usize / width.max(height).max(1));
        let columns = (0..=width).map(|x| format!("M{x} 0v{height}"));
        let grid: String = columns.chain((0..=height).map(|y| format!("M0 {y}h{width}"))).collect();
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) }
                width=[pixels(width)] height=[pixels(height)]
                role="img" aria-label=(view.name) style={ "--columns:" (width) ";--rows:" (height) } {
                rect width=(width) height=(height) fill="#FFFFFF" {}
                @if width.max(height) <= FINEST_GRID {
                    path d=(grid) stroke="#000000" stroke-width=".05" opacity=".13" {}
                }
                @for layer in view.layers.iter().filter(|layer| !layer.marks.is_empty()) {
                    @let marks = playable.then(|| layer.marks_for_script(self.frames.len())).flatten();
                    (layer.path(&self.colour(&layer.paint, palette), &layer.frame(self.last()), marks))
                }
            }
        }
    }

    fn colour(&self, paint: &Paint, palette: &Palette) -> String {
        match paint {
            Paint::Name(name) => {
                // Colours repeat among many names, but two players must never look alike.
                let colour = |name| palette.look(name).unwrap_or(Look::PAIR[0]).css();
                let (own, first) = (colour(name), self.names()[0]);
                let clash = name != first && own == colour(first);
                Look::PAIR.map(Look::css).into_iter().find(|spare| clash && *spare != own).unwrap_or(own)
            }
            Paint::Ink => "#000000".to_owned(),
            Paint::Muted => "#7A7F87".to_owned(),
            Paint::Alert => "#E5202E".to_owned(),
        }
    }
}

impl View {
    /// A view whose later layers cover its earlier ones.
    pub fn new(name: impl Into<String>, layers: Vec<Layer>) -> Self {
        Self { name: name.into(), layers }
    }
}

impl Layer {
    /// An empty layer. The legend shows its `meaning`.
    pub fn new(meaning: impl Into<String>, shape: Shape, paint: Paint) -> Self {
        Self { meaning: meaning.into(), shape, paint, marks: Vec::new() }
    }

    /// Shows `cells`, each an x and a y, in `frames`. Cells in reading order take the least room.
    pub fn show(&mut self, cells: impl IntoIterator<Item = (usize, usize)>, frames: impl RangeBounds<usize>) {
        let joins = matches!(self.shape, Shape::Square | Shape::Wash);
        let mut cells = cells.into_iter().peekable();
        let mut path = String::new();
        while let Some((x, y)) = cells.next() {
            let mut run = 1;
            while cells.next_if(|&next| joins && next == (x + run, y)).is_some() {
                run += 1;
            }
            path += &self.shape.at(x, y, run);
        }
        let start = match frames.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before + 1,
            Bound::Unbounded => 0,
        };
        let end = match frames.end_bound() {
            Bound::Included(&last) => last + 1,
            Bound::Excluded(&end) => end,
            Bound::Unbounded => usize::MAX,
        };
        if !path.is_empty() {
            self.marks.push((start..end, path));
        }
    }

    fn frame(&self, frame: usize) -> String {
        self.marks.iter().filter(|(frames, _)| frames.contains(&frame)).map(|(_, path)| &**path).collect()
    }

    /// `start,end,path` for each mark, or nothing for a layer that never changes.
    fn marks_for_script(&self, frames: usize) -> Option<String> {
        let changes = self.marks.iter().any(|(shown, _)| shown.start > 0 || shown.end < frames);
        let marks = self
            .marks
            .iter()
            .map(|(shown, path)| format!("{},{},{path}", shown.start, shown.end.min(frames)));
        changes.then(|| marks.collect::<Vec<_>>().join(";"))
    }

    fn path(&self, colour: &str, path: &str, marks: Option<String>) -> Markup {
        let stroked = matches!(self.shape, Shape::Ring | Shape::Cross | Shape::Outline);
        html! {
            path d=(path) fill=(if stroked { "none" } else { colour }) stroke=[stroked.then_some(colour)]
                stroke-width=[stroked.then_some(".14")] opacity=[(self.shape == Shape::Wash).then_some(".27")]
                data-marks=[marks] {}
        }
    }
}

impl Shape {
    /// SVG path data for `run` cells from `x`, `y` rightwards.
    fn at(self, x: usize, y: usize, run: usize) -> String {
        match self {
            Self::Square | Self::Wash => format!("M{x} {y}h{run}v1h-{run}z"),
            Self::Outline => format!("M{x}.05 {y}.05h.9v.9h-.9z"),
            Self::Disc => format!("M{x}.04 {y}.5a.4.4 0 0 0 .92 0a.4.4 0 0 0-.92 0"),
            Self::Ring => format!("M{x}.16 {y}.5a.3.3 0 0 0 .68 0a.3.3 0 0 0-.68 0"),
            Self::Cross => format!("M{x}.2 {y}.2l.6.6m0-.6l-.6.6"),
        }
    }
}
