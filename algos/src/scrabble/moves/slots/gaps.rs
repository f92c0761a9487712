//! A line as a list of its gaps, which are its empty squares. A slot is then a range of gaps, and prefix
//! sums give the key and the value of the tiles that lie in it.
//!
//! ```text
//! line    . . J E U . . A .
//! gaps    1 2       3 4   5       the slot of gaps 2 and 3 holds all that lies between gaps 1 and 4
//! ```

use crate::scrabble::anagrams::with;
use crate::scrabble::bits::ones;
use crate::scrabble::letters::{BLANK, bit};
use crate::scrabble::moves::Direction;
use crate::scrabble::moves::board::{EMPTY, SIDE};
use crate::scrabble::moves::lines::Line;
use crate::scrabble::moves::play::RACK;
use crate::scrabble::tiles::Values;
use crate::scrabble::{Rack, Tiles};

/// What the rack's tiles are worth.
pub struct RackValues {
    pub values: &'static Values,
    pub blanks: usize,
    /// For each number of tiles, the highest total of that many.
    pub best_sums: [u32; RACK + 1],
    /// Each one's letter as a set, with its value.
    tiles: [(u32, u8); RACK],
}

impl RackValues {
    pub fn new(rack: &Rack, tiles: Tiles) -> Self {
        let mut held = rack.tiles();
        held.sort_unstable_by_key(|&tile| std::cmp::Reverse(tiles.value(tile)));
        held.resize(RACK, EMPTY);
        let mut best_sums = [0; RACK + 1];
        (0..RACK).for_each(|n| best_sums[n + 1] = best_sums[n] + tiles.value(held[n]));
        Self {
            values: tiles.values(),
            blanks: rack.count(BLANK),
            best_sums,
            tiles: std::array::from_fn(|n| (bit(held[n]), tiles.value(held[n]) as u8)),
        }
    }

    fn top_value_of(&self, letters: u32) -> u8 {
        self.tiles.iter().fold(0, |most, &(letter, value)| most.max(value * u8::from(letters & letter != 0)))
    }
}

/// An empty square.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    /// The key of all the tiles before it.
    pub key_before: u64,
    pub allowed: u32,
    /// The value of all the tiles before it.
    pub points_before: u16,
    /// What the cross word's old tiles score.
    pub cross_points: u16,
    /// The square after it.
    pub next: u8,
    pub letter_premium: u8,
    pub word_premium: u8,
    /// How many times a tile here counts in the cross word.
    pub cross_weight: u8,
    /// The most that a tile which fits here is worth.
    pub top_value: u8,
}

/// A row or a column.
pub struct GapLine {
    pub direction: Direction,
    pub number: usize,
    /// The line's squares, first lowest.
    pub squares: u128,
    /// All ones on the squares that hold a tile.
    pub filled: u128,
    /// From 1. One more at each end stands for the square beyond the edge.
    pub gaps: [Gap; SIDE + 2],
    /// Sets of gaps: where some tile fits, the anchors, and where one tile alone is a move of this line.
    open: u32,
    anchors: u32,
    singles: u32,
}

impl GapLine {
    pub fn new(line: &Line, rack: &RackValues) -> Self {
        let mut gap_line = Self {
            direction: line.direction,
            number: line.number,
            squares: u128::from_le_bytes(line.squares),
            filled: u128::from_le_bytes(line.squares.map(|tile| if tile == EMPTY { 0 } else { 0xff })),
            gaps: [Gap::default(); SIDE + 2],
            open: 0,
            anchors: 0,
            singles: 0,
        };
        let (mut key_before, mut points_before, mut count) = (0, 0, 1);
        let mut gap_of = [0; SIDE + 1];
        for (square, (&tile, premium)) in line.squares.iter().zip(line.premiums()).enumerate() {
            // Written for every square, to avoid a branch: a tile's entry is overwritten by the next.
            gap_line.gaps[count] = Gap {
                key_before,
                points_before,
                allowed: line.allowed[square],
                next: square as u8 + 1,
                letter_premium: premium.letter,
                word_premium: premium.word,
                top_value: rack.tiles[0].1,
                cross_points: 0,
                cross_weight: 0,
            };
            gap_of[square] = count;
            key_before = with(key_before, tile);
            points_before += rack.values.of(tile) as u16;
            count += usize::from(tile == EMPTY);
        }
        gap_line.gaps[count] = Gap { key_before, points_before, next: SIDE as u8 + 1, ..Gap::default() };
        gap_line.open = (1 << count) - 2;
        for square in ones(line.anchors) {
            let (gap, crossed) = (&mut gap_line.gaps[gap_of[square]], line.crossed >> square & 1 == 1);
            gap.cross_points = line.cross_points[square] as u16 * u16::from(gap.word_premium);
            gap.cross_weight = gap.letter_premium * gap.word_premium * u8::from(crossed);
            gap.top_value = rack.top_value_of(gap.allowed);
            gap_line.anchors |= 1 << gap_of[square];
            gap_line.open &= !(u32::from(gap.allowed == 0) << gap_of[square]);
            let beside_a_tile = (line.squares[square + 1] | line.squares[square.saturating_sub(1)]) != EMPTY;
            let single = beside_a_tile & (!crossed | (line.direction == Direction::Across));
            gap_line.singles |= u32::from(single) << gap_of[square];
        }
        gap_line
    }

    /// The set of gaps at which a slot for `new` tiles starts.
    pub fn slots(&self, new: usize) -> u32 {
        let anchors = if new == 1 { self.singles } else { self.anchors };
        let (open, anchored) =
            (0..new).fold((!0, 0), |(all, any), n| (all & self.open >> n, any | anchors >> n));
        open & anchored
    }
}
