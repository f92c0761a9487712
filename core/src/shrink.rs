//! Makes a failing case as small as it will go.

use std::ops::Range;

use crate::Problem;

/// Follows [`Problem::smaller`] from `case` for as long as some step still `fails` and `go_on` allows.
/// Gives the last case that failed, with what `fails` said of it; `None` if no step did.
pub fn shrink<P: Problem, Failure>(
    case: &P::Case,
    mut fails: impl FnMut(&P::Case) -> Option<Failure>,
    mut go_on: impl FnMut() -> bool,
) -> Option<(P::Case, Failure)> {
    let mut smallest: Option<(P::Case, Failure)> = None;
    // The steps before the last one that worked are unlikely to work now, so they wait for the next round.
    let mut resume = 0;
    loop {
        let current = smallest.as_ref().map_or(case, |(case, _)| case);
        let steps = P::smaller(current).take_while(|_| go_on()).enumerate().skip(resume);
        let found = { steps }.find_map(|(index, step)| fails(&step).map(|failure| (index, (step, failure))));
        match found {
            Some((index, smaller)) => (resume, smallest) = (index, Some(smaller)),
            None if resume > 0 => resume = 0,
            None => return smallest,
        }
    }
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
