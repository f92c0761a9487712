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

use super::chart::{FAR, Mark, Spot};
use super::fencer::{Fencer, Outlook};
use super::{Builtin, voronoi};
use crate::territory::Point;

pub(super) const BOT: Builtin = Builtin {
    name: "mincut",
    idea: "builds the fence that encloses the most expected land for the fewest walls",
    settings: &[],
    make: |start, _, _| Box::new(Fencer::new(start, best_fence)),
};

/// The lead, in steps, at which a cell is as good as ours. It is also what such a cell is worth.
const SURE: i64 = 8;
/// More than a whole board is worth.
const FORBIDDEN: i64 = 1 << 32;

fn best_fence(outlook: &Outlook) -> Vec<Spot> {
    let chart = outlook.chart;
    let (width, height) = (chart.width, chart.height);
    let at = |x, y| chart.spot(Point::new(x, y));
    let cuts = [
        best_cut(outlook, height, width, |line, depth| at(depth, line)),
        best_cut(outlook, height, width, |line, depth| at(width - 1 - depth, line)),
        best_cut(outlook, width, height, at),
        best_cut(outlook, width, height, |line, depth| at(line, height - 1 - depth)),
    ];
    let (_, mut fence) = cuts.into_iter().max_by_key(|&(worth, _)| worth).unwrap_or_default();
    fence.retain(|&spot| chart[spot] == Mark::Untried && outlook.theirs[spot] != FAR);
    // No such fence may pay when the opponent winds among our walls, yet to pass now could lose.
    if fence.is_empty() { voronoi::border(outlook) } else { fence }
}

/// What a cell is worth behind the fence, and what it costs as part of it.
fn worth_and_price(Outlook { chart, ours, theirs }: &Outlook, spot: Spot) -> (i64, i64) {
    match (chart[spot], theirs[spot]) {
        (_, 0) => (-FORBIDDEN, FORBIDDEN),
        (Mark::Untried, steps) if steps != FAR => {
            let lead = (i64::from(steps) - i64::from(ours[spot])).clamp(-SURE, SURE);
            // A wall is a turn, in which the opponent takes land in proportion to the board's side.
            (lead, SURE * i64::from(chart.span()) / 32)
        }
        _ => (0, 0),
    }
}

/// The best fence that crosses `lines` lines of `length` cells and keeps the shallow end of each.
/// `spot` finds a cell from its line and depth. Depths -1 and `length` are the rim.
fn best_cut(outlook: &Outlook, lines: i32, length: i32, spot: impl Fn(i32, i32) -> Spot) -> (i64, Vec<Spot>) {
    let slots = length as usize + 2;
    let spot = |line: usize, slot: usize| spot(line as i32, slot as i32 - 1);
    // The worth of the best fence that leaves the line at each slot, and the slot at which it came in.
    let (mut best, mut prices) = (vec![0; slots], vec![0; slots]);
    let mut entries = vec![0; slots * lines as usize];
    for (line, entry) in entries.chunks_mut(slots).enumerate() {
        let mut behind = 0;
        for slot in 0..slots {
            let (worth, price) = worth_and_price(outlook, spot(line, slot));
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
        fence.extend((slot.min(entry[slot])..=slot.max(entry[slot])).map(|slot| spot(line, slot)));
        slot = entry[slot];
    }
    (worth, fence)
}
