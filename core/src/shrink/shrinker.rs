//! Tries edited lists of choices, and keeps the smallest whose case fails.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use crate::Dice;
use crate::choices::{Choices, Entry};
use crate::panics::catching;

/// The search has been told to stop.
pub(super) struct Stopped;

/// Whether an edit was kept.
pub(super) type Kept = Result<bool, Stopped>;

pub(super) struct Shrinker<'a, Case> {
    /// The smallest choices so far: the fewest, and of those the first in dictionary order.
    best: Rc<Choices>,
    /// Hashes of the text of the best case, and of every case that was judged.
    best_text: u64,
    judged: HashSet<u64>,
    generate: &'a dyn Fn(&mut Dice) -> Case,
    fails: &'a mut dyn FnMut(Case) -> bool,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a, Case: Display> Shrinker<'a, Case> {
    pub fn new(
        choices: &Choices,
        generate: &'a dyn Fn(&mut Dice) -> Case,
        fails: &'a mut dyn FnMut(Case) -> bool,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let best_text = hash(&generate(&mut Dice::simplest(&choices.entries)));
        Self { best: Rc::new(choices.clone()), best_text, judged: [best_text].into(), generate, fails, go_on }
    }

    pub fn best(&self) -> Rc<Choices> {
        self.best.clone()
    }

    /// The case and the choices that `edited` leads to, unless the generator panics.
    pub fn replay(&mut self, edited: &[Entry]) -> Result<Option<(Case, Choices)>, Stopped> {
        if !(self.go_on)() {
            return Err(Stopped);
        }
        Ok(catching(|| Dice::simplest(edited).record(self.generate)).ok())
    }

    pub fn attempt(&mut self, edited: &[Entry]) -> Kept {
        Ok(self.replay(edited)?.is_some_and(|replayed| self.judge(replayed)))
    }

    /// For an edit that guesses at the structure. If the generator then takes more or fewer choices than
    /// the edit left, the guess was wrong, and is not worth running anyone's program on.
    pub fn attempt_exactly(&mut self, edited: Option<Vec<Entry>>) -> Kept {
        let Some(edited) = edited else { return Ok(false) };
        let replayed = self.replay(&edited)?.filter(|(_, choices)| choices.size() == edited.len());
        Ok(replayed.is_some_and(|replayed| self.judge(replayed)))
    }

    fn judge(&mut self, (case, choices): (Case, Choices)) -> bool {
        let by_values = || values(&choices.entries).cmp(values(&self.best.entries));
        if choices.size().cmp(&self.best.size()).then_with(by_values).is_ge() {
            return false;
        }
        let text = hash(&case);
        let is_kept = text == self.best_text || self.judged.insert(text) && (self.fails)(case);
        if is_kept {
            (self.best, self.best_text) = (Rc::new(choices), text);
        }
        is_kept
    }
}

pub(super) fn values(entries: &[Entry]) -> impl Iterator<Item = u64> {
    entries.iter().map(|entry| entry.value)
}

fn hash(case: &impl Display) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(case.to_string())
}
