//! The reference: try each word at each place, and apply the rules one by one.
//!
//! ```text
//! . . J E U . .      rack X, word JEUX
//!   J E U X          no: the tiles on the board are in the way
//!     J E U X        yes
//! ```
//!
//! O(N) for each of about a thousand places, and nothing to build.

use std::sync::Arc;

use super::board::{CENTRE, EMPTY, PREMIUMS, SIDE};
use super::play::{BINGO, RACK};
use super::{Algo, Board, Direction, Generator, Move, Place, Position};
use crate::scrabble::letters::BLANK;
use crate::scrabble::{Lexicon, Rack, Tiles, Word};

pub const ALGO: Algo = Algo {
    name: "naive",
    idea: "Tries each word at each place",
    indexes: false,
    build: |lexicon| Box::new(Naive(lexicon.clone())),
};

struct Naive(Arc<Lexicon>);

impl Generator for Naive {
    fn all(&self, Position { board, rack }: &Position, tiles: Tiles) -> Vec<Move> {
        let mut moves = Vec::new();
        for direction in Direction::BOTH {
            let turned = board.facing(direction);
            for length in (2..=SIDE).filter(|&length| !self.0.of_length(length).is_empty()) {
                for (row, start) in
                    (0..SIDE).flat_map(|row| (0..=SIDE - length).map(move |start| (row, start)))
                {
                    let (words, squares) = (self.0.of_length(length), &turned.rows[row][start..][..length]);
                    if !may_cover(&turned, direction, row, start, start + length) {
                        continue;
                    }
                    let place = Place::new(direction, row, start);
                    for word in words.iter().filter(|word| can_lay(word, squares, *rack)) {
                        if self.cross_words_exist(board, place, word) {
                            spell(word.letters(), squares, *rack, &mut Vec::new(), &mut |word| {
                                moves.push(Move { word, place, score: score(board, place, &word, tiles) });
                            });
                        }
                    }
                }
            }
        }
        moves
    }
}

impl Naive {
    fn cross_words_exist(&self, board: &Board, place: Place, word: &Word) -> bool {
        place.squares().zip(word.letters()).all(|((row, column), &letter)| {
            let (before, after) = board.neighbours((row, column), place.direction.other());
            let cross_word = [before, vec![letter], after].concat().to_ascii_uppercase();
            board.rows[row][column] != EMPTY || cross_word.len() == 1 || self.0.contains(&cross_word)
        })
    }
}

/// Whether a word may cover exactly these squares of a row of the `turned` board.
fn may_cover(turned: &Board, direction: Direction, row: usize, start: usize, end: usize) -> bool {
    let filled = |row: usize, column: usize| row < SIDE && column < SIDE && turned.rows[row][column] != EMPTY;
    if filled(row, start.wrapping_sub(1)) || filled(row, end) {
        return false;
    }
    let empty = (start..end).filter(|&column| !filled(row, column));
    let new = empty.clone().count();
    let crosses = empty.clone().any(|column| filled(row.wrapping_sub(1), column) || filled(row + 1, column));
    let first_move = direction == Direction::Across && row == CENTRE && (start..end).contains(&CENTRE);
    let joins = new < end - start || crosses || first_move && turned.is_empty();
    let counted_across = direction == Direction::Down && new == 1 && crosses;
    (1..=RACK).contains(&new) && joins && !counted_across
}

fn can_lay(word: &Word, squares: &[u8], mut rack: Rack) -> bool {
    word.letters().iter().zip(squares).all(|(&letter, &square)| match square {
        EMPTY => rack.take(letter) || rack.take(BLANK),
        _ => square.to_ascii_uppercase() == letter,
    })
}

/// Reports each way to finish `spelt`: every new letter is its own tile or a blank.
fn spell(word: &[u8], squares: &[u8], rack: Rack, spelt: &mut Vec<u8>, found: &mut dyn FnMut(Word)) {
    let Some(&letter) = word.get(spelt.len()) else { return found(Word::new(spelt)) };
    let square = squares[spelt.len()];
    let mut go_on = |rack, shown| {
        spelt.push(shown);
        spell(word, squares, rack, spelt, found);
        spelt.pop();
    };
    if square != EMPTY {
        return go_on(rack, square);
    }
    for (tile, shown) in [(letter, letter), (BLANK, letter.to_ascii_lowercase())] {
        let mut rest = rack;
        if rest.take(tile) {
            go_on(rest, shown);
        }
    }
}

fn score(board: &Board, place: Place, word: &Word, tiles: Tiles) -> u32 {
    let (mut main, mut multiplier, mut cross_words, mut new) = (0, 1, 0, 0);
    for ((row, column), &tile) in place.squares().zip(word.letters()) {
        if board.rows[row][column] != EMPTY {
            main += tiles.value(tile);
            continue;
        }
        let premium = PREMIUMS[row][column];
        let points = tiles.value(tile) * u32::from(premium.letter);
        main += points;
        multiplier *= u32::from(premium.word);
        new += 1;
        let (before, after) = board.neighbours((row, column), place.direction.other());
        if !before.is_empty() || !after.is_empty() {
            let old: u32 = before.iter().chain(&after).map(|&tile| tiles.value(tile)).sum();
            cross_words += (old + points) * u32::from(premium.word);
        }
    }
    main * multiplier + cross_words + if new == RACK { BINGO } else { 0 }
}
