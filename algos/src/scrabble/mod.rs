//! Scrabble: a word's [`score`], the [`words`] that fit a rack or a pattern, and the [`moves`] on a board.
//!
//! A letter is an ASCII byte throughout. On a board, lower case marks a blank.

mod anagrams;
mod bits;
mod draws;
mod form;
mod french;
mod letters;
mod lexicon;
mod list;
pub mod moves;
mod rack;
mod samples;
pub mod score;
mod tiles;
mod word;
pub mod words;

pub use french::french;
pub use lexicon::{Lexicon, WordId};
pub use list::WordList;
pub use rack::Rack;
pub use tiles::Tiles;
pub use word::Word;

/// Feeds `text` to each parser that reading a case does not reach, for a fuzzer to look for panics.
pub(crate) fn run_parsers(text: &str) {
    let _ = WordList::read(text).map(|list| list.remarks());
    let _ = text.parse::<words::Placed>();
    let _ = text.parse::<words::Pattern>();
    for rack in [None, Some(Rack::default())] {
        let _ = moves::PositionFile::read(text, moves::Overrides { rack, tiles: None });
    }
    let _ = text.parse::<Rack>();
}
