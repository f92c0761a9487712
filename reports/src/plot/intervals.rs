//! Estimates with their intervals, one to a row.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Scale;
use super::canvas::{self, AXIS, EDGE};
use super::{Axis, Chart, Estimate, WIDTH};
use crate::{Palette, text};

const ROW: i32 = 24;
/// The most room that a row's label may take.
pub(super) const LONGEST_LABEL: i32 = 230;
/// The least room that the data gets. Long labels make the picture wider instead.
pub(super) const NARROWEST: i32 = 250;

/// Estimates with their intervals, one to a row.
pub struct Intervals {
    axis: Axis,
    rows: Vec<Interval>,
    reference: Option<f64>,
}

/// One row of [`Intervals`].
pub struct Interval {
    /// What stands before it.
    pub label: String,
    /// The name whose colour it takes. Without one it is grey.
    pub name: Option<String>,
    /// What is drawn. With an infinite end it is a bound, which is drawn as an arrow.
    pub estimate: Estimate,
}

impl Interval {
    /// The row of `name`, in its colour.
    pub fn of(name: impl Into<String>, estimate: Estimate) -> Self {
        let name = name.into();
        Self { label: name.clone(), name: Some(name), estimate }
    }
}

impl Intervals {
    /// `rows` from top to bottom, along `axis`.
    pub fn new(axis: Axis, rows: impl IntoIterator<Item = Interval>) -> Self {
        let rows = rows.into_iter().filter(|row| row.estimate.value.is_finite()).collect();
        Self { axis, rows, reference: None }
    }

    /// The same plot, with a dashed line at the `value` that would mean no difference.
    pub fn against(self, value: f64) -> Self {
        Self { reference: Some(value), ..self }
    }

    fn figure(&self, estimate: Estimate) -> String {
        match open_side(estimate) {
            None => self.axis.unit.show(estimate.value),
            Some(1) => format!("≥ {}", self.axis.unit.show(estimate.low)),
            Some(_) => format!("≤ {}", self.axis.unit.show(estimate.high)),
        }
    }
}

/// -1 or 1 for an interval without an end on that side.
fn open_side(estimate: Estimate) -> Option<i32> {
    [(estimate.low, -1), (estimate.high, 1)]
        .into_iter()
        .find_map(|(end, side)| end.is_infinite().then_some(side))
}

impl Chart for Intervals {
    fn names(&self) -> Vec<&str> {
        self.rows.iter().filter_map(|row| row.name.as_deref()).collect()
    }

    fn draw(&self, title: &str, palette: &Palette) -> (String, i32) {
        let labels = text::fit(self.rows.iter().map(|row| &*row.label), LONGEST_LABEL);
        let figures: Vec<String> = self.rows.iter().map(|row| self.figure(row.estimate)).collect();
        let (left, after) =
            (text::widest(&labels).max(16) + 3 * EDGE, text::widest(&figures).max(16) + 3 * EDGE);
        let width = WIDTH.max(left + NARROWEST + after);
        let (right, bottom) = (width - after, self.rows.len() as i32 * ROW + EDGE);
        // A bound far from the rest would squeeze them together, so it may point off the plot instead.
        let is_closed = |row: &&Interval| open_side(row.estimate).is_none();
        let has_scale = self.rows.iter().filter(is_closed).count() > 1;
        let rows = self.rows.iter().filter(|row| is_closed(row) || !has_scale);
        let values = rows.flat_map(|row| row.estimate.all()).chain(self.reference);
        let scale = self.axis.fit(values, right - left, true);

        canvas::picture(title, (width, bottom + AXIS), |canvas| {
            let place =
                canvas.frame([(left, 0), (right, bottom)], (scale, &self.axis.label), (Scale::blank(), ""));
            let x = |value| place(value, 0.0).0;
            if let Some(value) = self.reference {
                canvas.dashes((x(value), 0), (x(value), bottom));
            }
            for (index, row) in self.rows.iter().enumerate() {
                let y = index as i32 * ROW + (ROW + EDGE) / 2;
                let look = row.name.as_ref().and_then(|name| palette.look(name));
                let [value, low, high] = row.estimate.all().map(x);
                let pen = canvas::colour(look).stroke_width(2);
                if let Some(side) = open_side(row.estimate) {
                    let (tail, tip) = if side < 0 { (high, left - EDGE) } else { (low, right + EDGE) };
                    let barb = |dy| (tip - 6 * side, y + dy);
                    canvas.draw(PathElement::new([(tail, y), (tip, y), barb(-5), (tip, y), barb(5)], pen));
                } else {
                    let whisker =
                        [(low, y - 4), (low, y + 4), (low, y), (high, y), (high, y - 4), (high, y + 4)];
                    canvas.draw(PathElement::new(whisker, pen));
                    canvas.marker((value, y), look);
                }
                canvas.label(&labels[index], (left - 2 * EDGE, y), HPos::Right);
                canvas.label(&figures[index], (width - EDGE, y), HPos::Right);
            }
        })
    }
}
