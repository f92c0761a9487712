//! The tiles in a player's hand.

use std::fmt;
use std::str::FromStr;

use super::letters::{ALPHABET, BLANK, as_text, bit, capitals, index, members};
use super::{Tiles, Word};

/// More than a whole set.
const MOST_TILES: usize = 120;

/// Tiles in no order. `?` is a blank.
///
/// ```
/// use tiltyard_algos::scrabble::{Rack, Tiles};
///
/// let rack: Rack = "ue?".parse().unwrap();
/// assert_eq!(rack.score(&"JEU".parse().unwrap(), Tiles::French), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rack {
    /// By [`index`], which is 31 for a blank.
    counts: [u8; 32],
}

impl Rack {
    pub(super) fn new(tiles: &[u8]) -> Self {
        let mut rack = Self::default();
        tiles.iter().for_each(|&tile| rack.put(tile));
        rack
    }

    /// What `word` is worth when blanks stand for the letters that the rack lacks.
    pub fn score(mut self, word: &Word, tiles: Tiles) -> u32 {
        word.letters().iter().filter(|&&letter| self.take(letter)).map(|&letter| tiles.value(letter)).sum()
    }

    /// Whether the tiles can spell `word`.
    pub(super) fn spells(mut self, word: &Word) -> bool {
        word.letters().iter().all(|&letter| self.take(letter) || self.take(BLANK))
    }

    pub(super) fn count(&self, tile: u8) -> usize {
        self.counts[index(tile)].into()
    }

    pub(super) fn len(&self) -> usize {
        self.counts.iter().map(|&count| usize::from(count)).sum()
    }

    /// The set of letters on the tiles.
    pub(super) fn letters(&self) -> u32 {
        (b'A'..=b'Z').fold(0, |set, letter| set | if self.count(letter) > 0 { bit(letter) } else { 0 })
    }

    /// The set of letters that can be played: all of them, with a blank.
    pub(super) fn playable(&self) -> u32 {
        if self.count(BLANK) > 0 { ALPHABET } else { self.letters() }
    }

    /// The tiles from A to Z, then the blanks.
    pub(super) fn tiles(&self) -> Vec<u8> {
        let kinds = members(self.letters()).chain([BLANK]);
        kinds.flat_map(|tile| std::iter::repeat_n(tile, self.count(tile))).collect()
    }

    /// Removes a `tile`, if there is one.
    pub(super) fn take(&mut self, tile: u8) -> bool {
        let held = self.count(tile) > 0;
        self.counts[index(tile)] -= u8::from(held);
        held
    }

    pub(super) fn put(&mut self, tile: u8) {
        self.counts[index(tile)] += 1;
    }

    /// The rack without each kind of tile in turn, unless that empties it.
    pub(super) fn smaller(self) -> impl Iterator<Item = Self> {
        (b'A'..=b'Z').chain([BLANK]).filter_map(move |tile| {
            let mut rack = self;
            (rack.take(tile) && rack.len() > 0).then_some(rack)
        })
    }
}

impl fmt::Display for Rack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(as_text(&self.tiles()))
    }
}

impl FromStr for Rack {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut tiles =
            capitals(text, "? ,\t").map_err(|cause| format!("the rack {cause}, and `?` is a blank"))?;
        tiles.retain(|tile| tile.is_ascii_alphabetic() || *tile == BLANK);
        if tiles.len() > MOST_TILES {
            return Err(format!("the rack has {} tiles; the limit is {MOST_TILES}", tiles.len()));
        }
        Ok(Self::new(&tiles))
    }
}
