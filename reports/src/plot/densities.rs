//! A small square map for each name, darker where it has more of something.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{self, EDGE, LINE};
use super::{Chart, WIDTH};
use crate::{Palette, text};

/// A small square map for each name, each scaled to its own fullest cell.
pub struct Densities {
    /// The cells along a map's side.
    pub side: usize,
    /// Each name with the counts in its cells, row by row.
    pub maps: Vec<(String, Vec<u64>)>,
}

impl Chart for Densities {
    fn names(&self) -> Vec<&str> {
        self.maps.iter().map(|(name, _)| &**name).collect()
    }

    fn draw(&self, title: &str, palette: &Palette) -> (String, i32) {
        let (count, side) = (self.maps.len() as i32, self.side.max(1) as i32);
        let across = match count {
            ..=2 => 2,
            3..=9 => 3,
            _ => 6,
        };
        // The room for one map with the gap beside it. Many maps make the picture wider.
        let panel = (WIDTH - EDGE) / across.min(3);
        let cell = ((panel - 2 * EDGE) / side).max(1);
        let tall = LINE + cell * side + EDGE;
        let labels = text::fit(self.names(), panel - EDGE);
        let size = (across * panel + EDGE, (count + across - 1) / across * tall + EDGE);

        canvas::picture(title, size, |canvas| {
            for ((index, (name, counts)), label) in (0..).zip(&self.maps).zip(&labels) {
                let (left, top) = (EDGE + index % across * panel, index / across * tall + LINE);
                let corner = |x: i32, y: i32| (left + x * cell, top + y * cell);
                let (colour, fullest) =
                    (canvas::colour(palette.look(name)), counts.iter().max().unwrap_or(&0));
                for (at, &count) in (0..).zip(counts).filter(|(_, count)| **count > 0) {
                    let opacity = (count * 100).div_ceil(*fullest) as f64 / 100.0;
                    let (x, y) = (at % side, at / side);
                    canvas.draw(Rectangle::new(
                        [corner(x, y), corner(x + 1, y + 1)],
                        colour.mix(opacity).filled(),
                    ));
                }
                canvas.draw(Rectangle::new([corner(0, 0), corner(side, side)], BLACK.mix(0.35)));
                canvas.label(label, (left, top - LINE / 2), HPos::Left);
            }
        })
    }
}
