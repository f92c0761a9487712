//! Makes each part of a maze a choice of its own, so that the fuzzer and the shrinker can change it alone.
//!
//! The choices that no fuzzer sets are copied from a draft from [`generate`], which leans on the edges.

use std::cell::LazyCell;

use super::generate::{self, REPEATS, SIDE, TILTS};
use super::{Board, Cell, Direction, Maze};
use crate::{Dice, Scope};

/// Simplest first.
pub(super) const CELLS: [Cell; 4] = [Cell::Free, Cell::Marble, Cell::Wall, Cell::Hole];
/// The reference is too slow beyond so many cells, or so many cells times tilts played.
const MOST_CELLS: usize = 40_000;
const MOST_WORK: usize = 4 * MOST_CELLS;

pub(super) fn maze(dice: &mut Dice, scope: Scope) -> Maze {
    let mut style = dice.unrecorded();
    let is_contest = scope == Scope::Contest;
    let draft =
        LazyCell::new(|| if is_contest { generate::contest(&mut style) } else { generate::full(&mut style) });
    // A contest's board has a rim of walls, which is no choice.
    let (rim, side, tilts) =
        if is_contest { (1, Maze::CONTEST_LIMIT - 2, Maze::CONTEST_LIMIT) } else { (0, SIDE, TILTS) };
    let inside = || [draft.board.rows, draft.board.columns].map(|side| side - 2 * rim);

    let rows = dice.biased(1..=side, || inside()[0]);
    let columns = dice.biased(1..=side.min(MOST_CELLS / rows), || inside()[1]);
    let cells = dice.repeat(rows, |dice, row| {
        let usual = |column| draft.board.at(rim + row % inside()[0], rim + column % inside()[1]);
        Vec::from_iter((0..columns).map(|column| dice.pick_biased(&CELLS, || usual(column))))
    });
    let mut board = Board { rows, columns, cells: cells.concat() };

    let most_played = MOST_WORK / board.cells.len();
    let count = dice.biased(1..=tilts.min(most_played), || draft.tilts.len());
    let tilts =
        (0..count).map(|at| dice.pick_biased(&Direction::ALL, || draft.tilts[at % draft.tilts.len()]));
    let tilts = tilts.collect();
    if !is_contest {
        let repeats = dice.biased(0..=REPEATS.min(most_played / count), || draft.repeats as usize);
        return Maze { board, tilts, repeats: repeats as u64 };
    }
    let marbles = board.cells.iter_mut().filter(|cell| **cell == Cell::Marble);
    marbles.skip(Maze::CONTEST_LIMIT).for_each(|cell| *cell = Cell::Free);
    if board.marbles() == 0 {
        board.cells[0] = Cell::Marble;
    }
    Maze::new(board.walled(), tilts)
}

/// A byte for the width, one for the number of tilts, and then one for each tilt and each cell.
pub(super) fn from_bytes(bytes: &[u8]) -> Option<Maze> {
    let (&[columns, count], rest) = bytes.split_first_chunk()?;
    let (tilts, cells) = rest.split_at_checked(usize::from(count) % TILTS + 1)?;
    let columns = usize::from(columns) + 1;
    let rows = Some(cells.len() / columns).filter(|&rows| rows > 0)?.min(SIDE);
    let board =
        Board::from_fn(rows, columns, |row, column| CELLS[usize::from(cells[row * columns + column] % 4)]);
    Some(Maze::new(board, tilts.iter().map(|tilt| Direction::ALL[usize::from(tilt % 4)]).collect()))
}
