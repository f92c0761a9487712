//! Grows the regions of a large board in tiles of 16 x 16 cells, each one vector.
//!
//! A front is mostly diagonal, so in a step it gains one or two cells of a long word, but a dozen of a square tile.
//! Only tiles at a front are visited, so a spiral costs O(cells) and not O(cells x tiles).

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use crate::territory::bitmap::Bitmap;

const SIDE: usize = 16;
const IN_WORD: usize = 64 / SIDE;

/// Tiles are numbered down each column. An empty tile heads each column, and an empty column lies on either side.
#[derive(Clone, Copy)]
struct Layout {
    height: usize,
    /// The tiles in a column, and the columns, with the empty ones.
    down: usize,
    across: usize,
}

impl Layout {
    /// The rows of the tiles, one tile after another.
    fn cut(self, cells: &Bitmap) -> Vec<u16> {
        let mut rows = vec![0; self.down * self.across * SIDE];
        for (column, rows) in rows.chunks_mut(self.down * SIDE).skip(1).take(self.across - 2).enumerate() {
            let words = &cells.words[column / IN_WORD * cells.pitch + 1..][..self.height];
            rows[SIDE..]
                .iter_mut()
                .zip(words)
                .for_each(|(row, word)| *row = (word >> (column % IN_WORD * SIDE)) as u16);
        }
        rows
    }

    fn add(self, rows: &[u16], cells: &mut Bitmap) {
        for (column, rows) in rows.chunks(self.down * SIDE).skip(1).take(self.across - 2).enumerate() {
            let words = &mut cells.words[column / IN_WORD * cells.pitch + 1..][..self.height];
            words
                .iter_mut()
                .zip(&rows[SIDE..])
                .for_each(|(word, &row)| *word |= u64::from(row) << (column % IN_WORD * SIDE));
        }
    }
}

/// Adds to each player's walls the free cells that it reaches no later than the other.
#[inline(always)]
pub fn grow<S: Simd>(simd: S, width: usize, free: &Bitmap, claimed: &mut [Bitmap; 2]) {
    let height = free.pitch - 2;
    let layout @ Layout { down, across, .. } =
        Layout { height, down: height.div_ceil(SIDE) + 1, across: width.div_ceil(SIDE) + 2 };
    let (mut open, mut players) = (layout.cut(free), [layout.cut(&claimed[0]), layout.cut(&claimed[1])]);
    // The last step for which each tile has been listed. One with no free cell never is.
    let has_room = |tile: &[u16; SIDE]| *tile != [0; SIDE];
    let mut listed_for =
        Vec::from_iter(open.as_chunks().0.iter().map(|tile| if has_room(tile) { 0 } else { u32::MAX }));
    let mut listed = Vec::from_iter((0..down * across).filter(|&tile| listed_for[tile] == 0));
    let mut count = listed.len();
    // A tile is written before it is known whether it belongs, which needs room for one more.
    listed.push(0);
    let (mut next, mut gains) = (listed.clone(), vec![[u16x16::splat(simd, 0); 2]; count]);
    for step in 1.. {
        for (&tile, gains) in listed[..count].iter().zip(&mut gains) {
            let open = load(simd, &open, tile * SIDE);
            *gains =
                [beside(simd, &players[0], tile, down) & open, beside(simd, &players[1], tile, down) & open];
        }
        let mut next_count = 0;
        for (&tile, &[first, second]) in listed[..count].iter().zip(&gains) {
            let gained = first | second;
            let [to_first, to_second] = &mut players;
            for (rows, changed) in [(&mut open, gained), (to_first, first), (to_second, second)] {
                let rows = &mut rows[tile * SIDE..][..SIDE];
                (u16x16::from_slice(simd, rows) ^ changed).store_slice(rows);
            }
            // Two bits for each row: its western half, and its eastern.
            let (halves, ends) = (bytes_in_use(gained), bytes_in_use(gained & 0x8001));
            let reached = [
                (tile, halves),
                (tile - 1, halves & 3),
                (tile + 1, halves >> 30),
                (tile - down, ends & 0x5555_5555),
                (tile + down, ends & 0xaaaa_aaaa),
            ];
            for (tile, cells) in reached {
                let (before, wanted) = (listed_for[tile], if cells == 0 { 0 } else { step });
                (next[next_count], listed_for[tile]) = (tile, before.max(wanted));
                next_count += usize::from(wanted > before);
            }
        }
        if next_count == 0 {
            break;
        }
        (listed, next, count) = (next, listed, next_count);
    }
    players.iter().zip(claimed).for_each(|(rows, cells)| layout.add(rows, cells));
}

#[inline(always)]
fn load<S: Simd>(simd: S, rows: &[u16], first: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &rows[first..][..SIDE])
}

/// The cells of `tile` that touch one of `rows`.
#[inline(always)]
fn beside<S: Simd>(simd: S, rows: &[u16], tile: usize, down: usize) -> u16x16<S> {
    let (at, column) = (tile * SIDE, down * SIDE);
    let (here, west, east) =
        (load(simd, rows, at), load(simd, rows, at - column), load(simd, rows, at + column));
    load(simd, rows, at - 1) | load(simd, rows, at + 1) | here << 1 | here >> 1 | west >> 15 | east << 15
}

#[inline(always)]
fn bytes_in_use<S: Simd>(tile: u16x16<S>) -> u32 {
    !(tile.bitcast::<u8x32<S>>().simd_eq(0).to_bitmask() as u32)
}
