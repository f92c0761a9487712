//! Plays a plan against one imagined opponent, a whole run at a time.
//!
//! ```text
//!       1               1
//!       v               1
//! 0 > . . . .     0 0 0 0 0 0     whoever reaches the crossing first goes on,
//!       .               .         and the other stops and starts its next leg
//! ```
//!
//! O(runs^2), whatever their length.

use rand::RngExt;

use super::legs::{Heading, Leg, MOST_PLANNED, Root, Run, Sight};
use super::shares::{Field, Lattice};
use crate::Random;
use crate::territory::bots::chart::{Chart, Mark};

/// The most runs of a foe, past and future.
pub const MOST_RUNS: usize = 24;
/// The time that we lose on running into a wall.
const OUR_DELAY: i32 = 7;
/// The share of foes that raid, before the opponent is found and after.
const EARLY_RAIDERS: f32 = 0.15;
const LATE_RAIDERS: f32 = 0.35;
/// A raider takes the best of so many random raids.
const RAIDS_TRIED: usize = 8;

/// An imagined opponent as it stands now, which is time 0.
pub struct Foe {
    /// What it has begun, latest last. There is at least one.
    pub runs: Vec<Run>,
    /// What it will do next.
    pub legs: Vec<Leg>,
    /// The distances to what stands now.
    pub field: Field,
    /// The time that it loses on running into a wall.
    pub delay: i32,
    /// When the race against it is judged.
    pub horizon: i32,
}

impl Foe {
    /// Makes it build nothing more.
    pub fn halt(&mut self) {
        self.legs.clear();
        self.break_off();
    }

    /// By chance, makes it drop what it is doing and head for the land that we have left most open. These
    /// foes stand for all the styles that no story tells, and are why a fence is worth closing.
    pub fn perhaps_raid(&mut self, course: &Course, found: bool, random: &mut Random) {
        if random.random::<f32>() >= if found { LATE_RAIDERS } else { EARLY_RAIDERS } {
            return;
        }
        if let Some(next) = self.legs.first_mut().filter(|next| next.root == Root::Fork) {
            next.root = Root::At(self.runs[self.runs.len() - 1].from);
        }
        self.break_off();
        self.legs.truncate(3);
        self.legs.splice(..0, [Leg::to_border(Root::Tip, Heading::NORTH); 2]);
        let raids = (0..RAIDS_TRIED).map(|_| {
            let run = self.runs[random.random_range(0..self.runs.len())];
            let root = Root::At(run.nearest(course.chart.anywhere(random)));
            let heading = Heading::NORTH.turned(random.random());
            let raid = [
                Leg::towards(root, heading, course.chart.anywhere(random)),
                Leg::to_border(Root::Tip, heading.turned(random.random::<u8>() | 1)),
            ];
            self.legs[..2].copy_from_slice(&raid);
            (course.race(&[], self), raid)
        });
        if let Some((_, worst)) = raids.min_by(|one, other| one.0.total_cmp(&other.0)) {
            self.legs[..2].copy_from_slice(&worst);
        }
    }

    fn break_off(&mut self) {
        if let Some(run) = self.runs.last_mut() {
            *run = Run { end: 0, ..run.at(0) };
        }
    }
}

/// What all the races of one thought have in common.
pub struct Course<'a> {
    pub chart: &'a Chart,
    pub lattice: &'a Lattice,
    pub our_sight: Sight<'a>,
    pub their_sight: Sight<'a>,
    to_our_walls: &'a Field,
    /// Whether the runs that we plan stop theirs.
    blocking: bool,
}

impl<'a> Course<'a> {
    pub fn new(chart: &'a Chart, lattice: &'a Lattice, to_our_walls: &'a Field, blocking: bool) -> Self {
        let our_sight = Sight::new(chart, [Mark::Own, Mark::Enemy]);
        Self {
            chart,
            lattice,
            our_sight,
            their_sight: Sight::new(chart, [Mark::Own; 2]),
            to_our_walls,
            blocking,
        }
    }

    /// What the first leg of a plan follows.
    pub fn our_tip(&self) -> Run {
        Run::dot(self.chart.point(self.chart.tip()))
    }

    /// Our lead at the foe's horizon, from -1 to 1.
    #[inline(always)]
    pub fn race(&self, plan: &[Leg], foe: &Foe) -> f32 {
        let (mut ours, mut theirs) = ([self.our_tip(); MOST_PLANNED + 1], [self.our_tip(); MOST_RUNS]);
        let past = foe.runs.len();
        theirs[..past].copy_from_slice(&foe.runs);
        let (mut our_count, mut their_count) = (1, past);
        // Runs are laid in the order in which they begin, so only a player's latest can still be cut short.
        loop {
            let (our_leg, their_leg) = (plan.get(our_count - 1), foe.legs.get(their_count - past));
            let our_time = our_leg.map_or(i32::MAX, |_| ours[our_count - 1].end);
            let their_time = their_leg.map_or(i32::MAX, |_| theirs[their_count - 1].end);
            match (our_leg, their_leg) {
                (Some(leg), _) if our_time < their_time.min(foe.horizon) => {
                    let mut run = self.our_sight.lay(leg, &ours[our_count - 1]);
                    let their_delay = self.blocking.then_some(foe.delay);
                    collide(&mut run, leg.heading, Some(OUR_DELAY), &mut theirs[..their_count], their_delay);
                    ours[our_count] = run;
                    our_count += 1;
                }
                (_, Some(leg)) if their_time < foe.horizon => {
                    let mut run = self.their_sight.lay(leg, &theirs[their_count - 1]);
                    let their_delay = self.blocking.then_some(foe.delay);
                    collide(&mut run, leg.heading, their_delay, &mut ours[1..our_count], Some(OUR_DELAY));
                    theirs[their_count] = run;
                    their_count += 1;
                }
                _ => break,
            }
        }
        let (mut our_field, mut their_field) = (*self.to_our_walls, foe.field);
        for run in &ours[1..our_count] {
            self.lattice.add(&mut our_field, &run.at(foe.horizon));
        }
        for run in &theirs[past - 1..their_count] {
            self.lattice.add(&mut their_field, &run.at(foe.horizon));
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
