//! The case and the answer, with their text forms.

use std::fmt;
use std::str::FromStr;

use crate::scrabble::Tiles;
use crate::scrabble::form::{Reader, joined, write_tiles};
use crate::scrabble::letters::{as_text, capitals};
use crate::text::{ParseError, quote};

const MOST_LETTERS: usize = 1000;
const HIGHEST_BONUS: u8 = 100;

/// Words to score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Whose values count.
    pub tiles: Tiles,
    /// The words.
    pub entries: Vec<Entry>,
}

/// A word, which need not fit on a board, with a multiplier for each letter or for none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Capitals, and `?` for a blank.
    pub(super) letters: Vec<u8>,
    pub(super) bonuses: Vec<u8>,
}

/// The score of each word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores(pub Vec<u32>);

impl Entry {
    /// Reads a word and its multipliers, which commas or spaces separate.
    pub fn new(word: &str, bonuses: &str) -> Result<Self, String> {
        let letters = capitals(word.trim(), "?")?;
        if !(1..=MOST_LETTERS).contains(&letters.len()) {
            return Err(format!("a word to score has 1 to {MOST_LETTERS} letters, not {}", letters.len()));
        }
        let bonus = |text: &str| match text.parse() {
            Ok(bonus @ 1..=HIGHEST_BONUS) => Ok(bonus),
            _ => {
                Err(format!("a multiplier is a whole number from 1 to {HIGHEST_BONUS}, not {}", quote(text)))
            }
        };
        let fields = bonuses.split(|c: char| c == ',' || c.is_whitespace()).filter(|field| !field.is_empty());
        let bonuses = fields.map(bonus).collect::<Result<Vec<u8>, _>>()?;
        if ![0, letters.len()].contains(&bonuses.len()) {
            let (word, needed, given) = (quote(as_text(&letters)), letters.len(), bonuses.len());
            return Err(format!("{word} needs a multiplier for each letter: {needed}, not {given}"));
        }
        Ok(Self { letters, bonuses })
    }

    /// The word in capitals, without accents.
    pub fn word(&self) -> &str {
        as_text(&self.letters)
    }

    /// Each letter with its multiplier, which is 1 if none was given.
    pub(super) fn weighted(&self) -> impl Iterator<Item = (u8, u32)> {
        let bonuses = self.bonuses.iter().map(|&bonus| bonus.into()).chain(std::iter::repeat(1));
        self.letters.iter().copied().zip(bonuses)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_tiles(f, self.tiles)?;
        write!(f, "{}", self.entries.len())?;
        for entry in &self.entries {
            write!(f, "\n{}", entry.word())?;
            entry.bonuses.iter().try_for_each(|bonus| write!(f, " {bonus}"))?;
        }
        Ok(())
    }
}

impl FromStr for Case {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let tiles = reader.tiles()?;
        let entry = |line: &str| {
            let (word, bonuses) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            Entry::new(word, bonuses)
        };
        let entries = (0..reader.count("words")?).map(|_| reader.next("the last word", entry));
        let entries = entries.collect::<Result<_, _>>()?;
        reader.end().map(|()| Self { tiles, entries })
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&joined(&self.0, "\n"))
    }
}
