//! Bit-parallel fill: a few word operations grow the seeds in a row to the ends of their runs.
//!
//! ```text
//! open    ..###.####.##
//! seeds   ...#....#....
//! filled  ..###.####...    and these seed the rows above and below
//! ```
//!
//! The fill walks on in one direction while it gains cells, and keeps a stack of the places to fill the other
//! way. It never visits a word that gains nothing, so it costs O(words) on open boards and O(cells) in a
//! spiral.

use super::Scores;
use crate::territory::Position;
use crate::territory::bitmap::{Bitmap, Planes};

pub fn scores(position: &Position) -> Scores {
    let Planes { free, walls } = Planes::of(position);
    let mut pending = Vec::with_capacity(64);
    let [first, second] = walls.map(|walls| unreached(&free, &walls.words, &mut pending));
    let only = |missed_by_own: &[u64], missed_by_other: &[u64]| {
        missed_by_own
            .iter()
            .zip(missed_by_other)
            .map(|(own, other)| (other & !own).count_ones() as usize)
            .sum()
    };
    Scores([only(&first, &second), only(&second, &first)])
}

/// Cells to fill from, and the step in words by which to walk on.
struct PendingFill {
    word: usize,
    seeds: u64,
    step: isize,
}

/// The free cells that cannot be reached from `walls`.
fn unreached(free: &Bitmap, walls: &[u64], pending: &mut Vec<PendingFill>) -> Vec<u64> {
    let (mut open, pitch) = (free.words.clone(), free.pitch);
    let beside_walls = |word: usize| {
        let west = word.checked_sub(pitch).map_or(0, |west| walls[west] >> 63);
        let east = walls.get(word + pitch).map_or(0, |east| east << 63);
        walls[word - 1] | walls[word + 1] | walls[word] << 1 | walls[word] >> 1 | west | east
    };
    for word in 1..open.len().saturating_sub(1) {
        if beside_walls(word) & open[word] == 0 {
            continue;
        }
        pending.push(PendingFill { word, seeds: beside_walls(word), step: 1 });
        while let Some(PendingFill { mut word, mut seeds, step }) = pending.pop() {
            while seeds & open[word] != 0 {
                let filled = fill_runs(seeds & open[word], open[word]);
                open[word] ^= filled;
                let mut note = |word: usize, seeds: u64, step: isize| {
                    if open.get(word).is_some_and(|open| open & seeds != 0) {
                        pending.push(PendingFill { word, seeds, step });
                    }
                };
                note(word.wrapping_add_signed(-step), filled, -step);
                if open.len() > pitch {
                    note(word.wrapping_sub(pitch), filled << 63, step);
                    note(word + pitch, filled >> 63, step);
                }
                word = word.wrapping_add_signed(step);
                // Walls seed a row here too, which saves a second visit to it.
                seeds = filled | walls[word] << 1 | walls[word] >> 1;
            }
        }
    }
    open
}

/// The runs of `open` that hold one of `seeds`.
fn fill_runs(seeds: u64, open: u64) -> u64 {
    // An addition carries each seed to the high end of its run. Doubling shifts bring it to the low end.
    let upwards = (open.wrapping_add(seeds) ^ open) & open;
    let (mut downwards, mut passable) = (seeds, open);
    for shift in [1, 2, 4, 8, 16, 32] {
        downwards |= downwards >> shift & passable;
        passable &= passable >> shift;
    }
    upwards | downwards
}
