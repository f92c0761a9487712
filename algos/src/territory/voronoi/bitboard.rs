//! Bit-parallel growth: both players take a step at once, and a cell goes to whoever arrives first.
//!
//! ```text
//! 0.....1  ->  00...11  ->  000.111  ->  000=111
//! ```
//!
//! A tie belongs to both, so both grow on from it. A board that fits 64 x 64 is swept whole at each
//! step, in vector instructions: O(rows) a step. A larger one is cut into [`tiles`].

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x4};

use super::{Regions, tiles};
use crate::territory::Position;
use crate::territory::bitmap::{Bitmap, Planes};
use crate::vectors;

const SWEPT_SIDE: usize = 64;

pub fn regions(position: &Position) -> Regions {
    let (width, height) = (position.width(), position.height());
    let Planes { free, walls: mut claimed } = Planes::of(position);
    if [width, height].iter().all(|side| (1..=SWEPT_SIDE).contains(side)) {
        dispatch!(vectors::level(), simd => sweep(simd, &free, &mut claimed));
    } else {
        dispatch!(vectors::level(), simd => tiles::grow(simd, width, &free, &mut claimed));
    }
    for cells in &mut claimed {
        cells.words.iter_mut().zip(&free.words).for_each(|(word, free)| *word &= free);
    }
    Regions { width, height, claimed }
}

const LANES: usize = 4;

/// Each lane holds a quarter of the rows, so a row's neighbours are in the vectors before and after it.
#[inline(always)]
fn sweep<S: Simd>(simd: S, free: &Bitmap, claimed: &mut [Bitmap; 2]) {
    let (zero, depth) = (u64x4::splat(simd, 0), (free.pitch - 2).div_ceil(LANES));
    // What is still open, then each player's cells; the last entry is scratch for the wrap-around.
    let mut rows = [[zero; 3]; SWEPT_SIDE / LANES + 1];
    for (plane, cells) in [free, &claimed[0], &claimed[1]].into_iter().enumerate() {
        for (lane, words) in cells.words[1..].chunks(depth).take(LANES).enumerate() {
            rows.iter_mut().zip(words).for_each(|(row, &word)| row[plane][lane] = word);
        }
    }
    let rows = &mut rows[..=depth];
    loop {
        let last = rows[depth - 1];
        let mut above = [zero.slide::<3>(last[1]), zero.slide::<3>(last[2])];
        rows[depth] = [zero, rows[0][1].slide::<1>(zero), rows[0][2].slide::<1>(zero)];
        let mut gained = zero;
        for y in 0..depth {
            let ([open, first, second], below) = (rows[y], rows[y + 1]);
            let to_first = (above[0] | below[1] | first << 1 | first >> 1) & open;
            let to_second = (above[1] | below[2] | second << 1 | second >> 1) & open;
            rows[y] = [open ^ (to_first | to_second), first | to_first, second | to_second];
            above = [first, second];
            gained |= to_first | to_second;
        }
        if gained.simd_eq(zero).all_true() {
            break;
        }
    }
    for (player, cells) in claimed.iter_mut().enumerate() {
        for (lane, words) in cells.words[1..].chunks_mut(depth).take(LANES).enumerate() {
            words.iter_mut().zip(&*rows).for_each(|(word, row)| *word = row[1 + player][lane]);
        }
    }
}
