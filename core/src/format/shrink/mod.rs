//! Makes a failing case small by its structure: first fewer items, then simpler values.
//!
//! The case is read into a [`Record`], so it makes no difference who wrote it. Each edit is replayed through the
//! format, and only a valid case is offered.

mod cut;
mod replay;

use std::collections::BTreeSet;
use std::ops::Range;

use self::cut::Method;
use super::Format;
use super::expression::Id;
use super::record::{Entry, Record};
use super::syntax::Kind;
use super::walk::MOST_STEPS;

/// A list longer than this is cut only in large stretches, or a failure that needs it long would take for ever.
const LONG: usize = 200;
const STRETCHES_OF_LONG: usize = 6;

/// The search has been told to stop.
struct Stopped;

type Tried<T = bool> = Result<T, Stopped>;

pub struct Shrinker<'a> {
    pub format: &'a Format,
    pub best: Record<'a>,
    pub fails: &'a mut dyn FnMut(String) -> bool,
    pub go_on: &'a mut dyn FnMut() -> bool,
}

impl Shrinker<'_> {
    pub fn run(&mut self) {
        while matches!(self.round(), Ok(true)) {}
    }

    fn round(&mut self) -> Tried {
        let before = weight(&self.best);
        self.cut_items()?;
        let ids = BTreeSet::from_iter(self.best.entries.iter().map(|entry| entry.id));
        let ids = Vec::from_iter(ids.into_iter().filter(|&id| !self.format.sizes.role(id).is_count));
        let numbers = Vec::from_iter(
            ids.iter().copied().filter(|&id| matches!(self.format.variables[id].kind, Kind::Number { .. })),
        );
        self.lower_all(&numbers)?;
        for id in ids {
            self.zero_stretches(id)?;
            self.lower_all(&[id])?;
        }
        if self.best.entries.len() <= 10 * LONG {
            self.lower_each()?;
        }
        if weight(&self.best) == before && self.best.entries.len() <= LONG {
            self.lower_pairs()?;
            self.fold_items()?;
        }
        Ok(weight(&self.best) != before)
    }

    /// Cuts halves, quarters and so on from the lists of each count.
    fn cut_items(&mut self) -> Tried<()> {
        let mut next = 0;
        while let Some(count) = cut::counts(&self.best).into_iter().find(|&count| count >= next) {
            // A count that is not the length of anything may be huge.
            let length = |this: &Self| {
                this.best.entries.get(count).map_or(0, |it| it.value.clamp(0, MOST_STEPS as i128) as usize)
            };
            self.in_stretches(length, |this, stretch| this.cut(count, stretch))?;
            next = count + 1;
        }
        Ok(())
    }

    fn cut(&mut self, count: usize, stretch: Range<usize>) -> Tried {
        for method in [Method::Renumber, Method::Other] {
            if self.best.entries[count].value <= MOST_STEPS as i128
                && let Some(entries) = cut::without(self.format, &self.best, count, stretch.clone(), method)
                && self.attempt(entries)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Sets many values of one variable to their simplest at once.
    fn zero_stretches(&mut self, id: Id) -> Tried<()> {
        let length = |this: &Self| this.places(&[id]).len();
        let zero = |this: &mut Self, stretch: Range<usize>| {
            this.change(this.places(&[id])[stretch].iter().map(|&at| (at, 0)).collect()).map(|_| false)
        };
        self.in_stretches(length, zero)
    }

    /// Changes all the values of `ids` in ways that keep their order: to their ranks, downwards, and to a fraction.
    fn lower_all(&mut self, ids: &[Id]) -> Tried<()> {
        let values = |this: &Self| {
            Vec::from_iter(BTreeSet::from_iter(this.places(ids).into_iter().map(|at| this.value(at))))
        };
        let map = |this: &mut Self, new: &dyn Fn(i128) -> i128| {
            this.change(this.places(ids).into_iter().map(|at| (at, new(this.value(at)))).collect())
        };
        for first in [0, 1] {
            let values = values(self);
            map(self, &|value| first + values.partition_point(|&it| it < value) as i128)?;
            let lowest = values.first().map_or(0, |lowest| lowest.saturating_sub(first));
            map(self, &|value| value.saturating_sub(lowest))?;
        }
        for divisor in [1000, 10, 2] {
            while map(self, &|value| value / divisor)? {}
        }
        Ok(())
    }

    /// Lowers each value, together with all that equal it and then alone.
    fn lower_each(&mut self) -> Tried<()> {
        let mut at = 0;
        while let Some(&Entry { id, value }) = self.best.entries.get(at) {
            let is_text = |id: Id| matches!(self.format.variables[id].kind, Kind::Text { .. });
            let is_equal = |other: &usize| {
                let entry = self.best.entries[*other];
                entry.value == value
                    && is_text(entry.id) == is_text(id)
                    && !self.format.sizes.role(entry.id).is_count
            };
            let equals = Vec::from_iter((0..self.best.entries.len()).filter(is_equal));
            if equals.len() > 1 && equals[0] == at {
                self.lower(&equals)?;
            }
            self.lower(&[at])?;
            if self.value(at) < 0 {
                self.change(vec![(at, self.value(at).saturating_neg())])?;
            }
            at += 1;
        }
        Ok(())
    }

    /// Lowers two nearby numbers by the same amount, as for the ends of a range, and moves one into the other.
    fn lower_pairs(&mut self) -> Tried<()> {
        for at in 0..self.best.entries.len() {
            for other in at + 1..self.best.entries.len().min(at + 5) {
                let is_number = |at: usize| {
                    self.best
                        .entries
                        .get(at)
                        .is_some_and(|it| matches!(self.format.variables[it.id].kind, Kind::Number { .. }))
                };
                if is_number(at) && is_number(other) && self.value(at) != 0 {
                    self.lower(&[at, other])?;
                    let [a, b] = [at, other].map(|at| self.value(at));
                    let _ = self.change(vec![(at, b), (other, a)])?
                        || self.change(vec![(at, 0), (other, a.saturating_add(b))])?;
                }
            }
        }
        Ok(())
    }

    /// Cuts an item and adds its number to its neighbour's, for a failure that needs a large total.
    fn fold_items(&mut self) -> Tried<()> {
        let mut index = 0;
        while let Some(list) = self.best.lists.get(index) {
            let steps = list.length.into_iter().flat_map(|count| {
                list.starts.windows(3).enumerate().map(move |(item, it)| (count, item, it[0], it[1], it[2]))
            });
            let mut is_kept = false;
            for (count, item, first, second, _) in
                Vec::from_iter(steps.filter(|step| step.2 < step.3 && step.3 < step.4))
            {
                let original = self.value(first);
                self.best.entries[first].value = original.saturating_add(self.value(second));
                let entries =
                    cut::without(self.format, &self.best, count, item + 1..item + 2, Method::Renumber);
                self.best.entries[first].value = original;
                is_kept = entries.map_or(Ok(false), |entries| self.attempt(entries))?;
                if is_kept {
                    break;
                }
            }
            index += usize::from(!is_kept);
        }
        Ok(())
    }

    /// Moves the values at `places` towards zero by the same amount, as far as they will go.
    fn lower(&mut self, places: &[usize]) -> Tried<()> {
        let old = Vec::from_iter(places.iter().map(|&at| (at, self.value(at))));
        let known = old.iter().map(|(_, value)| value.saturating_abs()).min().unwrap_or(0);
        let mut attempt = |to: i128| {
            self.change(old.iter().map(|&(at, value)| (at, value - value.signum() * (known - to))).collect())
        };
        // Most values are as low as they can be already, which a few probes show.
        for probe in [0, 1, 2, known / 2, known - known / 8, known - 2, known - 1] {
            if (0..known).contains(&probe) && attempt(probe)? {
                let (mut refused, mut kept) = (probe.min(2), probe);
                while kept - refused > 1 {
                    let middle = if kept / 8 > refused {
                        refused.isqrt() * kept.isqrt()
                    } else {
                        refused.midpoint(kept)
                    }
                    .max(refused + 1);
                    *if attempt(middle)? { &mut kept } else { &mut refused } = middle;
                }
                break;
            }
        }
        Ok(())
    }

    /// Offers `edit` all of some things, then halves, quarters and so on. It says whether it has removed them.
    fn in_stretches(
        &mut self,
        length: impl Fn(&Self) -> usize,
        mut edit: impl FnMut(&mut Self, Range<usize>) -> Tried,
    ) -> Tried<()> {
        let mut size = length(self);
        while size > 0 {
            let (mut start, mut tries) = (0, 0);
            while let length = length(self)
                && start < length
                && (length <= LONG || tries < STRETCHES_OF_LONG)
            {
                if !edit(self, start..length.min(start + size))? {
                    start += if length <= LONG { size } else { size.max(length / STRETCHES_OF_LONG) };
                }
                tries += 1;
            }
            size = if size == 1 { 0 } else { size.min(length(self)).div_ceil(2) };
        }
        Ok(())
    }

    fn places(&self, ids: &[Id]) -> Vec<usize> {
        (0..self.best.entries.len()).filter(|&at| ids.contains(&self.best.entries[at].id)).collect()
    }

    fn value(&self, at: usize) -> i128 {
        self.best.entries.get(at).map_or(0, |entry| entry.value)
    }

    fn change(&mut self, changes: Vec<(usize, i128)>) -> Tried {
        if changes.iter().all(|&(at, value)| self.value(at) == value) {
            return Ok(false);
        }
        let mut entries = self.best.entries.clone();
        changes
            .into_iter()
            .for_each(|(at, value)| entries.get_mut(at).into_iter().for_each(|entry| entry.value = value));
        self.attempt(entries)
    }

    fn attempt(&mut self, entries: Vec<Entry>) -> Tried {
        if !(self.go_on)() {
            return Err(Stopped);
        }
        let Some((text, record)) = replay::replay(self.format, entries) else { return Ok(false) };
        let is_kept =
            weight(&record) < weight(&self.best) && self.format.reads_back(&text) && (self.fails)(text);
        if is_kept {
            self.best = record;
        }
        Ok(is_kept)
    }
}

/// Every step lowers this, so shrinking ends.
fn weight(record: &Record) -> (usize, Vec<(u128, bool)>) {
    (
        record.entries.len(),
        record.entries.iter().map(|entry| (entry.value.unsigned_abs(), entry.value < 0)).collect(),
    )
}
