//! The text forms of a maze: the contest's, read leniently, and a bare grid whose tilts are given apart.

use std::fmt;
use std::str::FromStr;

use super::{Board, Cell, Direction, MarbleSymbol, Maze};
use crate::text::{ParseError, lines, quote};

type Line<'a> = (usize, &'a str);

const LONGEST_TITLE: usize = 100;

/// What the user says about a maze besides its text.
#[derive(Clone, Default)]
pub struct Overrides {
    /// How marbles are written.
    pub marble: MarbleSymbol,
    /// Replaces the tilts of the text, which may then be a bare grid.
    pub tilts: Option<Vec<Direction>>,
}

impl Direction {
    /// Reads tilts such as `NWSE`.
    pub fn read_all(text: &str) -> Result<Vec<Self>, String> {
        let mut tilts = Vec::new();
        read_tilts(text, &mut tilts).map(|()| tilts)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&MarbleSymbol::default().write(self))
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
        Self::read(text, &Overrides::default())
    }
}

impl Maze {
    /// Reads the contest's form, or a bare grid if the tilts are given.
    pub fn read(text: &str, Overrides { marble, tilts }: &Overrides) -> Result<Self, ParseError> {
        let mut lines = lines(text).peekable();
        let first = lines.peek().copied();
        // A row is no title: skipping on could pass over a whole maze in silence.
        let is_title = |(_, line): &Line| {
            sizes(line).is_none() && !marble.is_row(line) && !(tilts.is_some() && marble.resembles_row(line))
        };
        for _ in 1..LONGEST_TITLE {
            lines.next_if(is_title);
        }
        let top = lines.peek().copied().filter(|line| !is_title(line));
        let (maze, at) = match (top.map(|(at, line)| (at, sizes(line))), tilts) {
            (Some((at, Some(sizes))), _) => {
                (read_contest_form(at, sizes, lines.skip(1), *marble, tilts.as_deref())?, at)
            }
            (Some((at, None)), Some(tilts)) => (Self::new(read_grid(lines, *marble)?, tilts.clone()), at),
            _ => return Err(no_sizes(first)),
        };
        // In a grid from elsewhere, `O` is as likely to roll as to be a hole.
        let is_foreign = tilts.is_some() || *marble != MarbleSymbol::default();
        if is_foreign && maze.board.marbles() == 0 && maze.board.cells.contains(&Cell::Hole) {
            let cause = format!("the board has `O` but no marble `{marble}`; if `O` rolls, use --marble O");
            return Err(ParseError::new(at, cause));
        }
        Ok(maze)
    }
}

/// The two numbers of a line that holds nothing else.
fn sizes(line: &str) -> Option<[&str; 2]> {
    let words =
        line.split(|c: char| c.is_whitespace() || ",;xX×".contains(c)).filter(|word| !word.is_empty());
    let words: [&str; 2] = words.take(3).collect::<Vec<_>>().try_into().ok()?;
    words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit())).then_some(words)
}

fn no_sizes(first: Option<Line>) -> ParseError {
    const EXPECTED: &str = "expected the numbers of rows and columns, such as `7 8`";
    const BARE: &str = "a bare grid needs its tilts, as in `tiltyard marbles FILE --tilts NWSE`: \
                        add `--marble O` if `O` is what rolls, and `--repeat N` to play them N times";
    match first {
        Some((at, line)) => ParseError::new(at, format!("{EXPECTED}, not {}; {BARE}", quote(line))),
        None => ParseError::new(1, format!("the maze is empty; {EXPECTED}")),
    }
}

/// Takes every line, of which there is at least one, as a row.
fn read_grid<'a>(lines: impl Iterator<Item = Line<'a>>, marble: MarbleSymbol) -> Result<Board, ParseError> {
    let (mut cells, mut first) = (Vec::new(), None);
    for (row, (at, line)) in lines.enumerate() {
        if row == Board::MOST_SIDE || line.len() > Board::MOST_SIDE {
            return Err(ParseError::new(at, format!("a board is at most {0} x {0}", Board::MOST_SIDE)));
        }
        let (columns, source) = first.get_or_insert_with(|| (line.len(), format!("line {at} has")));
        marble.read_row((at, line), (*columns, source), &mut cells)?;
    }
    let columns = first.map_or(1, |(columns, _)| columns);
    Ok(Board { rows: cells.len() / columns, columns, cells })
}

/// Reads the `lines` that follow the sizes.
fn read_contest_form<'a>(
    sizes_line: usize,
    [rows, columns]: [&str; 2],
    mut lines: impl Iterator<Item = Line<'a>>,
    marble: MarbleSymbol,
    given: Option<&[Direction]>,
) -> Result<Maze, ParseError> {
    let side =
        |word, what| number((sizes_line, word), what, 1, Board::MOST_SIDE as u64).map(|side| side as usize);
    let (rows, columns) = (side(rows, "the number of rows")?, side(columns, "the number of columns")?);
    let promise = format!("line {sizes_line} promises");
    let (mut cells, mut last) = (Vec::with_capacity(rows * columns), sizes_line);
    for row in 0..rows {
        let line = lines.next();
        last = line.map_or(last, |(at, _)| at);
        let line = line.filter(|(_, line)| marble.is_row(line) || line.parse::<u64>().is_err()).ok_or_else(
            || ParseError::new(last, format!("the board ends after {row} rows, but {promise} {rows}")),
        )?;
        marble.read_row(line, (columns, &promise), &mut cells)?;
    }
    let (tilts, repeats) = match lines.next() {
        None if given.is_some() => (Vec::new(), 1),
        None => {
            let cause = "the number of tilts should follow this row; or give the tilts with --tilts";
            return Err(ParseError::new(last, cause));
        }
        Some((at, line)) if marble.is_row(line) && line.parse::<u64>().is_err() => {
            return Err(ParseError::new(at, format!("this is row {}, but {promise} {rows}", rows + 1)));
        }
        Some(count) => read_sequence(count, lines)?,
    };
    Ok(Maze { board: Board { rows, columns, cells }, tilts: given.map_or(tilts, <[_]>::to_vec), repeats })
}

/// The tilts that follow their count, and how many times they are played.
fn read_sequence<'a>(
    (count_line, line): Line<'a>,
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<(Vec<Direction>, u64), ParseError> {
    let (count, same_line) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let count = number((count_line, count), "the number of tilts", 0, Maze::MOST_TILTS as u64)? as usize;
    let (mut tilts, mut repeats) = (Vec::new(), None);
    for (at, line) in std::iter::once((count_line, same_line)).chain(lines) {
        if repeats.is_some() {
            return Err(ParseError::new(at, "nothing may follow the `repeat` line"));
        }
        match line.split_at_checked("repeat".len()) {
            Some((word, times)) if word.eq_ignore_ascii_case("repeat") => {
                repeats = Some(number((at, times.trim()), "the number of repeats", 0, Maze::MOST_REPEATS)?);
            }
            _ => read_tilts(line, &mut tilts).map_err(|cause| ParseError::new(at, cause))?,
        }
        if tilts.len() > count {
            let cause = format!("this makes {} tilts, but line {count_line} promises {count}", tilts.len());
            return Err(ParseError::new(at, cause));
        }
    }
    if tilts.len() < count {
        let cause = format!("this line promises {count} tilts, but {} follow", tilts.len());
        return Err(ParseError::new(count_line, cause));
    }
    Ok((tilts, repeats.unwrap_or(1)))
}

fn read_tilts(line: &str, tilts: &mut Vec<Direction>) -> Result<(), String> {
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
                let letter = quote(&letter.to_string());
                return Err(format!("{letter} is not a tilt; use N, S, E, and O or W for west"));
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
