//! Makes a failing case as small as it will go.

use std::ops::Range;

/// The stretches worth cutting from `len` things: all, halves, quarters, and so on down to each one.
///
/// ```
/// let cuts: Vec<_> = tiltyard_algos::shrink::cuts(3).collect();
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
