//! A move, and a picture of it on the board.

use std::cmp::{Ordering, Reverse};

use super::board::{EMPTY, SIDE, labels};
use super::{Board, Place};
use crate::scrabble::{Tiles, Word};

/// Tiles on a full rack.
pub const RACK: usize = 7;
/// The bonus for playing them all.
pub const BINGO: u32 = 50;

/// A legal move. The best sorts first: by score, then across before down, by row, by column, by word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The whole word, with the tiles that were there. Blanks, old or new, are in lower case.
    pub word: Word,
    /// Where the word starts.
    pub place: Place,
    /// Its points, with those of the words that it makes the other way.
    pub score: u32,
}

impl Ord for Move {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |play: &Self| (Reverse(play.score), play.place, play.word);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Board {
    /// The board with its rows and columns named, and the new tiles of `play` in brackets.
    pub fn picture(&self, play: Option<&Move>, tiles: Tiles) -> String {
        let mut after = *self;
        if let Some(play) = play {
            after.lay(play.place, play.word.letters());
        }
        let heading: String = (0..SIDE).map(|column| format!("{:>2} ", labels(0, column, tiles).1)).collect();
        let mut picture = format!("   {}", heading.trim_end());
        for row in 0..SIDE {
            let square = |column: usize| match (self.rows[row][column], after.rows[row][column]) {
                (_, EMPTY) => " . ".to_owned(),
                (EMPTY, new) => format!("[{}]", char::from(new)),
                (old, _) => format!(" {} ", char::from(old)),
            };
            let squares: String = (0..SIDE).map(square).collect();
            picture += &format!("\n{:>2} {}", labels(row, 0, tiles).0, squares.trim_end());
        }
        picture
    }
}
