//! The rules as written: every marble that can moves one cell, again and again until none can.
//!
//! ```text
//! #.x.x#  ->  #x.x.#  ->  #xx..#
//! ```
//!
//! O(B D) a tilt for B marbles, of which the last comes to rest after D rounds.

use super::engine::Tilter;
use super::{Board, Cell, Direction};

pub(super) struct Naive;

impl Tilter for Naive {
    const NAME: &'static str = "naive";
    const IDEA: &'static str = "moves each marble a step at a time until nothing moves";
    type State = Board;

    fn prepare(board: &Board) -> (Self, Board) {
        (Self, board.clone())
    }

    fn tilt(&mut self, board: &mut Board, tilts: &[Direction]) {
        let mut marbles: Vec<usize> = board.marble_places().collect();
        for &direction in tilts {
            while step(board, &mut marbles, direction) {}
        }
    }

    fn board(&self, board: &Board) -> Board {
        board.clone()
    }
}

/// Gives each marble one chance to move, and says whether any took it.
fn step(board: &mut Board, marbles: &mut Vec<usize>, direction: Direction) -> bool {
    let mut moved = false;
    marbles.retain_mut(|marble| {
        let Some(next) = neighbour(board, *marble, direction) else { return true };
        if matches!(board.cells[next], Cell::Wall | Cell::Marble) {
            return true;
        }
        moved = true;
        board.cells[*marble] = Cell::Free;
        if board.cells[next] == Cell::Hole {
            return false;
        }
        board.cells[next] = Cell::Marble;
        *marble = next;
        true
    });
    moved
}

fn neighbour(board: &Board, place: usize, direction: Direction) -> Option<usize> {
    let (row, column) = (place / board.columns, place % board.columns);
    match direction {
        Direction::North => (row > 0).then(|| place - board.columns),
        Direction::South => (row + 1 < board.rows).then(|| place + board.columns),
        Direction::West => (column > 0).then(|| place - 1),
        Direction::East => (column + 1 < board.columns).then(|| place + 1),
    }
}
