//! A minimal automaton for a set of strings, and a walk along a line: shared by `dawg` and `gaddag`.
//!
//! ```text
//! BAL BALS BOL BOLS      (start) -B-> ( ) -A,O-> ( ) -L-> (word) -S-> (word)
//! ```
//!
//! It is a trie, built from the leaves up, in which equal lists of children are stored once.

use rustc_hash::FxHashMap;

use super::board::{EMPTY, SIDE};
use super::lines::Line;
use super::{Move, Position};
use crate::scrabble::letters::{BLANK, bit, members};
use crate::scrabble::{Rack, Tiles};

pub struct Automaton {
    pub start: State,
    states: Vec<State>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// The set of symbols that lead on. Bit 0, which is no symbol's, says that a string ends here.
    symbols: u32,
    /// Where the states that they lead to lie, side by side.
    next: u32,
}

impl State {
    pub fn accepts(self) -> bool {
        self.symbols & 1 == 1
    }
}

#[derive(Default)]
struct Builder {
    states: Vec<State>,
    known: FxHashMap<Box<[State]>, u32>,
    /// The children of the states being built, innermost last.
    pending: Vec<State>,
}

impl Builder {
    /// The state that all of `strings` reach after `depth` symbols.
    fn state(&mut self, strings: &[u128], depth: usize) -> State {
        let symbol = |string: &u128| string.to_be_bytes().get(depth).copied().unwrap_or(0);
        let (first, mut symbols) = (self.pending.len(), 0);
        for group in strings.chunk_by(|a, b| symbol(a) == symbol(b)) {
            symbols |= bit(symbol(&group[0]));
            if symbol(&group[0]) != 0 {
                let child = self.state(group, depth + 1);
                self.pending.push(child);
            }
        }
        let children = &self.pending[first..];
        let next = self.known.get(children).copied().unwrap_or_else(|| {
            let next = self.states.len() as u32;
            self.states.extend(children);
            self.known.insert(children.into(), next);
            next
        });
        self.pending.truncate(first);
        State { symbols, next }
    }
}

impl Automaton {
    /// Each string is up to 16 symbols from `A` to `[`, padded with zeros.
    pub fn new(strings: impl Iterator<Item = [u8; 16]>) -> Self {
        let mut strings: Vec<u128> = strings.map(u128::from_be_bytes).collect();
        strings.sort_unstable();
        let mut builder = Builder::default();
        Self { start: builder.state(&strings, 0), states: builder.states }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.states[..])
    }

    pub fn step(&self, state: State, symbol: u8) -> Option<State> {
        let earlier = state.symbols & (bit(symbol) - 2);
        (state.symbols & bit(symbol) != 0).then(|| self.states[(state.next + earlier.count_ones()) as usize])
    }

    pub fn follow<'a>(&self, state: State, symbols: impl IntoIterator<Item = &'a u8>) -> Option<State> {
        symbols.into_iter().try_fold(state, |state, &symbol| self.step(state, symbol))
    }
}

/// A word being laid along a line.
pub struct Walk<'a> {
    pub automaton: &'a Automaton,
    pub line: &'a Line,
    /// The line with the tiles laid so far.
    pub laid: [u8; SIDE + 1],
    rack: Rack,
    /// The set of letters still on the rack.
    held: u32,
    tiles: Tiles,
    moves: &'a mut Vec<Move>,
}

impl<'a> Walk<'a> {
    pub fn new(
        automaton: &'a Automaton,
        line: &'a Line,
        position: &Position,
        tiles: Tiles,
        moves: &'a mut Vec<Move>,
    ) -> Self {
        let rack = position.rack;
        Self { automaton, line, laid: line.squares, rack, held: rack.letters(), tiles, moves }
    }

    /// Takes each tile in turn that is `allowed` and leads on from `state`, and calls `then` without it.
    pub fn each_tile(&mut self, state: State, allowed: u32, mut then: impl FnMut(&mut Self, u8, State)) {
        let (held, letters) = (self.held, state.symbols & allowed);
        let mut lay = |walk: &mut Self, tile, shown| {
            walk.rack.take(tile);
            walk.held = if walk.rack.count(tile) == 0 { held & !bit(tile) } else { held };
            if let Some(next) = walk.automaton.step(state, shown) {
                then(walk, shown, next);
            }
            walk.rack.put(tile);
        };
        members(letters & held).for_each(|letter| lay(self, letter, letter));
        if self.rack.count(BLANK) > 0 {
            members(letters).for_each(|letter| lay(self, BLANK, letter.to_ascii_lowercase()));
        }
        self.held = held;
    }

    /// Lays the rest of a word that begins at `start` and has reached `state` just before `square`.
    pub fn rightwards(&mut self, start: usize, square: usize, state: State) {
        let tile = self.line.squares[square];
        if tile != EMPTY {
            if let Some(next) = self.automaton.step(state, tile) {
                self.rightwards(start, square + 1, next);
            }
            return;
        }
        if state.accepts() {
            self.moves.extend(self.line.play(start, &self.laid[start..square], self.tiles));
        }
        if square < SIDE {
            self.each_tile(state, self.line.allowed[square], |walk, shown, next| {
                walk.laid[square] = shown;
                walk.rightwards(start, square + 1, next);
            });
        }
    }
}
