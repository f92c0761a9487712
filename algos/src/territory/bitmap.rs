//! A bit for each cell, for the bit-parallel rivals.
//!
//! ```text
//! columns 0..64        columns 64..128
//! [0, row 0, row 1, 0, 0, row 0, row 1, 0]
//! ```
//!
//! The board is cut into strips 64 cells wide. The rows of a strip lie one after another between two
//! empty words, so a step north or south needs no test for the edge.

use super::{Cell, Point, Position, Seat};

/// A set of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bitmap {
    pub words: Vec<u64>,
    /// The distance in words from one strip to the next.
    pub pitch: usize,
}

impl Bitmap {
    pub fn empty(width: usize, height: usize) -> Self {
        Self { words: vec![0; width.div_ceil(64) * (height + 2)], pitch: height + 2 }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.words[self.word_of(point)] >> (point.x % 64) & 1 == 1
    }

    pub fn insert(&mut self, point: Point) {
        let word = self.word_of(point);
        self.words[word] |= 1 << (point.x % 64);
    }

    fn word_of(&self, point: Point) -> usize {
        point.x as usize / 64 * self.pitch + point.y as usize + 1
    }
}

/// A position as sets of cells.
pub(super) struct Planes {
    pub free: Bitmap,
    pub walls: [Bitmap; 2],
}

impl Planes {
    pub fn of(position: &Position) -> Self {
        let (width, height) = (position.width(), position.height());
        let mut planes = [(); 3].map(|()| Bitmap::empty(width, height));
        let cells = position.values();
        // Rows are packed from one stream of bits, so that only the board's last cells need padding.
        let (blocks, rest) = cells.as_chunks::<64>();
        let mut last = [Cell::Rock; 64];
        last[..rest.len()].copy_from_slice(rest);
        let mut stream = Vec::with_capacity(blocks.len() + 2);
        stream.extend(blocks.iter().chain([&last]).map(pack));
        stream.push([0; 3]);
        let mut word = 0;
        for left in (0..width).step_by(64) {
            let on_board = u64::MAX >> (64 - (width - left).min(64));
            for start in (0..height).map(|y| y * width + left) {
                let (here, next) = (stream[start / 64], stream[start / 64 + 1]);
                word += 1;
                for (index, plane) in planes.iter_mut().enumerate() {
                    let bits = u128::from(next[index]) << 64 | u128::from(here[index]);
                    plane.words[word] = (bits >> (start % 64)) as u64 & on_board;
                }
            }
            word += 2;
        }
        let [free, first, second] = planes;
        Self { free, walls: [first, second] }
    }
}

/// The cells that are free, and those that hold each player's walls.
fn pack(cells: &[Cell; 64]) -> [u64; 3] {
    [Cell::Free, Cell::Wall(Seat::First), Cell::Wall(Seat::Second)].map(|kind| {
        let mut flags = [0; 64];
        for (flag, &cell) in flags.iter_mut().zip(cells) {
            *flag = u8::from(cell == kind);
        }
        // The product gathers the lowest bit of each of eight bytes into the top byte.
        let gather = |eight: [u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        flags.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | gather(eight))
    })
}
