//! One goal: its best case, how soon it deserves a turn, and what to try in that turn.
//!
//! The constants were chosen on the planted deep bugs, where none of them was found to matter much.

use std::rc::Rc;

use rand::RngExt;

use super::{Input, Progress};
use crate::choices::Sweep;
use crate::{Choices, Random};

/// What a run is charged if it only comes to a goal, as a share of its time. It lets rare code go first.
const FOR_REACHING: f64 = 0.06;
/// A goal gets so many times its share if it is likely, and so much more for each step that led to its case.
const IF_LIKELY: f64 = 10.0;
const FOR_A_STEP: f64 = 0.2;
/// Those favours end after so many runs that get no further.
const FAVOURED_RUNS: f64 = 150.0;
/// A case with more choices than this is worth cutting down.
const SMALL: usize = 40;

/// A case that has been run.
#[derive(Clone)]
pub(super) struct Run {
    pub input: Rc<Input>,
    seconds: f64,
    /// What its goal's charges are multiplied by.
    weight: f64,
}

impl Run {
    pub fn new(input: &Rc<Input>, seconds: f64, thrift: f64) -> Self {
        let run = Self { input: input.clone(), seconds, weight: 0.0 };
        Self { weight: run.bulk().powf(thrift), ..run }
    }

    #[inline(always)]
    fn size(&self) -> usize {
        self.input.choices.size()
    }

    /// What makes it a poor start: a large case is slow to run, and an edit seldom hits the right place.
    #[inline(always)]
    fn bulk(&self) -> f64 {
        (self.size() + 20) as f64 * self.seconds
    }
}

pub(super) struct Goal {
    pub best: Run,
    pub progress: Progress,
    /// The seconds of its own turns and of the runs that matched its level, since that was last raised.
    pub charged: f64,
    /// Those of all the runs that came to it.
    reached: f64,
    /// How often `best` has failed to become much smaller.
    reductions: u32,
    sweep: Sweep,
}

impl Goal {
    pub fn new(run: &Run, progress: Progress) -> Self {
        let (charged, next_place) =
            (if progress.level == Progress::DONE { f64::INFINITY } else { 0.0 }, run.input.next_place);
        // In the middle of a pattern, the next step comes before cutting.
        let reductions = if next_place == 0 { 0 } else { 20 };
        Self {
            best: run.clone(),
            progress,
            charged,
            reached: 0.0,
            reductions,
            sweep: Sweep::from(next_place),
        }
    }

    /// Takes note of a run, which may be its own turn. Says whether the level has risen.
    #[inline(always)]
    pub fn observe(&mut self, run: &Run, progress: Progress, is_own: bool) -> bool {
        let known = self.progress;
        self.reached += run.seconds;
        self.progress.is_likely |= progress.is_likely;
        if progress.level > known.level {
            *self = Self { reached: self.reached, ..Self::new(run, progress) };
        } else if progress.level == known.level {
            self.charged += run.seconds;
            let (size, best) = (run.size(), self.best.size());
            let is_lighter = size < best && run.bulk() < self.best.bulk();
            // Moving among equally good cases gets round a dead end.
            let moves_on =
                is_own && self.sweep.is_over() && size <= best && run.bulk() < 1.5 * self.best.bulk();
            // A case without a hint may have no room for the next step.
            if (progress.hint.gap() > 0, is_lighter || moves_on) > (known.hint.gap() > 0, false) {
                let new = Self::new(run, progress);
                let reductions = if size < best * 7 / 8 { new.reductions } else { self.reductions };
                let sweep = if moves_on && !is_lighter { self.sweep } else { new.sweep };
                *self = Self { charged: self.charged, reached: self.reached, reductions, sweep, ..new };
            }
        }
        progress.level > known.level
    }

    /// The goal with the least goes next.
    pub fn debt(&self) -> f64 {
        let Run { ref input, seconds, weight } = self.best;
        let (favour, reached) = if self.progress.is_likely { (IF_LIKELY, 0.0) } else { (1.0, self.reached) };
        let favour = favour * (1.0 + FOR_A_STEP * f64::from(input.steps));
        let overdue = (self.charged - FAVOURED_RUNS * seconds).max(0.0);
        ((self.charged + seconds / 2.0 + FOR_REACHING * reached) / favour + overdue / 2.0) * weight
    }

    /// First mostly cuts, then one choice at a time, then any edit.
    pub fn mutation(&mut self, donor: &Choices, random: &mut Random) -> Input {
        let (Input { choices: best, steps, next_place }, hint) = (&*self.best.input, self.progress.hint);
        // Few choices can close a wide gap, so trying them is quicker than cutting.
        let may_cut = best.size() > SMALL && (hint.gap() <= Sweep::FEW || random.random());
        if may_cut && random.random_ratio(3, 3 + self.reductions) {
            self.reductions += 1;
            if let Some(choices) = best.reduced(random) {
                return Input { choices, steps: *steps, next_place: 0 };
            }
        }
        match random.random_ratio(4, 5).then(|| self.sweep.next(best, hint)).flatten() {
            Some((choices, place)) => {
                Input { choices, steps: steps.saturating_add(1), next_place: place + 1 }
            }
            None => {
                Input { choices: best.mutated(donor, hint, random), steps: *steps, next_place: *next_place }
            }
        }
    }
}
