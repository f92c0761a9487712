//! The steps by which a failing maze is made smaller.
//!
//! Each lowers the first of these that it changes: cells, repeats, tilts, cells that are not free, holes.

use std::ops::Range;

use super::generate::Mix;
use super::planted::tilted;
use super::{Board, Cell, Direction, Maze};
use crate::Dice;
use crate::shrink::{cuts, shorter};

pub(super) fn smaller(maze: &Maze) -> impl Iterator<Item = Maze> {
    let Maze { board, tilts, repeats } = maze;
    let fewer_repeats = (0..*repeats).map(|repeats| Maze { repeats, ..maze.clone() });
    let fewer_tilts = shorter(tilts).map(|tilts| Maze { tilts, ..maze.clone() });
    let later_start = cuts(tilts.len()).filter(|cut| cut.start == 0).map(|cut| {
        let mut later = maze.clone();
        later.board = tilted(board, &tilts[cut.clone()]);
        later.tilts.drain(cut);
        later
    });
    let boards = reshaped(board, true)
        .chain(smaller_boards(board))
        .chain(reshaped(board, false))
        .map(|board| Maze { board, tilts: tilts.clone(), repeats: *repeats });
    fewer_repeats.chain(later_start).chain(fewer_tilts).chain(boards).chain(fresh(maze))
}

fn smaller_boards(board: &Board) -> impl Iterator<Item = Board> {
    // Cuts that spare the rim keep a walled board walled.
    let lines = |count: usize| {
        let inner = cuts(count.saturating_sub(2)).map(|cut| cut.start + 1..cut.end + 1);
        inner.chain([0..1, count - 1..count].into_iter().filter(move |_| count > 1))
    };
    let fewer_rows = lines(board.rows).map(|cut| without(board, cut, 0..0));
    let fewer_columns = lines(board.columns).map(|cut| without(board, 0..0, cut));
    let simpler = [
        (Cell::Marble, Cell::Free),
        (Cell::Hole, Cell::Free),
        (Cell::Wall, Cell::Free),
        (Cell::Hole, Cell::Wall),
    ];
    fewer_rows
        .chain(fewer_columns)
        .chain(simpler.into_iter().flat_map(|(from, to)| replaced(board, from, to)))
}

fn without(board: &Board, rows: Range<usize>, columns: Range<usize>) -> Board {
    let skip = |index: usize, cut: &Range<usize>| if index < cut.start { index } else { index + cut.len() };
    Board::from_fn(board.rows - rows.len(), board.columns - columns.len(), |row, column| {
        board.at(skip(row, &rows), skip(column, &columns))
    })
}

/// The board with fewer and fewer of its `from` cells turned into `to`.
fn replaced(board: &Board, from: Cell, to: Cell) -> impl Iterator<Item = Board> {
    let mut places: Vec<usize> = (0..board.cells.len()).filter(|&place| board.cells[place] == from).collect();
    places.sort_by_key(|place| board.is_rim(place / board.columns, place % board.columns));
    cuts(places.len()).map(move |cut| {
        let mut board = board.clone();
        places[cut].iter().for_each(|&place| board.cells[place] = to);
        board
    })
}

/// The inside of a walled maze poured into narrower rows, which need less wall: for faults that
/// depend on how many things there are, and not on where. If `packed`, the free cells are left out.
fn reshaped(board: &Board, packed: bool) -> impl Iterator<Item = Board> {
    let places =
        (0..board.cells.len()).filter(|place| !board.is_rim(place / board.columns, place % board.columns));
    let inside: Vec<Cell> =
        places.map(|place| board.cells[place]).filter(|&cell| !packed || cell != Cell::Free).collect();
    let narrowest = inside.len().isqrt().max(1);
    let boards =
        (narrowest..=inside.len().min(narrowest + 2).min(Maze::CONTEST_LIMIT - 2)).map(move |columns| {
            let cell = |row, column| inside.get(row * columns + column).copied().unwrap_or(Cell::Wall);
            Board::from_fn(inside.len().div_ceil(columns), columns, cell).walled()
        });
    boards.filter(|reshaped| reshaped.cells.len() < board.cells.len())
}

/// New tiny mazes with fewer cells, smallest first. Cutting alone gets stuck on a roundabout way to
/// a fault that a direct one shows on a smaller board.
fn fresh(maze: &Maze) -> impl Iterator<Item = Maze> {
    const INSIDES: [(usize, usize); 9] =
        [(1, 2), (1, 3), (1, 4), (2, 2), (1, 5), (2, 3), (2, 4), (3, 3), (3, 4)];
    const TRIES_A_CELL: usize = 30;
    let walled = maze.fits_contest();
    let rim = if walled { 2 } else { 0 };
    let sizes = INSIDES
        .into_iter()
        .filter(move |(rows, columns)| (rows + rim) * (columns + rim) < maze.board.cells.len());
    let tries = sizes.flat_map(|size| std::iter::repeat_n(size, TRIES_A_CELL * size.0 * size.1));
    let mut dice = Dice::seeded(0);
    tries.map(move |(rows, columns)| {
        let mut board = Mix { walls: 100, holes: 0, marbles: 400 }.board(rows, columns, dice.bulk());
        board.cells[dice.range(0..=rows * columns - 1)] = Cell::Hole;
        let mut tilts: Vec<Direction> = (0..dice.range(1..=4)).map(|_| dice.pick(&Direction::ALL)).collect();
        if dice.one_in(2) {
            // As many tilts as before, of which only the last few do anything.
            tilts.splice(..0, vec![tilts[0]; maze.tilts.len().saturating_sub(tilts.len())]);
        }
        let fresh = Maze { board: if walled { board.walled() } else { board }, tilts, repeats: maze.repeats };
        if dice.one_in(2) { fresh.transposed() } else { fresh }
    })
}
