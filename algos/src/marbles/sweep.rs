//! Sort the marbles by line and then from the low end, so that each one moves once.
//!
//! ```text
//! #.x..x#.O..x#   tilt west   #xx...#.O...#
//!   1  2     3
//! ```
//!
//! A marble looks ahead only as far as where the one before it stood. If nothing is in between, it
//! stops just behind that one, or falls as that one did. O(B log B) a tilt for B marbles, plus the
//! cells that they roll over, with no preparation.

use super::engine::Tilter;
use super::{Board, Cell, Direction};

/// A marble's line, in the high half, and how many cells it is from the line's low end.
type Key = u32;

pub(super) struct Sweep {
    board: Board,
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
        let keys = board.marble_places().map(|place| join(place / board.columns, place % board.columns));
        (Self { board: board.clone() }, Sorted { facing: Direction::West, keys: keys.collect() })
    }

    fn tilt(&mut self, Sorted { facing, keys }: &mut Sorted, tilts: &[Direction]) {
        for &direction in tilts {
            for key in keys.iter_mut() {
                *key = self.turn(*key, *facing, direction);
            }
            *facing = direction;
            keys.sort_unstable();
            let low_end = self.place(0, direction);
            let [next_line, uphill] =
                [join(1, 0), join(0, 1)].map(|key| self.place(key, direction) - low_end);
            // Just behind where the marble before stood, and just behind where it came to rest, if it did.
            let (mut seen, mut landing) = (0, Some(0));
            keys.retain_mut(|key| {
                let (line, depth) = split(*key);
                if seen <= join(line, 0) {
                    (seen, landing) = (join(line, 0), Some(join(line, 0)));
                }
                let first = low_end + line as isize * next_line;
                let cell = |depth: usize| self.board.cells[(first + depth as isize * uphill) as usize];
                let obstacle =
                    (split(seen).1..depth).rfind(|&ahead| matches!(cell(ahead), Cell::Wall | Cell::Hole));
                if let Some(ahead) = obstacle {
                    landing = (cell(ahead) == Cell::Wall).then(|| join(line, ahead + 1));
                }
                seen = *key + 1;
                *key = landing.unwrap_or_default();
                landing = landing.map(|taken| taken + 1);
                landing.is_some()
            });
        }
    }

    fn board(&self, marbles: &Sorted) -> Board {
        self.board.with_marbles(marbles.keys.iter().map(|&key| self.place(key, marbles.facing) as usize))
    }
}

impl Sweep {
    /// A depth as a row or column number, or the reverse.
    fn flip(&self, depth: isize, direction: Direction) -> isize {
        let length = if direction.is_vertical() { self.board.rows } else { self.board.columns };
        if direction.is_backward() { depth } else { length as isize - 1 - depth }
    }

    /// The key for `to` of the cell that has `key` for `from`.
    fn turn(&self, key: Key, from: Direction, to: Direction) -> Key {
        let (line, depth) = split(key);
        let (line, along) = (line as isize, self.flip(depth as isize, from));
        let (line, along) =
            if from.is_vertical() == to.is_vertical() { (line, along) } else { (along, line) };
        join(line as usize, self.flip(along, to) as usize)
    }

    fn place(&self, key: Key, facing: Direction) -> isize {
        let (line, depth) = split(key);
        let (line, along, columns) =
            (line as isize, self.flip(depth as isize, facing), self.board.columns as isize);
        if facing.is_vertical() { along * columns + line } else { line * columns + along }
    }
}

fn join(line: usize, depth: usize) -> Key {
    (line * 0x1_0000 + depth) as Key
}

fn split(key: Key) -> (usize, usize) {
    (key as usize / 0x1_0000, key as usize % 0x1_0000)
}
