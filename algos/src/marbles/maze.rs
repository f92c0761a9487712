//! The case of the `marbles` problem.

use super::{Board, Direction};

/// A board and the tilts to play on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// The board before the first tilt.
    pub board: Board,
    /// The tilts, in order.
    pub tilts: Vec<Direction>,
    /// How many times the whole sequence is played.
    pub repeats: u64,
}

impl Maze {
    /// The most tilts in a maze's text.
    pub const MOST_TILTS: usize = 10_000_000;
    /// The most repeats in a maze's text. The reference plays every one, to check the cycle finder.
    pub const MOST_REPEATS: u64 = 1000;
    /// The contest's limit on rows, columns, tilts and marbles.
    pub(super) const CONTEST_LIMIT: usize = 40;

    /// The maze that plays `tilts` once.
    pub fn new(board: Board, tilts: Vec<Direction>) -> Self {
        Self { board, tilts, repeats: 1 }
    }

    /// Every tilt that is played, repeats included.
    pub fn played(&self) -> impl Iterator<Item = Direction> {
        let repeats = if self.tilts.is_empty() { 0 } else { self.repeats };
        (0..repeats).flat_map(|_| self.tilts.iter().copied())
    }

    pub(super) fn transposed(&self) -> Self {
        let tilts = self.tilts.iter().map(|tilt| tilt.transposed()).collect();
        Self { board: self.board.transposed(), tilts, repeats: self.repeats }
    }

    pub(super) fn fits_contest(&self) -> bool {
        let board = &self.board;
        let counts = [board.rows, board.columns, self.tilts.len(), board.marbles()];
        let mut places = (0..board.rows).flat_map(|row| (0..board.columns).map(move |column| (row, column)));
        self.repeats == 1
            && counts.iter().all(|count| (1..=Self::CONTEST_LIMIT).contains(count))
            && places
                .all(|(row, column)| !board.is_rim(row, column) || board.at(row, column) == super::Cell::Wall)
    }
}
