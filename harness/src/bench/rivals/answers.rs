//! Checks the rivals' answers to one input, before they are timed.
//!
//! Only the reference's answer can show that a rival is wrong. On inputs that it is too slow for, the others
//! are compared with each other, and it is run only if they disagree. If it has no answer then either,
//! they are all *disputed*: none is timed, and none is called wrong.

use std::any::Any;

use tiltyard_core::Verdict;
use tiltyard_core::crosscheck::catching;

use super::clock::Clock;
use super::{Failure, Place};
use crate::bench::samples::Take;
use crate::problem::{AnyCase, AnyPrepared};
use crate::worker::Announcer;

/// The reference's place in a problem's list.
pub const REFERENCE: usize = 0;
/// The step in which the reference runs on an input that it sat out. Being too slow there is no failure.
pub const TIE_BREAK: &str = "the tie-break";

/// A rival, with what it has done at one size.
pub struct Entrant<'a> {
    /// Its place in the problem's list.
    pub index: usize,
    pub name: String,
    /// These three have an item for each input that it has answered.
    pub prepared: Vec<Box<dyn AnyPrepared + 'a>>,
    pub preparing: Vec<Take>,
    pub solving: Vec<Take>,
    /// The total of both kinds of take.
    pub spent: f64,
}

impl Entrant<'_> {
    pub fn new(index: usize, name: String) -> Self {
        Self { index, name, prepared: Vec::new(), preparing: Vec::new(), solving: Vec::new(), spent: 0.0 }
    }
}

pub struct Checker<'a, 'b> {
    pub case: &'a dyn AnyCase,
    pub place: Place,
    pub announcer: &'b Announcer,
    /// False once the reference has ended or hung a worker.
    pub may_ask_reference: bool,
}

impl<'a> Checker<'a, '_> {
    /// Has each of `entrants` answer the input. Gives those that fail.
    pub fn check(&self, entrants: Vec<&mut Entrant<'a>>) -> Vec<Failure> {
        let (mut answers, mut failures) = (Vec::new(), Vec::new());
        let mut fail =
            |rivals, verdict, detail| failures.push(Failure { input: self.place, rivals, verdict, detail });
        for entrant in entrants {
            match catching(|| self.attempt(entrant)) {
                Ok(answer) => answers.push((&*entrant, answer)),
                Err(message) => fail(vec![entrant.name.clone()], Some(Verdict::Crash), message),
            }
        }
        let Some((first, expected)) = answers.first() else { return failures };
        let verdicts = |expected: &dyn Any| {
            Vec::from_iter(answers.iter().map(|(entrant, got)| self.verdict(entrant, expected, &**got)))
        };
        let mut found = verdicts(&**expected);
        if first.index != REFERENCE && found.iter().any(Option::is_some) {
            let Some(expected) = self.tie_break() else {
                fail(answers.iter().map(|(entrant, _)| entrant.name.clone()).collect(), None, String::new());
                return failures;
            };
            found = verdicts(&*expected);
        }
        for ((entrant, _), verdict) in answers.iter().zip(found).filter(|(_, verdict)| verdict.is_some()) {
            fail(vec![entrant.name.clone()], verdict, String::new());
        }
        failures
    }

    fn attempt(&self, entrant: &mut Entrant<'a>) -> Box<dyn Any> {
        self.announcer.announce(self.place.number(), &entrant.name);
        let mut clock = Clock::start();
        let (mut prepared, preparing) = clock.time(|| self.case.prepare(entrant.index));
        let (answer, solving) = clock.time(|| prepared.answer());
        entrant.prepared.push(prepared);
        entrant.preparing.push(preparing);
        entrant.solving.push(solving);
        entrant.spent += preparing.seconds + solving.seconds;
        answer
    }

    fn verdict(&self, entrant: &Entrant, expected: &dyn Any, got: &dyn Any) -> Option<Verdict> {
        if entrant.index == REFERENCE {
            return None;
        }
        self.announcer.announce(self.place.number(), &entrant.name);
        catching(|| self.case.accepts(expected, got))
            .map_or(Some(Verdict::Crash), |is_right| (!is_right).then_some(Verdict::WrongAnswer))
    }

    fn tie_break(&self) -> Option<Box<dyn Any>> {
        self.announcer.announce(self.place.number(), TIE_BREAK);
        self.may_ask_reference.then(|| catching(|| self.case.prepare(REFERENCE).answer()).ok())?
    }
}
