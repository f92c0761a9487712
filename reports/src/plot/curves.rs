//! Lines, step curves and scattered points on two axes.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{self, AXIS, Canvas, EDGE, LINE, Point};
use super::{Axis, Chart, Estimate, WIDTH};
use crate::palette::Look;
use crate::{Palette, text};

const HEIGHT: i32 = 230;
/// A longer series is drawn without markers.
const MOST_MARKERS: usize = 24;
/// The room for a marker before a name in the legend.
const KEY: i32 = 18;

/// Series of points on two axes.
pub struct Curves {
    x: Axis,
    y: Axis,
    stroke: Stroke,
    series: Vec<Series>,
    guides: Vec<(f64, String)>,
    rings: Vec<(f64, f64)>,
    ring_meaning: String,
}

/// The points of one name, from left to right.
pub struct Series {
    /// Whose they are.
    pub name: String,
    /// Each x, and its y with an interval.
    pub points: Vec<(f64, Estimate)>,
}

/// How the points of a series are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    /// Straight lines, in a band for the intervals.
    Line,
    /// Each value holds until the next x.
    Steps,
    /// Not at all. Intervals are upright bars.
    Dots,
}

impl Curves {
    /// `series` on the axes `x` and `y`. Points that are not finite are left out.
    pub fn new(x: Axis, y: Axis, stroke: Stroke, series: impl IntoIterator<Item = Series>) -> Self {
        let mut series: Vec<Series> = series.into_iter().collect();
        for Series { points, .. } in &mut series {
            points.retain(|(x, y)| x.is_finite() && y.value.is_finite());
        }
        Self { x, y, stroke, series, guides: Vec::new(), rings: Vec::new(), ring_meaning: String::new() }
    }

    /// The same plot, with a dashed level line at `y`. Its label may be empty.
    pub fn guide(mut self, y: f64, label: impl Into<String>) -> Self {
        self.guides.push((y, label.into()));
        self
    }

    /// The same plot, with a ring round each of `points`, and their `meaning` in the legend.
    pub fn ringed(self, meaning: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { ring_meaning: meaning.into(), rings: points.into_iter().collect(), ..self }
    }

    /// The labels of the series and then of the rings, flowed into lines.
    fn legend(&self) -> Vec<(Point, String)> {
        let rings = (!self.rings.is_empty()).then_some(&*self.ring_meaning);
        let (mut x, mut y) = (EDGE, LINE / 2);
        let place = |label: String| {
            let width = KEY + text::width(&label);
            if x + width > WIDTH - EDGE {
                (x, y) = (EDGE, y + LINE);
            }
            let at = (x, y);
            x += width + 2 * EDGE;
            (at, label)
        };
        text::fit(self.names().into_iter().chain(rings), WIDTH / 2 - KEY - 2 * EDGE)
            .into_iter()
            .map(place)
            .collect()
    }

    fn draw_series(&self, canvas: &Canvas, points: &[[Point; 3]], look: Option<Look>) {
        let colour = canvas::colour(look);
        let path = |which: usize| {
            let mut path: Vec<Point> = Vec::new();
            for point in points.iter().map(|point| point[which]) {
                let corner =
                    path.last().filter(|_| self.stroke == Stroke::Steps).map(|last| (point.0, last.1));
                path.extend(corner.into_iter().chain([point]));
            }
            path.dedup();
            path
        };
        if self.stroke == Stroke::Dots || points.len() == 1 {
            for [_, low, high] in points {
                canvas.draw(PathElement::new([*low, *high], colour.stroke_width(2)));
            }
        } else {
            if points.iter().any(|[_, low, high]| low != high) {
                let band: Vec<Point> = path(1).into_iter().chain(path(2).into_iter().rev()).collect();
                canvas.draw(Polygon::new(band, colour.mix(0.18).filled()));
            }
            canvas.draw(PathElement::new(path(0), colour.stroke_width(2)));
        }
        let crowded =
            self.stroke == Stroke::Steps || self.stroke == Stroke::Line && points.len() > MOST_MARKERS;
        for [point, ..] in points.iter().rev().take(if crowded { 1 } else { points.len() }) {
            canvas.marker(*point, look);
        }
    }
}

impl Chart for Curves {
    fn names(&self) -> Vec<&str> {
        self.series.iter().map(|series| &*series.name).collect()
    }

    fn draw(&self, title: &str, palette: &Palette) -> (String, i32) {
        let legend = self.legend();
        let labelled = self.guides.iter().any(|(_, label)| !label.is_empty());
        let top = legend.last().map_or(0, |((_, y), _)| *y) + LINE + if labelled { EDGE } else { 0 };
        let points = || self.series.iter().flat_map(|series| &series.points);
        let heights = points().flat_map(|(_, y)| y.all()).chain(self.guides.iter().map(|(y, _)| *y));
        let y = self.y.fit(heights, HEIGHT, false);
        let (left, right) = (text::widest(y.labels()) + LINE + 3 * EDGE, WIDTH - 3 * EDGE);
        let x = self.x.fit(points().map(|(x, _)| *x), right - left, true);

        canvas::picture(title, (WIDTH, top + HEIGHT + AXIS), |canvas| {
            let ring = |at| canvas.draw(Circle::new(at, 6, BLACK.stroke_width(1)));
            let place =
                canvas.frame([(left, top), (right, top + HEIGHT)], (x, &self.x.label), (y, &self.y.label));
            for (value, label) in &self.guides {
                let y = place(1.0, *value).1;
                canvas.dashes((left, y), (right, y));
                if !label.is_empty() {
                    let label = text::elide(label, right - left - EDGE);
                    canvas.quiet_label(&label, (left + EDGE, y - LINE / 2), HPos::Left);
                }
            }
            for Series { name, points } in &self.series {
                let placed: Vec<_> = points.iter().map(|(x, y)| y.all().map(|y| place(*x, y))).collect();
                self.draw_series(canvas, &placed, palette.look(name));
            }
            self.rings.iter().for_each(|&(x, y)| ring(place(x, y)));
            for (index, &((x, y), ref label)) in legend.iter().enumerate() {
                match self.series.get(index) {
                    Some(series) => canvas.marker((x + 7, y), palette.look(&series.name)),
                    None => ring((x + 7, y)),
                }
                canvas.label(label, (x + KEY, y), HPos::Left);
            }
        })
    }
}
