//! Only the number of marbles in a run between walls matters, so they can be placed in any order.
//!
//! ```text
//! #.x..x#x.#   run 0 counts 2, run 1 counts 1   #xx...#x.#
//!  00000 11
//! ```
//!
//! Each run has a counter that starts at its low end and moves uphill as marbles arrive.
//! O(marbles + runs) a tilt, after O(cells) of preparation.

use super::engine::Tilter;
use super::{Board, Cell, Direction};

/// The low end of a run that ends in a hole: a place so far off the board that no counter brings it back.
const IN_A_HOLE: u32 = 1 << 31;

pub(super) struct Segments {
    board: Board,
    vertical: Runs,
    horizontal: Runs,
}

/// The runs along one axis.
struct Runs {
    of_cell: Vec<u32>,
    /// The place where each run's first marble lands, rolling backward and rolling forward.
    backward: Vec<u32>,
    forward: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Counted {
    places: Vec<u32>,
    counters: Vec<i32>,
}

/// The places are in no order, but the counters of the last tilt say where every marble is.
impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        self.counters == other.counters
    }
}

impl Tilter for Segments {
    const NAME: &'static str = "segments";
    const IDEA: &'static str = "keeps a count for each run between walls";
    type State = Counted;

    fn prepare(board: &Board) -> (Self, Counted) {
        let segments = Self {
            board: board.clone(),
            vertical: Runs::find(board, board.columns, |row, _| row == 0),
            horizontal: Runs::find(board, 1, |_, column| column == 0),
        };
        let places = board.marble_places().map(|place| place as u32).collect();
        (segments, Counted { places, counters: Vec::new() })
    }

    fn tilt(&mut self, Counted { places, counters }: &mut Counted, tilts: &[Direction]) {
        for direction in tilts {
            let (runs, stride) = if direction.is_vertical() {
                (&self.vertical, self.board.columns as i32)
            } else {
                (&self.horizontal, 1)
            };
            let (low_ends, uphill) =
                if direction.is_backward() { (&runs.backward, stride) } else { (&runs.forward, -stride) };
            counters.clear();
            counters.resize(low_ends.len(), 0);
            let (counters, of_cell) = (&mut counters[..], &runs.of_cell[..]);
            places.retain_mut(|place| {
                let run = of_cell[*place as usize] as usize;
                *place = low_ends[run].wrapping_add_signed(counters[run]);
                counters[run] += uphill;
                (*place as usize) < of_cell.len()
            });
        }
    }

    fn board(&self, marbles: &Counted) -> Board {
        self.board.with_marbles(marbles.places.iter().map(|&place| place as usize))
    }
}

impl Runs {
    /// The runs whose cells are `stride` apart, in lines that begin where `starts_line(row, column)`.
    fn find(board: &Board, stride: usize, starts_line: impl Fn(usize, usize) -> bool) -> Self {
        let mut runs =
            Self { of_cell: vec![0; board.cells.len()], backward: Vec::new(), forward: Vec::new() };
        let is_floor = |cell| matches!(cell, Cell::Free | Cell::Marble);
        for row in 0..board.rows {
            for column in 0..board.columns {
                let place = row * board.columns + column;
                let before = if starts_line(row, column) { Cell::Wall } else { board.cells[place - stride] };
                let here = board.cells[place];
                if is_floor(before) {
                    let run = runs.of_cell[place - stride];
                    runs.of_cell[place] = run;
                    match here {
                        Cell::Wall => {}
                        Cell::Hole => runs.forward[run as usize] = IN_A_HOLE,
                        Cell::Free | Cell::Marble => runs.forward[run as usize] = place as u32,
                    }
                } else if is_floor(here) {
                    runs.of_cell[place] = runs.forward.len() as u32;
                    runs.backward.push(if before == Cell::Hole { IN_A_HOLE } else { place as u32 });
                    runs.forward.push(place as u32);
                }
            }
        }
        runs
    }
}
