//! The reference: try every word, a letter at a time.
//!
//! ```text
//! rack BAOLELN, B at 2:   ANE no   BAL no   LOBE yes   BALLE no   NOBLE yes
//! ```
//!
//! O(N) a query and nothing to build, which makes it the fastest for a single query.

use super::{Pattern, Query};
use crate::scrabble::letters::BLANK;
use crate::scrabble::{Lexicon, Rack, WordId};

pub fn find(lexicon: &Lexicon, Query { rack, pattern }: &Query) -> Vec<WordId> {
    lexicon.select(|word| {
        matches(pattern, word.letters()) && rack.is_none_or(|rack| spells(rack, word.letters()))
    })
}

fn matches(pattern: &Pattern, word: &[u8]) -> bool {
    let squares = pattern.squares.letters();
    let long_enough = if pattern.closed { word.len() == squares.len() } else { word.len() >= squares.len() };
    long_enough && squares.iter().zip(word).all(|(&square, &letter)| square == 0 || square == letter)
}

fn spells(mut rack: Rack, word: &[u8]) -> bool {
    for &letter in word {
        let tile = if rack.count(letter) > 0 { letter } else { BLANK };
        if !rack.take(tile) {
            return false;
        }
    }
    true
}
