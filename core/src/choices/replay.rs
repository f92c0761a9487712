//! Hands an edited list of choices back to the generator.
//!
//! Each call takes the next choice that was recorded at the same place in the source and in the same
//! group. So a loop that grows or shrinks does not shift what comes after it.

use super::{Entry, Kind, after};

pub(crate) struct Replay<'a> {
    entries: &'a [Entry],
    /// The groups that the generator is in, outermost first.
    groups: Vec<Group>,
    /// For each site that those groups have been asked for, where to go on looking.
    cursors: Vec<(u32, usize)>,
    /// How many of the choices that the list lacks are to be 0. The rest are random.
    zeros: usize,
}

#[derive(Clone, Copy)]
struct Group {
    start: usize,
    first_cursor: usize,
}

impl<'a> Replay<'a> {
    pub fn new(entries: &'a [Entry], zeros: usize) -> Self {
        Self { entries, groups: vec![Group { start: 0, first_cursor: 0 }], cursors: Vec::new(), zeros }
    }

    /// The next value for `site`, unless it is to be drawn at random.
    pub fn value(&mut self, site: u32) -> Option<u64> {
        match self.next(site).map(|at| self.entries[at]) {
            Some(entry) => (entry.kind != Kind::Redraw).then_some(entry.value),
            None => {
                self.zeros = self.zeros.checked_sub(1)?;
                Some(0)
            }
        }
    }

    pub fn open(&mut self, site: u32) {
        let start = self.next(site).map_or(self.entries.len(), |open| open + 1);
        self.groups.push(Group { start, first_cursor: self.cursors.len() });
    }

    pub fn close(&mut self) {
        let group = self.groups.pop().expect("a group is open");
        self.cursors.truncate(group.first_cursor);
    }

    fn next(&mut self, site: u32) -> Option<usize> {
        let Group { start, first_cursor } = *self.groups.last()?;
        let known = self.cursors[first_cursor..].iter().rposition(|&(known, _)| known == site);
        let index = known.map_or(self.cursors.len(), |index| first_cursor + index);
        self.cursors.extend(known.is_none().then_some((site, start)));
        let cursor = &mut self.cursors[index].1;
        loop {
            let at = *cursor;
            let entry = self.entries.get(at).filter(|entry| entry.kind != Kind::Close)?;
            *cursor = after(self.entries, at);
            if entry.site == site {
                return Some(at);
            }
        }
    }
}
