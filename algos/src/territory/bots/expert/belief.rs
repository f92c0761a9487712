//! Keeps a sample of opponent models consistent with the replies, each by its own Metropolis chain.
//!
//! ```text
//! 0 0 0 !     ! is a hit: a cell where we were told ENEMY. A model should have had a wall near
//!   0   1     each hit by then, and none on a cell where we built later
//! ```
//!
//! No model fits exactly, since none knows of rocks or detours. So a near miss only makes a model less
//! likely, and before a race its walls are extended to the latest hits. O(samples x steps x runs) an update.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::evaluate::DistanceField;
use super::opponent_model::{OpponentModel, Parameters};
use super::race::{MOST_RUNS, Opponent, Simulator};
use super::segments::Run;
use crate::Random;
use crate::territory::Point;
use crate::territory::bots::known_map::Known;

/// The steps of each chain: while the opponent is not found, just as it is found, and afterwards.
const STEPS_BEFORE: usize = 2;
const STEPS_ON_CONTACT: usize = 24;
const STEPS_AFTER: usize = 6;
/// A model's misfit is its negative log-likelihood. This is added for each of its walls that would have
/// stood on a cell before we built there.
const OVERLAP_MISFIT: f32 = 2.5;
/// The misfit for passing a hit at a distance of the board's width plus height.
const DISTANCE_MISFIT: f32 = 105.0;
/// Beyond this share of that distance a hit is more likely a detour, and the misfit grows slowly.
const DETOUR: f32 = 0.086;
const IMPOSSIBLE: f32 = 100.0;
/// The most hits that a model is fitted to, and that its walls are extended to.
const HITS_FITTED: usize = 8;
const HITS_JOINED: usize = 4;
/// The range of a race's length, as a share of the board's width plus height. Races of many lengths favour
/// plans that gain land early.
const SOONEST: f32 = 0.15;
const LATEST: f32 = 1.4;

/// The replies so far, as models are tested against them.
pub struct Evidence<'a> {
    simulator: &'a Simulator<'a>,
    turn: u32,
    tried_on: &'a [u32],
    may_be_theirs: &'a [bool],
    /// An even spread of the hits, latest first, each with its turn.
    hits: Vec<(Point, u32)>,
}

impl<'a> Evidence<'a> {
    pub fn new(simulator: &'a Simulator, turn: u32, tried_on: &'a [u32], may_be_theirs: &'a [bool]) -> Self {
        let map = simulator.map;
        let spread = map.hits.iter().rev().step_by(map.hits.len().div_ceil(HITS_FITTED).max(1));
        let hits = spread.map(|&hit| (map.point(hit), tried_on[hit])).collect();
        Self { simulator, turn, tried_on, may_be_theirs, hits }
    }

    /// Fills `runs` with those that `model` has begun by now, and tells its misfit.
    fn replay(&self, model: &OpponentModel, runs: &mut Vec<Run>) -> f32 {
        let map = self.simulator.map;
        let (mut last, mut misfit) = (Run::dot(Point::new(0, 0)), 0.0);
        runs.clear();
        for segment in &model.segments {
            if last.end > model.time(self.turn) {
                break;
            }
            last = self.simulator.their_clearance.lay(segment, &last);
            let ahead = map.cell(segment.heading.walk(last.to, 1));
            if segment.heading.along(last.to) < segment.until && map[ahead] == Known::Own {
                if last.end + 1 < model.time(self.tried_on[ahead]) {
                    misfit += OVERLAP_MISFIT;
                }
                last.end += model.delay;
            }
            runs.push(last);
        }
        if !self.may_be_theirs[map.cell(runs[0].from)] {
            misfit += IMPOSSIBLE;
        }
        let misses = self.hits.iter().map(|&(hit, turn)| {
            let gap = nearest(runs, model.time(turn), hit).distance(hit) as f32 / map.span() as f32;
            gap.min(DETOUR) + (gap - DETOUR).max(0.0) / 5.0
        });
        // Hits come in clusters, so each further one counts for less.
        misfit + DISTANCE_MISFIT * misses.sum::<f32>() / (self.hits.len().max(1) as f32).sqrt()
    }
}

/// The cell of `runs` that is nearest to `point` at `time`.
fn nearest(runs: &[Run], time: i32, point: Point) -> Point {
    let mut nearest = runs[0].from;
    for run in runs.iter().filter(|run| run.start <= time) {
        nearest = std::cmp::min_by_key(nearest, run.at(time).nearest(point), |cell| cell.distance(point));
    }
    nearest
}

/// About e to the power `-misfit`, in arithmetic that gives the same bits on every machine.
fn likelihood_ratio(misfit: f32) -> f32 {
    (0..4).fold((1.0 - misfit / 16.0).max(0.0), |power, _| power * power)
}

/// A sample of what the opponent may be doing.
pub struct Belief {
    sample: Vec<Parameters>,
    found: bool,
}

impl Belief {
    pub fn new(samples: usize, random: &mut Random) -> Self {
        Self { sample: (0..samples).map(|_| Parameters::new(random)).collect(), found: false }
    }

    pub fn update(&mut self, evidence: &Evidence, random: &mut Random) {
        let found = !evidence.hits.is_empty();
        let steps = match (std::mem::replace(&mut self.found, found), found) {
            (_, false) => STEPS_BEFORE,
            (false, true) => STEPS_ON_CONTACT,
            (true, true) => STEPS_AFTER,
        };
        let mut runs = Vec::with_capacity(MOST_RUNS);
        let mut misfit_of =
            |parameters: &Parameters| evidence.replay(&parameters.model(evidence.simulator.map), &mut runs);
        for parameters in &mut self.sample {
            let mut misfit = misfit_of(parameters);
            for _ in 0..steps {
                let other = parameters.varied(random);
                let other_misfit = misfit_of(&other);
                if random.random::<f32>() < likelihood_ratio(other_misfit - misfit) {
                    (*parameters, misfit) = (other, other_misfit);
                }
            }
        }
    }

    /// Each model as it stands now, in a new order. `to_hits` is the field of the opponent's known walls.
    pub fn opponents(
        &mut self,
        evidence: &Evidence,
        to_hits: &DistanceField,
        random: &mut Random,
    ) -> Vec<Opponent> {
        let simulator = evidence.simulator;
        self.sample.shuffle(random);
        let count = self.sample.len() as f32;
        let opponent = |(index, parameters): (usize, &Parameters)| {
            let (model, mut runs) = (parameters.model(simulator.map), Vec::with_capacity(MOST_RUNS));
            evidence.replay(&model, &mut runs);
            let (segments, now) = (model.segments[runs.len()..].to_vec(), model.time(evidence.turn));
            for run in &mut runs {
                (run.start, run.end) = (run.start - now, run.end - now);
            }
            for &(hit, _) in evidence.hits.iter().take(HITS_JOINED) {
                let near = nearest(&runs, 0, hit);
                let corner =
                    if random.random() { Point::new(near.x, hit.y) } else { Point::new(hit.x, near.y) };
                for (from, to) in [(near, corner), (corner, hit)].into_iter().filter(|(from, to)| from != to)
                {
                    runs.insert(0, Run { from, to, start: -simulator.map.span(), end: 0 });
                }
            }
            let mut field = *to_hits;
            runs.iter().for_each(|run| simulator.grid.add(&mut field, &run.at(0)));
            // Steps of the golden ratio spread the horizons evenly over any few opponents in a row.
            let share = ((index as f32 + count) * 0.618).fract();
            let horizon = (simulator.map.span() as f32 * (SOONEST + (LATEST - SOONEST) * share)) as i32 + 1;
            Opponent { runs, segments, field, delay: model.delay, horizon }
        };
        self.sample.iter().enumerate().map(opponent).collect()
    }
}
