//! Decides which case to mutate next, from what earlier cases achieved.
//!
//! A *goal* is anything that a run can be better or worse at: reaching a branch, or bringing the two sides of
//! a comparison closer. For each goal the guide keeps the smallest case with the best level so far. Every
//! run's cost is charged to all the goals whose best level it matches, and the goal with the least charged
//! goes next, with some favour for promising ones. So what most cases achieve gets no turn, and a new step towards something rare gets every
//! turn until it has caught up.

mod goal;

use std::rc::Rc;

use rand::seq::IndexedRandom;

use self::goal::Goal;
use crate::{Choices, Hint, Random};

/// How well one run did at one goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Which goal. Numbers should be small, since they index an array.
    pub goal: usize,
    /// Higher is better. At [`Progress::DONE`] the goal needs no more work.
    pub level: u8,
    /// For [`Choices::mutated`].
    pub hint: Hint,
    /// Whether there is reason to think that it can be reached. Most goals cannot, such as an index out of bounds.
    pub is_likely: bool,
}

impl Progress {
    /// The highest level.
    pub const DONE: u8 = u8::MAX;
}

/// The choices of a case, and how they came about.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Those of a [proposal](Guide::propose) are to be replaced by what the generator makes of them.
    pub choices: Choices,
    /// How many changes of one choice led here, each of which got further than any case before.
    steps: u8,
    /// The place after the last of them. Code that matches a pattern mostly goes through it in order.
    next_place: usize,
}

impl From<Choices> for Input {
    fn from(choices: Choices) -> Self {
        Self { choices, ..Self::default() }
    }
}

/// A set of goals, with the best case for each.
pub struct Guide {
    thrift: f64,
    goals: Vec<Goal>,
    /// By a goal's number, its place in `goals` plus one, or 0.
    places: Vec<u32>,
    /// The place of the goal whose turn it is, and the charge at which its turn ends.
    turn: Option<(usize, f64)>,
    /// The goal whose case was mutated for the run to come.
    pending: Option<usize>,
}

/// The shortest turn, in seconds, so that looking for the next goal costs little.
const TURN: f64 = 0.0003;

impl Guide {
    /// With a `thrift` of 0 all goals get the same time. With 1, a goal whose case is twice as large or as slow
    /// gets half.
    pub fn new(thrift: f64) -> Self {
        Self { thrift, goals: Vec::new(), places: Vec::new(), turn: None, pending: None }
    }

    /// Takes note of a run that cost so many `seconds`. Says whether it raised any goal's level.
    #[inline(always)]
    pub fn observe(
        &mut self,
        input: &Rc<Input>,
        progress: impl Iterator<Item = Progress>,
        seconds: f64,
    ) -> bool {
        let (run, pending, mut raised) =
            (goal::Run::new(input, seconds, self.thrift), self.pending.take(), false);
        if let Some(place) = pending {
            self.goals[place].charged += seconds;
        }
        for progress in progress {
            if progress.goal >= self.places.len() {
                self.places.resize(progress.goal + 1, 0);
            }
            let place = (self.places[progress.goal] as usize).wrapping_sub(1);
            match self.goals.get_mut(place) {
                Some(known) => raised |= known.observe(&run, progress, pending == Some(place)),
                None => {
                    self.goals.push(Goal::new(&run, progress));
                    (self.places[progress.goal], raised) = (self.goals.len() as u32, true);
                }
            }
        }
        raised
    }

    /// A mutation of the case whose turn it is, and that case's size. `None` while there is no goal.
    pub fn propose(&mut self, random: &mut Random) -> Option<(Input, usize)> {
        if self.turn.is_none_or(|(place, end)| self.goals[place].charged >= end) {
            let (place, _) =
                self.goals.iter().map(Goal::debt).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
            self.turn = Some((place, self.goals[place].charged * 1.1 + TURN));
        }
        self.pending = self.turn.map(|(place, _)| place);
        let donor = self.goals.choose(random)?.best.input.clone();
        let goal = &mut self.goals[self.pending?];
        Some((goal.mutation(&donor.choices, random), goal.best.input.choices.size()))
    }

    /// The number of the goal that the last proposal is for, until a run is observed.
    pub fn pending(&self) -> Option<usize> {
        self.pending.map(|place| self.goals[place].progress.goal)
    }
}
