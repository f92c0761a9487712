//! A board with a rack, read from a CGP line or from a grid.

use std::fmt;

use super::Board;
use super::board::{EMPTY, SIDE};
use super::cgp::{self, Fields};
use super::play::RACK;
use crate::scrabble::form::Reader;
use crate::scrabble::letters::{BLANK, as_text, fold, no_tile};
use crate::scrabble::tiles::BLANKS;
use crate::scrabble::{Rack, Tiles};
use crate::text::{self, ParseError, quote};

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
}

/// What the user chose, besides a file of positions.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    /// Replaces every rack of the file, which may then leave them out.
    pub rack: Option<Rack>,
    /// A position that names other tiles is refused.
    pub tiles: Option<Tiles>,
}

/// A file of CGP lines and grids.
#[derive(Default)]
pub struct PositionFile {
    /// Each position, with the tiles that it is played with.
    pub positions: Vec<(Position, Tiles)>,
    /// The word list that its CGP lines name.
    pub lexicon: Option<String>,
    /// The first of the lines above the first position, which are skipped.
    pub title: Option<String>,
}

impl PositionFile {
    /// Reads a file, which must hold a position.
    pub fn read(text: &str, overrides: Overrides) -> Result<Self, ParseError> {
        if let Some((line, _)) = text::lines(text).filter(|(_, line)| is_cgp(line)).nth(MOST_CGP_LINES) {
            return Err(ParseError::new(line, format!("a file is limited to {MOST_CGP_LINES} CGP lines")));
        }
        let (mut file, mut reader) = (Self::default(), Reader::new(text));
        // A damaged first row may pass for a title, but then the grid is a row short and is refused.
        while reader.peek().is_some_and(|line| !is_cgp(line) && !is_row(line)) {
            let title = reader.next("a title", check_title)?;
            file.title.get_or_insert_with(|| title.to_owned());
        }
        while reader.peek().is_some() {
            file.read_position(&mut reader, overrides)?;
        }
        if file.positions.is_empty() {
            return Err(reader
                .error("no position: give a CGP line, or 15 rows of 15 letters or dots and then a rack"));
        }
        Ok(file)
    }

    pub(super) fn read_position(
        &mut self,
        reader: &mut Reader,
        overrides: Overrides,
    ) -> Result<(), ParseError> {
        let (mut board, mut fields) = (Board::default(), Fields::default());
        if reader.peek().is_some_and(is_cgp) {
            fields = reader.next("a CGP line", |line| read_cgp(line, &mut board))?;
        } else {
            for row in 0..SIDE {
                let what = format!("row {} of the grid", row + 1);
                reader.next(&what, |line| set_row(&mut board, row, grid_squares(line)))?;
            }
            if reader.peek().is_some_and(|line| !is_cgp(line) && !is_row(line)) {
                fields.rack = Some(reader.next("the rack", without_label)?);
            }
        }
        self.push(board, &fields, overrides).map_err(|cause| reader.error(cause))
    }

    fn push(&mut self, board: Board, fields: &Fields, overrides: Overrides) -> Result<(), String> {
        let written = fields.rack.map(|rack| if rack == "-" { "" } else { rack }.parse()).transpose()?;
        let rack = overrides.rack.or(written).ok_or(
            "the 15 rows must be followed by the rack of the player on turn, such as `AEINRS?`; or use --rack",
        )?;
        if let Some(name) = fields.lexicon {
            let first = self.lexicon.get_or_insert_with(|| name.to_owned());
            if !first.eq_ignore_ascii_case(name) {
                let (name, first) = (quote(name), quote(first));
                return Err(format!("the lexicon {name} follows {first}, but one run has one word list"));
            }
        }
        let position = Position { board, rack: Position::check_rack(rack)? };
        self.positions.push((position, fields.tiles(overrides.tiles)?));
        Ok(())
    }
}

/// A title is skipped, so it must not set a rule.
fn check_title(line: &str) -> Result<&str, String> {
    let words: Vec<_> = line.split([' ', ':']).filter(|word| !word.is_empty()).take(3).collect();
    let names_tiles = matches!(words[..], [label, _] if label.eq_ignore_ascii_case("tiles"));
    if names_tiles || (cgp::starts_with_opcode(line) && line.ends_with(';')) {
        return Err(format!("{} has no effect here; use --tiles, or the end of a CGP line", quote(line)));
    }
    Ok(line)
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

fn read_cgp<'a>(line: &'a str, board: &mut Board) -> Result<Fields<'a>, String> {
    let (rows, fields) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let rows = rows.split('/');
    let count = rows.clone().count();
    if count != SIDE {
        return Err(format!(
            "the board has {count} rows, not {SIDE}; a CGP line has `/` between rows, and no space"
        ));
    }
    rows.enumerate().try_for_each(|(row, text)| set_row(board, row, cgp_squares(text)))?;
    Fields::read(fields)
}

/// A grid's rack may have a label such as `Rack:`.
fn without_label(line: &str) -> Result<&str, String> {
    match line.split_once(':').or_else(|| line.split_once(char::is_whitespace)) {
        Some((label, tiles)) if line.contains(':') || label.eq_ignore_ascii_case("rack") => Ok(tiles.trim()),
        _ => Ok(line),
    }
}

/// The grid, then the rack, or `-` for an empty one.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in &self.board.rows {
            writeln!(f, "{}", as_text(&row[..SIDE]).replace(char::from(EMPTY), "."))?;
        }
        if self.rack.len() == 0 { f.write_str("-") } else { self.rack.fmt(f) }
    }
}
