//! Voronoi: fence off the cells that are nearer to our walls than to where the opponent is believed to be.
//!
//! ```text
//! . . . + . . .
//! . 0 . + . . .     ? is where the opponent was met, or is guessed to be;
//! . . . + . ? .     + is the last line of cells that we would reach first
//! . . . + . . .
//! ```
//!
//! Each `ENEMY` adds to the belief and moves the line. It passes once its land outweighs all that is
//! still contested. Two flood fills for each plan.

use super::Builtin;
use super::fence_builder::{Distances, FenceBuilder};
use super::known_map::{CellIndex, UNREACHABLE};

pub(super) const BOT: Builtin = Builtin {
    name: "voronoi",
    idea: "fences off the cells nearer to its walls than to where it believes the opponent is",
    settings: &[],
    make: |start, _, _| Box::new(FenceBuilder::new(start, border)),
};

/// Our side of the border between the two regions. Corners count, so that its cells touch one another.
pub(super) fn border(Distances { map, ours, theirs }: &Distances) -> Vec<CellIndex> {
    let is_theirs = |cell: CellIndex| theirs[cell] < ours[cell];
    let is_ours = |cell: CellIndex| theirs[cell] != UNREACHABLE && !is_theirs(cell);
    map.cells().filter(|&cell| is_ours(cell) && map.around(cell).into_iter().any(is_theirs)).collect()
}
