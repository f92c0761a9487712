//! What is asked of a word list.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::scrabble::letters::capitals;
use crate::scrabble::word::LONGEST;
use crate::scrabble::{Rack, Word};
use crate::text::quote;

/// A word fits if the rack, when there is one, spells all of it, and it matches the pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// The tiles to spell it with.
    pub rack: Option<Rack>,
    /// Its shape.
    pub pattern: Pattern,
}

/// The shape of a word: `..B..` has five letters, and `..B*` three or more. The default is `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Zero where any letter will do.
    pub(super) squares: Word,
    /// Whether the word ends where the squares do.
    pub(super) closed: bool,
}

/// A letter at a position from 0, written `B:2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub(super) letter: u8,
    pub(super) position: usize,
}

impl Pattern {
    /// The pattern with one more letter, unless no word could have both.
    pub fn with(self, Placed { letter, position }: Placed) -> Option<Self> {
        let mut squares = self.squares.letters().to_vec();
        if !self.closed {
            squares.resize(squares.len().max(position + 1), 0);
        }
        *squares.get_mut(position).filter(|square| [0, letter].contains(square))? = letter;
        Some(Self { squares: Word::new(&squares), ..self })
    }

    pub(super) fn lengths(&self) -> RangeInclusive<usize> {
        self.squares.len()..=if self.closed { self.squares.len() } else { LONGEST }
    }

    pub(super) fn placed(&self) -> impl Iterator<Item = Placed> {
        let squares = self.squares.letters().iter().zip(0..);
        squares.filter(|&(&letter, _)| letter != 0).map(|(&letter, position)| Placed { letter, position })
    }

    /// A test that compares all of a word's letters at once.
    pub(super) fn matcher(&self) -> impl Fn(&Word) -> bool + use<> {
        let mask =
            u128::from_be_bytes(self.squares.0.map(|letter| if letter == 0 { 0 } else { 0xff })) & !0xff;
        let (wanted, lengths) = (self.squares.packed() & mask, self.lengths());
        move |word| word.packed() & mask == wanted && lengths.contains(&word.len())
    }
}

impl From<Rack> for Query {
    fn from(rack: Rack) -> Self {
        Self { rack: Some(rack), pattern: Pattern::default() }
    }
}

impl From<Pattern> for Query {
    fn from(pattern: Pattern) -> Self {
        Self { rack: None, pattern }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.squares.as_str().replace('\0', "."), if self.closed { "" } else { "*" })
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const HINT: &str = "`.` is any letter, and a `*` at the end any further letters";
        let mut squares =
            capitals(text.trim(), ".?_*").map_err(|cause| format!("the pattern {cause}, {HINT}"))?;
        let closed = squares.pop_if(|last| *last == b'*').is_none();
        if squares.contains(&b'*') || squares.len() > LONGEST || closed && squares.is_empty() {
            return Err(format!("{} is not a pattern of 1 to {LONGEST} squares; {HINT}", quote(text)));
        }
        squares.iter_mut().filter(|square| !square.is_ascii_alphabetic()).for_each(|square| *square = 0);
        Ok(Self { squares: Word::new(&squares), closed })
    }
}

impl FromStr for Placed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || format!("{} is not a letter and its position from 0 to 14, such as B:2", quote(text));
        let (letter, position) = text.split_once(':').ok_or_else(wrong)?;
        match (position.trim().parse(), &capitals(letter.trim(), "")?[..]) {
            (Ok(position @ ..LONGEST), &[letter]) => Ok(Self { letter, position }),
            _ => Err(wrong()),
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.rack {
            Some(rack) => write!(f, "{rack} {}", self.pattern),
            None => write!(f, "- {}", self.pattern),
        }
    }
}

impl FromStr for Query {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let [rack, pattern] = line.split_whitespace().take(3).collect::<Vec<_>>()[..] else {
            return Err(format!(
                "expected a rack or `-`, then a pattern, such as `AB? ..B*`, but found {}",
                quote(line)
            ));
        };
        let rack = (rack != "-").then(|| rack.parse::<Rack>()).transpose()?;
        if rack.is_some_and(|rack| rack.len() == 0) {
            return Err("the rack has no tile; write `-` for no rack".to_owned());
        }
        Ok(Self { rack, pattern: pattern.parse()? })
    }
}
