//! Turns an opponent model into all the walls that such an opponent has built, and those that it will build next.
//!
//! ```text
//! 1 1 1 1 + + !     1 is the model's own plan, and + joins it to each hit.
//!       1 0 0 0     The time that is left goes into raids, r: shortest paths
//!       1 0         round our walls to land that we have left open
//!       r r r r
//! ```
//!
//! Raids stand for all that an opponent thinks of after its opening. Without them, a gap in our fence would look
//! harmless.

use fearless_simd::Simd;
use rand::RngExt;

use super::builder::{Builder, Ground, Step};
use super::evidence::Evidence;
use super::opponent_model::OpponentModel;
use super::paths::{MOST_GOALS, Paths};
use super::plan::Heading;
use crate::Random;
use crate::territory::bots::known_map::CellIndex;

/// The cells at which raids may aim.
const TARGETS: usize = MOST_GOALS;
const MOST_RAIDS: usize = 8;
/// A raid is the best of so many, by the land that it gains for its length.
const RAID_CHOICES: u32 = 11;
/// What a raid costs beside its length, as a share of the board's width plus height.
const RAID_SETUP: f32 = 0.037;
/// The chance that a raid goes straight on past its target, as far as it can.
const GOES_ON: f32 = 0.7;
/// The range of the share of its spare time that an opponent has put to use.
const LEAST_SKILL: f32 = 0.28;
const MOST_SKILL: f32 = 0.75;
/// A wall that has to be joined to a hit goes on past it, by up to this multiple of the join's length.
const OVERSHOOT: f32 = 6.0;

/// An imagined opponent.
pub struct Opponent {
    /// Its walls in order. A turn that it loses repeats the wall before.
    pub walls: Vec<CellIndex>,
    /// How many of them stand now.
    pub standing: usize,
}

/// What all the opponents of one planning step have in common.
pub struct Imagination<'a, S: Simd> {
    evidence: Evidence<'a, S>,
    targets: [CellIndex; TARGETS],
    to_targets: Paths<S>,
    with_raids: bool,
}

impl<'a, S: Simd> Imagination<'a, S> {
    #[inline(always)]
    pub fn new(evidence: Evidence<'a, S>, with_raids: bool, random: &mut Random) -> Self {
        let open = &evidence.open;
        let targets = std::array::from_fn(|index| {
            open[(index * open.len() + random.random_range(0..open.len())) / TARGETS]
        });
        let to_targets = Paths::new(evidence.judge.simd, evidence.judge.map, open, &targets);
        Self { evidence, targets, to_targets, with_raids }
    }

    /// `model` until `ahead` cells from now, unless it cannot have started where it did.
    #[inline(always)]
    pub fn opponent(&mut self, model: &OpponentModel, ahead: usize, random: &mut Random) -> Option<Opponent> {
        let now = model.time(self.evidence.turn) as usize + 1;
        let mut walls = self.follow_plan(model, now + ahead)?;
        let future = walls.split_off(now.min(walls.len()));
        let skill = LEAST_SKILL + (MOST_SKILL - LEAST_SKILL) * random.random::<f32>();
        let least_standing = walls.len() + (skill * (now - walls.len()) as f32) as usize;
        self.join_hits(&mut walls, random);
        let standing = walls.len().max(least_standing);
        walls.extend(future);
        if self.with_raids {
            self.raid(&mut walls, standing + ahead, random);
        }
        Some(Opponent { standing: standing.min(walls.len()), walls })
    }

    /// Up to `most` walls of the model's own plan.
    #[inline(always)]
    fn follow_plan(&mut self, model: &OpponentModel, most: usize) -> Option<Vec<CellIndex>> {
        let (map, sketch) = (self.evidence.judge.map, &mut self.evidence.sketch);
        let start = Some(map.cell(model.start(map))).filter(|&start| sketch.is_free(start))?;
        let (mut plan, mut walls) = (Vec::new(), Vec::with_capacity(2 * most));
        model.plan(map, &mut plan);
        sketch.draw(start, Ground::Theirs);
        walls.push(start);
        let mut builder = Builder::new(map, Ground::Theirs, start, &plan);
        while walls.len() < most {
            match builder.step(sketch) {
                Step::Built(cell) => walls.push(cell),
                Step::Blocked(_) => walls.push(walls[walls.len() - 1]),
                Step::Finished => break,
            }
        }
        sketch.wipe();
        Some(walls)
    }

    #[inline(always)]
    fn join_hits(&self, walls: &mut Vec<CellIndex>, random: &mut Random) {
        let Evidence { judge, hits, to_hits, .. } = &self.evidence;
        let (mut order, misses): (Vec<usize>, _) = ((0..hits.len()).collect(), to_hits.nearest(walls));
        order.sort_by_key(|&hit| misses[hit]);
        for hit in order {
            let before = walls.len();
            let heading = to_hits.connect(walls, hit, Heading::any(random), judge.map);
            let length = (random.random::<f32>() * OVERSHOOT * (walls.len() - before) as f32) as usize;
            let is_open = self.evidence.sketch.is_free(heading.next(hits[hit], judge.map));
            self.go_on(walls, if is_open { heading } else { heading.any_sideways(random) }, length);
        }
    }

    /// Adds raids until there are `wanted` walls.
    #[inline(always)]
    fn raid(&self, walls: &mut Vec<CellIndex>, wanted: usize, random: &mut Random) {
        let (judge, span) = (self.evidence.judge, self.evidence.judge.map.span() as usize);
        let (mut field, mut counted) = (judge.to_hits, 0);
        for _ in 0..MOST_RAIDS {
            if walls.len() >= wanted {
                return;
            }
            for &wall in walls[counted..].iter().rev().step_by(1 + span / 32) {
                judge.add(&mut field, wall);
            }
            counted = walls.len();
            let (lengths, before) = (self.to_targets.nearest(walls), judge.to_our_walls.lead_over(&field));
            let (mut best, mut best_rate) = (0, -1.0);
            for _ in 0..RAID_CHOICES {
                let (target, mut after) = (random.random_range(0..TARGETS), field);
                judge.add(&mut after, self.targets[target]);
                let rate = (before - judge.to_our_walls.lead_over(&after))
                    / (f32::from(lengths[target]) + RAID_SETUP * span as f32);
                if rate > best_rate {
                    (best, best_rate) = (target, rate);
                }
            }
            let heading = self.to_targets.connect(walls, best, Heading::any(random), judge.map);
            if random.random::<f32>() < GOES_ON {
                self.go_on(walls, heading, span);
            }
        }
    }

    /// Continues the last of `walls` straight on, by up to `length` cells.
    #[inline(always)]
    fn go_on(&self, walls: &mut Vec<CellIndex>, heading: Heading, length: usize) {
        let line = heading.line(walls[walls.len() - 1], self.evidence.judge.map);
        walls.extend(line.take(length).take_while(|&cell| self.evidence.sketch.is_free(cell)));
    }
}
