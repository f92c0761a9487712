//! The list of choices behind a generated case. The fuzzer mutates it, and the shrinker cuts it down.
//!
//! ```text
//! generator   let n = dice.range(1..=50); for _ in 0..n { dice.range(0..=9) }
//! case        7 0 4
//! choices     2 7 0 4       each counts from the low end of its range
//! ```
//!
//! An edited list is never read as a case. The generator runs again and takes its choices from the
//! list, so whatever the edit, the case is valid.

mod dimension;
mod mutate;
mod replay;
mod sweep;

use std::sync::OnceLock;

pub(crate) use dimension::Dimension;
pub use mutate::Hint;
pub(crate) use replay::Replay;
pub(crate) use sweep::Sweep;

/// Every choice that a generator made, in order. [`Dice::record`](crate::Dice::record) gives them.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub(crate) entries: Vec<Entry>,
    dimensions: OnceLock<Vec<Dimension>>,
}

/// A choice, or the start or end of a group of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub kind: Kind,
    /// The low end of the range, if it is small. It tells which choice is the length of a loop.
    pub offset: u16,
    /// The place in the generator's source that asked.
    pub site: u32,
    /// From 0, the simplest, to `most`.
    pub value: u64,
    pub most: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    /// A number whose neighbours have nothing in common with it, so that lowering it is pointless.
    Seed,
    /// A choice to be made afresh. Only an edited list has these.
    Redraw,
    Open,
    Close,
}

impl Entry {
    pub fn marker(kind: Kind, site: u32) -> Self {
        Self { kind, offset: 0, site, value: 0, most: 0 }
    }

    /// Whether it is a number that could have been another.
    pub fn is_free(&self) -> bool {
        self.kind == Kind::Number && self.most > 0
    }
}

/// How many bytes a choice from 0 to `most` takes in a fuzzer's input.
pub(crate) fn width(most: u64) -> usize {
    (u64::BITS - most.leading_zeros()).div_ceil(8) as usize
}

/// The place just after the entry at `at`, or after the whole group if it opens one.
pub(crate) fn after(entries: &[Entry], mut at: usize) -> usize {
    let mut depth = 0;
    loop {
        depth += i32::from(entries[at].kind == Kind::Open) - i32::from(entries[at].kind == Kind::Close);
        at += 1;
        if depth <= 0 || at == entries.len() {
            return at;
        }
    }
}

impl Choices {
    pub(crate) fn new(entries: Vec<Entry>) -> Self {
        Self { entries, dimensions: OnceLock::new() }
    }

    /// A measure of the size of the case: its choices, and two more for each group.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// The input from which [`Dice::new`](crate::Dice::new) makes the same choices.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size() + 8);
        for entry in &self.entries {
            let end = bytes.len() + width(entry.most);
            bytes.extend(entry.value.to_le_bytes());
            bytes.truncate(end);
        }
        bytes
    }

    pub(crate) fn dimensions(&self) -> &[Dimension] {
        self.dimensions.get_or_init(|| dimension::find(&self.entries))
    }
}
