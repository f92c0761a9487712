//! Cross-checks: which letters fill the hole in a word. Most are short, and are looked up in a table.

use crate::scrabble::anagrams::{Anagrams, key_of, with};
use crate::scrabble::letters::{bit, index, members};
use crate::scrabble::{Lexicon, Word};

const LONGEST_TABLED: usize = 3;

/// For each word of up to three letters with a hole, the set of letters that fill it.
pub struct Hooks(Vec<u32>);

/// The hole, and the two other letters: the second is zero in a word of two.
fn entry(word: &Word, hole: usize) -> usize {
    let [first, second] = [[1, 2], [0, 2], [0, 1]][hole].map(|at: usize| index(word.0[at]));
    hole << 10 | first << 5 | second
}

impl Hooks {
    pub fn new(lexicon: &Lexicon) -> Self {
        let mut sets = vec![0; LONGEST_TABLED << 10];
        for word in lexicon.words().take_while(|word| word.len() <= LONGEST_TABLED) {
            word.letters()
                .iter()
                .enumerate()
                .for_each(|(hole, &letter)| sets[entry(word, hole)] |= bit(letter));
        }
        Self(sets)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Those of `letters` that make a word of `word` at `hole`.
    pub fn find(&self, anagrams: &Anagrams, word: Word, hole: usize, letters: u32) -> u32 {
        if word.len() <= LONGEST_TABLED {
            return self.0[entry(&word, hole)] & letters;
        }
        let (bucket, key) = (&anagrams.buckets[word.len()], key_of(word.letters()));
        let likely = bucket.last_letters(key) & letters;
        let fills = |&letter: &u8| {
            let filled = u128::from_le_bytes(word.0) | u128::from(letter) << (8 * hole);
            bucket.words[bucket.find(with(key, letter))].contains(&Word(filled.to_le_bytes()))
        };
        members(likely).filter(fills).map(bit).sum()
    }
}
