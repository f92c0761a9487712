//! Gordon (1994): store each word from each of its letters, so that a search starts on the anchor.
//!
//! ```text
//! JEU  ->  J[EU   EJ[U   UEJ[      leftwards to the word's start, a turn, then rightwards to its end
//! ```
//!
//! Every path tried already fits the anchor, so fewer lead nowhere than in the DAWG. The price is a string
//! for each letter of each word: several times the memory, and ten times the time to build.

use super::automaton::{Automaton, State, Walk};
use super::board::EMPTY;
use super::{Algo, Generator, Move, Position, lines};
use crate::scrabble::bits::ones;
use crate::scrabble::letters::{bit, members};
use crate::scrabble::{Lexicon, Tiles, Word};

pub const ALGO: Algo = Algo {
    name: "gaddag",
    idea: "Gordon: grows each word outwards from its anchor, first left and then right",
    indexes: true,
    build: |lexicon| Box::new(Gaddag::new(lexicon)),
};

/// The symbol after `Z`.
const TURN: u8 = b'[';

struct Gaddag(Automaton);

impl Gaddag {
    fn new(lexicon: &Lexicon) -> Self {
        Self(Automaton::new(lexicon.words().flat_map(|word| {
            (1..=word.len()).map(|turn| {
                let (left, right) = word.letters().split_at(turn);
                let mut string = [0; 16];
                let symbols = left.iter().rev().chain(&[TURN]).chain(right);
                string.iter_mut().zip(symbols).for_each(|(to, &symbol)| *to = symbol);
                string
            })
        })))
    }

    fn hooks(&self, word: Word, hole: usize, letters: u32) -> u32 {
        let (before, after) = (&word.letters()[..hole], &word.letters()[hole + 1..]);
        let Some(state) = self.0.follow(self.0.start, after.iter().rev()) else { return 0 };
        let end = |letter| self.0.follow(self.0.step(state, letter)?, before.iter().rev().chain(&[TURN]));
        members(letters).filter(|&letter| end(letter).is_some_and(State::accepts)).map(bit).sum()
    }
}

impl Generator for Gaddag {
    fn all(&self, position: &Position, tiles: Tiles) -> Vec<Move> {
        let mut moves = Vec::new();
        let hooks = |word, hole, letters| self.hooks(word, hole, letters);
        lines::for_each(position, tiles, hooks, |line| {
            let mut walk = Walk::new(&self.0, line, position, tiles, &mut moves);
            for anchor in ones(line.anchors) {
                // Starting at the far end of the tiles just after the anchor lets them prune at once.
                let old = line.squares[anchor + 1..].iter().take_while(|&&tile| tile != EMPTY).count();
                let end = anchor + 1 + old;
                if let Some(state) = self.0.follow(self.0.start, line.squares[anchor + 1..end].iter().rev()) {
                    lay(&mut walk, anchor, end, state);
                }
            }
        });
        moves
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// Tries each tile on `square`, just before the part of a word that runs up to `end`.
fn lay(walk: &mut Walk, square: usize, end: usize, state: State) {
    walk.each_tile(state, walk.line.allowed[square], |walk, shown, next| {
        walk.laid[square] = shown;
        leftwards(walk, square, end, next);
    });
}

/// Goes on from the part of a word that covers `start..end`.
fn leftwards(walk: &mut Walk, start: usize, end: usize, state: State) {
    let before = start.checked_sub(1);
    if let Some(tile) = before.map(|square| walk.line.squares[square]).filter(|&tile| tile != EMPTY) {
        if let Some(next) = walk.automaton.step(state, tile) {
            leftwards(walk, start - 1, end, next);
        }
        return;
    }
    if let Some(turned) = walk.automaton.step(state, TURN) {
        walk.rightwards(start, end, turned);
    }
    // A move that covers an anchor further left is found from there.
    if let Some(square) = before.filter(|&square| !walk.line.is_anchor(square)) {
        lay(walk, square, end, state);
    }
}
