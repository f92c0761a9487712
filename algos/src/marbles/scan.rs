//! One pass over the bytes: walk each line uphill, remembering where the next marble will land.
//!
//! ```text
//! #x..x.O.x#   tilt west   #xx...O..#
//!   ^ landing       ^ no landing: what comes next falls
//! ```
//!
//! O(cells) a tilt, with no preparation.

use super::engine::Tilter;
use super::{Board, Cell, Direction};

pub(super) struct Scan;

impl Tilter for Scan {
    const NAME: &'static str = "scan";
    const IDEA: &'static str = "one pass over the cells, remembering where the next marble lands";
    type State = Board;

    fn prepare(board: &Board) -> (Self, Board) {
        (Self, board.clone())
    }

    fn tilt(&mut self, board: &mut Board, tilts: &[Direction]) {
        let Board { rows, columns, ref mut cells } = *board;
        let stride = columns as isize;
        let mut landings = Vec::new();
        for &direction in tilts {
            if direction.is_vertical() {
                // All columns advance together, so that memory is read in order.
                let (first, uphill) =
                    if direction.is_backward() { (0, stride) } else { (cells.len() - columns, -stride) };
                landings.clear();
                landings.extend(first..first + columns);
                for row in 0..rows as isize {
                    for (place, landing) in (first.wrapping_add_signed(row * uphill)..).zip(&mut landings) {
                        visit(cells, place, uphill, landing);
                    }
                }
            } else {
                let (first, uphill) = if direction.is_backward() { (0, 1) } else { (columns - 1, -1) };
                for row in cells.chunks_exact_mut(columns) {
                    let mut landing = first;
                    for column in 0..stride {
                        visit(row, first.wrapping_add_signed(column * uphill), uphill, &mut landing);
                    }
                }
            }
        }
    }

    fn board(&self, board: &Board) -> Board {
        board.clone()
    }
}

/// The landing place of a marble that has a hole ahead.
const NOWHERE: usize = usize::MAX;

fn visit(cells: &mut [Cell], place: usize, uphill: isize, landing: &mut usize) {
    // A `match` becomes an indirect jump, which takes twice as long as these tests.
    let cell = cells[place];
    if cell == Cell::Marble {
        cells[place] = Cell::Free;
        if *landing != NOWHERE {
            cells[*landing] = Cell::Marble;
            *landing = landing.wrapping_add_signed(uphill);
        }
    }
    *landing = if cell == Cell::Wall { place.wrapping_add_signed(uphill) } else { *landing };
    *landing = if cell == Cell::Hole { NOWHERE } else { *landing };
}
