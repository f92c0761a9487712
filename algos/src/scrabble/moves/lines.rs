//! Appel and Jacobson's reduction of the board to 30 lines, each of which is searched by itself.
//!
//! ```text
//! the row above   . . J E U . .
//! this line       . . * * * . .     * an anchor: every move covers one
//! cross-checks        E H N         what may go under J, E and U
//!                       N S
//! ```
//!
//! The indexed rivals share it. The reference does not, so a mistake here is still caught.

use super::board::{CENTRE, EMPTY, PREMIUMS, Premium, SIDE};
use super::play::{BINGO, RACK};
use super::{Direction, Move, Place, Position};
use crate::scrabble::bits::ones;
use crate::scrabble::{Tiles, Word};

/// The bit that makes a letter lower case, in each of 16 bytes.
pub const LOWER_CASE: u128 = u128::from_ne_bytes([0x20; 16]);

/// A row or a column. Its sets of squares have a bit for each.
pub struct Line {
    pub direction: Direction,
    pub number: usize,
    pub squares: [u8; SIDE + 1],
    /// The empty squares that touch a tile.
    pub anchors: u16,
    /// The anchors on which a tile also makes a word the other way.
    pub crossed: u16,
    /// For each empty square, the set of letters that the rack has and the cross word allows.
    pub allowed: [u32; SIDE + 1],
    /// For each crossed square, the value of the cross word's old tiles.
    pub cross_points: [u32; SIDE + 1],
}

/// Calls `search` for each line that has an anchor.
///
/// `hooks(word, hole, letters)` must give those of `letters` that make a word of `word` at `hole`.
pub fn for_each(
    Position { board, rack }: &Position,
    tiles: Tiles,
    hooks: impl Fn(Word, usize, u32) -> u32,
    mut search: impl FnMut(&Line),
) {
    let (playable, values) = (rack.playable(), tiles.values());
    let boards = Direction::BOTH.map(|direction| board.facing(direction));
    let tiles_of =
        |row: &[u8; SIDE + 1]| row.iter().rev().fold(0, |set, &tile| set << 1 | u16::from(tile != EMPTY));
    let filled = boards.each_ref().map(|board| board.rows.each_ref().map(tiles_of));
    for direction in Direction::BOTH {
        let (this, other) = (direction as usize, direction.other() as usize);
        for (number, &squares) in boards[this].rows.iter().enumerate() {
            let on = |number: usize| filled[this].get(number).copied().unwrap_or(0);
            let empty = !on(number) & ((1 << SIDE) - 1);
            let crossed = (on(number.wrapping_sub(1)) | on(number + 1)) & empty;
            let first_move = direction == Direction::Across && number == CENTRE && board.is_empty();
            let anchors =
                crossed | (on(number) << 1 | on(number) >> 1) & empty | u16::from(first_move) << CENTRE;
            if anchors == 0 {
                continue;
            }
            let (allowed, cross_points) = ([playable; SIDE + 1], [0; SIDE + 1]);
            let mut line = Line { direction, number, squares, anchors, crossed, allowed, cross_points };
            for square in ones(crossed) {
                let tiles = u32::from(filled[other][square]);
                let before = (tiles << 1 << (31 - number)).leading_ones() as usize;
                let length = before + 1 + (tiles >> (number + 1)).trailing_ones() as usize;
                let cross_word =
                    cut(u128::from_le_bytes(boards[other].rows[square]), number - before, length);
                let word = to_word(cross_word, length);
                line.cross_points[square] = word.letters().iter().map(|&tile| values.of(tile)).sum();
                line.allowed[square] = hooks(to_word(cross_word & !LOWER_CASE, length), before, playable);
            }
            search(&line);
        }
    }
}

/// `length` of 16 bytes from `start` on, moved to the front. The first byte is the lowest.
pub fn cut(bytes: u128, start: usize, length: usize) -> u128 {
    bytes >> (8 * start) & ((1 << (8 * length)) - 1)
}

fn to_word(bytes: u128, length: usize) -> Word {
    Word((bytes | (length as u128) << (8 * SIDE)).to_le_bytes())
}

impl Line {
    pub fn premiums(&self) -> &'static [Premium; SIDE] {
        &PREMIUMS[self.number]
    }

    pub fn is_anchor(&self, square: usize) -> bool {
        self.anchors >> square & 1 == 1
    }

    /// The move that lays `word` from `start`, unless it is one tile that is counted across.
    pub fn play(&self, start: usize, word: &[u8], tiles: Tiles) -> Option<Move> {
        let (mut main, mut multiplier, mut cross_words, mut new, mut crosses) = (0, 1, 0, 0, false);
        for (square, &tile) in (start..).zip(word) {
            let mut points = tiles.value(tile);
            if self.squares[square] == EMPTY {
                let Premium { letter, word } = self.premiums()[square];
                points *= u32::from(letter);
                multiplier *= u32::from(word);
                new += 1;
                if self.crossed >> square & 1 == 1 {
                    cross_words += (self.cross_points[square] + points) * u32::from(word);
                    crosses = true;
                }
            }
            main += points;
        }
        let score = main * multiplier + cross_words + if new == RACK { BINGO } else { 0 };
        let place = Place::new(self.direction, self.number, start);
        (new > 1 || !crosses || self.direction == Direction::Across).then(|| Move {
            word: Word::new(word),
            place,
            score,
        })
    }
}
