//! Makes a failing case as small as it will go.

mod passes;
mod shrinker;

use std::fmt::Display;
use std::ops::Range;

use self::shrinker::Shrinker;
use crate::{Choices, Dice, Problem, Scope};

/// A case to shrink.
pub struct Start<P: Problem> {
    /// The case.
    pub case: P::Case,
    /// How it was generated, unless it was given as text.
    pub origin: Option<(Choices, Scope)>,
}

impl<P: Problem> Start<P> {
    /// The case that `dice` generate.
    pub fn generated(dice: Dice, scope: Scope) -> Self {
        let (case, choices) = dice.record(|dice| P::generate(dice, scope));
        Self { case, origin: Some((choices, scope)) }
    }

    /// A case without choices, which only [`Problem::smaller`] can shrink.
    pub fn given(case: P::Case) -> Self {
        Self { case, origin: None }
    }
}

/// Shrinks the choices of `start`, then follows [`Problem::smaller`], for as long as some step still `fails`
/// and `go_on` allows. Gives the last case that failed, with what `fails` said of it; `None` if no step did.
pub fn shrink<P: Problem, Failure>(
    start: &Start<P>,
    mut fails: impl FnMut(&P::Case) -> Option<Failure>,
    mut go_on: impl FnMut() -> bool,
) -> Option<(P::Case, Failure)> {
    let mut smallest = start.origin.as_ref().and_then(|(choices, scope)| {
        by_choices(choices, |dice| P::generate(dice, *scope), &mut fails, &mut go_on)
    });
    // The steps before the last one that worked are unlikely to work now, so they wait for the next round.
    let mut resume = 0;
    loop {
        let current = smallest.as_ref().map_or(&start.case, |(case, _)| case);
        let steps = P::smaller(current).take_while(|_| go_on()).enumerate().skip(resume);
        let found = { steps }.find_map(|(index, step)| fails(&step).map(|failure| (index, (step, failure))));
        match found {
            Some((index, smaller)) => (resume, smallest) = (index, Some(smaller)),
            None if resume > 0 => resume = 0,
            None => return smallest,
        }
    }
}

/// The first half of [`shrink`], for any generator: looks for fewer choices, and then for lower ones.
/// `fails` never sees the same text twice.
pub fn by_choices<Case: Display, Failure>(
    choices: &Choices,
    generate: impl Fn(&mut Dice) -> Case,
    mut fails: impl FnMut(&Case) -> Option<Failure>,
    mut go_on: impl FnMut() -> bool,
) -> Option<(Case, Failure)> {
    let mut smallest = None;
    let mut keep = |case| fails(&case).map(|failure| smallest = Some((case, failure))).is_some();
    passes::run(&mut Shrinker::new(choices, &generate, &mut keep, &mut go_on));
    smallest
}

/// The stretches worth cutting from `len` things: all, halves, quarters, and so on down to each one.
///
/// ```
/// let cuts: Vec<_> = tiltyard_core::shrink::cuts(3).collect();
/// assert_eq!(cuts, [0..3, 0..2, 2..3, 0..1, 1..2, 2..3]);
/// ```
pub fn cuts(len: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors((len > 0).then_some(len), |&size| (size > 1).then(|| size.div_ceil(2)))
        .flat_map(move |size| (0..len).step_by(size).map(move |start| start..len.min(start + size)))
}

/// `items` without each of its [`cuts`] in turn.
pub fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    cuts(items.len()).map(|cut| [&items[..cut.start], &items[cut.end..]].concat())
}
