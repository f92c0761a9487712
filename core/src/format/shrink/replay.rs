//! Makes a case of edited entries.
//!
//! Each variable takes its own entries in order, so an edit never puts one field's value into another. A value
//! is brought into its range, and one that is missing is as simple as can be.

use std::vec;

use crate::format::Format;
use crate::format::expression::{Id, is_prime};
use crate::format::record::{Entry, Record};
use crate::format::supplier::{Ask, Supplier};
use crate::format::syntax::Kind;
use crate::format::walk::Walker;

/// None if the entries break a rule.
pub fn replay<'f>(
    format: &'f Format,
    entries: impl IntoIterator<Item = Entry>,
) -> Option<(String, Record<'f>)> {
    let mut columns = vec![Vec::new(); format.variables.len()];
    entries.into_iter().for_each(|entry| columns[entry.id].push(entry.value));
    let spare = 1000 + columns.iter().map(Vec::len).sum::<usize>();
    let mut walker =
        Walker::new(format, Replay { columns: columns.into_iter().map(Vec::into_iter).collect(), spare });
    walker.record = Some(Record::default());
    Some((walker.run().ok()?.text, walker.record?))
}

struct Replay {
    columns: Vec<vec::IntoIter<i128>>,
    /// How many more values may be made up. A case that needs many has grown.
    spare: usize,
}

impl Replay {
    fn next(&mut self, id: Id) -> Option<i128> {
        self.columns[id].next().or_else(|| {
            self.spare = self.spare.checked_sub(1)?;
            Some(0)
        })
    }
}

impl Supplier for Replay {
    type Mark = ();

    fn number(&mut self, ask: Ask) -> Option<i128> {
        let value = self.next(ask.id)?.min(ask.high).max(ask.low);
        match ask.variable.is_prime {
            true => (value.max(2)..=ask.high).take(2000).find(|&it| is_prime(it)),
            false => Some(value),
        }
    }

    fn text(&mut self, ask: Ask) -> Option<String> {
        let Kind::Text { alphabet, .. } = &ask.variable.kind else { return None };
        let length = self.next(ask.id - 1)?;
        let mut letters = Vec::from_iter(self.columns[ask.id].by_ref().take(length.max(0) as usize));
        letters.resize(length.min(ask.high).max(ask.low) as usize, 0);
        letters.into_iter().map(|place| alphabet.letters.get(usize::try_from(place).ok()?)).collect()
    }

    fn pick(&mut self, id: Id, options: usize) -> usize {
        self.next(id).unwrap_or(0).clamp(0, options as i128 - 1) as usize
    }
}
