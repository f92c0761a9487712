//! The edits that the shrinker tries, each a small pass over the best choices so far.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;

use super::shrinker::{Kept, Shrinker, Stopped, values};
use crate::choices::{Choices, Dimension, Entry, Kind, after};

type Done = Result<(), Stopped>;

/// Passes that look at pairs are skipped while there are more entries than this.
const FEW: usize = 200;
/// How many of the numbers after it each number is paired with.
const NEIGHBOURS: usize = 4;

/// Runs the usual passes until they change nothing, then the rarely useful ones, and so on.
pub(super) fn run<Case: Display>(shrinker: &mut Shrinker<Case>) {
    let mut round = || {
        let before = shrinker.best();
        shrinker.cut_items()?;
        shrinker.promote_groups()?;
        shrinker.zero_stretches()?;
        shrinker.lower_together()?;
        shrinker.lower_each()?;
        if Rc::ptr_eq(&before, &shrinker.best()) {
            shrinker.join_lists()?;
            shrinker.cut_unknown_items()?;
        }
        if Rc::ptr_eq(&before, &shrinker.best()) && before.size() <= FEW {
            shrinker.reset_groups()?;
            shrinker.sort_items()?;
            shrinker.cut_and_renumber()?;
            shrinker.transfer()?;
        }
        Ok::<_, Stopped>(!Rc::ptr_eq(&before, &shrinker.best()))
    };
    while matches!(round(), Ok(true)) {}
}

impl<Case: Display> Shrinker<'_, Case> {
    /// Cuts halves, quarters and so on from each loop.
    fn cut_items(&mut self) -> Done {
        let mut index = 0;
        while index < self.best().dimensions().len() {
            let items = |best: &Choices| best.dimensions().get(index).map_or(0, Dimension::items);
            self.in_stretches(items, |this, best, cut| {
                let dimension = &best.dimensions()[index];
                let edited = dimension.without(&best.entries, cut);
                match (dimension.length, edited) {
                    (None, Some(edited)) if best.size() <= FEW => this.attempt(&edited),
                    (_, edited) => this.attempt_exactly(edited),
                }
            })?;
            index += 1;
        }
        Ok(())
    }

    /// Puts in the place of a group one of the same kind from inside it: a subtree for a tree.
    fn promote_groups(&mut self) -> Done {
        self.at_each_place(|this, entries, at| {
            let end = after(entries, at);
            for inner in (at + 1..end).filter(|&inner| entries[inner] == entries[at]) {
                if this.attempt(
                    &[&entries[..at], &entries[inner..after(entries, inner)], &entries[end..]].concat(),
                )? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Lowers the first choice of a group, which often says what kind of thing it is, and zeroes the rest.
    fn reset_groups(&mut self) -> Done {
        self.at_each_place(|this, entries, at| {
            let Some(first) = entries.get(at + 1).filter(|_| entries[at].kind == Kind::Open) else {
                return Ok(false);
            };
            let rest = (at + 2..after(entries, at)).map(|at| (at, 0));
            if first.value > 0 {
                this.attempt(&with(entries, rest.chain([(at + 1, first.value - 1)])))?;
            }
            Ok(false)
        })
    }

    /// Sets many numbers of one site to 0 at once.
    fn zero_stretches(&mut self) -> Done {
        let sites = BTreeSet::from_iter(self.best().entries.iter().map(|entry| entry.site));
        for site in sites {
            let places = |best: &Choices| {
                Vec::from_iter(
                    (0..best.size())
                        .filter(|&at| best.entries[at].site == site && best.entries[at].value > 0),
                )
            };
            self.in_stretches(
                |best| places(best).len(),
                |this, best, cut| {
                    this.attempt(&with(&best.entries, places(best)[cut].iter().map(|&at| (at, 0))))
                },
            )?;
        }
        Ok(())
    }

    fn lower_each(&mut self) -> Done {
        self.at_each_place(|this, entries, at| {
            if entries[at].is_free() {
                this.lower(&[at])?;
            }
            Ok(false)
        })
    }

    /// Lowers equal numbers as one, and neighbours by the same amount.
    fn lower_together(&mut self) -> Done {
        let best = self.best();
        let mut equals = BTreeMap::<u64, Vec<usize>>::new();
        for (at, entry) in best.entries.iter().enumerate().filter(|(_, entry)| is_quantity(entry)) {
            equals.entry(entry.value).or_default().push(at);
        }
        equals.values().filter(|places| places.len() > 1).try_for_each(|places| self.lower(places))?;
        self.at_each_place(|this, entries, at| {
            // Numbers that are far apart can be lowered one at a time.
            let is_close =
                |&other: &usize| entries[other].value.abs_diff(entries[at].value) < entries[at].value / 2;
            neighbours(entries, at).filter(is_close).try_for_each(|other| this.lower(&[at, other]))?;
            Ok(false)
        })
    }

    /// Makes one list of two that follow each other, each of which starts with its length.
    fn join_lists(&mut self) -> Done {
        self.at_each_item(|this, entries, dimension, item| {
            let (Some(previous), 1) = (item.checked_sub(1), dimension.loops.len()) else { return Ok(false) };
            let (first, second) = (dimension.item(previous), dimension.item(item));
            let marker = usize::from(entries[first.start].kind == Kind::Open);
            let (length, other) = (first.start + marker, entries[second.start + marker]);
            let moved = entries.get(second.start + marker + 1..second.end - marker).unwrap_or_default();
            if moved.is_empty() || !other.is_free() {
                return Ok(false);
            }
            this.attempt_exactly(dimension.without(entries, item..item + 1).map(|mut edited| {
                edited[length].value =
                    edited[length].value.saturating_add(other.value).saturating_add(other.offset.into());
                edited.splice(first.end - marker..first.end - marker, moved.iter().copied());
                edited
            }))
        })
    }

    /// For a loop whose length is computed, such as `rows * columns` or `n - 1`. If lowering a number by one
    /// drops some of its items, drops as many elsewhere instead: side by side, or evenly spaced.
    fn cut_unknown_items(&mut self) -> Done {
        self.at_each_place(|this, entries, at| {
            let is_alone = || entries.iter().filter(|entry| entry.site == entries[at].site).nth(1).is_none();
            if !entries[at].is_free() || entries[at].value == 0 || entries.len() > FEW && !is_alone() {
                return Ok(false);
            }
            let lowered = with(entries, [(at, entries[at].value - 1)]);
            let size = this.replay(&lowered)?.map_or(entries.len(), |(_, choices)| choices.size());
            let best = this.best();
            for dimension in
                best.dimensions().iter().filter(|it| it.length.is_none() && it.item(0).start > at)
            {
                let (items, lost) =
                    (dimension.items(), entries.len().saturating_sub(size) / dimension.item(0).len());
                let Some(stride) = items.checked_div(lost) else { continue };
                for index in 0..stride {
                    let spaced = Vec::from_iter((0..items).filter(|item| item % stride != index));
                    if this.attempt_exactly(dimension.without(&lowered, index * lost..(index + 1) * lost))?
                        || this.attempt_exactly(dimension.rearranged(&lowered, &spaced))?
                    {
                        return Ok(true);
                    }
                }
            }
            Ok(false)
        })
    }

    /// Sorts each loop, or failing that swaps neighbours.
    fn sort_items(&mut self) -> Done {
        self.at_each_item(|this, entries, dimension, item| {
            let mut order = Vec::from_iter(0..dimension.items());
            match item {
                0 => order.sort_by_cached_key(|&item| Vec::from_iter(values(&entries[dimension.item(item)]))),
                _ => order.swap(item - 1, item),
            }
            this.attempt_exactly(dimension.rearranged(entries, &order))
        })
    }

    /// Cuts an item from a list whose numbers are indexes into it.
    fn cut_and_renumber(&mut self) -> Done {
        self.at_each_item(|this, entries, dimension, item| {
            let mut edited = entries.to_vec();
            for entry in &mut edited[dimension.item(0).start..] {
                entry.value -= u64::from(entry.value > item as u64);
            }
            this.attempt_exactly(dimension.without(&edited, item..item + 1))
        })
    }

    /// Lowers a number and raises a later one: to keep a sum, or as a borrow does in a subtraction.
    fn transfer(&mut self) -> Done {
        self.at_each_place(|this, entries, at| {
            let value = entries[at].value;
            if value == 0 || !is_quantity(&entries[at]) {
                return Ok(false);
            }
            for other in neighbours(entries, at) {
                let room = value.min(entries[other].most - entries[other].value);
                let moved =
                    |left| [(at, value - (room - left)), (other, entries[other].value + (room - left))];
                if least(room, |left| this.attempt(&with(entries, moved(left))))? {
                    return Ok(true);
                }
            }
            match entries.get(at + 1).filter(|next| next.value < next.most && next.site != entries[at].site) {
                Some(next) => this.attempt(&with(entries, [(at, value - 1), (at + 1, next.most)])),
                None => Ok(false),
            }
        })
    }

    /// Lowers the numbers at `places` by the same amount, as far as they will go.
    fn lower(&mut self, places: &[usize]) -> Done {
        let best = self.best();
        let value = |&at: &usize| best.entries.get(at).map_or(0, |entry| entry.value);
        let lowest = places.iter().map(value).min().unwrap_or(0);
        let lowered = |to| with(&best.entries, places.iter().map(|at| (*at, value(at) - (lowest - to))));
        least(lowest, |to| self.attempt(&lowered(to))).map(drop)
    }

    /// Offers `cut` all of `count` things, then halves, quarters and so on. A cut that is kept removes them.
    fn in_stretches(
        &mut self,
        count: impl Fn(&Choices) -> usize,
        mut cut: impl FnMut(&mut Self, &Choices, Range<usize>) -> Kept,
    ) -> Done {
        let (mut size, mut start) = (count(&self.best()), 0);
        loop {
            let best = self.best();
            let count = count(&best);
            if start < count {
                start += if cut(self, &best, start..count.min(start + size))? { 0 } else { size };
            } else if size > 1 {
                (size, start) = (size.min(count).div_ceil(2), 0);
            } else {
                return Ok(());
            }
        }
    }

    /// Offers `edit` each place in turn, and the same place again after an edit that is kept.
    fn at_each_place(&mut self, mut edit: impl FnMut(&mut Self, &[Entry], usize) -> Kept) -> Done {
        let mut at = 0;
        while let best = self.best()
            && at < best.size()
        {
            at += usize::from(!edit(self, &best.entries, at)?);
        }
        Ok(())
    }

    /// The same for each item of each loop.
    fn at_each_item(&mut self, mut edit: impl FnMut(&mut Self, &[Entry], &Dimension, usize) -> Kept) -> Done {
        let (mut index, mut item) = (0, 0);
        while let best = self.best()
            && let Some(dimension) = best.dimensions().get(index)
        {
            if item >= dimension.items() {
                (index, item) = (index + 1, 0);
            } else if !edit(self, &best.entries, dimension, item)? {
                item += 1;
            }
        }
        Ok(())
    }
}

/// Looks for the least number below `known` that is kept, and says whether any was.
fn least(known: u64, mut attempt: impl FnMut(u64) -> Kept) -> Kept {
    // Most numbers are as low as they can be already, which a few probes show.
    for probe in [0, 1, known / 2, known.saturating_sub(1), known.saturating_sub(2)] {
        if probe < known && attempt(probe)? {
            let (mut refused, mut kept) = (probe.min(1), probe);
            while kept - refused > 1 {
                // Across a wide gap, halve the number of digits.
                let middle =
                    if kept / 8 > refused { refused.isqrt() * kept.isqrt() } else { refused.midpoint(kept) };
                let middle = middle.max(refused + 1);
                *if attempt(middle)? { &mut kept } else { &mut refused } = middle;
            }
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether its range is too wide for a choice among kinds of thing.
fn is_quantity(entry: &Entry) -> bool {
    entry.kind == Kind::Number && entry.most >= 8
}

/// The next few quantities with the same range as the one at `at`.
fn neighbours(entries: &[Entry], at: usize) -> impl Iterator<Item = usize> {
    let end = if is_quantity(&entries[at]) && entries.len() <= FEW { entries.len() } else { 0 };
    (at + 1..end).filter(move |&other| entries[other].most == entries[at].most).take(NEIGHBOURS)
}

fn with(entries: &[Entry], changes: impl IntoIterator<Item = (usize, u64)>) -> Vec<Entry> {
    let mut edited = entries.to_vec();
    changes.into_iter().for_each(|(at, value)| edited[at].value = value);
    edited
}
