//! An inverted index: for each length, position and letter, the words that have that letter there.
//!
//! ```text
//!            BALLE LABEL NOBLE SABLE
//! B at 2       0     1     1     1
//! E at 4       1     0     1     1
//! ..B.E        0     0     1     1
//! ```
//!
//! Each set is kept twice. As bits, several letters are intersected 64 words at a time: O(N / 64). As a
//! list, one letter is answered by a copy: O(words found). A rack only filters what the pattern finds.

use super::{Finder, Placed, Query};
use crate::scrabble::letters::ones;
use crate::scrabble::word::LENGTHS;
use crate::scrabble::{Lexicon, Word, WordId};

/// So many words that their ranks fit 16 bits.
const BLOCK: usize = 1 << 16;
/// How many `u64` are intersected before their bits are read out.
const STRIDE: usize = 64;

pub struct Positions(Vec<Block>);

/// The sets for a run of words of one length.
struct Block {
    first: WordId,
    length: usize,
    words: usize,
    bits: Vec<u64>,
    lists: Vec<u16>,
    /// Where each set starts in `lists`, and where the last ends.
    starts: Vec<u32>,
}

fn set(&Placed { letter, position }: &Placed) -> usize {
    position * 26 + usize::from(letter - b'A')
}

impl Block {
    fn new(first: WordId, words: &[Word]) -> Self {
        let (length, width) = (words[0].len(), words.len().div_ceil(64));
        let mut bits = vec![0u64; 26 * length * width];
        for (rank, word) in words.iter().enumerate() {
            for (position, &letter) in word.letters().iter().enumerate() {
                bits[set(&Placed { letter, position }) * width + rank / 64] |= 1 << (rank % 64);
            }
        }
        let (mut lists, mut starts) = (Vec::with_capacity(length * words.len()), vec![0]);
        for set in bits.chunks(width) {
            for (n, &bits) in set.iter().enumerate() {
                lists.extend(ones(bits).map(|bit| (64 * n + bit) as u16));
            }
            starts.push(lists.len() as u32);
        }
        Self { first, length, words: words.len(), bits, lists, starts }
    }

    fn list(&self, set: usize) -> &[u16] {
        &self.lists[self.starts[set] as usize..self.starts[set + 1] as usize]
    }

    fn intersect(&self, sets: &[usize], found: &mut Vec<WordId>) {
        let width = self.words.div_ceil(64);
        for start in (0..width).step_by(STRIDE) {
            let common = &mut [u64::MAX; STRIDE][..STRIDE.min(width - start)];
            for set in sets {
                common
                    .iter_mut()
                    .zip(&self.bits[set * width + start..])
                    .for_each(|(common, bits)| *common &= bits);
            }
            let occupied =
                common.iter().rev().fold(0, |occupied, &bits| occupied << 1 | u64::from(bits != 0));
            for n in ones(occupied) {
                ones(common[n]).for_each(|bit| found.push(self.first.plus(64 * (start + n) + bit)));
            }
        }
    }
}

impl Finder for Positions {
    fn new(lexicon: &Lexicon) -> Self {
        let blocks = LENGTHS.flat_map(|length| {
            let runs = lexicon.of_length(length).chunks(BLOCK).enumerate();
            runs.map(move |(n, words)| Block::new(WordId::new(length, n * BLOCK), words))
        });
        Self(blocks.collect())
    }

    fn bytes(&self) -> usize {
        let bytes = |Block { bits, lists, starts, .. }: &Block| {
            size_of_val(&bits[..]) + size_of_val(&lists[..]) + size_of_val(&starts[..])
        };
        self.0.iter().map(bytes).sum()
    }

    fn find(&mut self, lexicon: &Lexicon, Query { rack, pattern }: &Query) -> Vec<WordId> {
        let sets: Vec<usize> = pattern.placed().map(|placed| set(&placed)).collect();
        let longest = rack.map_or(usize::MAX, |rack| rack.len());
        let blocks = self
            .0
            .iter()
            .filter(|block| pattern.lengths().contains(&block.length) && block.length <= longest);
        let mut found = Vec::new();
        match sets[..] {
            [] => blocks.for_each(|block| found.extend((0..block.words).map(|rank| block.first.plus(rank)))),
            [set] => {
                found.reserve_exact(blocks.clone().map(|block| block.list(set).len()).sum());
                for block @ &Block { first, .. } in blocks {
                    found.extend(block.list(set).iter().map(|&rank| first.plus(rank.into())));
                }
            }
            _ => blocks.for_each(|block| block.intersect(&sets, &mut found)),
        }
        if let Some(rack) = rack {
            found.retain(|&id| rack.spells(&lexicon[id]));
        }
        found
    }
}
