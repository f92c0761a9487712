//! What stands on each cell, and its text form.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Grid, Point};
use crate::text::{self, ParseError};

/// The most columns, and the most rows, that a board may have.
pub const MAX_SIDE: usize = 512;

/// One of the two players. It is shown as its [index](Self::index).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Player 0, who moves first.
    First,
    /// Player 1.
    Second,
}

impl Seat {
    /// Both seats, in the order of play.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.index().fmt(f)
    }
}

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing: `.`
    Free,
    /// A rock: `#`
    Rock,
    /// A player's wall: `0` or `1`
    Wall(Seat),
}

impl Cell {
    pub(super) const ALL: [Self; 4] =
        [Self::Free, Self::Rock, Self::Wall(Seat::First), Self::Wall(Seat::Second)];

    /// Its character in the text form.
    pub fn symbol(self) -> char {
        match self {
            Self::Free => '.',
            Self::Rock => '#',
            Self::Wall(Seat::First) => '0',
            Self::Wall(Seat::Second) => '1',
        }
    }
}

/// A board with any number of walls on it.
pub type Position = Grid<Cell>;

impl Position {
    /// The points that hold a wall of `seat`, in reading order.
    pub fn walls(&self, seat: Seat) -> impl Iterator<Item = Point> {
        self.points().filter(move |&point| self[point] == Cell::Wall(seat))
    }

    /// Reads numbered rows, and tells on which line each row stands.
    pub(super) fn read<'a>(
        rows: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<(Self, Vec<usize>), ParseError> {
        let (mut cells, mut lines, mut width) = (Vec::new(), Vec::new(), 0);
        for (line, row) in rows {
            let before = cells.len();
            for symbol in row.chars().take(MAX_SIDE + 1) {
                let cell = Cell::ALL.into_iter().find(|cell| cell.symbol() == symbol);
                cells.push(cell.ok_or_else(|| unknown_symbol(line, symbol))?);
            }
            let length = cells.len() - before;
            if length > MAX_SIDE || lines.len() == MAX_SIDE {
                return Err(ParseError::new(line, format!("a board is at most {MAX_SIDE} x {MAX_SIDE}")));
            }
            match lines.first() {
                Some(first) if length != width => {
                    let cause =
                        format!("this row has {length} cells, but the row on line {first} has {width}");
                    return Err(ParseError::new(line, cause));
                }
                _ => width = length,
            }
            lines.push(line);
        }
        if lines.is_empty() {
            return Err(ParseError::new(1, format!("there is no board; expected rows of {SYMBOLS}")));
        }
        let position = Self::from_fn(width, lines.len(), |at| cells[at.y as usize * width + at.x as usize]);
        Ok((position, lines))
    }
}

const SYMBOLS: &str = "`.` (free), `#` (rock), `0` and `1` (walls)";

fn unknown_symbol(line: usize, symbol: char) -> ParseError {
    let symbol = text::quote(&symbol.to_string());
    ParseError::new(line, format!("{symbol} is not a cell; a row holds only {SYMBOLS}"))
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Ok(Self::read(text::lines(source))?.0)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| {
            row.iter().try_for_each(|cell| f.write_char(cell.symbol()))?;
            f.write_char('\n')
        })
    }
}
