//! A table, shown rounded on the page and written in full to a CSV file.

use maud::{Markup, html};

use crate::{Palette, number, text};

/// A page shows this many rows of a table. The CSV file has them all.
const MOST_ROWS: usize = 500;

/// A table.
pub struct Table {
    /// What its file is called, without its extension.
    pub name: String,
    /// The heading.
    pub title: String,
    /// How to read it.
    pub caption: String,
    /// The columns' headings.
    pub columns: Vec<String>,
    /// The rows, each with a cell for each column.
    pub rows: Vec<Vec<Cell>>,
}

/// A table's cell.
#[derive(Clone, Debug)]
pub enum Cell {
    /// Words.
    Text(String),
    /// A name, beside the colour that it has in the plots.
    Name(String),
    /// A number for the CSV file, and how the page shows it.
    Number(f64, String),
    /// Links to other files of the report.
    Links(Vec<Link>),
    /// No value.
    Empty,
}

/// A link to another file of the report.
#[derive(Clone, Debug)]
pub struct Link {
    /// What the reader sees.
    pub text: String,
    /// The file's name, relative to the page. Without one, only the text is shown.
    pub file: Option<String>,
}

impl Table {
    /// A table without a caption.
    pub fn new(
        name: impl Into<String>,
        title: impl Into<String>,
        columns: &[&str],
        rows: impl IntoIterator<Item = impl Into<Vec<Cell>>>,
    ) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            caption: String::new(),
            columns: columns.iter().map(|&column| column.to_owned()).collect(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    /// The same table, with a caption.
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    pub(crate) fn csv(&self) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let headings = self.columns.iter().map(|column| inert(column)).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::field).collect::<Vec<_>>());
        for record in std::iter::once(headings).chain(rows) {
            writer.write_record(record).expect("memory takes any write");
        }
        writer.into_inner().expect("memory takes any write")
    }

    pub(crate) fn html(&self, palette: &Palette) -> Markup {
        let numeric = |at| self.rows.iter().any(|row| matches!(row.get(at), Some(Cell::Number(..))));
        let classes: Vec<_> = (0..self.columns.len()).map(|at| numeric(at).then_some("number")).collect();
        html! {
            .scroll tabindex="0" {
                table {
                    thead { tr {
                        @for (column, class) in self.columns.iter().zip(&classes) {
                            th scope="col" class=[class] { (column) }
                        }
                    } }
                    tbody { @for row in self.rows.iter().take(MOST_ROWS) {
                        tr { @for (cell, class) in row.iter().zip(&classes) {
                            td class=[class] { (cell.html(palette)) }
                        } }
                    } }
                }
            }
            @if self.rows.len() > MOST_ROWS {
                p.note { "The first " (MOST_ROWS) " of " (number::count(self.rows.len() as u64)) " rows." }
            }
        }
    }
}

impl Cell {
    /// Words.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    /// A name, beside its colour.
    pub fn name(name: impl Into<String>) -> Self {
        Self::Name(name.into())
    }

    /// A number as one of the functions of [`number`] shows it. What is not finite is left empty.
    pub fn number(value: f64, show: fn(f64) -> String) -> Self {
        if value.is_finite() { Self::Number(value, show(value)) } else { Self::Empty }
    }

    /// A whole number.
    pub fn count(count: u64) -> Self {
        Self::Number(count as f64, number::count(count))
    }

    fn field(&self) -> String {
        match self {
            Self::Text(text) | Self::Name(text) => inert(text),
            Self::Number(value, _) => value.to_string(),
            Self::Links(links) => inert(&links.iter().map(|link| &*link.text).collect::<Vec<_>>().join(", ")),
            Self::Empty => String::new(),
        }
    }

    fn html(&self, palette: &Palette) -> Markup {
        html! {
            @match self {
                Self::Text(text) | Self::Number(_, text) => (text),
                Self::Name(name) => span.name {
                    @if let Some(look) = palette.look(name) { i style={ "background:" (look.css()) } {} }
                    (name)
                },
                // The leading `./` keeps any file name from being read as a scheme or a host.
                Self::Links(links) => @for link in links {
                    a href=[link.file.as_ref().map(|file| format!("./{file}"))] { (link.text) } " "
                },
                Self::Empty => "–",
            }
        }
    }
}

/// `text` as a field that a spreadsheet will not run as a formula.
fn inert(text: &str) -> String {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    // A spreadsheet set to split at semicolons or tabs would start a new cell inside the text.
    let mut field = text::harmless(text).replace(['\t', '\n'], " ");
    for sign in ['=', '+', '-', '@'] {
        field = field.replace(&format!(";{sign}"), &format!(";'{sign}"));
    }
    if formula { format!("'{field}") } else { field }
}
