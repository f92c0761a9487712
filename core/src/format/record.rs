//! The values of a case and the lists that they form: what the shrinker edits.

use super::Format;
use super::expression::{Expr, Id};
use super::syntax::{Graph, Loop};

#[derive(Default)]
pub struct Record<'f> {
    pub entries: Vec<Entry>,
    pub lists: Vec<List<'f>>,
    /// The place of each variable's latest entry.
    latest: Vec<usize>,
}

/// A number, a pick among alternatives, or one character of a text by its place in the alphabet.
#[derive(Clone, Copy)]
pub struct Entry {
    pub id: Id,
    pub value: i128,
}

/// The rounds of a loop, or the characters of a text.
pub struct List<'f> {
    /// The place of each item's first entry, and then that of the end.
    pub starts: Vec<usize>,
    /// The entries on which its length depends.
    pub counts: Vec<usize>,
    /// The one of them that is its length and nothing else.
    pub length: Option<usize>,
    pub edges: Option<Edges<'f>>,
}

/// What makes a list a graph. Each item starts with the two ends of its edge.
pub struct Edges<'f> {
    pub graph: &'f Graph,
    pub first: i128,
    pub nodes: usize,
    /// The entries on which the number of nodes depends.
    pub counts: Vec<usize>,
}

impl List<'_> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<'f> Record<'f> {
    pub fn mark(&self) -> (usize, usize) {
        (self.entries.len(), self.lists.len())
    }

    pub fn rewind(&mut self, (entries, lists): (usize, usize)) {
        self.entries.truncate(entries);
        self.lists.truncate(lists);
    }

    pub fn add(&mut self, id: Id, value: i128) {
        self.latest.resize(self.latest.len().max(id + 1), usize::MAX);
        self.latest[id] = self.entries.len();
        self.entries.push(Entry { id, value });
    }

    /// The entry for its length has just been added.
    pub fn add_text(&mut self, format: &Format, id: Id, letters: impl Iterator<Item = usize>) {
        let start = self.entries.len();
        let counts = [self.places(&format.variables[id - 1].low), vec![start - 1]].concat();
        self.entries.extend(letters.map(|letter| Entry { id, value: letter as i128 }));
        self.lists.push(List {
            starts: (start..=self.entries.len()).collect(),
            counts,
            length: Some(start - 1),
            edges: None,
        });
    }

    /// `nodes` is a graph's first node and how many it has.
    pub fn add_loop(
        &mut self,
        format: &Format,
        repeat: &'f Loop,
        mut starts: Vec<usize>,
        nodes: Option<(i128, usize)>,
    ) {
        starts.push(self.entries.len());
        let counts = self.places(&repeat.count);
        let length = counts.first().copied().filter(|_| matches!(repeat.count, Expr::Name(_)));
        let edges = repeat.graph.as_ref().zip(nodes).map(|(graph, (first, nodes))| Edges {
            graph,
            first,
            nodes,
            counts: self.places(&format.variables[graph.ends[0]].high),
        });
        self.lists.push(List { starts, counts, length, edges });
    }

    fn places(&self, expr: &Expr) -> Vec<usize> {
        let place = |id: Id| {
            self.latest.get(id).copied().filter(|&at| self.entries.get(at).is_some_and(|it| it.id == id))
        };
        let mut places = Vec::from_iter(expr.names().into_iter().filter_map(place));
        places.sort_unstable();
        places.dedup();
        places
    }
}
