//! One bit a cell, and 256 lines tilted at once with no branch that depends on the marbles.
//!
//! ```text
//!  NW | NE        fold      a vector holds 64 columns of one row      tilt across:
//! ----+----      ------>    from each quarter; row 0 is the middle    transpose first
//!  SW | SE
//! ```
//!
//! The board is [folded](fold) in four, so that even a small one fills a vector. The marbles that
//! will fall are a fixed mask for each direction. The rest are settled by [halving], whose cost does
//! not grow with the length of a run, and a change of axis is a [transpose].
//! A thin board is first cut into a [stack]. About 36 vector operations for 256 cells.

mod fold;
mod halving;
mod stack;
mod transpose;

use fearless_simd::{Level, Simd, dispatch};

use self::fold::{Axis, Quad, Shape};
use self::halving::Lines;
pub(super) use self::stack::Cuts;
use self::stack::Stack;
use self::transpose::transpose;
use super::engine::Tilter;
use super::{Board, Direction};
use crate::vectors;

pub(super) struct Bitboard {
    level: Level,
    /// The board, or its stack.
    board: Board,
    stack: Option<Stack>,
    /// For each [`Axis`].
    lines: [Lines; 2],
    /// Where a transposition writes.
    spare: Vec<Quad>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Folded {
    axis: Axis,
    marbles: Vec<Quad>,
}

impl Tilter for Bitboard {
    const NAME: &'static str = "bitboard";
    const IDEA: &'static str =
        "one bit a cell; pairs marbles up and tilts 256 lines at once with vector instructions";
    type State = Folded;

    fn prepare(board: &Board) -> (Self, Folded) {
        let (stack, board) = match Cuts::of(board).map(|cuts| Stack::new(board, cuts)) {
            Some((stack, stacked)) => (Some(stack), stacked),
            None => (None, board.clone()),
        };
        dispatch!(vectors::level(), simd => Self::prepare_with(simd, board, stack))
    }

    fn tilt(&mut self, state: &mut Folded, tilts: &[Direction]) {
        dispatch!(self.level, simd => self.tilt_with(simd, state, tilts));
    }

    fn board(&self, state: &Folded) -> Board {
        let [vertical, horizontal] = self.lines.each_ref().map(|lines| lines.shape);
        let board = dispatch!(self.level, simd => {
            let upright = (state.axis == Axis::Horizontal).then(|| turned(simd, horizontal, state.marbles.clone()));
            fold::unfold(simd, &self.board, vertical, upright.as_ref().unwrap_or(&state.marbles))
        });
        self.stack.as_ref().map(|stack| stack.unstacked(&board)).unwrap_or(board)
    }
}

impl Bitboard {
    #[inline(always)]
    fn prepare_with<S: Simd>(simd: S, board: Board, stack: Option<Stack>) -> (Self, Folded) {
        let shape = Shape::of(&board);
        let fold::Planes { floor, holes, marbles } = fold::fold(simd, &board, shape);
        let vertical = Lines::new(simd, shape, &floor, holes.as_deref());
        let holes = holes.map(|holes| turned(simd, shape, holes));
        let horizontal = Lines::new(simd, shape.turned(), &turned(simd, shape, floor), holes.as_deref());
        let spare = vec![Quad::default(); marbles.len()];
        let bitboard = Self { level: simd.level(), board, stack, lines: [vertical, horizontal], spare };
        (bitboard, Folded { axis: Axis::Vertical, marbles })
    }

    #[inline(always)]
    fn tilt_with<S: Simd>(&mut self, simd: S, state: &mut Folded, tilts: &[Direction]) {
        let is_turned = self.stack.as_ref().is_some_and(|stack| stack.cuts.is_turned);
        for &direction in tilts {
            let direction = if is_turned { direction.transposed() } else { direction };
            let axis = if direction.is_vertical() { Axis::Vertical } else { Axis::Horizontal };
            let mut has_cut_runs = axis == Axis::Horizontal && self.stack.is_some();
            while has_cut_runs || state.axis != axis {
                if let (true, Axis::Vertical, Some(stack)) = (has_cut_runs, state.axis, &self.stack) {
                    stack.settle(&mut state.marbles, direction.is_backward());
                    has_cut_runs = false;
                }
                let shape = self.lines[state.axis as usize].shape;
                transpose(simd, shape, &mut state.marbles, &mut self.spare);
                std::mem::swap(&mut state.marbles, &mut self.spare);
                state.axis = shape.turned().axis;
            }
            self.lines[axis as usize].tilt(simd, &mut state.marbles, direction);
        }
    }
}

fn turned<S: Simd>(simd: S, shape: Shape, mut plane: Vec<Quad>) -> Vec<Quad> {
    let mut turned = vec![Quad::default(); plane.len()];
    simd.vectorize(
        #[inline(always)]
        || transpose(simd, shape, &mut plane, &mut turned),
    );
    turned
}
