//! The folded layout, and conversion to and from it.
//!
//! Each quarter of the board is mirrored so that its corner at the centre comes first. A plane of
//! bits is then a list of strips, each 64 lines wide; a strip holds one [`Quad`] for each step along
//! its lines, from the middle of the board outward. What lies beyond the edge is wall.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x4};

use crate::marbles::{Board, Cell};

/// A word from each quarter: north-west, north-east, south-west, south-east.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct Quad(pub [u64; 4]);

impl Quad {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: u64x4<S>) {
        vector.store_array(&mut self.0);
    }
}

/// The way that the lines of a plane run.
#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Vertical,
    Horizontal,
}

/// The sizes of a plane.
#[derive(Clone, Copy)]
pub struct Shape {
    pub axis: Axis,
    /// The steps from the middle to the edge.
    pub steps: usize,
    /// The lines in a quarter.
    pub lines: usize,
    /// The side of the squares that are transposed: 64, or less if the whole quarter fits in one.
    pub tile: usize,
}

impl Shape {
    /// The shape in which the lines are the board's columns.
    pub fn of(board: &Board) -> Self {
        let (steps, lines) = (board.rows.div_ceil(2), board.columns.div_ceil(2));
        Self { axis: Axis::Vertical, steps, lines, tile: steps.max(lines).next_power_of_two().clamp(16, 64) }
    }

    pub fn turned(self) -> Self {
        let axis = if self.axis == Axis::Vertical { Axis::Horizontal } else { Axis::Vertical };
        Self { axis, steps: self.lines, lines: self.steps, tile: self.tile }
    }

    /// The quads in a strip: its steps, padded to whole tiles.
    #[inline(always)]
    pub fn strip_len(self) -> usize {
        (self.steps + self.tile - 1) & !(self.tile - 1)
    }

    #[inline(always)]
    pub fn strips(self) -> usize {
        self.lines.div_ceil(64)
    }

    /// Swaps each word with that of the same lines on the other side of the middle.
    #[inline(always)]
    pub fn across<S: Simd>(self, quad: u64x4<S>) -> u64x4<S> {
        match self.axis {
            Axis::Vertical => quad.slide::<2>(quad),
            Axis::Horizontal => quad.slide_within_blocks::<1>(quad),
        }
    }

    /// The quad, the word and the bit of a cell, if the lines are vertical.
    pub fn place(self, row: usize, column: usize) -> (usize, usize, usize) {
        let (step, word) = self.place_row(row);
        let (line, side) =
            if column < self.lines { (self.lines - 1 - column, 0) } else { (column - self.lines, 1) };
        (line / 64 * self.strip_len() + step, word + side, line % 64)
    }

    /// The step of a board's row, and the first of its two words.
    fn place_row(self, row: usize) -> (usize, usize) {
        if row < self.steps { (self.steps - 1 - row, 0) } else { (row - self.steps, 2) }
    }
}

/// A board as bits, with vertical lines.
pub struct Planes {
    /// The cells on which a marble can stand.
    pub floor: Vec<Quad>,
    /// `None` if there is no hole.
    pub holes: Option<Vec<Quad>>,
    pub marbles: Vec<Quad>,
}

#[inline(always)]
pub fn fold<S: Simd>(simd: S, board: &Board, shape: Shape) -> Planes {
    let strip_len = shape.strip_len();
    let [mut floor, mut holes, mut marbles] =
        [(); 3].map(|()| vec![Quad::default(); shape.strips() * strip_len]);
    // A row as bytes, with its middle at the middle and walls beyond its ends.
    let middle = shape.strips() * 64;
    let mut bytes = vec![Cell::Wall as u8; 2 * middle];
    for (row, cells) in board.cells.chunks(board.columns).enumerate() {
        bytes[middle - shape.lines..].iter_mut().zip(cells).for_each(|(byte, &cell)| *byte = cell as u8);
        let (step, word) = shape.place_row(row);
        for strip in 0..shape.strips() {
            let west = u8x64::from_slice(simd, &bytes[middle - 64 * (strip + 1)..][..64]).reverse();
            let east = u8x64::from_slice(simd, &bytes[middle + 64 * strip..][..64]);
            let at = strip * strip_len + step;
            for (word, cells) in [(word, west), (word + 1, east)] {
                floor[at].0[word] = (cells & 1).simd_eq(1).to_bitmask();
                holes[at].0[word] = cells.simd_eq(Cell::Hole as u8).to_bitmask();
                marbles[at].0[word] = cells.simd_eq(Cell::Marble as u8).to_bitmask();
            }
        }
    }
    let holes = holes.iter().any(|quad| *quad != Quad::default()).then_some(holes);
    Planes { floor, holes, marbles }
}

/// The walls and holes of `board`, with the marbles of a plane whose lines are vertical.
#[inline(always)]
pub fn unfold<S: Simd>(simd: S, board: &Board, shape: Shape, marbles: &[Quad]) -> Board {
    let mut board = board.with_marbles([]);
    let middle = shape.strips() * 64;
    let mut bytes = vec![0; 2 * middle];
    for (row, cells) in board.cells.chunks_mut(board.columns).enumerate() {
        let (step, word) = shape.place_row(row);
        for strip in 0..shape.strips() {
            let words = &marbles[strip * shape.strip_len() + step].0;
            let (west, east) = (words[word].reverse_bits(), words[word + 1]);
            for (at, bits) in [(middle - 64 * (strip + 1), west), (middle + 64 * strip, east)] {
                let ones =
                    mask8x64::from_bitmask(simd, bits).select(u8x64::splat(simd, 1), u8x64::splat(simd, 0));
                ones.store_slice(&mut bytes[at..at + 64]);
            }
        }
        for (cell, &byte) in cells.iter_mut().zip(&bytes[middle - shape.lines..]) {
            *cell = if byte == 0 { *cell } else { Cell::Marble };
        }
    }
    board
}
