//! Minimum cut: the fence for which the land expected behind it, less the price of its walls, is greatest.
//!
//! ```text
//! + + + | - - -
//! + 0 + | - - -     a cell is worth more the sooner we would reach it, and less than
//! + 0 0 0 . ? -     nothing if the opponent would be there first; our walls, known
//! + + + # - - -     rocks and the border are fence that costs nothing
//! ```
//!
//! On a plane a cut is a path. Among the paths that never turn back on their way across the board, the
//! best is found row by row. Each side of the board is tried as ours: O(cells) for each plan.

use super::fence_builder::{Distances, FenceBuilder};
use super::known_map::{CellIndex, Known, UNREACHABLE};
use super::{Builtin, voronoi};
use crate::territory::Point;

pub(super) const BOT: Builtin = Builtin {
    name: "mincut",
    idea: "builds the fence that encloses the most expected land for the fewest walls",
    settings: &[],
    make: |start, _, _| Box::new(FenceBuilder::new(start, best_fence)),
};

/// The lead, in steps, at which a cell is as good as ours. It is also what such a cell is worth.
const SURE: i64 = 8;
/// More than a whole board is worth.
const FORBIDDEN: i64 = 1 << 32;

fn best_fence(distances: &Distances) -> Vec<CellIndex> {
    let map = distances.map;
    let (width, height) = (map.width, map.height);
    let at = |x, y| map.cell(Point::new(x, y));
    let cuts = [
        best_cut(distances, height, width, |line, depth| at(depth, line)),
        best_cut(distances, height, width, |line, depth| at(width - 1 - depth, line)),
        best_cut(distances, width, height, at),
        best_cut(distances, width, height, |line, depth| at(line, height - 1 - depth)),
    ];
    let (_, mut fence) = cuts.into_iter().max_by_key(|&(worth, _)| worth).unwrap_or_default();
    fence.retain(|&cell| map[cell] == Known::Untried && distances.theirs[cell] != UNREACHABLE);
    // When the opponent winds among our walls there may be no such fence, and passing now could lose.
    if fence.is_empty() { voronoi::border(distances) } else { fence }
}

/// What a cell is worth behind the fence, and what it costs as part of it.
fn worth_and_price(Distances { map, ours, theirs }: &Distances, cell: CellIndex) -> (i64, i64) {
    match (map[cell], theirs[cell]) {
        (_, 0) => (-FORBIDDEN, FORBIDDEN),
        (Known::Untried, steps) if steps != UNREACHABLE => {
            let lead = (i64::from(steps) - i64::from(ours[cell])).clamp(-SURE, SURE);
            // A wall is a turn, in which the opponent takes land in proportion to the board's side.
            (lead, SURE * i64::from(map.span()) / 32)
        }
        _ => (0, 0),
    }
}

/// The best fence that crosses `lines` lines of `length` cells and keeps the low-depth end of each.
/// `cell` finds a cell from its line and depth. Depths -1 and `length` are outside the board.
fn best_cut(
    distances: &Distances,
    lines: i32,
    length: i32,
    cell: impl Fn(i32, i32) -> CellIndex,
) -> (i64, Vec<CellIndex>) {
    let slots = length as usize + 2;
    let cell = |line: usize, slot: usize| cell(line as i32, slot as i32 - 1);
    // The worth of the best fence that leaves the line at each slot, and the slot at which it came in.
    let (mut best, mut prices) = (vec![0; slots], vec![0; slots]);
    let mut entries = vec![0; slots * lines as usize];
    for (line, entry) in entries.chunks_mut(slots).enumerate() {
        let mut behind = 0;
        for slot in 0..slots {
            let (worth, price) = worth_and_price(distances, cell(line, slot));
            (best[slot], prices[slot], entry[slot]) = (best[slot] + behind - price, price, slot);
            behind += worth;
        }
        let mut run_on = |from: usize, to: usize| {
            if best[from] - prices[to] > best[to] {
                (best[to], entry[to]) = (best[from] - prices[to], entry[from]);
            }
        };
        (1..slots).for_each(|slot| run_on(slot - 1, slot));
        (1..slots).rev().for_each(|slot| run_on(slot, slot - 1));
    }
    let mut slot = (0..slots).max_by_key(|&slot| best[slot]).unwrap_or(0);
    let (worth, mut fence) = (best[slot], Vec::new());
    for (line, entry) in entries.chunks(slots).enumerate().rev() {
        fence.extend((slot.min(entry[slot])..=slot.max(entry[slot])).map(|slot| cell(line, slot)));
        slot = entry[slot];
    }
    (worth, fence)
}
