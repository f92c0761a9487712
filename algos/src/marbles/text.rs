//! The text form of a maze: the contest's, read leniently.

use std::fmt;
use std::str::FromStr;

use super::{Board, Cell, Direction, Maze};
use crate::text::{ParseError, lines, quote};

type Line<'a> = (usize, &'a str);

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::with_capacity(self.cells.len() + self.rows);
        for row in self.cells.chunks(self.columns) {
            text.extend(row.iter().map(|&cell| ['#', '.', 'O', 'x'][cell as usize]));
            text.push('\n');
        }
        f.write_str(text.trim_end())
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { board, tilts, repeats } = self;
        let letters: String = tilts.iter().map(|&tilt| ['N', 'S', 'O', 'E'][tilt as usize]).collect();
        write!(f, "{} {}\n{board}\n{}\n{letters}", board.rows, board.columns, tilts.len())?;
        if *repeats == 1 { Ok(()) } else { write!(f, "\nrepeat {repeats}") }
    }
}

impl FromStr for Maze {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut lines = lines(text);
        let (board, sizes_line, last_row) = read_board(&mut lines)?;
        let (count_line, line) = lines
            .next()
            .ok_or_else(|| ParseError::new(last_row, "the number of tilts should follow this row"))?;
        if is_row(line) {
            let cause =
                format!("this is row {}, but line {sizes_line} promises {}", board.rows + 1, board.rows);
            return Err(ParseError::new(count_line, cause));
        }
        let (count, same_line) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let count = number((count_line, count), "the number of tilts", 0, Self::MOST_TILTS as u64)? as usize;

        let (mut tilts, mut repeats) = (Vec::new(), None);
        for (at, line) in std::iter::once((count_line, same_line)).chain(lines) {
            if repeats.is_some() {
                return Err(ParseError::new(at, "nothing may follow the `repeat` line"));
            }
            match line.split_at_checked("repeat".len()) {
                Some((word, times)) if word.eq_ignore_ascii_case("repeat") => {
                    repeats =
                        Some(number((at, times.trim()), "the number of repeats", 0, Self::MOST_REPEATS)?);
                }
                _ => read_tilts((at, line), &mut tilts)?,
            }
            if tilts.len() > count {
                let cause =
                    format!("this makes {} tilts, but line {count_line} promises {count}", tilts.len());
                return Err(ParseError::new(at, cause));
            }
        }
        if tilts.len() < count {
            let cause = format!("this line promises {count} tilts, but {} follow", tilts.len());
            return Err(ParseError::new(count_line, cause));
        }
        Ok(Self { board, tilts, repeats: repeats.unwrap_or(1) })
    }
}

/// The board, the line of its sizes and the line of its last row.
fn read_board<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<(Board, usize, usize), ParseError> {
    let (sizes_line, rows, columns) = read_sizes(lines)?;
    let (mut cells, mut last) = (Vec::with_capacity(rows * columns), sizes_line);
    for row in 0..rows {
        let short = format_args!("the board ends after {row} rows, but line {sizes_line} promises {rows}");
        let (at, line) = lines.next().ok_or_else(|| ParseError::new(last, short.to_string()))?;
        if !is_row(line) {
            let stray = line.chars().find(|c| !is_row(c.encode_utf8(&mut [0; 4]))).unwrap_or_default();
            let cause = if line.parse::<u64>().is_ok() {
                short.to_string()
            } else {
                let stray = quote(&stray.to_string());
                format!(
                    "{stray} is not a cell; use `#` wall, `.` free, `x` marble or the letter `O` for a hole"
                )
            };
            return Err(ParseError::new(at, cause));
        }
        if line.len() != columns {
            let cause =
                format!("this row has {} cells, but line {sizes_line} promises {columns}", line.len());
            return Err(ParseError::new(at, cause));
        }
        cells.extend(line.bytes().map(cell));
        last = at;
    }
    Ok((Board { rows, columns, cells }, sizes_line, last))
}

/// Skips any title, and gives the line of the sizes, the rows and the columns.
fn read_sizes<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<(usize, usize, usize), ParseError> {
    const EXPECTED: &str = "expected the numbers of rows and columns, such as `7 8`";
    const LONGEST_TITLE: usize = 100;
    let mut suspect = None;
    for (at, line) in lines.take(LONGEST_TITLE) {
        let words =
            line.split(|c: char| c.is_whitespace() || ",;xX×".contains(c)).filter(|word| !word.is_empty());
        if let [rows, columns] = words.take(3).collect::<Vec<_>>()[..]
            && [rows, columns].iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
        {
            let side =
                |word, what| number((at, word), what, 1, Board::MOST_SIDE as u64).map(|side| side as usize);
            return Ok((at, side(rows, "the number of rows")?, side(columns, "the number of columns")?));
        }
        suspect.get_or_insert((at, line));
        // A row is no title: skipping on could pass over a whole maze in silence.
        if is_row(line) {
            break;
        }
    }
    Err(match suspect {
        Some((at, line)) => ParseError::new(at, format!("{EXPECTED}, not {}", quote(line))),
        None => ParseError::new(1, format!("the maze is empty; {EXPECTED}")),
    })
}

fn read_tilts((at, line): Line, tilts: &mut Vec<Direction>) -> Result<(), ParseError> {
    // A table, since a branch on each of millions of random letters costs more than tilting.
    const DIRECTIONS: [Option<Direction>; 128] = {
        let mut table = [None; 128];
        table[b'N' as usize] = Some(Direction::North);
        table[b'S' as usize] = Some(Direction::South);
        table[b'E' as usize] = Some(Direction::East);
        table[b'O' as usize] = Some(Direction::West);
        table[b'W' as usize] = Some(Direction::West);
        table
    };
    for letter in line.chars() {
        match DIRECTIONS.get(letter.to_ascii_uppercase() as usize) {
            Some(&Some(direction)) => tilts.push(direction),
            _ if letter.is_whitespace() || letter == ',' => {}
            _ => {
                let cause =
                    format!("{} is not a tilt; use N, S, E, and O or W for west", quote(&letter.to_string()));
                return Err(ParseError::new(at, cause));
            }
        }
    }
    Ok(())
}

fn number((at, word): Line, what: &str, least: u64, most: u64) -> Result<u64, ParseError> {
    let number = word.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| {
        ParseError::new(at, format!("expected {what}, from {least} to {most}, not {}", quote(word)))
    })
}

fn is_row(line: &str) -> bool {
    // No early exit, so that it runs a vector at a time.
    line.bytes().fold(true, |all, byte| all & ((byte == b'.') | (cell(byte) != Cell::Free)))
}

fn cell(byte: u8) -> Cell {
    let letter = byte.to_ascii_lowercase();
    let cell = if byte == b'#' { Cell::Wall } else { Cell::Free };
    let cell = if letter == b'x' { Cell::Marble } else { cell };
    if letter == b'o' { Cell::Hole } else { cell }
}
