//! Decides which case to mutate next, from what earlier cases achieved.
//!
//! A *goal* is anything that a run can be better or worse at: reaching a branch, or bringing the two sides of
//! a comparison closer. For each goal the guide keeps the smallest case with the best level so far. Every
//! run's cost is charged to all the goals whose best level it matches, and the goal with the least charged
//! goes next. So what most cases achieve gets no turn, and a new step towards something rare gets every
//! turn until it has caught up.

use std::rc::Rc;

use rand::seq::IndexedRandom;

use crate::{Choices, Hint, Random};

/// How well one run did at one goal.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Which goal. Numbers should be small, since they index an array.
    pub goal: usize,
    /// Higher is better. At [`Progress::DONE`] the goal needs no more work.
    pub level: u8,
    /// For [`Choices::mutated`].
    pub hint: Hint,
}

impl Progress {
    /// The highest level.
    pub const DONE: u8 = u8::MAX;
}

struct Goal {
    best: Rc<Choices>,
    /// What makes `best` a poor start: a large case is slow to run, and an edit seldom hits the right place.
    weight: f32,
    level: u8,
    hint: Hint,
    charged: f32,
    /// How many more times to try making `best` much smaller, before mutating it in other ways.
    reductions: u8,
}

/// A set of goals, with the best case for each.
pub struct Guide {
    thrift: f32,
    goals: Vec<Goal>,
    /// By a goal's number, its place in `goals` plus one, or 0.
    places: Vec<u32>,
    /// The place of the goal whose turn it is, and the charge at which its turn ends.
    turn: Option<(usize, f32)>,
    /// The goal whose case was mutated for the run to come.
    pending: Option<usize>,
}

/// The shortest turn, in seconds, so that looking for the next goal costs little.
const TURN: f32 = 0.001;
const REDUCTIONS: u8 = 8;

impl Guide {
    /// With a `thrift` of 0 all goals get the same time. With 1, a goal whose case is twice as large or as slow
    /// gets half.
    pub fn new(thrift: f32) -> Self {
        Self { thrift, goals: Vec::new(), places: Vec::new(), turn: None, pending: None }
    }

    /// Takes note of a run that cost so many `seconds`. Says whether it raised any goal's level.
    #[inline(always)]
    pub fn observe(
        &mut self,
        choices: &Rc<Choices>,
        progress: impl Iterator<Item = Progress>,
        seconds: f32,
    ) -> bool {
        let (weight, pending, mut raised) =
            (((choices.size() + 20) as f32 * seconds).powf(self.thrift), self.pending.take(), false);
        if let Some(place) = pending {
            self.goals[place].charged += seconds;
        }
        for Progress { goal, level, hint } in progress {
            let new = |charged, reductions| Goal {
                reductions,
                best: choices.clone(),
                weight,
                level,
                hint,
                charged,
            };
            let fresh = if level == Progress::DONE { f32::INFINITY } else { 0.0 };
            if goal >= self.places.len() {
                self.places.resize(goal + 1, 0);
            }
            let place = (self.places[goal] as usize).wrapping_sub(1);
            match self.goals.get_mut(place) {
                Some(known) if level == known.level => {
                    known.charged += seconds;
                    // Moving among equally good cases gets round a dead end.
                    let is_as_good = || choices.size() <= known.best.size() && weight < 1.5 * known.weight;
                    let is_lighter = weight < known.weight || pending == Some(place) && is_as_good();
                    // A case without a hint may have no room for the next step.
                    if (hint.gap() > 0, is_lighter) > (known.hint.gap() > 0, false) {
                        let is_much_smaller = choices.size() < known.best.size() * 7 / 8;
                        *known =
                            new(known.charged, if is_much_smaller { REDUCTIONS } else { known.reductions });
                    }
                }
                Some(known) if level < known.level => {}
                Some(known) => (*known, raised) = (new(fresh, REDUCTIONS), true),
                None => {
                    self.goals.push(new(fresh, REDUCTIONS));
                    (self.places[goal], raised) = (self.goals.len() as u32, true);
                }
            }
        }
        raised
    }

    /// A mutation of the case whose turn it is, and that case's size. `None` while there is no goal.
    pub fn propose(&mut self, random: &mut Random) -> Option<(Choices, usize)> {
        if self.turn.is_none_or(|(place, end)| self.goals[place].charged >= end) {
            let debt = |goal: &Goal| (goal.charged + TURN / 16.0) * goal.weight;
            let debts = self.goals.iter().map(debt).enumerate();
            let (place, _) = debts.min_by(|a, b| a.1.total_cmp(&b.1))?;
            self.turn = Some((place, self.goals[place].charged * 1.1 + TURN));
        }
        self.pending = self.turn.map(|(place, _)| place);
        let donor = self.goals.choose(random)?.best.clone();
        let goal = &mut self.goals[self.pending?];
        let reduced = goal.reductions.checked_sub(1).and_then(|left| {
            goal.reductions = left;
            goal.best.reduced(random)
        });
        Some((reduced.unwrap_or_else(|| goal.best.mutated(&donor, goal.hint, random)), goal.best.size()))
    }
}
