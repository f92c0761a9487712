//! A histogram for each name, one above the other on one axis.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Scale;
use super::canvas::{self, AXIS, EDGE};
use super::intervals::{LONGEST_LABEL, NARROWEST};
use super::{Axis, Chart, WIDTH};
use crate::{Palette, text};

/// A histogram for each name, each scaled to its own tallest bar, with a dashed line at 0.
pub struct Histograms {
    /// What is counted.
    pub axis: Axis,
    /// Where the first bin starts.
    pub start: f64,
    /// The width of each bin.
    pub step: f64,
    /// Each name with its count in each bin.
    pub rows: Vec<(String, Vec<u64>)>,
}

impl Chart for Histograms {
    fn names(&self) -> Vec<&str> {
        self.rows.iter().map(|(name, _)| &**name).collect()
    }

    fn draw(&self, title: &str, palette: &Palette) -> (String, i32) {
        let labels = text::fit(self.names(), LONGEST_LABEL);
        let row_height = (200 / self.rows.len().max(1) as i32).clamp(24, 70);
        let left = text::widest(&labels).max(16) + 3 * EDGE;
        let width = WIDTH.max(left + NARROWEST + 4 * EDGE);
        let (right, bottom) = (width - 4 * EDGE, self.rows.len() as i32 * row_height);
        let edge = |bin: usize| self.start + bin as f64 * self.step;
        let bins = self.rows.iter().map(|(_, counts)| counts.len()).max().unwrap_or(0);
        let scale = self.axis.fit([edge(0), edge(bins), 0.0], right - left, true);

        canvas::picture(title, (width, bottom + AXIS), |canvas| {
            let place =
                canvas.frame([(left, 0), (right, bottom)], (scale, &self.axis.label), (Scale::blank(), ""));
            let x = |value| place(value, 0.0).0;
            for ((row, (name, counts)), label) in (1..).zip(&self.rows).zip(&labels) {
                let floor = row * row_height;
                let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
                let mut outline = vec![(x(edge(0)), floor)];
                for (bin, &count) in counts.iter().enumerate() {
                    let top = floor - (count * (row_height - 5) as u64).div_ceil(tallest) as i32;
                    outline.extend([(x(edge(bin)), top), (x(edge(bin + 1)), top)]);
                }
                outline.push((x(edge(counts.len())), floor));
                canvas.draw(PathElement::new([(left, floor), (right, floor)], BLACK.mix(0.15)));
                canvas.draw(Polygon::new(outline, canvas::colour(palette.look(name)).filled()));
                canvas.label(label, (left - 2 * EDGE, floor - row_height / 2), HPos::Right);
            }
            canvas.dashes((x(0.0), 0), (x(0.0), bottom));
        })
    }
}
