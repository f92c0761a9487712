//! Races a plan against the imagined opponents, until the two players meet.
//!
//! ```text
//!       1               1
//!       v               1
//! 0 > . . . .     0 0 0 0 0 0     whoever reaches the crossing first goes on for a while,
//!       .               .         and the other is stopped
//! ```
//!
//! After a meeting both would think again, so the race ends there. Until then neither depends on the other. Each
//! player's course is therefore worked out once, and a race only looks up where two courses cross.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u8x16};

use super::builder::{Builder, Ground, Sketch, Step};
use super::imagine::Opponent;
use super::judge::{DistanceField, Judge, evenly_spread};
use super::plan::Segment;
use crate::territory::bots::known_map::{CellIndex, KnownMap};

/// The opponents that are raced at once, in one vector.
pub const BATCH: usize = 16;
/// A race is divided into so many ticks, whatever the size of the board.
const TICKS: usize = 32;
const NEVER: u8 = u8::MAX;
/// The length of a race, as a share of the board's width plus height.
const LENGTH: f32 = 1.0;
/// Each race is judged at so many times, to favour plans that gain land early.
const CHECKS: usize = 3;
/// From 0 to 1, how far those times lean towards the start.
const URGENCY: f32 = 0.6;
/// The ticks for which we go on after stopping the opponent, and it after stopping us.
const OUR_FREE_TICKS: u8 = 20;
const THEIR_FREE_TICKS: u8 = 10;
/// What a wall costs its builder, in cells of land.
const WALL_COST: f32 = 0.7;
/// The lead, as a share of the contested land, at which the part of a result that stands for winning reaches
/// half its limit: at the first check, and at the last, when less can change.
const EARLY_CLEAR_LEAD: f32 = 0.45;
const LATE_CLEAR_LEAD: f32 = 0.1;
/// What the margin counts for, beside winning.
const MARGIN: f32 = 0.3;

/// The cells that a player builds in a race.
pub fn length(map: &KnownMap) -> usize {
    (LENGTH * map.span() as f32) as usize + 1
}

/// How one player stands at the start of each tick, if nothing stops it.
struct Course<S: Simd> {
    fields: [DistanceField<S>; TICKS + 1],
    walls: [f32; TICKS + 1],
}

impl<S: Simd> Course<S> {
    /// `field` and `standing` are the walls that it has, and `future` those that it adds.
    #[inline(always)]
    fn lay(&mut self, judge: &Judge<S>, mut field: DistanceField<S>, standing: usize, future: &[CellIndex]) {
        let (length, mut built) = (length(judge.map), 0);
        for tick in 0..=TICKS {
            let due = (tick * length).div_ceil(TICKS).min(future.len());
            // The walls in between would add little.
            if due > built {
                judge.add(&mut field, future[due - 1]);
            }
            built = due;
            (self.fields[tick], self.walls[tick]) = (field, (standing + built) as f32);
        }
    }

    fn new(judge: &Judge<S>) -> Self {
        Self { fields: [judge.to_hits; TICKS + 1], walls: [0.0; TICKS + 1] }
    }
}

/// Up to [`BATCH`] opponents.
struct Batch<S: Simd> {
    /// For each cell, the first tick that begins with each opponent's wall on it.
    arrivals: Vec<[u8; BATCH]>,
    /// Each opponent's course, and the ticks at which its race is judged.
    courses: Vec<(Course<S>, [u8; CHECKS])>,
}

impl<S: Simd> Batch<S> {
    /// `number` is its place among the batches, and `ticks` those in which a player's next walls are built.
    #[inline(always)]
    fn new(judge: &Judge<S>, opponents: &[Opponent], number: usize, ticks: &[u8]) -> Self {
        let mut arrivals = vec![[NEVER; BATCH]; judge.map.states().len()];
        let mut courses = Vec::with_capacity(BATCH);
        for (lane, opponent) in opponents.iter().enumerate() {
            let (past, future) = opponent.walls.split_at(opponent.standing);
            future.iter().zip(ticks).rev().for_each(|(&wall, &tick)| arrivals[wall][lane] = tick + 1);
            past.iter().for_each(|&wall| arrivals[wall][lane] = 0);
            let mut course = Course::new(judge);
            course.lay(judge, judge.with(judge.to_hits, past), past.len(), future);
            let checks = std::array::from_fn(|check| {
                let share = (check as f32 + evenly_spread(number * BATCH + lane)) / CHECKS as f32;
                (share * (1.0 - URGENCY + URGENCY * share) * TICKS as f32) as u8 + 1
            });
            courses.push((course, checks));
        }
        Self { arrivals, courses }
    }
}

/// All the races of one planning step.
pub struct Races<'a, S: Simd> {
    pub judge: &'a Judge<'a, S>,
    batches: Vec<Batch<S>>,
    /// The tick in which each of a player's next walls is built.
    ticks: Vec<u8>,
    /// The plan that is being raced.
    our_walls: Vec<CellIndex>,
    ours: Course<S>,
}

impl<'a, S: Simd> Races<'a, S> {
    #[inline(always)]
    pub fn new(judge: &'a Judge<S>, opponents: &[Opponent]) -> Self {
        let length = length(judge.map);
        let ticks: Vec<u8> = (0..length).map(|index| (index * TICKS / length) as u8).collect();
        let mut batches = Vec::new();
        for opponents in opponents.chunks(BATCH) {
            batches.push(Batch::new(judge, opponents, batches.len(), &ticks));
        }
        Self { judge, batches, ticks, our_walls: Vec::new(), ours: Course::new(judge) }
    }

    pub fn batches(&self) -> usize {
        self.batches.len()
    }

    /// Makes `plan` the one that is raced.
    #[inline(always)]
    pub fn enter(&mut self, plan: &[Segment], sketch: &mut Sketch) {
        let (judge, map) = (self.judge, self.judge.map);
        let mut builder = Builder::new(map, Ground::Ours, map.newest_wall(), plan);
        while sketch.drawn.len() < self.ticks.len() && !matches!(builder.step(sketch), Step::Finished) {}
        self.our_walls.clone_from(&sketch.drawn);
        sketch.wipe();
        self.ours.lay(judge, judge.to_our_walls, 0, &self.our_walls);
    }

    /// What the plan is worth against each opponent of a batch. Winning counts for more than the margin.
    #[inline(always)]
    pub fn run(&self, batch: usize) -> [f32; BATCH] {
        let Batch { arrivals, courses } = &self.batches[batch];
        let simd = self.judge.simd;
        let [mut our_stops, mut their_stops] = [u8x16::splat(simd, TICKS as u8); 2];
        // The tick at which each side is stopped, in a lane for each opponent.
        for (&wall, &tick) in self.our_walls.iter().zip(&self.ticks) {
            let (arrival, tick) = (u8x16::load_array_ref(simd, &arrivals[wall]), u8x16::splat(simd, tick));
            our_stops = arrival.simd_le(tick.min(their_stops)).select(our_stops.min(tick), our_stops);
            their_stops = our_stops.simd_le(tick).select(their_stops, their_stops.min(arrival - 1));
        }
        let our_ends = our_stops.min(their_stops + OUR_FREE_TICKS).to_array();
        let their_ends = their_stops.min(our_stops + THEIR_FREE_TICKS).to_array();
        let mut leads = [[0.0; BATCH]; CHECKS];
        for (lane, (theirs, checks)) in courses.iter().enumerate().take(BATCH) {
            for (leads, &check) in leads.iter_mut().zip(checks) {
                let (our_tick, their_tick) =
                    (usize::from(check.min(our_ends[lane])), usize::from(check.min(their_ends[lane])));
                let land = self.ours.fields[our_tick].lead_over(&theirs.fields[their_tick]);
                leads[lane] = land * self.judge.contested
                    - WALL_COST * (self.ours.walls[our_tick] - theirs.walls[their_tick]);
            }
        }
        let mut worths = f32x16::splat(simd, 0.0);
        for (check, leads) in leads.iter().enumerate() {
            let clear =
                EARLY_CLEAR_LEAD + (LATE_CLEAR_LEAD - EARLY_CLEAR_LEAD) * check as f32 / (CHECKS - 1) as f32;
            let leads = (f32x16::load_array_ref(simd, leads) + self.judge.secured) / self.judge.contested;
            worths += leads / (leads.abs() + clear) + leads * MARGIN;
        }
        (worths / CHECKS as f32).to_array()
    }
}
