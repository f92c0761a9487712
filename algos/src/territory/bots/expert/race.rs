//! Plays a plan against one imagined opponent, a whole run at a time.
//!
//! ```text
//!       1               1
//!       v               1
//! 0 > . . . .     0 0 0 0 0 0     whoever reaches the crossing first goes on,
//!       .               .         and the other stops and starts its next segment
//! ```
//!
//! O(runs^2), whatever their length.

use rand::RngExt;

use super::evaluate::{DistanceField, SampleGrid};
use super::segments::{Clearance, Heading, MOST_PLANNED, Origin, Run, Segment};
use crate::Random;
use crate::territory::bots::known_map::{Known, KnownMap};

/// The most runs of an opponent, past and future.
pub const MOST_RUNS: usize = 24;
/// The time that we lose on running into a wall.
const OUR_DELAY: i32 = 7;
/// The share of sampled opponents that raid, before the real one is found and after.
const EARLY_RAIDERS: f32 = 0.15;
const LATE_RAIDERS: f32 = 0.35;
/// A raider takes the best of so many random raids.
const RAIDS_TRIED: usize = 8;

/// An imagined opponent as it stands now, which is time 0.
pub struct Opponent {
    /// What it has begun, latest last. There is at least one.
    pub runs: Vec<Run>,
    /// What it will do next.
    pub segments: Vec<Segment>,
    /// The distances to what stands now.
    pub field: DistanceField,
    /// The time that it loses on running into a wall.
    pub delay: i32,
    /// When the race against it is judged.
    pub horizon: i32,
}

impl Opponent {
    /// Makes it build nothing more.
    pub fn halt(&mut self) {
        self.segments.clear();
        self.stop_current_run();
    }

    /// By chance, makes it a raider: it drops its plan and heads for the land that we have left most open.
    /// Raiders stand for the styles that the model lacks. Without them, a gap in our fence would look
    /// harmless.
    pub fn perhaps_raid(&mut self, simulator: &Simulator, found: bool, random: &mut Random) {
        if random.random::<f32>() >= if found { LATE_RAIDERS } else { EARLY_RAIDERS } {
            return;
        }
        if let Some(next) = self.segments.first_mut().filter(|next| next.origin == Origin::Start) {
            next.origin = Origin::At(self.runs[self.runs.len() - 1].from);
        }
        self.stop_current_run();
        self.segments.truncate(3);
        self.segments.splice(..0, [Segment::to_border(Origin::End, Heading::NORTH); 2]);
        let raids = (0..RAIDS_TRIED).map(|_| {
            let run = self.runs[random.random_range(0..self.runs.len())];
            let origin = Origin::At(run.nearest(simulator.map.anywhere(random)));
            let heading = Heading::NORTH.turned(random.random());
            let raid = [
                Segment::towards(origin, heading, simulator.map.anywhere(random)),
                Segment::to_border(Origin::End, heading.turned(random.random::<u8>() | 1)),
            ];
            self.segments[..2].copy_from_slice(&raid);
            (simulator.race(&[], self), raid)
        });
        if let Some((_, worst)) = raids.min_by(|one, other| one.0.total_cmp(&other.0)) {
            self.segments[..2].copy_from_slice(&worst);
        }
    }

    fn stop_current_run(&mut self) {
        if let Some(run) = self.runs.last_mut() {
            *run = Run { end: 0, ..run.at(0) };
        }
    }
}

/// What all the races of one planning step have in common.
pub struct Simulator<'a> {
    pub map: &'a KnownMap,
    pub grid: &'a SampleGrid,
    pub our_clearance: Clearance<'a>,
    pub their_clearance: Clearance<'a>,
    to_our_walls: &'a DistanceField,
    /// Whether the runs that we plan stop theirs.
    blocking: bool,
}

impl<'a> Simulator<'a> {
    pub fn new(
        map: &'a KnownMap,
        grid: &'a SampleGrid,
        to_our_walls: &'a DistanceField,
        blocking: bool,
    ) -> Self {
        let our_clearance = Clearance::new(map, [Known::Own, Known::Enemy]);
        Self {
            map,
            grid,
            our_clearance,
            their_clearance: Clearance::new(map, [Known::Own; 2]),
            to_our_walls,
            blocking,
        }
    }

    /// What the first segment of a plan follows.
    pub fn our_newest_wall(&self) -> Run {
        Run::dot(self.map.point(self.map.newest_wall()))
    }

    /// Our lead at the opponent's horizon, from -1 to 1.
    #[inline(always)]
    pub fn race(&self, plan: &[Segment], opponent: &Opponent) -> f32 {
        let (mut ours, mut theirs) =
            ([self.our_newest_wall(); MOST_PLANNED + 1], [self.our_newest_wall(); MOST_RUNS]);
        let past = opponent.runs.len();
        theirs[..past].copy_from_slice(&opponent.runs);
        let (mut our_count, mut their_count) = (1, past);
        // Runs are laid in the order in which they begin, so only a player's latest can still be cut short.
        loop {
            let (our_next, their_next) = (plan.get(our_count - 1), opponent.segments.get(their_count - past));
            let our_time = our_next.map_or(i32::MAX, |_| ours[our_count - 1].end);
            let their_time = their_next.map_or(i32::MAX, |_| theirs[their_count - 1].end);
            match (our_next, their_next) {
                (Some(segment), _) if our_time < their_time.min(opponent.horizon) => {
                    let mut run = self.our_clearance.lay(segment, &ours[our_count - 1]);
                    let their_delay = self.blocking.then_some(opponent.delay);
                    collide(
                        &mut run,
                        segment.heading,
                        Some(OUR_DELAY),
                        &mut theirs[..their_count],
                        their_delay,
                    );
                    ours[our_count] = run;
                    our_count += 1;
                }
                (_, Some(segment)) if their_time < opponent.horizon => {
                    let mut run = self.their_clearance.lay(segment, &theirs[their_count - 1]);
                    let their_delay = self.blocking.then_some(opponent.delay);
                    collide(&mut run, segment.heading, their_delay, &mut ours[1..our_count], Some(OUR_DELAY));
                    theirs[their_count] = run;
                    their_count += 1;
                }
                _ => break,
            }
        }
        let (mut our_field, mut their_field) = (*self.to_our_walls, opponent.field);
        for run in &ours[1..our_count] {
            self.grid.add(&mut our_field, &run.at(opponent.horizon));
        }
        for run in &theirs[past - 1..their_count] {
            self.grid.add(&mut their_field, &run.at(opponent.horizon));
        }
        our_field.lead_over(&their_field)
    }
}

/// Where `run` meets one of `others`, stops whichever comes second and charges it its delay. One
/// without a delay cannot be stopped.
#[inline(always)]
fn collide(
    run: &mut Run,
    heading: Heading,
    delay: Option<i32>,
    others: &mut [Run],
    other_delay: Option<i32>,
) {
    if run.from == run.to {
        return;
    }
    let first = heading.walk(run.from, 1);
    let [low, high] = Run { from: first, ..*run }.corners();
    for other in others {
        let [other_low, other_high] = other.corners();
        if (other_high.x < low.x) | (other_low.x > high.x) | (other_high.y < low.y) | (other_low.y > high.y) {
            continue;
        }
        let crossing = other.nearest(first);
        if heading.along(crossing) > heading.along(run.to) {
            continue;
        }
        let (second, delay) = match other.arrival(crossing) <= run.arrival(crossing) {
            true => (&mut *run, delay),
            false => (other, other_delay),
        };
        if let Some(delay) = delay {
            let stopped = second.arrival(crossing) - 1;
            *second = Run { end: stopped + delay, ..second.at(stopped) };
        }
    }
}
