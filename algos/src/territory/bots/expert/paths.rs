//! Shortest paths from every cell to each of a few goals, round our own walls.
//!
//! All goals are done at once, in a vector for each cell, by sweeping the board down and up until nothing changes.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::plan::Heading;
use crate::territory::bots::known_map::{CellIndex, KnownMap};

pub const MOST_GOALS: usize = 32;
/// The steps to a goal that cannot be reached.
pub const FAR: i16 = 8000;
/// A path that turns between up and down more often than this is not found.
const MOST_SWEEPS: usize = 6;

/// The steps from each cell to each of up to [`MOST_GOALS`] goals.
pub struct Paths<S: Simd> {
    simd: S,
    table: Vec<[i16; MOST_GOALS]>,
}

impl<S: Simd> Paths<S> {
    /// Paths may only cross the cells of `open`, which is in reading order.
    #[inline(always)]
    pub fn new(simd: S, map: &KnownMap, open: &[CellIndex], goals: &[CellIndex]) -> Self {
        let mut paths = Self { simd, table: vec![[FAR; MOST_GOALS]; map.states().len()] };
        goals.iter().enumerate().for_each(|(goal, &cell)| paths.table[cell][goal] = 0);
        let mut changed = !goals.is_empty();
        for _ in 0..MOST_SWEEPS {
            if !std::mem::take(&mut changed) {
                break;
            }
            for &cell in open.iter().chain(open.iter().rev()) {
                let steps = paths.nearest(&map.beside(cell)) + 1;
                changed |= steps.simd_lt(paths.steps(cell)).any_true();
                paths.table[cell] = steps.min(paths.steps(cell)).to_array();
            }
        }
        paths
    }

    #[inline(always)]
    pub fn steps(&self, from: CellIndex) -> i16x32<S> {
        i16x32::load_array_ref(self.simd, &self.table[from])
    }

    /// The steps to each goal from the nearest of `cells`.
    #[inline(always)]
    pub fn nearest(&self, cells: &[CellIndex]) -> i16x32<S> {
        let mut nearest = i16x32::splat(self.simd, FAR);
        for &cell in cells {
            nearest = nearest.min(self.steps(cell));
        }
        nearest
    }

    /// Adds to `walls` a path to `goal` from the nearest of them. It sets out in `heading` if it can, and seldom
    /// turns. Tells its last heading.
    pub fn connect(
        &self,
        walls: &mut Vec<CellIndex>,
        goal: usize,
        mut heading: Heading,
        map: &KnownMap,
    ) -> Heading {
        let steps = |cell: CellIndex| self.table[cell][goal];
        let Some(mut cell) = walls.iter().copied().min_by_key(|&wall| steps(wall)) else { return heading };
        while let Some(turns) =
            (0..4).find(|&turns| steps(heading.turned(turns).next(cell, map)) < steps(cell))
        {
            heading = heading.turned(turns);
            cell = heading.next(cell, map);
            walls.push(cell);
        }
        heading
    }
}
