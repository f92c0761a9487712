//! Judges a position by Voronoi regions, measured at a fixed number of points in the contested land.
//!
//! ```text
//! a   a 0 b   b     a point is ours if our walls are nearer
//!   a   0 1 1 b
//! ```
//!
//! No flood fill is needed: a point behind a wall is nearer to that wall than to anything beyond it, so
//! distances may ignore obstacles. They fit in a byte, so adding a wall takes a few vector operations.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::builder::Sketch;
use crate::territory::Point;
use crate::territory::bots::known_map::{CellIndex, Known, KnownMap};

const VECTORS: usize = 2;
const POINTS: usize = 64 * VECTORS;

/// The `index`th of a sequence from 0 to 1, of which any few in a row are evenly spread.
pub fn evenly_spread(index: usize) -> f32 {
    (index as f64 * 0.618_034).fract() as f32
}

/// The distance from each point to one player's walls.
#[derive(Clone, Copy)]
pub struct DistanceField<S: Simd>([u8x64<S>; VECTORS]);

impl<S: Simd> DistanceField<S> {
    /// Our share of the points less the opponent's, from -1 to 1.
    #[inline(always)]
    pub fn lead_over(&self, theirs: &Self) -> f32 {
        let mut lead = 0;
        for (&ours, &theirs) in self.0.iter().zip(&theirs.0) {
            lead += ours.simd_le(theirs).to_bitmask().count_ones() as i32;
            lead -= theirs.simd_le(ours).to_bitmask().count_ones() as i32;
        }
        lead as f32 / POINTS as f32
    }
}

/// Points spread evenly over the contested land, and what is known of it.
pub struct Judge<'a, S: Simd> {
    pub simd: S,
    pub map: &'a KnownMap,
    pub to_our_walls: DistanceField<S>,
    pub to_hits: DistanceField<S>,
    /// The number of cells that are contested, and of those that are ours for good.
    pub contested: f32,
    pub secured: f32,
    xs: [u8x64<S>; VECTORS],
    ys: [u8x64<S>; VECTORS],
    /// The length of a cell, in 65,536ths of the unit of distance.
    scale: i32,
}

impl<'a, S: Simd> Judge<'a, S> {
    /// The contested cells are those that are free in `sketch`. There is at least one.
    #[inline(always)]
    pub fn new(simd: S, map: &'a KnownMap, sketch: &Sketch) -> Self {
        let region: Vec<Point> =
            map.cells().filter(|&cell| sketch.is_free(cell)).map(|cell| map.point(cell)).collect();
        let untried = map.states().iter().filter(|&&state| state == Known::Untried).count();
        let nowhere = DistanceField([u8x64::splat(simd, u8::MAX); VECTORS]);
        let mut judge = Self {
            simd,
            map,
            to_our_walls: nowhere,
            to_hits: nowhere,
            contested: region.len() as f32,
            secured: (untried - region.len()) as f32,
            xs: nowhere.0,
            ys: nowhere.0,
            scale: (255 << 16) / map.span(),
        };
        for index in 0..POINTS {
            let y = region[(2 * index + 1) * region.len() / (2 * POINTS)].y;
            let row = &region[region.partition_point(|at| at.y < y)..region.partition_point(|at| at.y <= y)];
            let x = row[(evenly_spread(index) * row.len() as f32) as usize].x;
            (judge.xs[index / 64][index % 64], judge.ys[index / 64][index % 64]) =
                (judge.scaled(x), judge.scaled(y));
        }
        (judge.to_our_walls, judge.to_hits) =
            (judge.with(nowhere, &map.walls), judge.with(nowhere, &map.hits));
        judge
    }

    /// Counts `wall` among the walls of `field`.
    #[inline(always)]
    pub fn add(&self, field: &mut DistanceField<S>, wall: CellIndex) {
        let wall = self.map.point(wall);
        let (wall_x, wall_y) =
            (u8x64::splat(self.simd, self.scaled(wall.x)), u8x64::splat(self.simd, self.scaled(wall.y)));
        for ((nearest, &x), &y) in field.0.iter_mut().zip(&self.xs).zip(&self.ys) {
            *nearest = (x.max(wall_x) - x.min(wall_x) + y.max(wall_y) - y.min(wall_y)).min(*nearest);
        }
    }

    /// `field` with `walls` added.
    #[inline(always)]
    pub fn with(&self, mut field: DistanceField<S>, walls: &[CellIndex]) -> DistanceField<S> {
        for &wall in walls {
            self.add(&mut field, wall);
        }
        field
    }

    #[inline(always)]
    fn scaled(&self, cells: i32) -> u8 {
        (cells.wrapping_mul(self.scale) >> 16) as u8
    }
}
