//! Improves a plan by trial and error: change it a little, and keep the change if it races better.
//!
//! The plan is kept from one thought to the next, so the effort adds up. Both plans race the same foes,
//! and a change is dropped as soon as a few races speak against it. O(samples^2) races at worst.

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::legs::{Heading, Leg, Root};
use super::race::{Course, Foe};
use crate::Random;
use crate::territory::Point;

/// The changes tried in a round, for each foe.
const TRIES: f32 = 5.0;
/// The lead at which a win is taken as half sure.
const CLEAR_LEAD: f32 = 0.4;
/// A change is dropped when it is behind by this many standard errors.
const DOUBT: f32 = 1.1;
/// It must be ahead by this many to change the leg in hand: a fence built by fits and starts closes nothing.
const INERTIA: f32 = 1.0;

/// What a lead is worth. Winning counts for more than the margin.
fn worth(lead: f32) -> f32 {
    lead / (lead.abs() + CLEAR_LEAD) + 0.3 * lead
}

pub struct Search<'a> {
    pub course: &'a Course<'a>,
    pub foes: &'a [Foe],
    /// Our walls from which a leg may start, oldest first. There is at least one.
    pub roots: &'a [Point],
    pub most_legs: usize,
}

impl Search<'_> {
    /// Improves `plan`, and tells by how much it raises our lead over doing nothing. Its first leg is
    /// left with a fixed root and end.
    pub fn improve(&self, plan: &mut Vec<Leg>, rounds: usize, random: &mut Random) -> f32 {
        let tries = rounds * (8 + (TRIES * self.foes.len() as f32) as usize);
        let gain = dispatch!(Level::new(), _ => self.climb(plan, tries, random));
        if let Some((first, rest)) = plan.split_first_mut() {
            let run = self.course.our_sight.lay(first, &self.course.our_tip());
            first.until = first.heading.along(run.to);
            if let Some(next) = rest.first_mut().filter(|next| next.root == Root::Fork) {
                next.root = first.root;
            }
        }
        gain
    }

    #[inline(always)]
    fn climb(&self, plan: &mut Vec<Leg>, tries: usize, random: &mut Random) -> f32 {
        self.tidy(plan);
        let count = self.foes.len();
        let mut leads: Vec<f32> = self.foes.iter().map(|foe| self.course.race(plan, foe)).collect();
        let (mut other, mut other_leads) = (Vec::new(), leads.clone());
        'tries: for _ in 0..tries {
            self.vary(plan, &mut other, random);
            let (mut ahead, mut squares) = (0.0, 0.0);
            let first = random.random_range(0..count);
            for (raced, index) in (1..).zip((first..count).chain(0..first)) {
                other_leads[index] = self.course.race(&other, &self.foes[index]);
                let difference = worth(other_leads[index]) - worth(leads[index]);
                (ahead, squares) = (ahead + difference, squares + difference * difference);
                if raced % 4 == 0 && (ahead < -DOUBT * f32::sqrt(squares) || raced >= 12 && squares == 0.0) {
                    continue 'tries;
                }
            }
            let in_hand = |plan: &[Leg]| plan.first().map(|leg| (leg.root, leg.heading));
            let needed = if in_hand(&other) == in_hand(plan) { 0.0 } else { INERTIA * f32::sqrt(squares) };
            if ahead > needed {
                std::mem::swap(plan, &mut other);
                std::mem::swap(&mut leads, &mut other_leads);
            }
        }
        let gains = self.foes.iter().zip(leads).map(|(foe, lead)| lead - self.course.race(&[], foe));
        gains.sum::<f32>() / count as f32
    }

    /// Makes `other` a neighbour of `plan`, and if it can a different one.
    fn vary(&self, plan: &[Leg], other: &mut Vec<Leg>, random: &mut Random) {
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

    /// Drops the legs that would build nothing or are too many, and pins the first to its root.
    fn tidy(&self, plan: &mut Vec<Leg>) {
        let mut last = None;
        plan.retain_mut(|leg| {
            let run = self.course.our_sight.lay(leg, &last.unwrap_or(self.course.our_tip()));
            if run.from != run.to && last.replace(run).is_none() {
                leg.root = Root::At(run.from);
            }
            run.from != run.to
        });
        plan.truncate(self.most_legs);
    }

    fn change(&self, plan: &mut Vec<Leg>, random: &mut Random) {
        if plan.is_empty() {
            return plan.push(self.any_leg(random));
        }
        let chart = self.course.chart;
        // Early legs are changed more often: they are the ones that will be built.
        let index = random.random_range(0..plan.len()).min(random.random_range(0..=plan.len()));
        let Leg { root, heading, .. } = plan[index];
        let sideways = random.random::<u8>() | 1;
        match random.random_range(0..11) {
            0 => plan.insert(index, self.any_leg(random)),
            1 => plan.push(self.any_leg(random)),
            2 => plan[index] = self.any_leg(random),
            3 => drop(plan.remove(index)),
            4 => {
                let other = random.random_range(0..plan.len());
                plan.swap(index, other);
            }
            5 => plan[index] = self.any_length(root, heading, random),
            6 => plan[index].until += random.random_range(-1 - chart.span() / 20..=1 + chart.span() / 20),
            7 => plan[index].root = self.any_root(random),
            8 => {
                plan[index] = Leg::towards(root, heading, chart.anywhere(random));
                plan.insert(index + 1, Leg::to_border(Root::Tip, heading.turned(sideways)));
            }
            9 => {
                // A short step aside and then on, as round the end of a wall that we have just hit.
                let (from, aside) = (self.recent_root(random), Heading::NORTH.turned(random.random()));
                let goal = aside.walk(from, random.random_range(1..=1 + chart.span() / 8));
                let legs = [
                    Leg::towards(Root::At(from), aside, goal),
                    Leg::to_border(Root::Tip, aside.turned(sideways)),
                ];
                plan.splice(..random.random_range(0..=1), legs);
            }
            _ => {
                plan.insert(0, Leg::to_border(self.any_root(random), Heading::NORTH.turned(random.random())))
            }
        }
    }

    fn any_leg(&self, random: &mut Random) -> Leg {
        self.any_length(self.any_root(random), Heading::NORTH.turned(random.random()), random)
    }

    fn any_length(&self, root: Root, heading: Heading, random: &mut Random) -> Leg {
        if random.random() {
            return Leg::to_border(root, heading);
        }
        Leg::towards(root, heading, self.course.chart.anywhere(random))
    }

    fn any_root(&self, random: &mut Random) -> Root {
        match random.random_range(0..8) {
            0..3 => Root::Tip,
            3 => Root::Fork,
            4 | 5 => Root::At(self.recent_root(random)),
            _ => self.roots.choose(random).map_or(Root::Tip, |&root| Root::At(root)),
        }
    }

    fn recent_root(&self, random: &mut Random) -> Point {
        self.roots[random.random_range(self.roots.len().saturating_sub(4)..self.roots.len())]
    }
}
