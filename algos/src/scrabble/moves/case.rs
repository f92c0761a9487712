//! The case and the answer, with their text forms.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Generator, Move, Overrides, Position, PositionFile};
use crate::scrabble::form::{Reader, joined, write_lexicon, write_tiles};
use crate::scrabble::{Lexicon, Tiles};
use crate::text::{ParseError, quote};

/// A list of words, and positions to play them in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Whose values count.
    pub tiles: Tiles,
    /// The playable words.
    pub lexicon: Arc<Lexicon>,
    /// What is asked of each position.
    pub wanted: Wanted,
    /// The positions.
    pub positions: Vec<Position>,
}

/// Which moves to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Every one.
    All,
    /// The one that sorts first.
    Best,
}

/// The moves for each position. Their order is no part of the answer, so no rival is timed sorting them.
#[derive(Clone, Debug)]
pub struct MoveLists {
    pub(super) tiles: Tiles,
    pub(super) lists: Vec<Vec<Move>>,
}

impl Case {
    pub(super) fn answer(&self, generator: &dyn Generator) -> MoveLists {
        let moves = |position| match self.wanted {
            Wanted::All => generator.all(position, self.tiles),
            Wanted::Best => generator.best(position, self.tiles).into_iter().collect(),
        };
        MoveLists { tiles: self.tiles, lists: self.positions.iter().map(moves).collect() }
    }
}

impl MoveLists {
    /// For each position, its moves with the best first.
    pub fn sorted(&self) -> impl Iterator<Item = Vec<Move>> {
        self.lists.iter().cloned().map(|mut moves| {
            moves.sort_unstable();
            moves
        })
    }
}

impl PartialEq for MoveLists {
    fn eq(&self, other: &Self) -> bool {
        self.sorted().eq(other.sorted())
    }
}

impl fmt::Display for MoveLists {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = |play: &Move| format!("\n{} {} {}", play.place.name(self.tiles), play.word, play.score);
        let list = |moves: Vec<Move>| moves.len().to_string() + &joined(moves.iter().map(line), "");
        f.write_str(&joined(self.sorted().map(list), "\n"))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_tiles(f, self.tiles)?;
        write_lexicon(f, &self.lexicon)?;
        let wanted = if self.wanted == Wanted::All { "all" } else { "best" };
        write!(f, "{wanted}\n{}\n{}", self.positions.len(), joined(&self.positions, "\n"))
    }
}

impl FromStr for Case {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let tiles = reader.tiles()?;
        let lexicon = Arc::new(reader.lexicon()?);
        let wanted = reader.next("`all` or `best`", |line| match line.to_ascii_lowercase().as_str() {
            "all" => Ok(Wanted::All),
            "best" => Ok(Wanted::Best),
            _ => Err(format!("expected `all` or `best`, but found {}", quote(line))),
        })?;
        let (mut file, overrides) = (PositionFile::default(), Overrides { rack: None, tiles: Some(tiles) });
        (0..reader.count("positions")?).try_for_each(|_| file.read_position(&mut reader, overrides))?;
        let positions = file.positions.into_iter().map(|(position, _)| position).collect();
        reader.end().map(|()| Self { tiles, lexicon, wanted, positions })
    }
}
