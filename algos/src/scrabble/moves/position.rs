//! A board with a rack, read from a CGP line or from a grid.

use std::fmt;

use super::Board;
use super::board::{EMPTY, SIDE};
use super::play::RACK;
use crate::scrabble::Rack;
use crate::scrabble::form::Reader;
use crate::scrabble::letters::{BLANK, as_text, fold, no_tile};
use crate::scrabble::tiles::BLANKS;
use crate::text::{self, ParseError};

/// A grid takes as much memory as its text, so only these short lines need a limit of their own.
const MOST_CGP_LINES: usize = 1_000_000;
/// The ways to write an empty square in a grid.
const GAPS: [char; 3] = ['.', '-', '_'];

/// A board, and the rack of the player on turn: seven tiles at most, two blanks at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    pub(super) rack: Rack,
}

impl Position {
    /// The tiles that have been played.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The tiles in hand.
    pub fn rack(&self) -> Rack {
        self.rack
    }

    /// Reads CGP lines and grids, at least one. A `rack` replaces theirs, which may then be left out.
    pub fn read_all(text: &str, rack: Option<Rack>) -> Result<Vec<Self>, ParseError> {
        if let Some((line, _)) = text::lines(text).filter(|(_, line)| is_cgp(line)).nth(MOST_CGP_LINES) {
            return Err(ParseError::new(line, format!("a file is limited to {MOST_CGP_LINES} CGP lines")));
        }
        let mut reader = Reader::new(text);
        take_title(&mut reader);
        let mut positions = Vec::new();
        while reader.peek().is_some() {
            positions.push(Self::read(&mut reader, rack)?);
        }
        if positions.is_empty() {
            return Err(reader
                .error("no position: give a CGP line, or 15 rows of 15 letters or dots and then a rack"));
        }
        Ok(positions)
    }

    /// The first of the lines above the first position, which [`read_all`](Self::read_all) skips.
    pub fn title(text: &str) -> Option<&str> {
        take_title(&mut Reader::new(text))
    }

    /// Refuses a rack that no player could hold.
    pub fn check_rack(rack: Rack) -> Result<Rack, String> {
        match (rack.len(), rack.count(BLANK)) {
            (..=RACK, ..=BLANKS) => Ok(rack),
            (..=RACK, blanks) => {
                Err(format!("the rack has {blanks} blanks, but a set of tiles has {BLANKS}"))
            }
            (tiles, _) => Err(format!("the rack has {tiles} tiles, but a player holds {RACK} at most")),
        }
    }

    pub(super) fn read(reader: &mut Reader, given: Option<Rack>) -> Result<Self, ParseError> {
        let mut board = Board::default();
        let written = if reader.peek().is_some_and(is_cgp) {
            reader.next("a CGP line", |line| read_cgp(line, &mut board))?
        } else {
            for row in 0..SIDE {
                let what = format!("row {} of the grid", row + 1);
                reader.next(&what, |line| set_row(&mut board, row, grid_squares(line)))?;
            }
            let has_rack = reader.peek().is_some_and(|line| !is_cgp(line) && !is_row(line));
            has_rack.then(|| reader.next("the rack", read_rack_line)).transpose()?
        };
        let rack =
            given.or(written).ok_or("the 15 rows must be followed by the rack, such as `AEINRS?`".to_owned());
        Ok(Self { board, rack: rack.and_then(Self::check_rack).map_err(|cause| reader.error(cause))? })
    }
}

/// Were a title a damaged first row, the grid would come out a row short and be refused.
fn take_title<'a>(reader: &mut Reader<'a>) -> Option<&'a str> {
    let mut first = None;
    while reader.peek().is_some_and(|line| !is_cgp(line) && !is_row(line)) {
        first = first.or(reader.next("a title", Ok).ok());
    }
    first
}

/// It has more slashes than a date in a title.
fn is_cgp(line: &str) -> bool {
    line.matches('/').nth(2).is_some()
}

fn is_row(line: &str) -> bool {
    let squares = grid_squares(line);
    let gaps = squares.iter().filter(|square| matches!(square, Ok(EMPTY))).count();
    gaps > RACK || squares.len() == SIDE && squares.iter().all(Result::is_ok)
}

/// Each tile, or the character that is none. Reading stops soon after a row is too long.
type Squares = Vec<Result<u8, char>>;
const MOST_SQUARES_READ: usize = 100;

fn tile(c: char) -> Result<u8, char> {
    if c.is_ascii_alphabetic() { Ok(c as u8) } else { Err(c) }
}

fn grid_squares(line: &str) -> Squares {
    let square = |c| if GAPS.contains(&c) { Ok(EMPTY) } else { tile(c) };
    fold(line).chars().filter(|c| !c.is_whitespace()).take(MOST_SQUARES_READ).map(square).collect()
}

fn cgp_squares(row: &str) -> Squares {
    let (mut squares, mut gap) = (Squares::new(), 0);
    for c in fold(row).chars().take(MOST_SQUARES_READ) {
        match c.to_digit(10) {
            Some(digit) => gap = (10 * gap + digit as usize).min(MOST_SQUARES_READ),
            None => squares.extend(std::iter::repeat_n(Ok(EMPTY), std::mem::take(&mut gap)).chain([tile(c)])),
        }
    }
    squares.extend(std::iter::repeat_n(Ok(EMPTY), gap));
    squares
}

fn set_row(board: &mut Board, row: usize, squares: Squares) -> Result<(), String> {
    let wrong = |cause: String| format!("row {} has {cause}", row + 1);
    let tiles = squares.into_iter().collect::<Result<Vec<u8>, char>>().map_err(|c| wrong(no_tile(c)))?;
    match tiles.len() {
        SIDE => board.rows[row][..SIDE].copy_from_slice(&tiles),
        MOST_SQUARES_READ.. => return Err(wrong(format!("far more than {SIDE} squares"))),
        count => return Err(wrong(format!("{count} squares, not {SIDE}"))),
    }
    if tiles.iter().any(u8::is_ascii_lowercase) && board.blanks() > BLANKS {
        return Err(wrong(
            "a third blank: lower case marks a blank, so write other tiles in capitals".to_owned(),
        ));
    }
    Ok(())
}

/// The fields after the racks, which hold the scores and options, do not bear on the moves.
fn read_cgp(line: &str, board: &mut Board) -> Result<Option<Rack>, String> {
    let mut fields = line.split_whitespace();
    let rows = fields.next().unwrap_or_default().split('/');
    let count = rows.clone().count();
    if count != SIDE {
        return Err(format!(
            "the board has {count} rows, not {SIDE}; a CGP line has `/` between rows, and no space"
        ));
    }
    rows.enumerate().try_for_each(|(row, text)| set_row(board, row, cgp_squares(text)))?;
    fields.next().and_then(|racks| racks.split('/').next()).map(str::parse).transpose()
}

/// `AEINRS?`, with or without a label such as `Rack:`. An empty rack is `-`.
fn read_rack_line(line: &str) -> Result<Rack, String> {
    let tiles = match line.split_once(':').or_else(|| line.split_once(char::is_whitespace)) {
        Some((label, tiles)) if line.contains(':') || label.eq_ignore_ascii_case("rack") => tiles.trim(),
        _ => line,
    };
    if tiles == "-" {
        return Ok(Rack::default());
    }
    tiles.parse()
}

/// The grid, then the rack.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in &self.board.rows {
            writeln!(f, "{}", as_text(&row[..SIDE]).replace(char::from(EMPTY), "."))?;
        }
        if self.rack.len() == 0 { f.write_str("-") } else { self.rack.fmt(f) }
    }
}
