//! Improves a plan by hill climbing: change it a little, and keep the change if it races better.
//!
//! The plan is kept from one search to the next, so the effort adds up. Both plans race the same opponents,
//! and a change is dropped as soon as a batch or two show it to be worse.

use fearless_simd::Simd;
use rand::RngExt;

use super::builder::{Builder, Sketch};
use super::changes::Changes;
use super::plan::Segment;
use super::race::{BATCH, Races};
use crate::Random;

/// A change is dropped when it is behind by this many standard errors after one batch. The allowance shrinks
/// to nothing by the last.
const ERRORS_TO_REJECT: f32 = 1.0;
/// A change to the segment being built must be ahead by this many, or no fence would ever be finished.
const ERRORS_TO_SWITCH: f32 = 0.5;
/// A new idea seldom beats a polished plan at once. So this many plans are grown from nothing first, with this
/// share of the tries.
const RESTARTS: u32 = 2;
const RESTART_SHARE: f32 = 0.4;

/// A plan, and its worth against each opponent.
#[derive(Clone)]
struct Candidate {
    plan: Vec<Segment>,
    worths: Vec<[f32; BATCH]>,
}

impl Candidate {
    fn total(&self) -> f32 {
        self.worths.as_flattened().iter().sum()
    }
}

pub struct Search<'a, S: Simd> {
    pub races: Races<'a, S>,
    pub changes: Changes<'a>,
    pub sketch: &'a mut Sketch,
}

impl<S: Simd> Search<'_, S> {
    /// Improves `plan`, and tells how much more it is worth than doing nothing, summed over the opponents.
    #[inline(always)]
    pub fn improve(&mut self, plan: &mut Vec<Segment>, tries: u32, random: &mut Random) -> f32 {
        let idle = self.candidate(Vec::new());
        let mut best = self.candidate(std::mem::take(plan));
        let fresh_tries = (tries as f32 * RESTART_SHARE) as u32 / RESTARTS;
        let own_tries = (tries - fresh_tries * RESTARTS) / 2;
        self.climb(&mut best, own_tries, ERRORS_TO_SWITCH, random);
        for _ in 0..RESTARTS {
            let mut fresh = idle.clone();
            self.climb(&mut fresh, fresh_tries, 0.0, random);
            self.races.enter(&fresh.plan, self.sketch);
            self.challenge(&mut best, &mut fresh, ERRORS_TO_SWITCH, random);
        }
        self.climb(&mut best, own_tries, ERRORS_TO_SWITCH, random);
        let gain = best.total() - idle.total();
        *plan = best.plan;
        gain
    }

    #[inline(always)]
    fn candidate(&mut self, plan: Vec<Segment>) -> Candidate {
        self.races.enter(&plan, self.sketch);
        let mut worths = Vec::new();
        for batch in 0..self.races.batches() {
            worths.push(self.races.run(batch));
        }
        Candidate { plan, worths }
    }

    fn climb(&mut self, best: &mut Candidate, tries: u32, errors_to_switch: f32, random: &mut Random) {
        let mut other = best.clone();
        self.races.judge.simd.vectorize(
            #[inline(always)]
            || {
                for _ in 0..tries {
                    other.plan.clone_from(&best.plan);
                    self.changes.vary(&mut other.plan, self.sketch, random);
                    Builder::skip_done(&mut other.plan, self.changes.map, self.sketch);
                    if other.plan != best.plan {
                        self.races.enter(&other.plan, self.sketch);
                        self.challenge(best, &mut other, errors_to_switch, random);
                    }
                }
            },
        );
    }

    /// Swaps the two if `other`, which has been entered, races better.
    #[inline(always)]
    fn challenge(
        &self,
        best: &mut Candidate,
        other: &mut Candidate,
        errors_to_switch: f32,
        random: &mut Random,
    ) {
        let count = self.races.batches();
        let (first, mut ahead, mut squares) = (random.random_range(0..count), 0.0, 0.0);
        for (raced, batch) in (first..count).chain(0..first).enumerate() {
            other.worths[batch] = self.races.run(batch);
            for (other, best) in other.worths[batch].iter().zip(&best.worths[batch]) {
                (ahead, squares) = (ahead + (other - best), squares + (other - best) * (other - best));
            }
            let errors = ERRORS_TO_REJECT * (raced as f32 / count as f32 - 1.0);
            let is_pointless = squares == 0.0 && other.plan.len() >= best.plan.len();
            if ahead < errors * f32::sqrt(squares) || is_pointless {
                return;
            }
        }
        let current = |plan: &[Segment]| plan.first().map(|segment| (segment.origin, segment.heading));
        let errors = if current(&other.plan) == current(&best.plan) { 0.0 } else { errors_to_switch };
        if ahead >= errors * f32::sqrt(squares) {
            std::mem::swap(best, other);
        }
    }
}
