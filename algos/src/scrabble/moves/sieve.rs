//! For one position, throw nearly all the list away, and run `slots` on what is left.
//!
//! ```text
//! rack AEILNRS, a line holding J E U:   JAUNIRAS kept   JAVELINS dropped (no V)
//! ```
//!
//! A word can only be played on a line that has enough tiles, and that has, with the rack, all of its letters
//! but one for each blank. O(N) a position and no index to keep, so it wins when there are very few.

use std::sync::Arc;

use super::board::EMPTY;
use super::slots::Slots;
use super::{Algo, Direction, Generator, Move, Position};
use crate::scrabble::letters::{BLANK, set_of};
use crate::scrabble::word::LENGTHS;
use crate::scrabble::{Lexicon, Tiles, Word};

pub const ALGO: Algo = Algo {
    name: "sieve",
    idea: "Keeps the few words that each position's letters allow, and indexes only those",
    indexes: false,
    build: |lexicon| Box::new(Sieve(lexicon.clone())),
};

/// With more positions than this, indexing the whole list once is faster.
pub const MOST_POSITIONS: usize = 6;

struct Sieve(Arc<Lexicon>);

impl Sieve {
    /// A cross word lies on a line too, so it is kept by the same test.
    fn index(&self, Position { board, rack }: &Position) -> Slots {
        let lines = Direction::BOTH.map(|direction| board.facing(direction).rows);
        let blanks = rack.count(BLANK);
        let words = LENGTHS.flat_map(|length| {
            let roomy =
                |line: &&[u8; 16]| line.iter().filter(|&&tile| tile != EMPTY).count() + rack.len() >= length;
            let absent = |line: &[u8; 16]| !(set_of(line) | rack.letters());
            let absent: Vec<u32> = lines.as_flattened().iter().filter(roomy).map(absent).collect();
            let words = if absent.is_empty() { &[] } else { self.0.of_length(length) };
            words.iter().filter(move |word| fits_a_line(word, &absent, blanks))
        });
        Slots::new(&words.copied().collect())
    }
}

/// Written without early exits, so that several lines are tested at once.
fn fits_a_line(word: &Word, absent: &[u32], blanks: usize) -> bool {
    let letters = set_of(word.letters());
    let one_less = |set: u32, blank: usize| set & set.wrapping_sub((blanks >= blank).into());
    absent.iter().fold(false, |fits, absent| fits | (one_less(one_less(letters & absent, 1), 2) == 0))
}

impl Generator for Sieve {
    fn all(&self, position: &Position, tiles: Tiles) -> Vec<Move> {
        self.index(position).all(position, tiles)
    }

    fn best(&self, position: &Position, tiles: Tiles) -> Option<Move> {
        self.index(position).best(position, tiles)
    }
}
