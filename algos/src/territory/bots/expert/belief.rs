//! Keeps a sample of stories true to the replies, each by a Metropolis walk of its own.
//!
//! ```text
//! 0 0 0 !     a story should have had a wall near each ! when we hit it,
//!   0   1     and none on a cell where we built later
//! ```
//!
//! No story fits exactly, since none knows of rocks or detours. So a near miss is only less likely, and
//! when a story becomes a foe the latest hits are joined to it. O(samples x steps x runs) for each update.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::legs::Run;
use super::race::{Course, Foe, MOST_RUNS};
use super::shares::Field;
use super::story::{Draws, Story};
use crate::Random;
use crate::territory::Point;
use crate::territory::bots::chart::Mark;

/// The steps of each walk: while the opponent is not found, just as it is found, and afterwards.
const STEPS_BEFORE: usize = 2;
const STEPS_ON_CONTACT: usize = 24;
const STEPS_AFTER: usize = 6;
/// A misfit is the logarithm of how much less likely a story is. This is one for a wall that we would have hit.
const CLASH: f32 = 2.5;
/// The misfit for passing a hit at a distance of the board's width plus height.
const MISS: f32 = 105.0;
/// Beyond this share of that distance a hit is more likely a detour, and the misfit grows slowly.
const DETOUR: f32 = 0.086;
const IMPOSSIBLE: f32 = 100.0;
/// The most hits that a story is fitted to, and that are joined to it.
const HITS_FITTED: usize = 8;
const HITS_JOINED: usize = 4;
/// The range of a race's length, as a share of the board's width plus height. A spread rewards early gains.
const SOONEST: f32 = 0.15;
const LATEST: f32 = 1.4;

/// The replies so far, as stories are tested against them.
pub struct Evidence<'a> {
    course: &'a Course<'a>,
    turn: u32,
    tried_on: &'a [u32],
    may_be_theirs: &'a [bool],
    /// An even spread of the hits, latest first, each with its turn.
    hits: Vec<(Point, u32)>,
}

impl<'a> Evidence<'a> {
    pub fn new(course: &'a Course, turn: u32, tried_on: &'a [u32], may_be_theirs: &'a [bool]) -> Self {
        let chart = course.chart;
        let spread = chart.hits.iter().rev().step_by(chart.hits.len().div_ceil(HITS_FITTED).max(1));
        let hits = spread.map(|&hit| (chart.point(hit), tried_on[hit])).collect();
        Self { course, turn, tried_on, may_be_theirs, hits }
    }

    /// Fills `runs` with those that `story` has begun by now, and tells its misfit.
    fn replay(&self, story: &Story, runs: &mut Vec<Run>) -> f32 {
        let chart = self.course.chart;
        let (mut last, mut misfit) = (Run::dot(Point::new(0, 0)), 0.0);
        runs.clear();
        for leg in &story.legs {
            if last.end > story.time(self.turn) {
                break;
            }
            last = self.course.their_sight.lay(leg, &last);
            let ahead = chart.spot(leg.heading.walk(last.to, 1));
            if leg.heading.along(last.to) < leg.until && chart[ahead] == Mark::Own {
                if last.end + 1 < story.time(self.tried_on[ahead]) {
                    misfit += CLASH;
                }
                last.end += story.delay;
            }
            runs.push(last);
        }
        if !self.may_be_theirs[chart.spot(runs[0].from)] {
            misfit += IMPOSSIBLE;
        }
        let misses = self.hits.iter().map(|&(hit, turn)| {
            let gap = nearest(runs, story.time(turn), hit).distance(hit) as f32 / chart.span() as f32;
            gap.min(DETOUR) + (gap - DETOUR).max(0.0) / 5.0
        });
        // Hits come in clusters, so each further one says less.
        misfit + MISS * misses.sum::<f32>() / (self.hits.len().max(1) as f32).sqrt()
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
fn odds(misfit: f32) -> f32 {
    (0..4).fold((1.0 - misfit / 16.0).max(0.0), |power, _| power * power)
}

/// A sample of what the opponent may be doing.
pub struct Belief {
    sample: Vec<Draws>,
    found: bool,
}

impl Belief {
    pub fn new(samples: usize, random: &mut Random) -> Self {
        Self { sample: (0..samples).map(|_| Draws::new(random)).collect(), found: false }
    }

    pub fn update(&mut self, evidence: &Evidence, random: &mut Random) {
        let found = !evidence.hits.is_empty();
        let steps = match (std::mem::replace(&mut self.found, found), found) {
            (_, false) => STEPS_BEFORE,
            (false, true) => STEPS_ON_CONTACT,
            (true, true) => STEPS_AFTER,
        };
        let mut runs = Vec::with_capacity(MOST_RUNS);
        let mut misfit_of = |draws: &Draws| evidence.replay(&draws.story(evidence.course.chart), &mut runs);
        for draws in &mut self.sample {
            let mut misfit = misfit_of(draws);
            for _ in 0..steps {
                let other = draws.varied(random);
                let other_misfit = misfit_of(&other);
                if random.random::<f32>() < odds(other_misfit - misfit) {
                    (*draws, misfit) = (other, other_misfit);
                }
            }
        }
    }

    /// Each story as it stands now, in a new order. `to_hits` is the field of the opponent's known walls.
    pub fn foes(&mut self, evidence: &Evidence, to_hits: &Field, random: &mut Random) -> Vec<Foe> {
        let course = evidence.course;
        self.sample.shuffle(random);
        let count = self.sample.len() as f32;
        let foe = |(index, draws): (usize, &Draws)| {
            let (story, mut runs) = (draws.story(course.chart), Vec::with_capacity(MOST_RUNS));
            evidence.replay(&story, &mut runs);
            let (legs, now) = (story.legs[runs.len()..].to_vec(), story.time(evidence.turn));
            for run in &mut runs {
                (run.start, run.end) = (run.start - now, run.end - now);
            }
            for &(hit, _) in evidence.hits.iter().take(HITS_JOINED) {
                let near = nearest(&runs, 0, hit);
                let elbow =
                    if random.random() { Point::new(near.x, hit.y) } else { Point::new(hit.x, near.y) };
                for (from, to) in [(near, elbow), (elbow, hit)].into_iter().filter(|(from, to)| from != to) {
                    runs.insert(0, Run { from, to, start: -course.chart.span(), end: 0 });
                }
            }
            let mut field = *to_hits;
            runs.iter().for_each(|run| course.lattice.add(&mut field, &run.at(0)));
            // Steps of the golden ratio spread the horizons evenly over any few foes in a row.
            let share = ((index as f32 + count) * 0.618).fract();
            let horizon = (course.chart.span() as f32 * (SOONEST + (LATEST - SOONEST) * share)) as i32 + 1;
            Foe { runs, legs, field, delay: story.delay, horizon }
        };
        self.sample.iter().enumerate().map(foe).collect()
    }
}
