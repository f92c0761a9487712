//! The anagram index: from some letters, in any order, to the words that they spell.
//!
//! ```text
//! key(LOB) = key(B) + key(L) + key(O)  ->  filter  ->  + A, + E, + S  ->  table  ->  LOBA, LOBE OBEL, ...
//! ```
//!
//! Each letter has a random 64-bit key, and keys add up, so joining a rack's tiles to a board's is one
//! addition. Most sums spell nothing. A Bloom filter, asked about all but the last letter, says in one memory
//! read which of the 26 could finish a word, so a blank costs little more than a tile. Two different sets of
//! letters share a sum once in 2^64 pairs. O(N log N) to build, O(1) a lookup.

use std::ops::Range;

use super::letters::{bit, index, members, set_of};
use super::word::LONGEST;
use super::{Lexicon, Word, WordId};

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

/// [`append`] copies this many words whatever the size of the class. Few classes have more.
const PADDING: usize = 4;

/// `key` with `letter` added.
pub fn with(key: u64, letter: u8) -> u64 {
    key.wrapping_add(KEYS[index(letter)])
}

pub fn key_of(letters: &[u8]) -> u64 {
    letters.iter().copied().fold(0, with)
}

pub struct Anagrams {
    /// By length, so that the short words, which are asked for most, lie close together.
    pub buckets: [LengthBucket; LONGEST + 1],
    /// The set of letters that some word holds.
    pub alphabet: u32,
}

/// The words of one length, with anagrams side by side.
pub struct LengthBucket {
    /// Both end with [`PADDING`] entries that belong to no class.
    pub words: Vec<Word>,
    pub ids: Vec<WordId>,
    /// The Bloom filter. A key picks a block and two rotations, and sets its last letters in both halves.
    filter: Vec<u64>,
    /// A hash table with linear probing, kept in the order of the keys.
    classes: Vec<Class>,
    /// How many places keys are hashed to. Probing may run past them.
    hash_range: usize,
}

/// The words that are anagrams of each other, as a range of their bucket.
#[derive(Clone, Copy)]
struct Class {
    key: u64,
    start: u32,
    end: u32,
}

const VACANT: Class = Class { key: u64::MAX, start: 0, end: 0 };

impl Anagrams {
    pub fn new(lexicon: &Lexicon) -> Self {
        let alphabet = lexicon.alphabet();
        Self { buckets: std::array::from_fn(|length| LengthBucket::new(lexicon.of_length(length))), alphabet }
    }

    pub fn bytes(&self) -> usize {
        let bytes = |LengthBucket { words, ids, filter, classes, .. }: &LengthBucket| {
            size_of_val(&words[..])
                + size_of_val(&ids[..])
                + size_of_val(&filter[..])
                + size_of_val(&classes[..])
        };
        self.buckets.iter().map(bytes).sum()
    }
}

impl LengthBucket {
    fn new(words: &[Word]) -> Self {
        let mut keyed: Vec<(u64, usize)> = words.iter().map(|word| key_of(word.letters())).zip(0..).collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        let groups = keyed.chunk_by(|a, b| a.0 == b.0);
        let count = groups.clone().count();
        let ids = keyed.iter().map(|&(_, rank)| WordId::new(words[0].len(), rank));
        let mut bucket = Self {
            words: keyed.iter().map(|&(_, rank)| words[rank]).chain([Word::default(); PADDING]).collect(),
            ids: ids.chain([WordId::default(); PADDING]).collect(),
            filter: vec![0; 1 + 2 * count],
            classes: Vec::with_capacity(2 * count + 64),
            hash_range: 2 * count,
        };
        let mut start = 0;
        for group in groups {
            let (key, end) = (group[0].0, start + group.len() as u32);
            for last in members(set_of(bucket.words[start as usize].letters())) {
                let (block, [low, high]) = bucket.block(key.wrapping_sub(KEYS[index(last)]));
                bucket.filter[block] |= u64::from(bit(last).rotate_left(low));
                bucket.filter[block] |= u64::from(bit(last).rotate_left(high)) << 32;
            }
            bucket.classes.resize(scale(key, bucket.hash_range).max(bucket.classes.len()), VACANT);
            bucket.classes.push(Class { key, start, end });
            start = end;
        }
        bucket.classes.resize(bucket.classes.len().max(2 * count) + 1, VACANT);
        bucket
    }

    /// The filter's block for a key, and how far each of its halves is rotated.
    fn block(&self, key: u64) -> (usize, [u32; 2]) {
        (scale(key, self.filter.len()), [key as u32 % 32, (key >> 5) as u32 % 32])
    }

    /// A set with each letter that makes a word when added to `key`, and few others.
    pub fn last_letters(&self, key: u64) -> u32 {
        let (block, [low, high]) = self.block(key);
        let halves = self.filter[block];
        (halves as u32).rotate_right(low) & ((halves >> 32) as u32).rotate_right(high)
    }

    /// Where the words with this key lie.
    pub fn find(&self, key: u64) -> Range<usize> {
        let mut at = scale(key, self.hash_range);
        // The first step is the likely one, so it takes no branch.
        at += usize::from(self.classes[at].key < key);
        while self.classes[at].key < key {
            at += 1;
        }
        let class = self.classes[at];
        class.start as usize..(if class.key == key { class.end } else { class.start }) as usize
    }
}

/// Hashes a key to a place below `count`, keeping the order of keys.
fn scale(key: u64, count: usize) -> usize {
    (((key >> 32) * count as u64) >> 32) as usize
}

/// Appends a `class` of a bucket's words or ids. Copying too many and dropping some avoids a branch on its
/// size.
#[inline(always)]
pub fn append<T: Copy, U>(to: &mut Vec<U>, from: &[T], class: Range<usize>, wrap: impl Fn(T) -> U) {
    let length = to.len() + class.end - class.start;
    to.extend(from[class.start..][..PADDING].iter().map(|&item| wrap(item)));
    if length > to.len() {
        to.extend(from[class.start + PADDING..class.end].iter().map(|&item| wrap(item)));
    }
    to.truncate(length);
}
