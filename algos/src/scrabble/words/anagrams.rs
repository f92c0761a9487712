//! List every distinct part of the rack, and look each up in a table of anagrams.
//!
//! ```text
//! rack ABL?   ->   AB  AL  BL  ABL  AB+A  AB+B ... ABL+Z   ->   BA  LA  BAL  ...
//! ```
//!
//! Seven tiles have at most 128 parts, about 1,500 with a blank and 10,000 with two, whatever the size of
//! the list. With no rack, or one with too many parts, it tries the words of the right lengths instead.

use super::{Finder, Pattern, Query};
use crate::scrabble::anagrams::{Anagrams, Draws};
use crate::scrabble::letters::{BLANK, members};
use crate::scrabble::{Lexicon, Rack, WordId};

/// About as many lookups as take the time of trying every word of a real list.
const MOST_DRAWS: usize = 200_000;

pub struct Lookup {
    anagrams: Anagrams,
    draws: Draws,
}

impl Finder for Lookup {
    fn new(lexicon: &Lexicon) -> Self {
        Self { anagrams: Anagrams::new(lexicon), draws: Draws::default() }
    }

    fn bytes(&self) -> usize {
        self.anagrams.bytes()
    }

    fn find(&mut self, lexicon: &Lexicon, Query { rack, pattern }: &Query) -> Vec<WordId> {
        let mut found = Vec::with_capacity(128);
        let Some(rack) = rack.filter(has_few_draws) else {
            let matches = pattern.matcher();
            for shelf in &self.anagrams.shelves[pattern.lengths()] {
                let words = shelf.words.iter().zip(&shelf.ids);
                let fitting =
                    words.filter(|(word, _)| matches(word) && rack.is_none_or(|rack| rack.spells(word)));
                found.extend(fitting.map(|(_, id)| id));
            }
            return found;
        };
        self.draws.fill(&rack, self.anagrams.alphabet);
        for length in pattern.lengths() {
            let shelf = &self.anagrams.shelves[length];
            shelf.search(0, &self.draws.by_size[length], |_, class| {
                found.extend_from_slice(&shelf.ids[class])
            });
        }
        if *pattern != Pattern::default() {
            let matches = pattern.matcher();
            found.retain(|&id| matches(&lexicon[id]));
        }
        found
    }
}

fn has_few_draws(rack: &Rack) -> bool {
    let choices = members(rack.letters()).map(|letter| rack.count(letter) + 1);
    // The ways to use none, one or two blanks.
    let blank_choices = [1, 27, 378].get(rack.count(BLANK));
    blank_choices.is_some_and(|&blanks| choices.fold(blanks, usize::saturating_mul) <= MOST_DRAWS)
}
