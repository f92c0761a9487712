//! The characters of a board's rows.

use std::fmt;
use std::str::FromStr;

use super::{Board, Cell};
use crate::text::{ParseError, quote};

/// The character that stands for a marble, in either letter case. If it is `O`, the board has no holes.
#[derive(Clone, Copy, PartialEq)]
pub struct MarbleSymbol(u8);

impl MarbleSymbol {
    /// The rows of `board`, with its marbles written this way.
    pub fn write(self, board: &Board) -> String {
        let mut text = String::with_capacity(board.cells.len() + board.rows);
        for row in board.cells.chunks(board.columns) {
            text.extend(row.iter().map(|&cell| ['#', '.', 'O', self.0.into()][cell as usize]));
            text.push('\n');
        }
        text.pop();
        text
    }

    /// Anything unknown is free; see [`is_cell`](Self::is_cell).
    fn cell(self, byte: u8) -> Cell {
        let letter = byte.to_ascii_lowercase();
        let cell = if byte == b'#' { Cell::Wall } else { Cell::Free };
        let cell = if letter == b'o' { Cell::Hole } else { cell };
        if letter == self.0.to_ascii_lowercase() { Cell::Marble } else { cell }
    }

    fn is_cell(self, byte: u8) -> bool {
        (byte == b'.') | (self.cell(byte) != Cell::Free)
    }

    pub(super) fn is_row(self, line: &str) -> bool {
        // No early exit, so that it runs a vector at a time.
        line.bytes().fold(true, |all, byte| all & self.is_cell(byte))
    }

    /// Whether `line` is a row, or a row with a few wrong characters or one wrong symbol.
    pub(super) fn resembles_row(self, line: &str) -> bool {
        let visible = line.bytes().filter(|byte| !byte.is_ascii_whitespace());
        let strays: Vec<u8> = visible.clone().filter(|&byte| !self.is_cell(byte)).collect();
        2 * strays.len() <= visible.count() || strays.iter().all(|&byte| byte == strays[0])
    }

    /// Appends the cells of a row. `width` is how many it must have, and `source` says why.
    pub(super) fn read_row(
        self,
        (at, line): (usize, &str),
        (width, source): (usize, &str),
        cells: &mut Vec<Cell>,
    ) -> Result<(), ParseError> {
        if !self.is_row(line) {
            let stray = line.chars().find(|&c| !c.is_ascii() || !self.is_cell(c as u8)).unwrap_or_default();
            let hole = if self.cell(b'O') == Cell::Hole { ", the letter `O` for a hole" } else { "" };
            let cause = format!(
                "{} is not a cell; use `#` for a wall, `.` for a free cell{hole} and `{self}` for a marble, \
                 or name the marbles' symbol with --marble",
                quote(&stray.to_string())
            );
            return Err(ParseError::new(at, cause));
        }
        if line.len() != width {
            return Err(ParseError::new(
                at,
                format!("this row has {} cells, but {source} {width}", line.len()),
            ));
        }
        cells.extend(line.bytes().map(|byte| self.cell(byte)));
        Ok(())
    }
}

impl Default for MarbleSymbol {
    fn default() -> Self {
        Self(b'x')
    }
}

impl fmt::Display for MarbleSymbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        char::from(self.0).fmt(f)
    }
}

impl FromStr for MarbleSymbol {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [symbol] if symbol.is_ascii_graphic() && !b"#.".contains(&symbol) => Ok(Self(symbol)),
            _ => Err("expected one ASCII character other than `#` and `.`"),
        }
    }
}
