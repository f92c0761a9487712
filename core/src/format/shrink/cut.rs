//! Removes items from a case, and mends all that depends on them.
//!
//! ```text
//! n=5  a = 7 8 9 4 6   query 2 5       cut the third item
//! n=4  a = 7 8 4 6     query 2 4       the count falls, and so does each index past the cut
//! ```
//!
//! Every list of length `n` loses the same places. In a tree or a graph a node goes with its edges, or is
//! merged into a neighbour.

use std::collections::HashSet;
use std::ops::Range;

use crate::format::Format;
use crate::format::graph::{Components, Edge};
use crate::format::record::{Edges, Entry, List, Record};
use crate::format::syntax::Kind;

/// How the values that look like indexes are treated.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// They follow their items.
    Renumber,
    /// They stay. In a graph, the stretch is one of edges, whose ends are merged.
    Other,
}

/// The entries that are counts, outermost first.
pub fn counts(record: &Record) -> Vec<usize> {
    let of_list = |list: &List| [&list.counts[..], list.edges.as_ref().map_or(&[], |it| &it.counts)].concat();
    let mut counts = Vec::from_iter(record.lists.iter().flat_map(of_list));
    counts.sort_unstable();
    counts.dedup();
    counts
}

/// The entries without a `stretch` of the items that the entry at `count` counts.
pub fn without(
    format: &Format,
    record: &Record,
    count: usize,
    stretch: Range<usize>,
    method: Method,
) -> Option<Vec<Entry>> {
    let Entry { id, value: total } = record.entries[count];
    let total = usize::try_from(total).ok()?;
    let graphs = record.lists.iter().filter_map(|list| Some((list, list.edges.as_ref()?)));
    let graphs =
        Vec::from_iter(graphs.filter(|(_, edges)| edges.counts.contains(&count) && edges.nodes == total));
    let ends = |list: &List, edges: &Edges, item: usize| -> Edge {
        [0, 1].map(|side| (record.entries[list.starts[item] + side].value - edges.first) as usize)
    };

    let mut merged = Components::new(total);
    let mut is_gone = vec![false; total];
    let is_merging = method == Method::Other && !graphs.is_empty();
    if is_merging {
        let (list, edges) = graphs[0];
        for item in stretch.start..stretch.end.min(list.len()) {
            merged.join(ends(list, edges, item));
        }
        is_gone.iter_mut().enumerate().for_each(|(node, is_gone)| *is_gone = merged.find(node) != node);
    } else {
        is_gone[stretch].fill(true);
    }
    let before = running_totals(&is_gone);
    let mut edit = Edit { entries: record.entries.clone(), is_cut: vec![false; record.entries.len()] };

    for list in &record.lists {
        if let Some(&(_, edges)) = graphs.iter().find(|(graph, _)| std::ptr::eq(*graph, list)) {
            let mut seen = HashSet::new();
            edit.cut(list, |item| {
                let old = ends(list, edges, item);
                let new = old.map(|node| merged.find(node));
                let is_repeated = edges.graph.is_simple && !seen.insert(edges.graph.key(new));
                new.iter().any(|&node| is_gone[node]) || new[0] == new[1] && old[0] != old[1] || is_repeated
            });
        } else if list.counts.contains(&count) {
            // A list of `2*n` loses two items for each, and one of `n-1` has none for the first.
            let (length, each) = (list.len(), list.len() / total.max(1));
            let owner =
                |item: usize| if each > 1 { Some(item / each) } else { (item + total).checked_sub(length) };
            edit.cut(list, |item| owner(item).and_then(|it| is_gone.get(it)) == Some(&true));
        }
    }
    edit.entries[count].value = (total - before[total]) as i128;

    // The count holds until its variable gets another value.
    let end = (count + 1..record.entries.len())
        .find(|&at| record.entries[at].id == id)
        .unwrap_or(record.entries.len());
    let mut has_renumbered = false;
    for (other, variable) in
        format.variables.iter().enumerate().filter(|&(other, _)| is_index(format, other, id))
    {
        let places = Vec::from_iter((count + 1..end).filter(|&at| record.entries[at].id == other));
        let place_of = |at: usize| {
            usize::try_from(record.entries[at].value.checked_sub(variable.least.min(1))?)
                .ok()
                .filter(|&it| it <= total)
        };
        // The values of a permutation close ranks instead.
        let own_before = (variable.is_distinct && graphs.is_empty()).then(|| {
            let mut is_cut = vec![false; total + 1];
            places
                .iter()
                .filter(|&&at| edit.is_cut[at])
                .filter_map(|&at| place_of(at))
                .for_each(|it| is_cut[it] = true);
            running_totals(&is_cut)
        });
        for &at in &places {
            let Some(place) = place_of(at) else { continue };
            let kept = if place < total { merged.find(place) } else { place };
            let fall = place - kept + own_before.as_ref().unwrap_or(&before)[kept];
            has_renumbered |= fall > 0;
            if method == Method::Renumber || is_merging {
                edit.entries[at].value -= fall as i128;
            }
        }
    }
    let is_new = method == Method::Renumber || has_renumbered || is_merging;
    is_new.then(|| {
        edit.entries
            .into_iter()
            .zip(edit.is_cut)
            .filter(|(_, is_cut)| !is_cut)
            .map(|(entry, _)| entry)
            .collect()
    })
}

struct Edit {
    entries: Vec<Entry>,
    is_cut: Vec<bool>,
}

impl Edit {
    fn cut(&mut self, list: &List, mut goes: impl FnMut(usize) -> bool) {
        for item in (0..list.len()).filter(|&item| goes(item)) {
            self.is_cut[list.starts[item]..list.starts[item + 1]].fill(true);
            list.length.inspect(|&length| self.entries[length].value -= 1);
        }
    }
}

/// Whether the upper bound of `id` is the variable `count`, give or take, or the index of a loop of that length.
fn is_index(format: &Format, id: usize, count: usize) -> bool {
    let variable = &format.variables[id];
    let leads_there = |name: usize| {
        name == count
            || format.variables[name].high.names().contains(&count) && !format.sizes.role(name).is_count
    };
    matches!(variable.kind, Kind::Number { places: 0 })
        && !format.sizes.role(id).is_count
        && variable.high.names().into_iter().any(leads_there)
}

/// For each place and for the end, how many before it are true.
fn running_totals(marks: &[bool]) -> Vec<usize> {
    let totals = marks.iter().scan(0, |total, &mark| {
        *total += usize::from(mark);
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}
