//! Checks the rivals' answers to one case, before they are timed.
//!
//! Only the reference's answer can show that a rival is wrong. At sizes that it is too slow for, the others
//! are compared with each other, and it is run only if they disagree. If it has no answer then either,
//! they are all *disputed*: none is timed, and none is called wrong.

use std::any::Any;
use std::time::Instant;

use tiltyard_core::Verdict;
use tiltyard_core::crosscheck::catching;

use super::samples::Timed;
use crate::problem::{AnyCase, AnyPrepared};
use crate::worker::Announcer;

/// The reference's place in a problem's list.
pub const REFERENCE: usize = 0;
/// The step in which the reference runs at a size that it sat out. Being too slow there is no failure.
pub const TIE_BREAK: &str = "the tie-break";

/// A rival that is still in the race.
pub struct Entrant {
    /// Its place in the problem's list.
    pub index: usize,
    pub name: String,
    /// What its latest call took.
    pub seconds: f64,
}

/// A rival that has answered the case once.
pub struct Attempt<'a> {
    pub entrant: Entrant,
    pub prepared: Box<dyn AnyPrepared + 'a>,
    /// The seconds that its preparation took.
    pub preparing: f64,
    answer: Box<dyn Any>,
}

pub struct Checker<'a, 'b> {
    pub case: &'a dyn AnyCase,
    /// The index of the case's size.
    pub size: usize,
    pub announcer: &'b Announcer,
    /// False once the reference has ended or hung a worker.
    pub may_ask_reference: bool,
}

impl<'a> Checker<'a, '_> {
    /// Those of `field` that are right, in order. The others are noted in `timed`.
    pub fn check(&self, field: impl Iterator<Item = Entrant>, timed: &mut Timed) -> Vec<Attempt<'a>> {
        let mut attempts = Vec::new();
        for entrant in field {
            let name = entrant.name.clone();
            match catching(|| self.attempt(entrant)) {
                Ok(attempt) => attempts.push(attempt),
                Err(_) => timed.fail(&name, Verdict::Crash),
            }
        }
        // An answer with nothing to be compared with is not timed.
        let is_checkable = |first: &&Attempt| first.entrant.index == REFERENCE || attempts.len() > 1;
        let Some(first) = attempts.first().filter(is_checkable) else { return Vec::new() };
        let mut verdicts = self.verdicts(&*first.answer, &attempts);
        if first.entrant.index != REFERENCE && verdicts.iter().any(Option::is_some) {
            let Some(expected) = self.tie_break() else {
                timed.disputed = attempts.into_iter().map(|attempt| attempt.entrant.name).collect();
                return Vec::new();
            };
            verdicts = self.verdicts(&*expected, &attempts);
        }
        let mut right = Vec::new();
        for (attempt, verdict) in attempts.into_iter().zip(verdicts) {
            match verdict {
                Some(verdict) => timed.fail(&attempt.entrant.name, verdict),
                None => right.push(attempt),
            }
        }
        right
    }

    fn attempt(&self, entrant: Entrant) -> Attempt<'a> {
        self.announcer.announce(self.size, &entrant.name);
        let (mut prepared, preparing) = clock(|| self.case.prepare(entrant.index));
        let (answer, seconds) = clock(|| prepared.answer());
        Attempt { entrant: Entrant { seconds, ..entrant }, prepared, preparing, answer }
    }

    /// How each of `attempts` fails, if the right answer is `expected`.
    fn verdicts(&self, expected: &dyn Any, attempts: &[Attempt]) -> Vec<Option<Verdict>> {
        let verdict = |Attempt { entrant, answer, .. }: &Attempt| {
            if entrant.index == REFERENCE {
                return None;
            }
            self.announcer.announce(self.size, &entrant.name);
            catching(|| self.case.accepts(expected, &**answer))
                .map_or(Some(Verdict::Crash), |is_right| (!is_right).then_some(Verdict::WrongAnswer))
        };
        attempts.iter().map(verdict).collect()
    }

    fn tie_break(&self) -> Option<Box<dyn Any>> {
        self.announcer.announce(self.size, TIE_BREAK);
        self.may_ask_reference.then(|| catching(|| self.case.prepare(REFERENCE).answer()).ok())?
    }
}

fn clock<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
