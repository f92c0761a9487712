//! List every distinct part of the rack, and look each up in a table of anagrams.
//!
//! ```text
//! rack ABL?   ->   AB  AL  BL  ABL  AB+A  AB+B ... ABL+Z   ->   BA  LA  BAL  ...
//! ```
//!
//! Seven tiles have at most 128 parts, which take 64 reads of the filter, or some 700 with two blanks,
//! whatever the size of the list. With no rack, or one with too many parts, it tries the words of the right
//! lengths instead.

use super::{Finder, Found, Pattern, Query};
use crate::scrabble::anagrams::{Anagrams, append};
use crate::scrabble::bits::BitScanner;
use crate::scrabble::draws::{self, Stem};
use crate::scrabble::letters::{BLANK, members};
use crate::scrabble::word::LONGEST;
use crate::scrabble::{Lexicon, Rack, WordId};

/// About as many lookups as take the time of trying every word of a real list.
const MOST_DRAWS: usize = 200_000;

pub struct Lookup {
    anagrams: Anagrams,
    /// Scratch space, so that each answer is allocated once.
    found: Vec<WordId>,
    stems: Vec<Stem>,
    scanner: BitScanner,
}

impl Finder for Lookup {
    fn new(lexicon: &Lexicon) -> Self {
        Self {
            anagrams: Anagrams::new(lexicon),
            found: Vec::new(),
            stems: Vec::new(),
            scanner: BitScanner::default(),
        }
    }

    fn bytes(&self) -> usize {
        self.anagrams.bytes()
    }

    fn find(&mut self, lexicon: &Lexicon, Query { rack, pattern }: &Query) -> Found {
        let found = &mut self.found;
        found.clear();
        let Some(rack) = rack.filter(has_few_draws) else {
            let matches = pattern.matcher();
            for bucket in &self.anagrams.buckets[pattern.lengths()] {
                let words = bucket.words.iter().zip(&bucket.ids).take_while(|(word, _)| word.len() > 0);
                let fitting =
                    words.filter(|(word, _)| matches(word) && rack.is_none_or(|rack| rack.spells(word)));
                found.extend(fitting.map(|(_, id)| id));
            }
            return found.clone().into();
        };
        draws::list(&rack, self.anagrams.alphabet, &mut self.stems);
        if rack.len() >= LONGEST || pattern.closed {
            self.stems.retain(|stem| pattern.lengths().contains(&stem.size.into()));
        }
        let bucket_for = |stem: &Stem| &self.anagrams.buckets[usize::from(stem.size)];
        draws::search(&self.stems, 0, bucket_for, &mut self.scanner, |bucket, class, _| {
            append(found, &bucket.ids, class, |id| id);
        });
        if *pattern != Pattern::default() {
            let matches = pattern.matcher();
            found.retain(|&id| matches(&lexicon[id]));
        }
        found.clone().into()
    }
}

fn has_few_draws(rack: &Rack) -> bool {
    let choices = members(rack.letters()).map(|letter| rack.count(letter) + 1);
    // The ways to use none, one or two blanks.
    let blank_choices = [1, 27, 378].get(rack.count(BLANK));
    blank_choices.is_some_and(|&blanks| choices.fold(blanks, usize::saturating_mul) <= MOST_DRAWS)
}
