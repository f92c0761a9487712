//! A table whose cells are shaded by their value.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{self, Canvas, EDGE, LINE};
use super::intervals::LONGEST_LABEL;
use super::{Chart, WIDTH};
use crate::Palette;
use crate::palette::Look;
use crate::text::{self, FONT_SIZE};

const ROW: i32 = 24;
const KEY_STEPS: i32 = 11;

/// A table whose cells run from orange through the page's colour to blue.
pub struct HeatMap {
    /// The rows' labels.
    pub rows: Vec<String>,
    /// The columns' labels.
    pub columns: Vec<String>,
    /// The cells of each row. `None` stays blank.
    pub cells: Vec<Vec<Option<Shade>>>,
    /// What full orange and full blue mean, in a word or two each.
    pub key: [String; 2],
}

/// One cell of a [`HeatMap`].
pub struct Shade {
    /// From -1, full orange, to 1, full blue.
    pub depth: f64,
    /// What is written in it.
    pub text: String,
}

impl Chart for HeatMap {
    fn names(&self) -> Vec<&str> {
        Vec::new()
    }

    fn draw(&self, title: &str, _: &Palette) -> (String, i32) {
        let rows = text::fit(self.rows.iter().map(|row| &**row), LONGEST_LABEL);
        let columns = text::fit(self.columns.iter().map(|column| &**column), LONGEST_LABEL);
        let (left, count) = (text::widest(&rows) + 2 * EDGE, columns.len().max(1) as i32);
        let needed = text::widest(self.cells.iter().flatten().flatten().map(|shade| &shade.text)) + 4;
        let cell = ((WIDTH - left - EDGE) / count).min(110).max(needed).max(LINE);
        let width = WIDTH.max(left + count * cell + EDGE);

        // Headings lie flat if they can without cutting a word, and stand upright otherwise.
        let flat = text::widest(columns.iter().flat_map(|column| column.split(' '))) <= cell - 2;
        let headings: Vec<Vec<String>> = columns.iter().map(|column| text::wrap(column, cell - 2)).collect();
        let lines = headings.iter().map(Vec::len).max().unwrap_or(0) as i32;
        let top = EDGE + if flat { lines * LINE } else { text::widest(&columns) };
        let bottom = top + rows.len() as i32 * ROW;

        canvas::picture(title, (width, bottom + 2 * LINE), |canvas| {
            for ((index, column), lines) in (0..).zip(&columns).zip(&headings) {
                let x = left + index * cell + cell / 2;
                if flat {
                    for (above, line) in (0..).zip(lines.iter().rev()) {
                        canvas.label(line, (x, top - above * LINE - 2 * EDGE), HPos::Center);
                    }
                } else {
                    let upright = canvas::font(FONT_SIZE).transform(FontTransform::Rotate270);
                    canvas.write(column, (x, top - EDGE), HPos::Left, &upright.color(&BLACK));
                }
            }
            for ((index, label), shades) in (0..).zip(&rows).zip(&self.cells) {
                let y = top + index * ROW;
                canvas.label(label, (left - EDGE, y + ROW / 2), HPos::Right);
                for (x, shade) in (0..).map(|column| left + column * cell).zip(shades) {
                    if let Some(Shade { depth, text }) = shade {
                        canvas.draw(Rectangle::new([(x, y), (x + cell - 1, y + ROW - 1)], fill(*depth)));
                        canvas.label(text, (x + cell / 2, y + ROW / 2), HPos::Center);
                    }
                }
            }
            self.draw_key(canvas, width, bottom + LINE);
        })
    }
}

impl HeatMap {
    fn draw_key(&self, canvas: &Canvas, width: i32, y: i32) {
        let x = |step| width / 2 + (2 * step - KEY_STEPS) * 5;
        for step in 0..KEY_STEPS {
            let depth = f64::from(2 * step) / f64::from(KEY_STEPS - 1) - 1.0;
            canvas.draw(Rectangle::new([(x(step), y - 5), (x(step + 1), y + 5)], fill(depth)));
        }
        let [low, high] = self.key.each_ref().map(|meaning| text::elide(meaning, x(0) - 2 * EDGE));
        canvas.quiet_label(&low, (x(0) - EDGE, y), HPos::Right);
        canvas.quiet_label(&high, (x(KEY_STEPS) + EDGE, y), HPos::Left);
    }
}

/// Never opaque, so that the page's own text colour can be read on it, light or dark.
fn fill(depth: f64) -> ShapeStyle {
    let opacity = (4.0 + 58.0 * depth.abs().min(1.0)).round() / 100.0;
    let colour = if depth == 0.0 { BLACK } else { Look::PAIR[usize::from(depth < 0.0)].colour() };
    colour.mix(opacity).filled()
}
