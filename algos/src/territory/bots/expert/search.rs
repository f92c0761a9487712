//! Improves a plan by hill climbing: change it a little, and keep the change if it races better.
//!
//! The plan is kept from one search to the next, so the effort adds up. Both plans race the same opponents,
//! and a change is dropped as soon as a few races show it to be worse. O(samples^2) races at worst.

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::race::{Opponent, Simulator};
use super::segments::{Heading, Origin, Segment};
use crate::Random;
use crate::territory::Point;

/// The changes tried in a round, for each opponent.
const TRIES: f32 = 5.0;
/// The lead at which the part of `utility` that stands for winning reaches half its limit.
const CLEAR_LEAD: f32 = 0.4;
/// A change is dropped when it is behind by this many standard errors.
const ERRORS_TO_REJECT: f32 = 1.1;
/// A change to the segment being built must be ahead by this many, or no fence would ever be finished.
const ERRORS_TO_SWITCH: f32 = 1.0;

/// What a lead is worth. Winning counts for more than the margin.
fn utility(lead: f32) -> f32 {
    lead / (lead.abs() + CLEAR_LEAD) + 0.3 * lead
}

pub struct Search<'a> {
    pub simulator: &'a Simulator<'a>,
    pub opponents: &'a [Opponent],
    /// Our walls from which a segment may start, oldest first. There is at least one.
    pub origins: &'a [Point],
    pub most_segments: usize,
}

impl Search<'_> {
    /// Improves `plan`, and tells by how much it raises our lead over doing nothing. Its first segment is
    /// left with a fixed origin and end.
    pub fn improve(&self, plan: &mut Vec<Segment>, rounds: usize, random: &mut Random) -> f32 {
        let tries = rounds * (8 + (TRIES * self.opponents.len() as f32) as usize);
        let gain = dispatch!(Level::new(), _ => self.climb(plan, tries, random));
        if let Some((first, rest)) = plan.split_first_mut() {
            let run = self.simulator.our_clearance.lay(first, &self.simulator.our_newest_wall());
            first.until = first.heading.along(run.to);
            if let Some(next) = rest.first_mut().filter(|next| next.origin == Origin::Start) {
                next.origin = first.origin;
            }
        }
        gain
    }

    #[inline(always)]
    fn climb(&self, plan: &mut Vec<Segment>, tries: usize, random: &mut Random) -> f32 {
        self.tidy(plan);
        let count = self.opponents.len();
        let mut leads: Vec<f32> =
            self.opponents.iter().map(|opponent| self.simulator.race(plan, opponent)).collect();
        let (mut other, mut other_leads) = (Vec::new(), leads.clone());
        'tries: for _ in 0..tries {
            self.vary(plan, &mut other, random);
            let (mut ahead, mut squares) = (0.0, 0.0);
            let first = random.random_range(0..count);
            for (raced, index) in (1..).zip((first..count).chain(0..first)) {
                other_leads[index] = self.simulator.race(&other, &self.opponents[index]);
                let difference = utility(other_leads[index]) - utility(leads[index]);
                (ahead, squares) = (ahead + difference, squares + difference * difference);
                if raced % 4 == 0
                    && (ahead < -ERRORS_TO_REJECT * f32::sqrt(squares) || raced >= 12 && squares == 0.0)
                {
                    continue 'tries;
                }
            }
            let current = |plan: &[Segment]| plan.first().map(|segment| (segment.origin, segment.heading));
            let needed =
                if current(&other) == current(plan) { 0.0 } else { ERRORS_TO_SWITCH * f32::sqrt(squares) };
            if ahead > needed {
                std::mem::swap(plan, &mut other);
                std::mem::swap(&mut leads, &mut other_leads);
            }
        }
        let gains = self
            .opponents
            .iter()
            .zip(leads)
            .map(|(opponent, lead)| lead - self.simulator.race(&[], opponent));
        gains.sum::<f32>() / count as f32
    }

    /// Makes `other` a neighbour of `plan`, and if it can a different one.
    fn vary(&self, plan: &[Segment], other: &mut Vec<Segment>, random: &mut Random) {
        for _ in 0..8 {
            plan.clone_into(other);
            self.change(other, random);
            while random.random_ratio(1, 3) {
                self.change(other, random);
            }
            self.tidy(other);
            if other != plan {
                break;
            }
        }
    }

    /// Drops the segments that would build nothing or are too many, and gives the first a fixed origin.
    fn tidy(&self, plan: &mut Vec<Segment>) {
        let mut last = None;
        plan.retain_mut(|segment| {
            let run =
                self.simulator.our_clearance.lay(segment, &last.unwrap_or(self.simulator.our_newest_wall()));
            if run.from != run.to && last.replace(run).is_none() {
                segment.origin = Origin::At(run.from);
            }
            run.from != run.to
        });
        plan.truncate(self.most_segments);
    }

    fn change(&self, plan: &mut Vec<Segment>, random: &mut Random) {
        if plan.is_empty() {
            return plan.push(self.any_segment(random));
        }
        let map = self.simulator.map;
        // Early segments are changed more often: they are the ones that will be built.
        let index = random.random_range(0..plan.len()).min(random.random_range(0..=plan.len()));
        let Segment { origin, heading, .. } = plan[index];
        let sideways = random.random::<u8>() | 1;
        match random.random_range(0..11) {
            0 => plan.insert(index, self.any_segment(random)),
            1 => plan.push(self.any_segment(random)),
            2 => plan[index] = self.any_segment(random),
            3 => drop(plan.remove(index)),
            4 => {
                let other = random.random_range(0..plan.len());
                plan.swap(index, other);
            }
            5 => plan[index] = self.any_length(origin, heading, random),
            6 => plan[index].until += random.random_range(-1 - map.span() / 20..=1 + map.span() / 20),
            7 => plan[index].origin = self.any_origin(random),
            8 => {
                plan[index] = Segment::towards(origin, heading, map.anywhere(random));
                plan.insert(index + 1, Segment::to_border(Origin::End, heading.turned(sideways)));
            }
            9 => {
                // A short step aside and then on, as round the end of a wall that we have just hit.
                let (from, aside) = (self.recent_origin(random), Heading::NORTH.turned(random.random()));
                let goal = aside.walk(from, random.random_range(1..=1 + map.span() / 8));
                let segments = [
                    Segment::towards(Origin::At(from), aside, goal),
                    Segment::to_border(Origin::End, aside.turned(sideways)),
                ];
                plan.splice(..random.random_range(0..=1), segments);
            }
            _ => plan.insert(
                0,
                Segment::to_border(self.any_origin(random), Heading::NORTH.turned(random.random())),
            ),
        }
    }

    fn any_segment(&self, random: &mut Random) -> Segment {
        self.any_length(self.any_origin(random), Heading::NORTH.turned(random.random()), random)
    }

    fn any_length(&self, origin: Origin, heading: Heading, random: &mut Random) -> Segment {
        if random.random() {
            return Segment::to_border(origin, heading);
        }
        Segment::towards(origin, heading, self.simulator.map.anywhere(random))
    }

    fn any_origin(&self, random: &mut Random) -> Origin {
        match random.random_range(0..8) {
            0..3 => Origin::End,
            3 => Origin::Start,
            4 | 5 => Origin::At(self.recent_origin(random)),
            _ => self.origins.choose(random).map_or(Origin::End, |&origin| Origin::At(origin)),
        }
    }

    fn recent_origin(&self, random: &mut Random) -> Point {
        self.origins[random.random_range(self.origins.len().saturating_sub(4)..self.origins.len())]
    }
}
