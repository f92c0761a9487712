//! Sort the marbles by line and then from the low end, so that each one moves once.
//!
//! ```text
//! #.x..x#.O..x#   tilt west   #xx...#.O...#
//!   1  2     3
//! ```
//!
//! A marble rolls to the end of its free stretch, or to just behind the one before it. The end of a
//! stretch is looked for once and then remembered. O(B log B) a tilt for B marbles on any board.

use super::engine::{Job, Tilter};
use super::{Board, Cell, Direction};

/// A marble's line, in the high half, and how many cells it is from the line's low end.
type Key = u32;

const UNKNOWN: u16 = 0;
const FALLS: u16 = u16::MAX;

pub(super) struct Sweep {
    board: Board,
    /// For each direction, line and depth: 1 + the depth at which a lone marble stops, or `FALLS`.
    /// The pages that no marble visits are never touched.
    stops: [Vec<u16>; 4],
}

#[derive(Clone, PartialEq)]
pub(super) struct Sorted {
    /// The direction for which the keys are made.
    facing: Direction,
    keys: Vec<Key>,
}

impl Tilter for Sweep {
    const NAME: &'static str = "sweep";
    const IDEA: &'static str = "sorts the marbles from the low edge, so each moves once";
    type State = Sorted;

    fn prepare(board: &Board) -> (Self, Sorted) {
        let keys =
            board.marble_places().map(|place| join(place / board.columns, place % board.columns)).collect();
        let stops = Direction::ALL.map(|_| vec![UNKNOWN; board.cells.len()]);
        (Self { board: board.clone(), stops }, Sorted { facing: Direction::West, keys })
    }

    fn tilt(&mut self, Sorted { facing, keys }: &mut Sorted, tilts: &[Direction]) {
        for &direction in tilts {
            for key in keys.iter_mut() {
                *key = self.turn(*key, *facing, direction);
            }
            *facing = direction;
            keys.sort_unstable();
            let mut behind_previous = 0;
            keys.retain_mut(|key| {
                let (line, depth) = split(*key);
                let stop = self.stop(direction, line, depth);
                if stop != FALLS {
                    *key = join(line, usize::from(stop) - 1).max(behind_previous);
                    behind_previous = *key + 1;
                }
                stop != FALLS
            });
        }
    }

    fn board(&self, marbles: &Sorted) -> Board {
        self.board.with_marbles(marbles.keys.iter().map(|&key| self.place(key, marbles.facing)))
    }

    fn estimate(job: Job) -> Option<f64> {
        let tilt = 15.0 + job.marbles * (5.0 + (job.marbles + 1.0).log2());
        Some(300.0 + job.rows * job.columns * 0.3 + job.tilts * tilt)
    }
}

impl Sweep {
    fn line_length(&self, direction: Direction) -> usize {
        if direction.is_vertical() { self.board.rows } else { self.board.columns }
    }

    /// A depth as a row or column number, or the reverse.
    fn flip(&self, depth: usize, direction: Direction) -> usize {
        if direction.is_backward() { depth } else { self.line_length(direction) - 1 - depth }
    }

    /// The key for `to` of the cell that has `key` for `from`.
    fn turn(&self, key: Key, from: Direction, to: Direction) -> Key {
        let (line, depth) = split(key);
        let along = self.flip(depth, from);
        let (line, along) =
            if from.is_vertical() == to.is_vertical() { (line, along) } else { (along, line) };
        join(line, self.flip(along, to))
    }

    fn place(&self, key: Key, facing: Direction) -> usize {
        let (row, column) = split(self.turn(key, facing, Direction::West));
        row * self.board.columns + column
    }

    fn stop(&mut self, direction: Direction, line: usize, depth: usize) -> u16 {
        let first = line * self.line_length(direction);
        let known = &self.stops[direction as usize][first..];
        if known[depth] != UNKNOWN {
            return known[depth];
        }
        let ahead = (0..depth).rev().find_map(|ahead| {
            let stop = match self.board.cells[self.place(join(line, ahead), direction)] {
                Cell::Wall => ahead as u16 + 2,
                Cell::Hole => FALLS,
                Cell::Free | Cell::Marble => known[ahead],
            };
            (stop != UNKNOWN).then_some((ahead + 1, stop))
        });
        let (from, stop) = ahead.unwrap_or((0, 1));
        self.stops[direction as usize][first + from..=first + depth].fill(stop);
        stop
    }
}

fn join(line: usize, depth: usize) -> Key {
    (line * 0x1_0000 + depth) as Key
}

fn split(key: Key) -> (usize, usize) {
    (key as usize / 0x1_0000, key as usize % 0x1_0000)
}
