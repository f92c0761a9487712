//! Pair the rack's anagram index with each slot's fixed letters.
//!
//! ```text
//! . . . _ _ E _ . .      a slot: three new tiles around an E
//! E + each three of the rack   ->   BLED LOBE OBEL ...   ->   those with E third, and good cross words
//! ```
//!
//! A slot is the squares that one move would cover, and its fixed letters are the tiles already there.
//! No word is built a letter at a time: the fixed letters and some tiles of the rack add up to one key,
//! and slots with the same fixed letters share their lookups. For the best move alone, long slots go first,
//! and one whose score cannot reach the best so far is never looked up. O(slots x draws + words found).

mod gaps;
mod hooks;
mod slot;

use std::ops::Range;

use super::{Algo, Generator, Move, Position, lines};
use crate::scrabble::anagrams::{Anagrams, append};
use crate::scrabble::bits::{BitScanner, ones};
use crate::scrabble::draws::{self, Stem};
use crate::scrabble::{Lexicon, Tiles};
use gaps::{GapLine, RackValues};
use hooks::Hooks;
use slot::{Candidate, Slot};

pub const ALGO: Algo = Algo {
    name: "slots",
    idea: "Looks up the anagrams of the rack and each slot's fixed letters; bounds scores for the best move",
    indexes: true,
    build: |lexicon| Box::new(Slots::new(lexicon)),
};

pub struct Slots {
    anagrams: Anagrams,
    hooks: Hooks,
}

/// Where moves go.
trait Sink {
    /// The score below which a move is of no use, if there is one.
    fn threshold(&self) -> Option<u32>;
    fn offer(&mut self, play: Move);
}

impl Sink for Vec<Move> {
    fn threshold(&self) -> Option<u32> {
        None
    }

    fn offer(&mut self, play: Move) {
        self.push(play);
    }
}

impl Sink for Option<Move> {
    fn threshold(&self) -> Option<u32> {
        self.map(|best| best.score)
    }

    fn offer(&mut self, play: Move) {
        if self.is_none_or(|best| play < best) {
            *self = Some(play);
        }
    }
}

impl Generator for Slots {
    fn all(&self, position: &Position, tiles: Tiles) -> Vec<Move> {
        self.search(position, tiles, Vec::with_capacity(512))
    }

    fn best(&self, position: &Position, tiles: Tiles) -> Option<Move> {
        self.search(position, tiles, None)
    }

    fn bytes(&self) -> usize {
        self.anagrams.bytes() + self.hooks.bytes()
    }
}

impl Slots {
    pub fn new(lexicon: &Lexicon) -> Self {
        Self { anagrams: Anagrams::new(lexicon), hooks: Hooks::new(lexicon) }
    }

    fn search<S: Sink>(&self, position: &Position, tiles: Tiles, sink: S) -> S {
        let rack = RackValues::new(&position.rack, tiles);
        let mut gap_lines = Vec::with_capacity(30);
        let hooks = |word, hole, letters| self.hooks.find(&self.anagrams, word, hole, letters);
        lines::for_each(position, tiles, hooks, |line| gap_lines.push(GapLine::new(line, &rack)));
        let mut stems = Vec::with_capacity(128);
        draws::list(&position.rack, self.anagrams.alphabet, &mut stems);
        let (candidates, scanner) = (Vec::with_capacity(512), BitScanner::default());
        let mut search =
            Search { anagrams: &self.anagrams, gap_lines, rack, stems, candidates, scanner, sink };
        // With the number of new tiles a constant, the loops over them are unrolled.
        search.slots_of::<7>();
        search.slots_of::<6>();
        search.slots_of::<5>();
        search.slots_of::<4>();
        search.slots_of::<3>();
        search.slots_of::<2>();
        search.slots_of::<1>();
        search.sink
    }
}

/// The work on one position.
struct Search<'a, S> {
    anagrams: &'a Anagrams,
    gap_lines: Vec<GapLine>,
    rack: RackValues,
    stems: Vec<Stem>,
    candidates: Vec<Candidate>,
    scanner: BitScanner,
    sink: S,
}

/// A cached lookup: the range of candidates for the fixed letters that have this key.
#[derive(Clone)]
struct Memo {
    key: u64,
    candidates: Range<u32>,
}

/// The size of the cache. A collision only costs another lookup.
const MEMOS: usize = 128;

impl<S: Sink> Search<'_, S> {
    fn slots_of<const NEW: usize>(&mut self) {
        let Self { anagrams, gap_lines, rack, stems, candidates, scanner, sink } = self;
        let stems: Vec<Stem> = stems.iter().filter(|stem| usize::from(stem.size) == NEW).copied().collect();
        if stems.is_empty() {
            return;
        }
        candidates.clear();
        let mut memos = [const { Memo { key: u64::MAX, candidates: 0..0 } }; MEMOS];
        for gap_line in &*gap_lines {
            for first in ones(gap_line.slots(NEW)) {
                let slot = Slot::<NEW>::new(gap_line, first);
                if sink.threshold().is_some_and(|threshold| slot.bound(rack) < threshold) {
                    continue;
                }
                let key = slot.key();
                let memo = &mut memos[key as usize % MEMOS];
                if memo.key != key {
                    let (bucket, start) = (&anagrams.buckets[slot.len()], candidates.len() as u32);
                    draws::search(
                        &stems,
                        key,
                        |_| bucket,
                        scanner,
                        |bucket, class, lacking| {
                            append(candidates, &bucket.words, class, |word| Candidate { word, lacking });
                        },
                    );
                    *memo = Memo { key, candidates: start..candidates.len() as u32 };
                }
                if !memo.candidates.is_empty() {
                    let candidates =
                        &candidates[memo.candidates.start as usize..memo.candidates.end as usize];
                    slot.play(candidates, rack, sink);
                }
            }
        }
    }
}
