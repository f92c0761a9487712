//! A trie of each word's letters in sorted order, so that anagrams share one path.
//!
//! ```text
//! (root) - B - L - O - E        LOBE OBEL
//!               \   \
//!                A   N - E      NOBLE
//!               BAL
//! ```
//!
//! The rarest letters come first, so a rack that lacks them prunes most of the trie at the root. A node's
//! children are a bit mask, and one AND with the rack gives those worth a visit. O(nodes that the rack
//! can reach) a query, whatever its size. A pattern only filters what the walk finds, and without a
//! rack the trie is no help, so every word is tried.

use std::ops::Range;

use super::{Finder, Found, Pattern, Query};
use crate::scrabble::bits::ones;
use crate::scrabble::letters::{BLANK, index};
use crate::scrabble::word::LONGEST;
use crate::scrabble::{Lexicon, Word, WordId};

pub struct Trie {
    /// The letters, rarest first. A letter's place here, from 1, is its rank.
    letters: Vec<u8>,
    nodes: Vec<Node>,
    ids: Vec<WordId>,
}

#[derive(Clone, Default)]
struct Node {
    /// A bit for each rank. The children lie side by side, in that order.
    children: u32,
    first_child: u32,
    ids: Range<u32>,
}

/// The tiles that the path so far has left.
struct TilesLeft {
    counts: [u8; 32],
    ranks: u32,
}

impl Finder for Trie {
    fn new(lexicon: &Lexicon) -> Self {
        let mut uses = [0usize; 32];
        lexicon.words().flat_map(Word::letters).for_each(|&letter| uses[index(letter)] += 1);
        let mut letters: Vec<u8> = (b'A'..=b'Z').collect();
        letters.sort_by_key(|&letter| uses[index(letter)]);
        let mut ranks = [0; 32];
        letters.iter().zip(1..).for_each(|(&letter, rank)| ranks[index(letter)] = rank);

        let path = |word: &Word| {
            let mut path = word.0.map(|letter| ranks[index(letter)]);
            path[..word.len()].sort_unstable();
            path[LONGEST] = 0;
            Word(path)
        };
        let mut paths: Vec<(Word, WordId)> = lexicon.entries().map(|(id, word)| (path(word), id)).collect();
        paths.sort_unstable_by_key(|&(path, _)| path);
        let mut trie = Self { letters, nodes: vec![Node::default()], ids: Vec::with_capacity(paths.len()) };
        trie.grow(0, &paths, 0);
        trie.nodes.shrink_to_fit();
        trie
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.ids[..])
    }

    fn find(&mut self, lexicon: &Lexicon, Query { rack, pattern }: &Query) -> Found {
        let Some(rack) = rack else { return lexicon.select(pattern.matcher()).into() };
        let mut left = TilesLeft { counts: [0; 32], ranks: 0 };
        for (&letter, rank) in self.letters.iter().zip(1..) {
            left.counts[rank] = rack.count(letter) as u8;
            left.ranks |= u32::from(left.counts[rank] > 0) << rank;
        }
        let mut found = Vec::with_capacity(128);
        self.walk(&self.nodes[0], &mut left, rack.count(BLANK), &mut found);
        if *pattern != Pattern::default() {
            let matches = pattern.matcher();
            found.retain(|&id| matches(&lexicon[id]));
        }
        found.into()
    }
}

impl Trie {
    /// Fills in `node`, which all of `paths` reach after `depth` letters.
    fn grow(&mut self, node: usize, paths: &[(Word, WordId)], depth: usize) {
        let (ended, longer) = paths.split_at(paths.iter().take_while(|(path, _)| path.0[depth] == 0).count());
        let start = self.ids.len() as u32;
        self.ids.extend(ended.iter().map(|&(_, id)| id));
        let children = longer.iter().fold(0u32, |ranks, (path, _)| ranks | 1 << path.0[depth]);
        let first_child = self.nodes.len();
        self.nodes[node] =
            Node { children, first_child: first_child as u32, ids: start..self.ids.len() as u32 };
        self.nodes.resize(first_child + children.count_ones() as usize, Node::default());
        for (child, paths) in (first_child..).zip(longer.chunk_by(|a, b| a.0.0[depth] == b.0.0[depth])) {
            self.grow(child, paths, depth + 1);
        }
    }

    fn walk(&self, node: &Node, left: &mut TilesLeft, blanks: usize, found: &mut Vec<WordId>) {
        node.ids.clone().for_each(|at| found.push(self.ids[at as usize]));
        let child = |rank: usize| {
            let before = (node.children & ((1 << rank) - 1)).count_ones();
            &self.nodes[(node.first_child + before) as usize]
        };
        let ranks = left.ranks;
        for rank in ones(node.children & ranks) {
            left.counts[rank] -= 1;
            left.ranks = ranks ^ u32::from(left.counts[rank] == 0) << rank;
            self.walk(child(rank), left, blanks, found);
            left.counts[rank] += 1;
        }
        left.ranks = ranks;
        if blanks > 0 {
            ones(node.children & !ranks).for_each(|rank| self.walk(child(rank), left, blanks - 1, found));
        }
    }
}
