//! How well an opponent model fits the replies so far.
//!
//! ```text
//! 0 0 0 !     ! is a hit: a cell where we were told ENEMY. A model should have had a wall near
//!   0   1     each hit by then, and none on a cell where we built later
//! ```
//!
//! No model fits exactly, since none knows of rocks. So a near miss only makes a model less likely. A model's
//! *misfit* is its negative log-likelihood. O(turns) for each.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::builder::{Builder, Ground, Sketch, Step};
use super::judge::Judge;
use super::opponent_model::OpponentModel;
use super::paths::{FAR, Paths};
use super::plan::Segment;
use crate::territory::bots::known_map::{CellIndex, KnownMap};

/// The most hits that a model is fitted to.
const FITTED: usize = 16;
/// The misfit for a wall that would have stood on a cell long before we built there.
const OVERLAP_MISFIT: f32 = 4.1;
/// How long is long. This and the other lengths are shares of the board's width plus height.
const LONG_BEFORE: f32 = 0.14;
/// The misfit for missing a hit by the board's width plus height.
const DISTANCE_MISFIT: f32 = 72.0;
/// Hits closer together than this tell much the same, and count for less.
const INDEPENDENT: f32 = 0.1;
/// The misfit for leaving us the whole of the contested land. Opponents tend to build where it pays.
const OPEN_LAND_MISFIT: f32 = 3.5;
/// The misfit for starting where the opponent cannot be.
const IMPOSSIBLE: f32 = 1e6;

/// The replies so far, as models are tested against them.
pub struct Evidence<'a, S: Simd> {
    pub judge: &'a Judge<'a, S>,
    pub turn: u32,
    tried_on: &'a [u32],
    /// Hits that lie well apart, and the weight of each.
    pub hits: Vec<CellIndex>,
    weights: Vec<f32>,
    pub to_hits: Paths<S>,
    /// The board without the hits, which a model has to reach by itself, and its free cells.
    pub sketch: Sketch,
    pub open: Vec<CellIndex>,
    plan: Vec<Segment>,
}

impl<'a, S: Simd> Evidence<'a, S> {
    #[inline(always)]
    pub fn new(judge: &'a Judge<S>, known: &Sketch, turn: u32, tried_on: &'a [u32]) -> Self {
        let (map, mut sketch) = (judge.map, known.clone());
        map.hits.iter().for_each(|&hit| sketch.cells[hit] = Ground::Free);
        let open: Vec<CellIndex> = map.cells().filter(|&cell| sketch.is_free(cell)).collect();
        let hits = spread_hits(map);
        let to_hits = Paths::new(judge.simd, map, &open, &hits);
        let weight = |(index, &hit): (usize, &CellIndex)| {
            let gap = to_hits.steps(hit).as_slice()[..index].iter().copied().fold(FAR, i16::min);
            (f32::from(gap) / (INDEPENDENT * map.span() as f32)).min(1.0)
        };
        let weights = hits.iter().enumerate().map(weight).collect();
        Self { judge, turn, tried_on, hits, weights, to_hits, sketch, open, plan: Vec::new() }
    }

    #[inline(always)]
    pub fn misfit(&mut self, model: &OpponentModel) -> f32 {
        let (map, span) = (self.judge.map, self.judge.map.span() as f32);
        let start = map.cell(model.start(map));
        if !self.sketch.is_free(start) {
            return IMPOSSIBLE;
        }
        model.plan(map, &mut self.plan);
        self.sketch.draw(start, Ground::Theirs);
        let mut builder = Builder::new(map, Ground::Theirs, start, &self.plan);
        let (mut misses, mut misfit) = (self.to_hits.steps(start), 0.0);
        let mut due = i16x32::splat(self.judge.simd, 0);
        for (due, &hit) in due.as_mut_slice().iter_mut().zip(&self.hits) {
            *due = model.time(self.tried_on[hit]) as i16;
        }
        for time in 1..=model.time(self.turn) {
            match builder.step(&mut self.sketch) {
                Step::Built(cell) => {
                    let steps = self.to_hits.steps(cell);
                    // A wall that would get there too late misses by more.
                    let late = (steps + time as i16 - due).max(0);
                    misses = misses.min(steps + late + late);
                }
                Step::Blocked(cell) => {
                    let early = (model.time(self.tried_on[cell]) - time) as f32 / (LONG_BEFORE * span);
                    misfit += OVERLAP_MISFIT * early.clamp(0.0, 1.0);
                }
                Step::Finished => break,
            }
        }
        for (&miss, weight) in misses.as_slice().iter().zip(&self.weights) {
            misfit += weight * DISTANCE_MISFIT * f32::from(miss) / span;
        }
        let mut field = self.judge.to_hits;
        for &wall in self.sketch.drawn.iter().step_by(1 + map.span() as usize / 16) {
            self.judge.add(&mut field, wall);
        }
        self.sketch.wipe();
        misfit + OPEN_LAND_MISFIT * self.judge.to_our_walls.lead_over(&field)
    }
}

/// The latest hit, and then each time the one that is farthest from those before it.
fn spread_hits(map: &KnownMap) -> Vec<CellIndex> {
    let mut gaps: Vec<(usize, CellIndex)> = map.hits.iter().map(|&hit| (usize::MAX, hit)).collect();
    let farthest = |_| {
        let &(_, chosen) = gaps.iter().max_by_key(|(gap, _)| gap)?;
        gaps.iter_mut().for_each(|(gap, hit)| *gap = map.point(*hit).distance(map.point(chosen)).min(*gap));
        Some(chosen)
    };
    (0..FITTED.min(map.hits.len())).filter_map(farthest).collect()
}
