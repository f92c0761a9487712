//! Swaps the steps and lines of a folded plane, a square tile at a time.
//!
//! Each word is its own quarter, so no bit leaves its lane. A round swaps the off-diagonal blocks of
//! one size; three rounds fit in the registers, so a tile takes two passes.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::fold::{Quad, Shape};

/// Writes `from`, which has `shape` and is left scrambled, to `to` with the other axis.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, shape: Shape, from: &mut [Quad], to: &mut [Quad]) {
    match shape.tile {
        16 => tiles::<S, 2>(simd, shape, from, to),
        32 => tiles::<S, 4>(simd, shape, from, to),
        _ => tiles::<S, 8>(simd, shape, from, to),
    }
}

/// For tiles whose side is `BYTES` bytes.
#[inline(always)]
fn tiles<S: Simd, const BYTES: usize>(simd: S, shape: Shape, from: &mut [Quad], to: &mut [Quad]) {
    let from = from.as_chunks_mut::<8>().0.as_chunks_mut::<BYTES>().0;
    let to = to.as_chunks_mut::<8>().0.as_chunks_mut::<BYTES>().0;
    let (strips, tiles_in_strip) = (shape.strips(), shape.turned().strips());
    for strip in 0..strips {
        for tile in 0..tiles_in_strip {
            let (from, to) = (&mut from[strip * tiles_in_strip + tile], &mut to[tile * strips + strip]);
            // The padding is all zeros, and stays so.
            for group in from.iter_mut().take((shape.steps - 64 * tile).div_ceil(8)) {
                let mut words = [u64x4::splat(simd, 0); 8];
                (0..8).for_each(
                    #[inline(always)]
                    |at| words[at] = group[at].load(simd),
                );
                rounds::<S, 8, 1>(&mut words);
                (0..8).for_each(
                    #[inline(always)]
                    |at| group[at].store(words[at]),
                );
            }
            for offset in 0..8 {
                let mut words = [u64x4::splat(simd, 0); BYTES];
                (0..BYTES).for_each(
                    #[inline(always)]
                    |at| words[at] = from[at][offset].load(simd),
                );
                rounds::<S, BYTES, 8>(&mut words);
                (0..BYTES).for_each(
                    #[inline(always)]
                    |at| to[at][offset].store(words[at]),
                );
            }
        }
    }
}

/// Transposes squares of `N` words by `N` units of `BITS` bits.
#[inline(always)]
fn rounds<S: Simd, const N: usize, const BITS: usize>(words: &mut [u64x4<S>; N]) {
    round::<S, N, BITS, 1>(words);
    round::<S, N, BITS, 2>(words);
    round::<S, N, BITS, 4>(words);
}

#[inline(always)]
fn round<S: Simd, const N: usize, const BITS: usize, const GAP: usize>(words: &mut [u64x4<S>; N]) {
    let shift = (GAP * BITS) as u32;
    // The low `shift` bits of every `2 * shift`.
    let low = u64::MAX / ((1 << shift) + 1);
    for first in 0..N {
        if first & GAP == 0 && first + GAP < N {
            let differing = ((words[first] >> shift) ^ words[first + GAP]) & low;
            words[first] ^= differing << shift;
            words[first + GAP] ^= differing;
        }
    }
}
