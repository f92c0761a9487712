//! The one registration from which a problem is fuzzed, checked, timed, listed and reported.

use std::fmt::Display;
use std::str::FromStr;

use crate::text::ParseError;
use crate::{Dice, Judge, Random, Rival, random};

/// A question that several implementations answer.
pub trait Problem: Sized + 'static {
    /// The name on the command line, and of the fuzz target.
    const NAME: &'static str;
    /// The question, in a line.
    const SUMMARY: &'static str;
    /// What one unit of work is called in timings, such as "query".
    const OPERATION: &'static str = "case";

    /// An input. Its text form is what files, failure messages and users' programs hold.
    type Case: Clone + Display + FromStr<Err = ParseError> + Send + Sync;
    /// What all rivals must agree on.
    type Answer: PartialEq + Display + Send + Sync;

    /// The implementations. The first is the reference: the plainest reading of the rules.
    fn rivals() -> Vec<Rival<Self>>;

    /// Makes a valid case that leans on the edges, where bugs live.
    fn generate(dice: &mut Dice, scope: Scope) -> Self::Case;

    /// Valid cases a step smaller than `case`, boldest cuts first. No chain of steps may be endless.
    ///
    /// A generated case shrinks without this. It is for cases given as text, and for cuts that take
    /// knowledge of the problem.
    fn smaller(_case: &Self::Case) -> impl Iterator<Item = Self::Case> {
        std::iter::empty()
    }

    /// The inputs on which the rivals are timed. Without any, the problem is checked but not timed.
    fn workloads() -> Vec<Workload<Self>> {
        Vec::new()
    }

    /// How answers are compared, if not by equality.
    fn judge() -> Judge<Self> {
        Judge::exact()
    }

    /// Makes a valid case with every choice uniform, over the sizes of [`Scope::Full`]: the baseline
    /// against which the study measures [`generate`](Self::generate).
    fn uniform(random: &mut Random) -> Self::Case {
        Self::generate(&mut Dice::seeded(rand::Rng::next_u64(random)), Scope::Full)
    }

    /// Deliberately wrong implementations, with which the fuzzers are measured.
    fn planted() -> Vec<Rival<Self>> {
        Vec::new()
    }

    /// Planted bugs that show only on a rare trigger, such as one pattern of cells. The triggers are drawn
    /// from `random`, so that no generator can be tuned to them.
    fn deep(_random: &mut Random) -> Vec<Rival<Self>> {
        Vec::new()
    }

    /// The case that a fuzz target without a generator would make of `bytes`: a baseline for the study.
    fn from_bytes(bytes: &[u8]) -> Option<Self::Case> {
        str::from_utf8(bytes).ok()?.parse().ok()
    }

    /// Laws that would catch a mistake shared by all rivals.
    fn properties() -> Vec<Property<Self>> {
        Vec::new()
    }

    /// Whether the case exercises next to nothing. A check of trivial cases alone fails.
    fn is_trivial(_case: &Self::Case, _answer: &Self::Answer) -> bool {
        false
    }

    /// Whether the case is inside [`Scope::Contest`]. Shrinking for a user's program stays there.
    fn fits_contest(_case: &Self::Case) -> bool {
        true
    }

    /// What a user's program must print. Spacing does not matter.
    fn program_answer(answer: &Self::Answer) -> String {
        answer.to_string()
    }

    /// How many [operations](Self::OPERATION) the case holds.
    fn operations(_case: &Self::Case) -> usize {
        1
    }

    /// The case cut short at its start and after each step, named: to show where two rivals first part.
    fn stages(_case: &Self::Case) -> impl Iterator<Item = (String, Self::Case)> {
        std::iter::empty()
    }
}

/// How far a generated case may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Inside the limits that a user's program may rely on.
    Contest,
    /// Anything that our own rivals take, on both sides of each word and vector width.
    Full,
}

/// Code that runs once for each problem.
pub trait Visitor {
    /// Handles the problem `P`.
    fn visit<P: Problem>(&mut self);
}

/// Answers a case on behalf of a [`Property`].
pub type Solve<'a, P> = &'a dyn Fn(&<P as Problem>::Case) -> <P as Problem>::Answer;

/// A law that every right answer obeys.
pub struct Property<P: Problem> {
    /// The law, as a sentence without its full stop.
    pub law: &'static str,
    /// Whether it holds for a case and its answer, given a way to answer related cases.
    pub holds: fn(&P::Case, &P::Answer, Solve<P>) -> bool,
}

/// A named family of inputs to time, at growing sizes.
pub struct Workload<P: Problem> {
    /// The name in benchmarks and reports.
    pub name: &'static str,
    /// What a size counts, in the plural, such as "cells".
    pub unit: &'static str,
    /// The sizes that `tiltyard bench` times, rising.
    pub sizes: &'static [usize],
    /// The one of them that `cargo bench` times, and at which rivals are ranked.
    pub usual: usize,
    /// Makes the input of a size.
    pub make: fn(usize, &mut Random) -> P::Case,
}

impl<P: Problem> Workload<P> {
    /// The input of `size` for `seed`.
    pub fn case(&self, size: usize, seed: u64) -> P::Case {
        (self.make)(size, &mut random(seed))
    }
}
