//! What every plot draws with: a title, text, markers, a legend and a frame with axes.
//!
//! Everything that is not a name's colour is black or white, at some opacity. The page's style sheet
//! swaps those two for dark mode.

use plotters::coord::{CoordTranslate, Shift};
use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Scale;
use crate::palette::Look;
use crate::text::{self, FONT_SIZE};

/// Pixels from the left and from the top.
pub type Point = (i32, i32);

/// The height of a line of text.
pub const LINE: i32 = 18;
/// The room kept free round a plot.
pub const EDGE: i32 = 6;
/// The room that a bottom axis takes with its label.
pub const AXIS: i32 = 46;

const INFALLIBLE: &str = "drawing into a string cannot fail";

/// The part of a picture below its title.
pub struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

/// The SVG text and the width of a picture with `title`, under which `paint` has `size` to fill.
pub fn picture(title: &str, (width, height): Point, paint: impl FnOnce(&Canvas)) -> (String, i32) {
    // Bold letters are wider.
    let lines = text::wrap(title, (width - 2 * EDGE) * 5 / 6);
    let top = lines.len() as i32 * LINE + 2 * EDGE;
    let mut svg = String::new();
    {
        let size = (width as u32, (top + height) as u32);
        let whole = Canvas(SVGBackend::with_string(&mut svg, size).into_drawing_area());
        whole.0.fill(&WHITE).expect(INFALLIBLE);
        let bold = font(FONT_SIZE + 1.5).style(FontStyle::Bold).color(&BLACK);
        for (row, line) in (0..).zip(&lines) {
            whole.write(line, (EDGE, EDGE + row * LINE + LINE / 2), HPos::Left, &bold);
        }
        paint(&Canvas(whole.0.split_vertically(top).1));
    }
    (svg, width)
}

pub fn font(pixels: f64) -> FontDesc<'static> {
    // The SVG back end divides a font's size by 1.24.
    ("Arial, Helvetica, sans-serif", pixels * 1.24).into_font()
}

pub fn colour(look: Option<Look>) -> RGBColor {
    look.map_or(RGBColor(0x7a, 0x7f, 0x87), Look::colour)
}

impl<'a> Canvas<'a> {
    pub fn draw<Element>(&self, element: Element)
    where
        for<'b> &'b Element: PointCollection<'b, Point>,
        Element: Drawable<SVGBackend<'a>>,
    {
        self.0.draw(&element).expect(INFALLIBLE);
    }

    /// Writes `text` centred on the height of `at`.
    pub fn write(&self, text: &str, at: Point, side: HPos, style: &TextStyle) {
        self.0.draw_text(text, &style.pos(Pos::new(side, VPos::Center)), at).expect(INFALLIBLE);
    }

    pub fn label(&self, text: &str, at: Point, side: HPos) {
        self.write(text, at, side, &font(FONT_SIZE).color(&BLACK));
    }

    pub fn quiet_label(&self, text: &str, at: Point, side: HPos) {
        self.write(text, at, side, &font(FONT_SIZE).color(&BLACK.mix(0.7)));
    }

    pub fn dashes(&self, from: Point, to: Point) {
        self.draw(DashedPathElement::new([from, to], 5, 4, BLACK.mix(0.55)));
    }

    /// A name's marker. Shapes differ as well as colours, for print and for colour-blind readers.
    pub fn marker(&self, (x, y): Point, look: Option<Look>) {
        let fill = colour(look).filled();
        let corners: &[Point] = match look.map_or(0, Look::marker) {
            0 => return self.draw(Circle::new((x, y), 4, fill)),
            1 => &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
            2 => &[(0, -5), (5, 4), (-5, 4)],
            3 => &[(0, -5), (5, 0), (0, 5), (-5, 0)],
            _ => &[(0, 5), (5, -4), (-5, -4)],
        };
        self.draw(Polygon::new(corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect::<Vec<_>>(), fill));
    }

    /// Draws axes round the box between two corners, and gives the place of any pair of values in it.
    pub fn frame(
        &self,
        [(left, top), (right, bottom)]: [Point; 2],
        (x, x_label): (Scale, &str),
        (y, y_label): (Scale, &str),
    ) -> impl Fn(f64, f64) -> Point + use<> {
        let (width, height) = self.0.dim_in_pixel();
        let mut chart = ChartBuilder::on(&self.0)
            .margin_top(top)
            .margin_right(width as i32 - right)
            .y_label_area_size(left)
            .x_label_area_size(height as i32 - bottom)
            .build_cartesian_2d(x, y)
            .expect(INFALLIBLE);
        let ink = font(FONT_SIZE).color(&BLACK.mix(0.7));
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(BLACK.mix(0.1)).axis_style(BLACK.mix(0.35)).set_all_tick_mark_size(4);
        mesh.label_style(ink.clone()).draw().expect(INFALLIBLE);

        // The label is centred under the box, or as near as it fits.
        let x_label = text::elide(x_label, width as i32 - 2 * EDGE);
        let centre = ((left + right) / 2).min(width as i32 - EDGE - text::width(&x_label) / 2);
        self.quiet_label(&x_label, (centre, bottom + AXIS - EDGE - LINE / 3), HPos::Center);
        if !y_label.is_empty() {
            let (label, upright) =
                (text::elide(y_label, bottom - top), ink.transform(FontTransform::Rotate270));
            self.write(&label, (EDGE + LINE / 3, (top + bottom) / 2), HPos::Center, &upright);
        }

        let (place, (_, origin)) = (chart.as_coord_spec().clone(), self.0.get_base_pixel());
        move |x, y| {
            let (x, y) = place.translate(&(x, y));
            (x, y - origin)
        }
    }
}
