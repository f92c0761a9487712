//! Appel and Jacobson (1988): from each anchor, build every left part, then extend it to the right.
//!
//! ```text
//! . . . * E U . .      * the anchor
//!   E N                a left part: any start of a word that the rack can spell
//!       J E U X        extended through the anchor and the board's tiles
//! ```
//!
//! The automaton is tiny, but most left parts lead nowhere, since they are built without looking at
//! the board. O(paths that the rack can follow) for each anchor.

use super::automaton::{Automaton, State, Walk};
use super::board::{EMPTY, SIDE};
use super::{Algo, Generator, Move, Position, lines};
use crate::scrabble::bits::ones;
use crate::scrabble::letters::{ALPHABET, bit, members};
use crate::scrabble::{Lexicon, Tiles, Word};

pub const ALGO: Algo = Algo {
    name: "dawg",
    idea: "Appel and Jacobson: builds left parts at each anchor, and extends them rightwards",
    indexes: true,
    build: |lexicon| Box::new(Dawg::new(lexicon)),
};

struct Dawg(Automaton);

impl Dawg {
    fn new(lexicon: &Lexicon) -> Self {
        Self(Automaton::new(lexicon.words().map(|&Word(mut string)| {
            string[SIDE] = 0;
            string
        })))
    }

    fn hooks(&self, word: Word, hole: usize, letters: u32) -> u32 {
        let Some(state) = self.0.follow(self.0.start, &word.letters()[..hole]) else { return 0 };
        let end = |letter| self.0.follow(self.0.step(state, letter)?, &word.letters()[hole + 1..]);
        members(letters).filter(|&letter| end(letter).is_some_and(State::accepts)).map(bit).sum()
    }
}

impl Generator for Dawg {
    fn all(&self, position: &Position, tiles: Tiles) -> Vec<Move> {
        let mut moves = Vec::new();
        let hooks = |word, hole, letters| self.hooks(word, hole, letters);
        lines::for_each(position, tiles, hooks, |line| {
            let mut walk = Walk::new(&self.0, line, position, tiles, &mut moves);
            for anchor in ones(line.anchors).filter(|&anchor| line.allowed[anchor] != 0) {
                let leftwards = (0..anchor).rev().take_while(|&square| !line.is_anchor(square));
                let (room, old) = (
                    leftwards.clone().count(),
                    leftwards.filter(|&square| line.squares[square] != EMPTY).count(),
                );
                if old == 0 {
                    left_parts(&mut walk, anchor, &mut Vec::new(), room, self.0.start);
                } else if let Some(state) = self.0.follow(self.0.start, &line.squares[anchor - old..anchor]) {
                    cover(&mut walk, anchor - old, anchor, state);
                }
            }
        });
        moves
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// Extends `part` over the anchor, and then each longer part that there is `room` for.
fn left_parts(walk: &mut Walk, anchor: usize, part: &mut Vec<u8>, room: usize, state: State) {
    let start = anchor - part.len();
    walk.laid[start..anchor].copy_from_slice(part);
    cover(walk, start, anchor, state);
    if part.len() < room {
        walk.each_tile(state, ALPHABET, |walk, shown, next| {
            part.push(shown);
            left_parts(walk, anchor, part, room, next);
            part.pop();
        });
    }
}

fn cover(walk: &mut Walk, start: usize, anchor: usize, state: State) {
    walk.each_tile(state, walk.line.allowed[anchor], |walk, shown, next| {
        walk.laid[anchor] = shown;
        walk.rightwards(start, anchor + 1, next);
    });
}
