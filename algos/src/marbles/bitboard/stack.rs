//! Cuts a thin board into pieces and stacks them, so that it fills the vectors.
//!
//! ```text
//! x..#.x|x..#..        x..#.x
//! ..#...|#.x...   ->   ..#...
//!                      ######
//!                      x..#..
//!                      #.x...
//! ```
//!
//! The stack tilts as any board does, but for the few runs that were cut. Those are settled first, a word at a time,
//! after which the stack's own tilt leaves them alone.

use std::ops::Range;

use super::fold::{Quad, Shape};
use crate::marbles::{Board, Cell};

/// The side of the square that fills a strip both ways.
const BLOCK: usize = 128;
/// With fewer pieces than this in a block, the cuts cost what the stacking saves.
const FEWEST_PIECES: usize = 4;

/// How a board is cut.
#[derive(Clone, Copy)]
pub struct Cuts {
    /// Whether the board is tall, and so is first laid on its side.
    pub is_turned: bool,
    /// Once it is lying.
    rows: usize,
    columns: usize,
    /// The columns of a piece.
    width: usize,
}

impl Cuts {
    /// `None` if the board is better left whole.
    pub fn of(board: &Board) -> Option<Self> {
        let (rows, columns) = (board.rows.min(board.columns), board.rows.max(board.columns));
        let in_block = (BLOCK + 1) / (rows + 1);
        (in_block >= FEWEST_PIECES && columns > BLOCK).then(|| {
            let width = columns.div_ceil(in_block).next_multiple_of(BLOCK);
            Self { is_turned: board.rows > board.columns, rows, columns, width }
        })
    }

    /// The rows and columns of the stack.
    pub fn size(self) -> [usize; 2] {
        [self.columns.div_ceil(self.width) * (self.rows + 1) - 1, self.width]
    }

    /// The row and column in the stack of a cell of the lying board.
    fn place(self, row: usize, column: usize) -> (usize, usize) {
        (column / self.width * (self.rows + 1) + row, column % self.width)
    }

    /// For each row of each piece, where it is in the lying board's cells and where it starts in the stack's.
    fn stretches(self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let Self { rows, columns, width, .. } = self;
        (0..columns).step_by(width).flat_map(move |left| {
            (0..rows).map(move |row| {
                let start = row * columns + left;
                (start..start + width.min(columns - left), self.place(row, left).0 * width)
            })
        })
    }
}

/// What it takes to tilt a stack as if it were the board.
pub struct Stack {
    pub cuts: Cuts,
    runs: Vec<Run>,
    parts: Vec<Part>,
}

/// The floor between two obstacles of a row, with a cut in it or between it and a hole.
struct Run {
    /// From west to east.
    parts: Range<usize>,
    /// Whether a hole ends it in the west, and in the east.
    holes: [bool; 2],
}

/// The cells of a run that lie in one word of a plane with vertical lines.
struct Part {
    quad: usize,
    word: usize,
    cells: u64,
}

impl Stack {
    /// Also gives the stack as a board.
    pub fn new(board: &Board, cuts: Cuts) -> (Self, Board) {
        let lying = if cuts.is_turned { board.transposed() } else { board.clone() };
        let [rows, columns] = cuts.size();
        let mut stacked = Board { rows, columns, cells: vec![Cell::Wall; rows * columns] };
        for (from, to) in cuts.stretches() {
            stacked.cells[to..][..from.len()].copy_from_slice(&lying.cells[from]);
        }
        let (shape, mut stack) = (Shape::of(&stacked), Self { cuts, runs: Vec::new(), parts: Vec::new() });
        let is_obstacle = |cell: &Cell| matches!(cell, Cell::Wall | Cell::Hole);
        for (row, cells) in lying.cells.chunks(cuts.columns).enumerate() {
            let mut end = 0;
            for cut in (cuts.width..cuts.columns).step_by(cuts.width) {
                if cut < end || cells[cut - 1..=cut].contains(&Cell::Wall) {
                    continue;
                }
                let start = cells[..cut].iter().rposition(is_obstacle).map_or(0, |before| before + 1);
                end = cells[cut..].iter().position(is_obstacle).map_or(cells.len(), |length| cut + length);
                let holes = [start.wrapping_sub(1), end].map(|at| cells.get(at) == Some(&Cell::Hole));
                stack.add_run(shape, row, start..end, holes);
            }
        }
        (stack, stacked)
    }

    fn add_run(&mut self, shape: Shape, row: usize, mut columns: Range<usize>, holes: [bool; 2]) {
        let first = self.parts.len();
        while !columns.is_empty() {
            // A piece is whole blocks wide, so a word's cells start at a multiple of 64.
            let (length, (row, column)) =
                (columns.len().min(64 - columns.start % 64), self.cuts.place(row, columns.start));
            let [(quad, word, one_end), (.., other_end)] =
                [column, column + length - 1].map(|at| shape.place(row, at));
            self.parts.push(Part { quad, word, cells: u64::MAX >> (64 - length) << one_end.min(other_end) });
            columns.start += length;
        }
        self.runs.push(Run { parts: first..self.parts.len(), holes });
    }

    /// The board of which `stacked` is the stack.
    pub fn unstacked(&self, stacked: &Board) -> Board {
        let Cuts { is_turned, rows, columns, .. } = self.cuts;
        let mut lying = Board { rows, columns, cells: vec![Cell::Wall; rows * columns] };
        for (to, from) in self.cuts.stretches() {
            lying.cells[to.clone()].copy_from_slice(&stacked.cells[from..][..to.len()]);
        }
        if is_turned { lying.transposed() } else { lying }
    }

    /// Tilts the runs that were cut, in a plane with vertical lines.
    #[inline(always)]
    pub fn settle(&self, marbles: &mut [Quad], is_westward: bool) {
        for run in &self.runs {
            let parts = &self.parts[run.parts.clone()];
            let count = parts.iter().map(|part| (marbles[part.quad].0[part.word] & part.cells).count_ones());
            let mut left = if run.holes[usize::from(!is_westward)] { 0 } else { count.sum() };
            let fill = |&Part { quad, word, cells }: &Part| {
                // The western quarters are mirrored.
                let from_top = is_westward == word.is_multiple_of(2);
                let empty = if from_top { cells.unbounded_shr(left) } else { cells.unbounded_shl(left) };
                let word = &mut marbles[quad].0[word];
                *word = (*word | cells) & !(empty & cells);
                left = left.saturating_sub(cells.count_ones());
            };
            if is_westward { parts.iter().for_each(fill) } else { parts.iter().rev().for_each(fill) }
        }
    }
}
