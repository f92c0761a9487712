//! Small random edits of a list of choices.

use std::ops::Range;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Choices, Entry, Kind};
use crate::Random;
use crate::seeds::mostly_small;

/// The two sides of a comparison that was not equal. Some choice may be one and should be the other, or be off
/// by their difference. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hint(pub u64, pub u64);

impl Hint {
    /// How far apart they were.
    #[inline(always)]
    pub fn gap(self) -> u64 {
        self.0.abs_diff(self.1)
    }
}

impl Choices {
    /// These choices after one small edit, for [`Dice::replaying`](crate::Dice::replaying).
    ///
    /// A stretch may be copied from `donor`.
    pub fn mutated(&self, donor: &Self, hint: Hint, random: &mut Random) -> Self {
        const TRIES: usize = 16;
        let mut mutator = Mutator { choices: self, hint, random };
        let edit = |_| {
            let edited = match mutator.random.random_range(0..24) {
                0..=7 => mutator.change_one(),
                8..=9 => mutator.lengthen(),
                10 => mutator.change_equals(),
                11..=15 => mutator.rearrange(),
                16 => mutator.copy_stretch(self),
                17 => mutator.copy_stretch(donor),
                18..=19 => mutator.overwrite_stretch(),
                _ => mutator.substitute(),
            };
            edited.filter(|edited| *edited != self.entries)
        };
        Self::new((0..TRIES).find_map(edit).unwrap_or_default())
    }

    /// These choices without many items of one loop, or with one number much lower.
    pub(crate) fn reduced(&self, random: &mut Random) -> Option<Self> {
        let dimension = self.dimensions().choose(random).filter(|_| random.random_ratio(3, 4));
        let edited = match dimension {
            Some(dimension) => {
                let (items, length) =
                    (dimension.items(), dimension.items().div_ceil(1 << random.random_range(0..=3)));
                let start =
                    [0, items - length, random.random_range(0..=items - length)][random.random_range(0..3)];
                dimension.without(&self.entries, start..start + length)?
            }
            None => {
                // Large numbers are the likeliest to make work.
                let places =
                    (0..self.size()).filter(|&at| self.entries[at].value > 0 && self.entries[at].most >= 32);
                let (at, mut edited) = (places.choose(random)?, self.entries.clone());
                edited[at].value = edited[at].value.div_ceil(4);
                edited
            }
        };
        (edited != self.entries).then(|| Self::new(edited))
    }
}

struct Mutator<'a> {
    choices: &'a Choices,
    hint: Hint,
    random: &'a mut Random,
}

impl Mutator<'_> {
    fn change_one(&mut self) -> Option<Vec<Entry>> {
        let at = self.place(self.choices)?;
        let mut edited = self.choices.entries.clone();
        edited[at].value = self.other_value(edited[at]);
        Some(edited)
    }

    /// Gives a loop one more item at its end, where a pattern may have run out of room.
    fn lengthen(&mut self) -> Option<Vec<Entry>> {
        let at = self.choices.dimensions().choose(self.random)?.length?;
        let mut edited = self.choices.entries.clone();
        edited[at].value = edited[at].most.min(edited[at].value + 1);
        Some(edited)
    }

    /// Finds a number that is one side of the hint, and makes it the other.
    fn substitute(&mut self) -> Option<Vec<Entry>> {
        let Hint(left, right) = Some(self.hint).filter(|hint| hint.gap() > 0)?;
        let swaps = self.choices.entries.iter().enumerate().filter_map(|(at, entry)| {
            let [left, right] = [left, right].map(|side| side.wrapping_sub(entry.offset.into()));
            let other = if entry.value == left { right } else { left };
            ([left, right].contains(&entry.value) && other <= entry.most).then_some((at, other))
        });
        let (at, value) = swaps.choose(self.random)?;
        let mut edited = self.choices.entries.clone();
        edited[at].value = value;
        Some(edited)
    }

    /// Changes a value wherever it stands in much the same range, so that things which matched still do.
    fn change_equals(&mut self) -> Option<Vec<Entry>> {
        let old = self.choices.entries[self.place(self.choices)?];
        let value = self.other_value(old);
        let is_equal =
            |entry: &Entry| entry.value == old.value && entry.most.abs_diff(old.most) <= old.most / 8;
        let change = |entry: &Entry| if is_equal(entry) { Entry { value, ..*entry } } else { *entry };
        Some(self.choices.entries.iter().map(change).collect())
    }

    /// Cuts, inserts, swaps or repeats items of a loop.
    fn rearrange(&mut self) -> Option<Vec<Entry>> {
        let dimension = self.choices.dimensions().choose(self.random)?;
        let mut order: Vec<usize> = (0..dimension.items()).collect();
        let (cut, other) = (self.stretch(order.len()), self.random.random_range(0..order.len()));
        match self.random.random_range(0..8) {
            0..=2 => _ = order.drain(cut),
            3 => _ = order.splice(other..other, cut),
            4 => _ = order.splice(other..other, vec![other; cut.len()]),
            5 => order.swap(cut.start, other),
            6 => order[cut].fill(other),
            _ => order.rotate_left(other),
        }
        dimension.rearranged(&self.choices.entries, &order)
    }

    fn copy_stretch(&mut self, donor: &Choices) -> Option<Vec<Entry>> {
        let (to, from) = (self.place(self.choices)?, self.place(donor)?);
        let mut edited = self.choices.entries.clone();
        let most = edited[to].most;
        let is_alike = |entry: &Entry| entry.most > 0 && entry.most.abs_diff(most) <= most / 8;
        let count = 1 + mostly_small(self.random, 31) as usize;
        let sources = donor.entries[from..].iter().filter(|entry| is_alike(entry)).take(count);
        for (source, target) in sources.zip(edited[to..].iter_mut().filter(|entry| is_alike(entry))) {
            target.value = source.value;
        }
        Some(edited)
    }

    /// Draws some choices of one site afresh, or makes them all the same.
    fn overwrite_stretch(&mut self) -> Option<Vec<Entry>> {
        let at = self.place(self.choices)?;
        let mut edited = self.choices.entries.clone();
        let Entry { site, value, .. } = edited[at];
        let kind = if self.random.random() { Kind::Redraw } else { edited[at].kind };
        let count = 1 + mostly_small(self.random, (edited.len() - at) as u64) as usize;
        for entry in edited[at..].iter_mut().filter(|entry| entry.site == site).take(count) {
            *entry = Entry { kind, value, ..*entry };
        }
        Some(edited)
    }

    /// Some choice that could be different. Lengths are few but matter most, so they get extra turns.
    fn place(&mut self, choices: &Choices) -> Option<usize> {
        if self.random.random_ratio(1, 8) {
            return choices.dimensions().choose(self.random)?.length;
        }
        let size = Some(choices.size()).filter(|&size| size > 0)?;
        (0..8).map(|_| self.random.random_range(0..size)).find(|&at| choices.entries[at].most > 0)
    }

    fn stretch(&mut self, items: usize) -> Range<usize> {
        let hinted =
            Some(self.hint.gap()).filter(|gap| (1..=items as u64).contains(gap) && self.random.random());
        let length = hinted.unwrap_or_else(|| 1 + mostly_small(self.random, items as u64 - 1)) as usize;
        let start = self.random.random_range(0..=items - length);
        start..start + length
    }

    fn other_value(&mut self, Entry { value, most, .. }: Entry) -> u64 {
        let random = &mut *self.random;
        let step = |by: u64, up: bool| {
            let (above, below) = (value.checked_add(by).filter(|&sum| sum <= most), value.checked_sub(by));
            if up { above.or(below) } else { below.or(above) }
        };
        let other = match random.random_range(0..if self.hint.gap() == 0 { 8 } else { 16 }) {
            0..=1 => step(1, random.random()),
            2..=3 => step(mostly_small(random, most), random.random()),
            4 => Some(mostly_small(random, most)),
            5 => Some(if random.random_ratio(1, 4) { most } else { 0 }),
            6..=7 => None,
            _ => step(self.hint.gap(), random.random()),
        };
        other.filter(|&other| other != value).unwrap_or_else(|| {
            let other = random.random_range(0..most);
            other + u64::from(other >= value)
        })
    }
}
