//! Plots, drawn by `plotters`. Each kind is plain data in a file of its own, with the way to draw it.

mod axis;
mod canvas;
mod curves;
mod densities;
mod heat_map;
mod histograms;
mod intervals;

pub use axis::{Axis, Unit};
pub use curves::{Curves, Series, Stroke};
pub use densities::Densities;
pub use heat_map::{HeatMap, Shade};
pub use histograms::Histograms;
pub use intervals::{Interval, Intervals};

use crate::Palette;

/// The usual width in pixels: two fit side by side on a desktop screen, and one can be read on a phone.
pub(crate) const WIDTH: i32 = 480;

/// A plot with its title and caption.
pub struct Plot {
    /// What its file is called, without its extension.
    pub name: String,
    /// Drawn above it, so that the SVG file explains itself.
    pub title: String,
    /// How to read it.
    pub caption: String,
    chart: Box<dyn Chart>,
}

/// A kind of plot.
pub trait Chart {
    /// The names that it shows in colour.
    fn names(&self) -> Vec<&str>;

    /// The SVG text, and its width in pixels.
    fn draw(&self, title: &str, palette: &Palette) -> (String, i32);
}

/// A value and the ends of its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Plot {
    /// A plot without a caption.
    pub fn new(name: impl Into<String>, title: impl Into<String>, chart: impl Chart + 'static) -> Self {
        Self { name: name.into(), title: title.into(), caption: String::new(), chart: Box::new(chart) }
    }

    /// The same plot, with a caption.
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.chart.names()
    }

    pub(crate) fn draw(&self, palette: &Palette) -> (String, i32) {
        self.chart.draw(&self.title, palette)
    }
}

impl Estimate {
    /// `value`, between `low` and `high`.
    pub fn new(value: f64, low: f64, high: f64) -> Self {
        Self { value, low, high }
    }

    /// A value without an interval.
    pub fn exact(value: f64) -> Self {
        Self::new(value, value, value)
    }

    fn all(self) -> [f64; 3] {
        [self.value, self.low, self.high]
    }
}
