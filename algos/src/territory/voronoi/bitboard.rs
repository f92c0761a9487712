//! Bit-parallel growth: both players take a step at once, and a cell goes to whoever arrives first.
//!
//! ```text
//! 0.....1  ->  00...11  ->  000.111  ->  000=111
//! ```
//!
//! A tie belongs to both, so both grow on from it. A board that fits 64 x 64 is swept whole at each
//! step, in vector instructions: O(rows) a step. On a larger one only the words that have just gained
//! a cell are visited, so a spiral costs O(cells) and not O(cells x words).

use fearless_simd::{Level, dispatch};

use super::Regions;
use crate::territory::Position;
use crate::territory::bitmap::{Bitmap, Planes};

const SWEPT_SIDE: usize = 64;

pub fn regions(position: &Position) -> Regions {
    let (width, height) = (position.width(), position.height());
    let Planes { free, walls: mut claimed } = Planes::of(position);
    if (1..=SWEPT_SIDE).contains(&width) && height <= SWEPT_SIDE {
        dispatch!(Level::new(), _ => sweep(&free.words, &mut claimed));
    } else {
        follow_fronts(&free, &mut claimed);
    }
    for cells in &mut claimed {
        cells.words.iter_mut().zip(&free.words).for_each(|(word, free)| *word &= free);
    }
    Regions { width, height, claimed }
}

/// Rows that are stepped together. Whole groups leave the vector loop no remainder.
const GROUP: usize = 4;
type Rows = [u64; SWEPT_SIDE + 2];

#[inline(always)]
fn sweep(free: &[u64], claimed: &mut [Bitmap; 2]) {
    let load = |words: &[u64]| {
        let mut rows: Rows = [0; _];
        rows[..words.len()].copy_from_slice(words);
        rows
    };
    let groups = (free.len() - 2).div_ceil(GROUP).min(SWEPT_SIDE / GROUP);
    let (free, mut even) = (load(free), claimed.each_ref().map(|cells| load(&cells.words)));
    let mut odd = even;
    while step(&free, &even, &mut odd, groups) && step(&free, &odd, &mut even, groups) {}
    for (cells, rows) in claimed.iter_mut().zip(&even) {
        let len = cells.words.len();
        cells.words.copy_from_slice(&rows[..len]);
    }
}

/// Grows both players by one cell, and tells whether either gained any.
#[inline(always)]
fn step(free: &Rows, before: &[Rows; 2], after: &mut [Rows; 2], groups: usize) -> bool {
    let mut gained = 0;
    for y in 1..groups * GROUP + 1 {
        let open = free[y] & !(before[0][y] | before[1][y]);
        for (before, after) in before.iter().zip(&mut *after) {
            let gain = (before[y - 1] | before[y + 1] | before[y] << 1 | before[y] >> 1) & open;
            after[y] = before[y] | gain;
            gained |= gain;
        }
    }
    gained != 0
}

fn follow_fronts(free: &Bitmap, [first, second]: &mut [Bitmap; 2]) {
    let (mut open, pitch) = (free.words.clone(), free.pitch);
    let walls = first.words.iter().zip(&second.words).map(|(&first, &second)| [first, second]);
    let mut front: Vec<(usize, [u64; 2])> = walls.enumerate().filter(|(_, cells)| *cells != [0; 2]).collect();
    let (mut arrivals, mut arrived_in) = (vec![[0; 2]; open.len()], Vec::new());
    while !front.is_empty() {
        for (word, cells) in front.drain(..) {
            let mut arrive = |word: usize, cells: [u64; 2]| {
                let open = open.get(word).copied().unwrap_or(0);
                if (cells[0] | cells[1]) & open != 0 {
                    let earlier = arrivals[word];
                    if earlier == [0; 2] {
                        arrived_in.push(word);
                    }
                    arrivals[word] = [earlier[0] | cells[0] & open, earlier[1] | cells[1] & open];
                }
            };
            arrive(word, cells.map(|cells| cells << 1 | cells >> 1));
            arrive(word - 1, cells);
            arrive(word + 1, cells);
            if (cells[0] | cells[1]) & (1 | 1 << 63) != 0 {
                arrive(word.wrapping_sub(pitch), cells.map(|cells| cells << 63));
                arrive(word + pitch, cells.map(|cells| cells >> 63));
            }
        }
        for word in arrived_in.drain(..) {
            let cells = std::mem::take(&mut arrivals[word]);
            open[word] ^= cells[0] | cells[1];
            first.words[word] |= cells[0];
            second.words[word] |= cells[1];
            front.push((word, cells));
        }
    }
}
