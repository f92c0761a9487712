//! The anagram index: from some letters, in any order, to the words that they spell.
//!
//! ```text
//! key(LOBE) = key(B) + key(E) + key(L) + key(O)  ->  filter  ->  table  ->  BOLE LOBE OBEL
//! ```
//!
//! Each letter has a random 64-bit key, and keys add up, so joining a rack's tiles to a board's is one
//! addition. Most sums spell nothing; a Bloom filter that stays in the cache turns them away without a
//! branch. Two different sets of letters share a sum once in 2^64 pairs. O(N log N) to build, O(1) a lookup.

use std::ops::Range;

use super::letters::{BLANK, bit, index, members, ones, set_of};
use super::word::LONGEST;
use super::{Lexicon, Rack, Word, WordId};

/// SplitMix64's outputs, by letter. The zero byte adds nothing.
const KEYS: [u64; 32] = {
    let mut keys = [0; 32];
    let mut n = 1;
    while n < keys.len() {
        let mut z = (n as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[n] = z ^ z >> 31;
        n += 1;
    }
    keys
};

/// `key` with `letter` added.
pub fn with(key: u64, letter: u8) -> u64 {
    key.wrapping_add(KEYS[index(letter)])
}

pub fn key_of(letters: &[u8]) -> u64 {
    letters.iter().copied().fold(0, with)
}

pub struct Anagrams {
    /// By length, so that the short words, which are asked for most, lie close together.
    pub shelves: [Shelf; LONGEST + 1],
    /// The set of letters that some word holds.
    pub alphabet: u32,
}

/// The words of one length, with anagrams side by side.
pub struct Shelf {
    pub words: Vec<Word>,
    pub ids: Vec<WordId>,
    filter: Vec<u64>,
    /// In the order of their keys, each at its home or as soon after as there is room.
    classes: Vec<Class>,
    homes: u64,
}

#[derive(Clone, Copy)]
struct Class {
    key: u64,
    start: u32,
    end: u32,
}

const VACANT: Class = Class { key: u64::MAX, start: 0, end: 0 };

impl Anagrams {
    pub fn new(lexicon: &Lexicon) -> Self {
        let alphabet = lexicon.words().fold(0, |set, word| set | set_of(word.letters()));
        Self { shelves: std::array::from_fn(|length| Shelf::new(lexicon.of_length(length))), alphabet }
    }

    pub fn bytes(&self) -> usize {
        let bytes = |Shelf { words, ids, filter, classes, .. }: &Shelf| {
            size_of_val(&words[..])
                + size_of_val(&ids[..])
                + size_of_val(&filter[..])
                + size_of_val(&classes[..])
        };
        self.shelves.iter().map(bytes).sum()
    }
}

impl Shelf {
    fn new(words: &[Word]) -> Self {
        let mut keyed: Vec<(u64, usize)> = words.iter().map(|word| key_of(word.letters())).zip(0..).collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        let groups = keyed.chunk_by(|a, b| a.0 == b.0);
        let count = groups.clone().count();
        let mut shelf = Self {
            words: keyed.iter().map(|&(_, rank)| words[rank]).collect(),
            ids: keyed.iter().map(|&(_, rank)| WordId::new(words[0].len(), rank)).collect(),
            filter: vec![0; (count / 3).next_power_of_two()],
            classes: Vec::with_capacity(2 * count + 64),
            homes: 2 * count as u64,
        };
        let mut start = 0;
        for group in groups {
            let (key, end) = (group[0].0, start + group.len() as u32);
            let (block, bits) = shelf.filter_bits(key);
            shelf.filter[block] |= bits;
            shelf.classes.resize(shelf.home(key).max(shelf.classes.len()), VACANT);
            shelf.classes.push(Class { key, start, end });
            start = end;
        }
        shelf.classes.resize(shelf.classes.len().max(2 * count) + 1, VACANT);
        shelf
    }

    fn home(&self, key: u64) -> usize {
        (((key >> 32) * self.homes) >> 32) as usize
    }

    fn filter_bits(&self, key: u64) -> (usize, u64) {
        ((key >> 32) as usize & (self.filter.len() - 1), 1 << (key & 63) | 1 << (key >> 6 & 63))
    }

    /// False for nearly every key that spells nothing, and for no other.
    pub fn may_hold(&self, key: u64) -> bool {
        let (block, bits) = self.filter_bits(key);
        self.filter[block] & bits == bits
    }

    /// Where the words with this key lie.
    pub fn find(&self, key: u64) -> Range<usize> {
        let mut at = self.home(key);
        // The first step is the likely one, so it takes no branch.
        at += usize::from(self.classes[at].key < key);
        while self.classes[at].key < key {
            at += 1;
        }
        let class = self.classes[at];
        class.start as usize..(if class.key == key { class.end } else { class.start }) as usize
    }

    /// Reports the words that each draw may spell together with the letters whose key is `fixed`.
    pub fn search(&self, fixed: u64, draws: &[Draw], mut found: impl FnMut(&Draw, Range<usize>)) {
        for draws in draws.chunks(64) {
            let passes = |draw: &Draw| u64::from(self.may_hold(fixed.wrapping_add(draw.key)));
            for n in ones(draws.iter().rev().fold(0, |passed, draw| passed << 1 | passes(draw))) {
                found(&draws[n], self.find(fixed.wrapping_add(draws[n].key)));
            }
        }
    }
}

/// Some letters that a rack can supply.
#[derive(Clone, Copy)]
pub struct Draw {
    key: u64,
    /// Those for which it has only a blank left, then zeros.
    pub lacking: [u8; 2],
}

/// Every distinct [`Draw`] from a rack with two blanks at most.
#[derive(Default)]
pub struct Draws {
    pub by_size: [Vec<Draw>; LONGEST + 1],
    parts: Vec<Part>,
}

/// A draw without blanks.
#[derive(Clone, Copy)]
struct Part {
    key: u64,
    size: u32,
    /// The letters of which it leaves no tile. Giving blanks only these makes each draw once.
    spent: u32,
}

impl Draws {
    /// Draws from `rack`, with blanks for the letters of `alphabet`.
    pub fn fill(&mut self, rack: &Rack, alphabet: u32) {
        let Self { by_size, parts } = self;
        parts.clear();
        parts.push(Part { key: 0, size: 0, spent: alphabet & !rack.letters() });
        for letter in members(rack.letters() & alphabet) {
            let without = parts.len();
            for left in (0..rack.count(letter)).rev() {
                let (from, spent) = (parts.len(), if left == 0 { bit(letter) } else { 0 });
                parts.extend_from_within(from - without..);
                for part in &mut parts[from..] {
                    *part =
                        Part { key: with(part.key, letter), size: part.size + 1, spent: part.spent | spent };
                }
            }
        }
        by_size.iter_mut().for_each(Vec::clear);
        let blanks = rack.count(BLANK);
        for &Part { key, size, spent } in &*parts {
            let Some([none, more @ ..]) = by_size.get_mut(size as usize..) else { continue };
            none.push(Draw { key, lacking: [0, 0] });
            let (1.., [one, more @ ..]) = (blanks, more) else { continue };
            one.extend(members(spent).map(|first| Draw { key: with(key, first), lacking: [first, 0] }));
            let (2.., [two, ..]) = (blanks, more) else { continue };
            for first in members(spent) {
                let (key, seconds) = (with(key, first), members(spent & !(bit(first) - 1)));
                two.extend(seconds.map(|second| Draw { key: with(key, second), lacking: [first, second] }));
            }
        }
    }
}
