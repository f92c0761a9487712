//! The playable words, with no index: what every rival starts from.

use std::ops::Index;

use super::Word;
use super::letters::set_of;
use super::word::{LENGTHS, LONGEST};
use crate::shrink::cuts;

/// Distinct words: the shortest first, and those of a length from A to Z.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lexicon {
    by_length: [Vec<Word>; LONGEST + 1],
}

/// A word's place in its [`Lexicon`]: its length, and its rank among the words of that length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct WordId(u32);

impl WordId {
    const RANK_BITS: usize = 28;

    pub(super) fn new(length: usize, rank: usize) -> Self {
        Self((length << Self::RANK_BITS | rank) as u32)
    }

    /// The word of the same length that is `steps` further on.
    pub(super) fn plus(self, steps: usize) -> Self {
        Self(self.0 + steps as u32)
    }
}

impl Lexicon {
    /// The most words that a list or a case may hold.
    pub(super) const MOST_WORDS: usize = 5_000_000;

    /// How many words there are.
    pub fn len(&self) -> usize {
        self.by_length.iter().map(Vec::len).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every word.
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.by_length.iter().flatten()
    }

    /// Whether these capitals spell a word.
    pub fn contains(&self, letters: &[u8]) -> bool {
        letters.len() <= LONGEST && self.of_length(letters.len()).binary_search(&Word::new(letters)).is_ok()
    }

    /// The set of letters that some word holds.
    pub(super) fn alphabet(&self) -> u32 {
        self.words().fold(0, |set, word| set | set_of(word.letters()))
    }

    pub(super) fn of_length(&self, length: usize) -> &[Word] {
        &self.by_length[length]
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (WordId, &Word)> {
        LENGTHS.flat_map(|length| {
            self.of_length(length)
                .iter()
                .enumerate()
                .map(move |(rank, word)| (WordId::new(length, rank), word))
        })
    }

    pub(super) fn select(&self, keep: impl Fn(&Word) -> bool) -> Vec<WordId> {
        let mut ids = Vec::new();
        self.entries().filter(|(_, word)| keep(word)).for_each(|(id, _)| ids.push(id));
        ids
    }

    /// The lexicon with fewer words, but never none; then with a letter less in one of them.
    pub(super) fn smaller(&self) -> impl Iterator<Item = Self> {
        let fewer = cuts(self.len()).filter(|cut| cut.len() < self.len()).map(|cut| {
            self.words().enumerate().filter(|(n, _)| !cut.contains(n)).map(|(_, &word)| word).collect()
        });
        let clipped = self.words().filter(|word| word.len() > 2).flat_map(move |long| {
            (0..long.len()).map(move |cut| {
                let clipped = Word::new(&[&long.letters()[..cut], &long.letters()[cut + 1..]].concat());
                self.words().map(|word| if word == long { clipped } else { *word }).collect()
            })
        });
        fewer.chain(clipped)
    }
}

impl FromIterator<Word> for Lexicon {
    /// Keeps the words of two letters or more, which must be in capitals.
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        let mut lexicon = Self::default();
        for word in words.into_iter().filter(|word| LENGTHS.contains(&word.len())) {
            lexicon.by_length[word.len()].push(word);
        }
        for words in &mut lexicon.by_length {
            words.sort_unstable();
            words.dedup();
        }
        lexicon
    }
}

impl Index<WordId> for Lexicon {
    type Output = Word;

    fn index(&self, WordId(id): WordId) -> &Word {
        &self.by_length[id as usize >> WordId::RANK_BITS][id as usize % (1 << WordId::RANK_BITS)]
    }
}
