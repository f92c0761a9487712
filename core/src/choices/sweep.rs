//! Tries the likely values of each choice in turn, one choice at a time.

use super::{Choices, Entry, Hint};

/// How far the trying has got. It starts at some place, and goes round once.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    start: usize,
    /// [`Sweep::FEW`] for each place that has been passed, or `None` at the end.
    tried: Option<usize>,
}

impl Sweep {
    /// A choice with up to this many other values is given each of them, unless the gap is too wide for it.
    pub const FEW: u64 = 4;

    pub fn from(start: usize) -> Self {
        Self { start, tried: Some(0) }
    }

    #[inline(always)]
    pub fn is_over(self) -> bool {
        self.tried.is_none()
    }

    /// `choices` with one of them changed, and its place.
    pub fn next(&mut self, choices: &Choices, hint: Hint) -> Option<(Choices, usize)> {
        const RANKS: usize = Sweep::FEW as usize;
        let (tried, place, value) = (self.tried.take()?..RANKS * choices.size()).find_map(|tried| {
            let place = (self.start + tried / RANKS) % choices.size();
            Some((tried, place, likely(choices.entries[place], hint.gap(), (tried % RANKS) as u64)?))
        })?;
        self.tried = Some(tried + 1);
        let mut edited = choices.entries.clone();
        edited[place].value = value;
        Some((Choices::new(edited), place))
    }
}

/// The value of this `rank` among those that might close a `gap`.
fn likely(entry @ Entry { value, most, .. }: Entry, gap: u64, rank: u64) -> Option<u64> {
    match rank {
        _ if !entry.is_free() || gap > most => None,
        _ if most <= Sweep::FEW => (rank < most).then(|| (value + 1 + rank) % (most + 1)),
        0 if gap > 0 => value.checked_sub(gap),
        1 if gap > 0 => value.checked_add(gap).filter(|&sum| sum <= most),
        _ => None,
    }
}
