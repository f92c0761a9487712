//! A word that fits on the board, in 16 bytes.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::letters::{as_text, capitals};
use crate::text::quote;

/// The side of the board, and so the most letters in a word.
pub const LONGEST: usize = 15;
/// The lengths of playable words.
pub const LENGTHS: RangeInclusive<usize> = 2..=LONGEST;

/// Up to 15 letters, ordered as ASCII text is. In a move, those played with a blank are in lower case.
///
/// ```
/// let word: tiltyard_algos::scrabble::Word = "Cœur".parse().unwrap();
/// assert_eq!(word.letters(), b"COEUR");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Word(
    /// The letters, then zeros, and the length in the last byte.
    pub(super) [u8; LONGEST + 1],
);

impl Word {
    /// `letters` must be 15 at most.
    pub(super) fn new(letters: &[u8]) -> Self {
        let mut bytes = [0; LONGEST + 1];
        bytes[..LONGEST][..letters.len()].copy_from_slice(letters);
        bytes[LONGEST] = letters.len() as u8;
        Self(bytes)
    }

    /// The letters, in ASCII.
    pub fn letters(&self) -> &[u8] {
        &self.0[..self.len()]
    }

    /// The letters, as text.
    pub fn as_str(&self) -> &str {
        as_text(self.letters())
    }

    pub(super) fn len(&self) -> usize {
        usize::from(self.0[LONGEST] & 15)
    }

    /// The bytes as one number, first letter highest.
    pub(super) fn packed(&self) -> u128 {
        u128::from_be_bytes(self.0)
    }
}

impl Ord for Word {
    fn cmp(&self, other: &Self) -> Ordering {
        self.packed().cmp(&other.packed())
    }
}

impl PartialOrd for Word {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Word {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = capitals(text, "")?;
        if !LENGTHS.contains(&letters.len()) {
            return Err(format!("{} is not a word of 2 to {LONGEST} letters", quote(text)));
        }
        Ok(Self::new(&letters))
    }
}
