//! The board, its premium squares, and the names of places on it.

use crate::scrabble::Tiles;
use crate::scrabble::word::LONGEST;

/// Squares in a row or a column.
pub const SIDE: usize = LONGEST;
/// The row and the column of the middle square.
pub const CENTRE: usize = SIDE / 2;
/// A square with no tile.
pub const EMPTY: u8 = 0;

/// From the corner to the centre. Capitals multiply the word, and lower case the letter.
const QUARTER: [&[u8; CENTRE + 1]; CENTRE + 1] = [
    b"T..d...T", //
    b".D...t..", //
    b"..D...d.", //
    b"d..D...d", //
    b"....D...", //
    b".t...t..", //
    b"..d...d.", //
    b"T..d...D", //
];

/// What a square does to a tile that is put on it.
#[derive(Clone, Copy)]
pub struct Premium {
    pub letter: u8,
    pub word: u8,
}

/// By row and column, or by column and row: the layout is the same both ways.
pub static PREMIUMS: [[Premium; SIDE]; SIDE] = {
    let mut premiums = [[Premium { letter: 1, word: 1 }; SIDE]; SIDE];
    let mut square = 0;
    while square < SIDE * SIDE {
        let (row, column) = (square / SIDE, square % SIDE);
        match QUARTER[CENTRE - row.abs_diff(CENTRE)][CENTRE - column.abs_diff(CENTRE)] {
            b'd' => premiums[row][column].letter = 2,
            b't' => premiums[row][column].letter = 3,
            b'D' => premiums[row][column].word = 2,
            b'T' => premiums[row][column].word = 3,
            _ => {}
        }
        square += 1;
    }
    premiums
};

/// The tiles that have been played. They need not spell words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// A capital, lower case for a blank, or [`EMPTY`]. A spare empty square ends each row.
    pub(super) rows: [[u8; SIDE + 1]; SIDE],
}

/// The way a word reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    /// Left to right.
    Across,
    /// Top to bottom.
    Down,
}

/// Where a word starts, and which way it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The way it reads.
    pub direction: Direction,
    /// From 0, at the top.
    pub row: u8,
    /// From 0, on the left.
    pub column: u8,
}

impl Direction {
    pub(super) const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub(super) fn other(self) -> Self {
        if self == Self::Across { Self::Down } else { Self::Across }
    }
}

impl Place {
    /// The square `start` of the row, or the column, numbered `line`.
    pub(super) fn new(direction: Direction, line: usize, start: usize) -> Self {
        let (row, column) = if direction == Direction::Across { (line, start) } else { (start, line) };
        Self { direction, row: row as u8, column: column as u8 }
    }

    /// The row and the column of each square from here to the edge.
    pub(super) fn squares(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let (row, column) = (usize::from(self.row), usize::from(self.column));
        let across = self.direction == Direction::Across;
        let left = SIDE - if across { column } else { row };
        (0..left).map(move |n| if across { (row, column + n) } else { (row + n, column) })
    }

    /// The row first for a word across, and the column first for one down. With French tiles the rows are
    /// lettered, so `H4` reads across; with English tiles the columns are, and the same place is `8D`.
    pub fn name(self, tiles: Tiles) -> String {
        let (row, column) = labels(self.row.into(), self.column.into(), tiles);
        if self.direction == Direction::Across { [row, column] } else { [column, row] }.concat()
    }
}

/// What a row and a column are called.
pub fn labels(row: usize, column: usize, tiles: Tiles) -> (&'static str, &'static str) {
    const NUMBERS: [&str; SIDE] =
        ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];
    let letter = |n: usize| &"ABCDEFGHIJKLMNO"[n..=n];
    match tiles {
        Tiles::French => (letter(row), NUMBERS[column]),
        Tiles::English => (NUMBERS[row], letter(column)),
    }
}

impl Board {
    pub(super) fn transposed(&self) -> Self {
        let mut transposed = Self::default();
        for (row, squares) in self.rows.iter().enumerate() {
            (0..SIDE).for_each(|column| transposed.rows[column][row] = squares[column]);
        }
        transposed
    }

    /// The board turned so that words in `direction` read along its rows.
    pub(super) fn facing(&self, direction: Direction) -> Self {
        if direction == Direction::Across { *self } else { self.transposed() }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn blanks(&self) -> usize {
        self.rows.as_flattened().iter().filter(|tile| tile.is_ascii_lowercase()).count()
    }

    /// Lays `letters` from `place` on the squares that are empty, and returns those that it laid.
    pub(super) fn lay(&mut self, place: Place, letters: &[u8]) -> Vec<u8> {
        let mut laid = Vec::new();
        for ((row, column), &letter) in place.squares().zip(letters) {
            if self.rows[row][column] == EMPTY {
                self.rows[row][column] = letter;
                laid.push(letter);
            }
        }
        laid
    }

    /// The tiles that touch a square in `direction`: those before it, and those after it.
    pub(super) fn neighbours(
        &self,
        (row, column): (usize, usize),
        direction: Direction,
    ) -> (Vec<u8>, Vec<u8>) {
        let across = direction == Direction::Across;
        let tile = |n: usize| if across { self.rows[row][n] } else { self.rows[n][column] };
        let at = if across { column } else { row };
        let mut before: Vec<u8> = (0..at).rev().map(tile).take_while(|&tile| tile != EMPTY).collect();
        before.reverse();
        (before, (at + 1..SIDE).map(tile).take_while(|&tile| tile != EMPTY).collect())
    }
}
