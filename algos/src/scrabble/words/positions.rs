//! An inverted index: for each position and letter, the words that have that letter there.
//!
//! ```text
//!            BALLE LABEL NOBLE SABLE
//! B at 2       0     1     1     1
//! E at 4       1     0     1     1
//! ..B.E        0     0     1     1
//! ```
//!
//! Each set is kept twice, with the shortest words first. As a list it is the answer for one letter, which is
//! shared and not copied. As bits, several letters are intersected 64 words at a time: O(N / 64 + words
//! found). A rack only filters what the pattern finds.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;

use super::{Finder, Found, Placed, Query};
use crate::scrabble::bits::ones;
use crate::scrabble::word::LONGEST;
use crate::scrabble::{Lexicon, WordId};

pub struct Positions {
    /// By position, then by letter.
    sets: Vec<Set>,
    /// The first word of each block of 64 bits. A block holds words of one length.
    firsts: Vec<WordId>,
    /// The block at which each length starts, and the one at which the last ends.
    starts: [usize; LONGEST + 2],
    /// Scratch space, so that each answer is allocated once.
    found: Vec<WordId>,
}

struct Set {
    list: Arc<[WordId]>,
    /// The blocks from the first to the last that hold a member.
    span: Range<usize>,
    blocks: Vec<u64>,
}

impl Set {
    fn new(blocks: &[u64], firsts: &[WordId]) -> Self {
        let end = blocks.iter().rposition(|&bits| bits != 0).map_or(0, |last| last + 1);
        let span = blocks[..end].iter().take_while(|&&bits| bits == 0).count()..end;
        let list = span.clone().flat_map(|n| ones(blocks[n]).map(move |bit| firsts[n].plus(bit))).collect();
        Self { list, blocks: blocks[span.clone()].to_vec(), span }
    }
}

/// Appends the words that all `sets` hold in `blocks`, which must lie inside their spans.
#[inline(always)]
fn intersect(sets: &[&Set], blocks: Range<usize>, firsts: &[WordId], found: &mut Vec<WordId>) {
    for start in blocks.clone().step_by(64) {
        let mut common = [0; 64];
        let used = &mut common[..64.min(blocks.end - start)];
        used.fill(u64::MAX);
        for set in sets {
            used.iter_mut()
                .zip(&set.blocks[start - set.span.start..])
                .for_each(|(common, bits)| *common &= bits);
        }
        let occupied = (0..64).fold(0, |occupied, n| occupied | u64::from(common[n] != 0) << n);
        for n in ones(occupied) {
            let (mut bits, first) = (common[n], firsts[start + n]);
            let length = found.len() + bits.count_ones() as usize;
            // Four at a time, and the surplus dropped, so that most blocks take the same branches.
            while bits != 0 {
                found.extend([(); 4].map(|()| {
                    let lowest = bits.trailing_zeros() as usize;
                    bits &= bits.wrapping_sub(1);
                    first.plus(lowest)
                }));
            }
            found.truncate(length);
        }
    }
}

impl Finder for Positions {
    fn new(lexicon: &Lexicon) -> Self {
        let (mut firsts, mut starts) = (Vec::new(), [0; LONGEST + 2]);
        for length in 0..=LONGEST {
            firsts.extend(
                (0..lexicon.of_length(length).len()).step_by(64).map(|rank| WordId::new(length, rank)),
            );
            starts[length + 1] = firsts.len();
        }
        let mut sets = Vec::with_capacity(26 * LONGEST);
        let mut by_letter = vec![vec![0u64; firsts.len()]; 26];
        for position in 0..LONGEST {
            for (length, start) in starts.iter().enumerate().take(LONGEST + 1).skip(position + 1) {
                for (rank, word) in lexicon.of_length(length).iter().enumerate() {
                    by_letter[usize::from(word.0[position] - b'A')][start + rank / 64] |= 1 << (rank % 64);
                }
            }
            for blocks in &mut by_letter {
                sets.push(Set::new(blocks, &firsts));
                blocks.fill(0);
            }
        }
        Self { sets, firsts, starts, found: Vec::new() }
    }

    fn bytes(&self) -> usize {
        let sets = self.sets.iter().map(|set| size_of_val(&*set.list) + size_of_val(&*set.blocks));
        sets.sum::<usize>() + size_of_val(&*self.firsts)
    }

    fn find(&mut self, lexicon: &Lexicon, Query { rack, pattern }: &Query) -> Found {
        let (shortest, longest) = pattern.lengths().into_inner();
        let longest = rack.map_or(longest, |rack| rack.len().clamp(shortest, longest));
        let set = |Placed { letter, position }| &self.sets[26 * position + usize::from(letter - b'A')];
        let found = match pattern.placed().map(set).collect::<Vec<_>>()[..] {
            [] => {
                let ids =
                    |length| (0..lexicon.of_length(length).len()).map(move |rank| WordId::new(length, rank));
                Found::New((shortest..=longest).flat_map(ids).collect())
            }
            [Set { list, .. }] => {
                let start = list.partition_point(|&id| id < WordId::new(shortest, 0));
                let end = list.partition_point(|&id| id <= WordId::new(longest, Lexicon::MOST_WORDS));
                Found::Stored(list.clone(), start..end)
            }
            ref sets => {
                let start = sets.iter().map(|set| set.span.start).fold(self.starts[shortest], usize::max);
                let end = sets.iter().map(|set| set.span.end).fold(self.starts[longest + 1], usize::min);
                self.found.clear();
                // Not for vectors alone: this also turns on the instructions that count bits.
                dispatch!(crate::vectors::level(), _ => intersect(sets, start..end, &self.firsts, &mut self.found));
                Found::New(self.found.clone())
            }
        };
        match rack {
            Some(rack) => Found::New(found.iter().copied().filter(|&id| rack.spells(&lexicon[id])).collect()),
            None => found,
        }
    }
}
