//! Finds a generator's loops in the choices that it made, so that whole items can be cut, copied or moved.
//!
//! ```text
//! rows columns ( cell cell cell ) ( cell cell cell )
//! ```
//!
//! A site that recurs is a loop, and an earlier choice that equals its number of rounds is probably its
//! length. Here `rows` counts one loop of two groups, and `columns` counts two loops of three cells.
//! A wrong guess only wastes an edit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Entry, Kind, after};

/// Loops of equal length that must change together.
#[derive(Clone, Debug)]
pub(crate) struct Dimension {
    /// Where the choice of their length is.
    pub length: Option<usize>,
    /// For each loop, where each item starts and where the last one ends.
    pub loops: Vec<Vec<usize>>,
}

impl Dimension {
    pub fn items(&self) -> usize {
        self.loops[0].len() - 1
    }

    /// The entries of an item of the first loop.
    pub fn item(&self, index: usize) -> Range<usize> {
        self.loops[0][index]..self.loops[0][index + 1]
    }

    /// `entries` with the items of each loop in this `order`, which may repeat or omit some. `None` if
    /// the length would leave its range.
    pub fn rearranged(&self, entries: &[Entry], order: &[usize]) -> Option<Vec<Entry>> {
        let length = match self.length {
            Some(at) => {
                let value = (order.len() as u64).checked_sub(entries[at].offset.into());
                Some((at, value.filter(|&value| value <= entries[at].most)?))
            }
            None => None,
        };
        let (mut edited, mut copied) = (Vec::with_capacity(entries.len()), 0);
        for bounds in &self.loops {
            edited.extend_from_slice(&entries[copied..bounds[0]]);
            order.iter().for_each(|&item| edited.extend_from_slice(&entries[bounds[item]..bounds[item + 1]]));
            copied = bounds[bounds.len() - 1];
        }
        edited.extend_from_slice(&entries[copied..]);
        if let Some((at, value)) = length {
            edited[at].value = value;
        }
        Some(edited)
    }

    /// `entries` without the items in `cut`.
    pub fn without(&self, entries: &[Entry], cut: Range<usize>) -> Option<Vec<Entry>> {
        self.rearranged(entries, &Vec::from_iter((0..cut.start).chain(cut.end..self.items())))
    }
}

/// Outer loops come before those inside them.
pub(super) fn find(entries: &[Entry]) -> Vec<Dimension> {
    let mut finder = Finder { entries, dimensions: Vec::new(), known: BTreeMap::new() };
    finder.group(0, 0, &[]);
    finder.dimensions.sort_by_key(|dimension| dimension.loops[0][0]);
    finder.dimensions
}

struct Finder<'a> {
    entries: &'a [Entry],
    dimensions: Vec<Dimension>,
    /// Dimensions by the place of their length, and by what else their loops share.
    known: BTreeMap<(usize, Shared), usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Shared {
    Depth(usize),
    Site(u32),
}

impl Finder<'_> {
    /// Looks at the group whose first member is at `start`. `outer` are the numbers chosen around it.
    fn group(&mut self, start: usize, depth: usize, outer: &[usize]) {
        let entries = self.entries;
        // The places of each site's members. Sites are ranked in the order in which they first appear.
        let (mut sites, mut members) = (Vec::<Vec<usize>>::new(), Vec::new());
        let mut end = start;
        while entries.get(end).is_some_and(|entry| entry.kind != Kind::Close) {
            let rank = sites.iter().rposition(|places| entries[places[0]].site == entries[end].site);
            let rank = rank.unwrap_or(sites.len());
            sites.resize(sites.len().max(rank + 1), Vec::new());
            sites[rank].push(end);
            members.push((end, rank));
            end = after(entries, end);
        }
        // The latest number from each site: first those outside any loop, and the nearest first.
        let numbers_before = |place: usize| {
            let latest = sites.iter().filter_map(|places| {
                let at = *places[..places.partition_point(|&at| at < place)].last()?;
                entries[at].is_free().then_some((places.len() > 1, Reverse(at)))
            });
            let numbers = BTreeSet::from_iter(latest).into_iter().map(|(_, Reverse(at))| at);
            Vec::from_iter(numbers.chain(outer.iter().copied()))
        };
        for (rank, places) in sites.iter().enumerate() {
            let is_lone_number = places.len() == 1 && entries[places[0]].kind != Kind::Open;
            let same_loop =
                |earlier: &Vec<usize>| earlier.len() == places.len() && earlier.last() > places.first();
            if !is_lone_number && !sites[..rank].last().is_some_and(same_loop) {
                for bounds in loops(&members, rank, end) {
                    self.add(&numbers_before(bounds[0]), bounds, depth);
                }
            }
        }
        for &(at, _) in members.iter().filter(|&&(at, _)| entries[at].kind == Kind::Open) {
            self.group(at + 1, depth + 1, &numbers_before(at));
        }
    }

    fn add(&mut self, numbers: &[usize], bounds: Vec<usize>, depth: usize) {
        let (entries, items) = (self.entries, bounds.len() as u64 - 1);
        let fits = |&&at: &&usize| items.checked_sub(entries[at].offset.into()) == Some(entries[at].value);
        // The second guess serves a square, whose rows and columns cannot be told apart by their number.
        let guesses = [Shared::Depth(depth), Shared::Site(entries[bounds[0]].site)];
        let mut keys = numbers.iter().filter(fits).copied().zip(guesses).peekable();
        if keys.peek().is_none() {
            self.dimensions.push(Dimension { length: None, loops: vec![bounds.clone()] });
        }
        for key in keys {
            let length = Some(key.0);
            let index = *self.known.entry(key).or_insert_with(|| {
                self.dimensions.push(Dimension { length, loops: Vec::new() });
                self.dimensions.len() - 1
            });
            let loops = &mut self.dimensions[index].loops;
            if loops.last().is_none_or(|earlier| earlier.last() <= bounds.first()) {
                loops.push(bounds.clone());
            }
        }
    }
}

/// The loops whose items start with the site of this `rank`. A site of lower rank belongs to an outer loop.
fn loops(members: &[(usize, usize)], rank: usize, end: usize) -> Vec<Vec<usize>> {
    let mut loops = Vec::new();
    let mut index = 0;
    while let Some(skipped) = members[index..].iter().position(|member| member.1 == rank) {
        index += skipped;
        let stretch = members[index..].iter().take_while(|member| member.1 >= rank).count();
        let stretch = &members[index..index + stretch];
        let last = stretch.iter().rposition(|member| member.1 == rank).unwrap_or(0);
        // The last item ends where a site appears that no earlier item had.
        let highest = stretch[..=last].iter().map(|member| member.1).max().unwrap_or(rank);
        index += last + stretch[last..].iter().take_while(|member| member.1 <= highest).count();
        let starts = stretch.iter().filter(|member| member.1 == rank).map(|member| member.0);
        loops.push(starts.chain([members.get(index).map_or(end, |member| member.0)]).collect());
    }
    loops
}
