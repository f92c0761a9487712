//! Settles the marbles of 256 half-lines at once, by halving the problem.
//!
//! ```text
//! level 0   x. .x xx .x |   pair the marbles up: 5 = 2 x 2 + 1     .. .x xx xx |
//! level 1   .  X  X  .  |   tilt this line, half as long, alike    .  .  X  X  |
//! ```
//!
//! A half-line runs from the middle of the board to its edge, and a run is its cells between two walls.
//! Going towards the middle, every second marble of a run puts a double marble on the next level. Once
//! that level is settled, the way back splits the doubles and puts the odd marble on top. The levels
//! add up to twice the line, however long the runs are.
//!
//! In the uphill half, marbles settle towards the middle. In the downhill half, free cells do, so
//! its bits are flipped and the same code serves. Where a run crosses the middle, the odd bits of
//! all levels spell its two counts in binary, and as many marbles as there is room for cross over.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::fold::{Quad, Shape};
use crate::marbles::{Board, Direction};

/// Enough to halve the longest half-line down to nothing.
const MOST_LEVELS: usize = Board::MOST_SIDE.ilog2() as usize;

/// Two steps of a strip: the inner one, then the outer one.
type Pair = [Quad; 2];

/// What never changes about the lines of one axis.
pub struct Lines {
    pub shape: Shape,
    /// How many pairs each level has in a strip.
    levels: Vec<usize>,
    /// For each strip and level, the cells from which a marble could step inward.
    links: Vec<Pair>,
    /// The cells from which a marble falls, rolling backward and rolling forward.
    falling: Option<[Vec<Quad>; 2]>,
    /// The marbles of every level above 0, and of the one past the last.
    upper: Vec<Pair>,
}

impl Lines {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, shape: Shape, floor: &[Quad], holes: Option<&[Quad]>) -> Self {
        let mut levels = vec![shape.steps.div_ceil(2)];
        while levels.len() <= shape.steps.ilog2() as usize {
            levels.push(levels[levels.len() - 1].div_ceil(2));
        }
        let total: usize = levels.iter().sum();
        let mut links = vec![Pair::default(); shape.strips() * total];
        for (floor, links) in floor.chunks(shape.strip_len()).zip(links.chunks_mut(total)) {
            let links = links.as_flattened_mut();
            let mut inner = shape.across(floor[0].load(simd));
            for (link, here) in links.iter_mut().zip(&floor[..shape.steps]) {
                link.store(here.load(simd) & inner);
                inner = here.load(simd);
            }
            let mut first = 0;
            for &pairs in &levels[..levels.len() - 1] {
                for pair in 0..pairs {
                    let both = links[first + 2 * pair].load(simd) & links[first + 2 * pair + 1].load(simd);
                    links[first + 2 * pairs + pair].store(both);
                }
                first += 2 * pairs;
            }
        }
        let mut falling = None;
        if let Some(holes) = holes {
            falling = Some(find_falling(simd, shape, floor, holes));
        }
        Self { shape, upper: vec![Pair::default(); total - levels[0] + 1], levels, links, falling }
    }

    #[inline(always)]
    pub fn tilt<S: Simd>(&mut self, simd: S, marbles: &mut [Quad], direction: Direction) {
        let (zero, flip) = (u64x4::splat(simd, 0), downhill(direction).load(simd));
        let (strip_len, pairs) = (self.shape.strip_len(), self.levels[0]);
        let total = pairs + self.upper.len() - 1;
        for strip in 0..self.shape.strips() {
            let cells = &mut marbles[strip * strip_len..][..2 * pairs];
            if let Some(falling) = &self.falling {
                let falling = &falling[usize::from(!direction.is_backward())][strip * strip_len..];
                for (cell, falling) in cells.iter_mut().zip(falling) {
                    cell.store(cell.load(simd) & !falling.load(simd));
                }
            }
            let cells = cells.as_chunks_mut().0;
            let (links, upper_links) = self.links[strip * total..][..total].split_at(pairs);

            let mut digits = [zero; MOST_LEVELS];
            let digits = &mut digits[..self.levels.len()];
            digits[0] = pair_up(simd, cells, flip, links, &mut self.upper);
            let mut first = 0;
            for (digit, &pairs) in digits[1..].iter_mut().zip(&self.levels[1..]) {
                let (cells, next) = self.upper[first..].split_at_mut(pairs);
                *digit = pair_up(simd, cells, zero, &upper_links[first..], next);
                first += pairs;
            }
            cross_over(simd, self.shape, digits);
            for (&digit, &pairs) in digits[1..].iter().zip(&self.levels[1..]).rev() {
                first -= pairs;
                let (cells, next) = self.upper[first..].split_at_mut(pairs);
                split_down(simd, cells, zero, &upper_links[first..], next, digit);
            }
            split_down(simd, cells, flip, links, &self.upper, digits[0]);
        }
    }
}

/// All ones in the two quarters towards which marbles roll.
#[inline(always)]
fn downhill(direction: Direction) -> &'static Quad {
    const HALVES: [Quad; 4] =
        [Quad([!0, !0, 0, 0]), Quad([0, 0, !0, !0]), Quad([!0, 0, !0, 0]), Quad([0, !0, 0, !0])];
    &HALVES[direction as usize]
}

/// Puts a double on `next` for every two marbles of a run, and gives the odd bit at the middle.
///
/// A run that stops at a pair's outer cell counts one marble too many, as if it stood in the inner
/// cell. So every run ends with a whole pair. The cells are left holding what `split_down` needs:
/// the odd bit of each run, at its end.
#[inline(always)]
fn pair_up<S: Simd>(
    simd: S,
    cells: &mut [Pair],
    flip: u64x4<S>,
    links: &[Pair],
    next: &mut [Pair],
) -> u64x4<S> {
    let (links, doubles) = (&links[..cells.len()], &mut next.as_flattened_mut()[..cells.len()]);
    let mut odd = u64x4::splat(simd, 0);
    for at in (0..cells.len()).rev() {
        let (inner, outer) = (cells[at][0].load(simd) ^ flip, cells[at][1].load(simd) ^ flip);
        let (onward, joined) = (links[at][0].load(simd), links[at][1].load(simd));
        let odd_at_outer = odd ^ outer;
        let odd_at_inner = (odd_at_outer & joined) ^ inner;
        doubles[at].store((odd & outer) | (odd_at_outer & !(joined & !inner)));
        odd = odd_at_inner & onward;
        cells[at][0].store(odd_at_inner ^ odd);
        cells[at][1].store(odd_at_outer | joined);
    }
    odd
}

/// Splits the settled doubles of `next` into `cells`, and puts each run's odd marble on top of them.
#[inline(always)]
fn split_down<S: Simd>(
    simd: S,
    cells: &mut [Pair],
    flip: u64x4<S>,
    links: &[Pair],
    next: &[Pair],
    odd: u64x4<S>,
) {
    let (links, doubles) = (&links[..cells.len()], &next.as_flattened()[..cells.len()]);
    // The run's odd marble, carried outward past its doubles to the first free cell.
    let mut carried = odd;
    for at in 0..cells.len() {
        let (odd_end_at_inner, no_odd_end_at_outer) = (cells[at][0].load(simd), cells[at][1].load(simd));
        let (onward, joined) = (links[at][0].load(simd), links[at][1].load(simd));
        let double = doubles[at].load(simd);
        let at_inner = (carried & onward) | odd_end_at_inner;
        let both = double & joined;
        carried = (at_inner & both) | (double & !no_odd_end_at_outer);
        cells[at][0].store((both | at_inner) ^ flip);
        cells[at][1].store(double ^ flip);
    }
}

/// Moves marbles across the middle: subtracts the free cells of the downhill half from the marbles of the
/// uphill half and the reverse, stopping at zero. The counts are in binary, a plane for each of `digits`.
#[inline(always)]
fn cross_over<S: Simd>(simd: S, shape: Shape, digits: &mut [u64x4<S>]) {
    let mut borrow = u64x4::splat(simd, 0);
    for digit in digits.iter_mut() {
        let other = shape.across(*digit);
        let differ = *digit ^ other;
        *digit = differ ^ borrow;
        borrow = (differ & other) | (borrow & !differ);
    }
    for digit in digits {
        *digit &= !borrow;
    }
}

/// The cells with a hole ahead and no wall before it, rolling backward and rolling forward.
#[inline(always)]
fn find_falling<S: Simd>(simd: S, shape: Shape, floor: &[Quad], holes: &[Quad]) -> [Vec<Quad>; 2] {
    let first_half = [Direction::North, Direction::West][shape.axis as usize];
    let first_half = downhill(first_half).load(simd);
    let [mut backward, mut forward] = [(); 2].map(|()| vec![Quad::default(); floor.len()]);
    for strip in 0..shape.strips() {
        let steps = strip * shape.strip_len()..strip * shape.strip_len() + shape.steps;
        // A marble falls if the next cell downhill is a hole or falls too. So work uphill: inward through
        // the downhill half, then outward through the other.
        let mut falls = u64x4::splat(simd, 0);
        for at in steps.clone().rev() {
            falls = holes[at].load(simd) | (falls & floor[at].load(simd));
            backward[at].store(falls);
        }
        falls = shape.across(falls);
        for at in steps {
            falls = holes[at].load(simd) | (falls & floor[at].load(simd));
            let inward = backward[at].load(simd);
            let swap = (inward ^ falls) & first_half;
            backward[at].store(falls ^ swap);
            forward[at].store(inward ^ swap);
        }
    }
    [backward, forward]
}
