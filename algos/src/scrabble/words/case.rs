//! The case and the answer, with their text forms.

use std::fmt;
use std::ops::{Deref, Range};
use std::str::FromStr;
use std::sync::Arc;

use super::Query;
use crate::scrabble::form::{Reader, joined, write_lexicon};
use crate::scrabble::{Lexicon, Word, WordId};
use crate::text::ParseError;

/// A list, and what is asked of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The words to choose from.
    pub lexicon: Arc<Lexicon>,
    /// The questions.
    pub queries: Vec<Query>,
}

/// The words that fit each query. Their order is no part of the answer, so no rival is timed sorting them.
#[derive(Clone)]
pub struct Matches {
    lexicon: Arc<Lexicon>,
    pub(super) ids: Vec<Found>,
}

/// The words that fit one query: a new list, or part of one that an index holds already.
#[derive(Clone)]
pub(super) enum Found {
    New(Vec<WordId>),
    Stored(Arc<[WordId]>, Range<usize>),
}

impl From<Vec<WordId>> for Found {
    fn from(ids: Vec<WordId>) -> Self {
        Self::New(ids)
    }
}

impl Deref for Found {
    type Target = [WordId];

    fn deref(&self) -> &[WordId] {
        match self {
            Self::New(ids) => ids,
            Self::Stored(ids, part) => &ids[part.clone()],
        }
    }
}

impl Case {
    pub(super) fn answer<F: Into<Found>>(&self, mut find: impl FnMut(&Lexicon, &Query) -> F) -> Matches {
        let ids = self.queries.iter().map(|query| find(&self.lexicon, query).into()).collect();
        Matches { lexicon: self.lexicon.clone(), ids }
    }
}

impl Matches {
    /// For each query, its words from A to Z.
    pub fn sorted(&self) -> impl Iterator<Item = Vec<Word>> {
        self.ids.iter().map(|ids| {
            let mut words: Vec<Word> = ids.iter().map(|&id| self.lexicon[id]).collect();
            // The stable sort merges runs, and most rivals give one run for each length.
            words.sort();
            words
        })
    }
}

impl PartialEq for Matches {
    fn eq(&self, other: &Self) -> bool {
        self.sorted().eq(other.sorted())
    }
}

impl fmt::Display for Matches {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = |words: Vec<Word>| format!("{} {}", words.len(), joined(words, " ")).trim_end().to_owned();
        f.write_str(&joined(self.sorted().map(line), "\n"))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_lexicon(f, &self.lexicon)?;
        write!(f, "{}\n{}", self.queries.len(), joined(&self.queries, "\n"))
    }
}

impl FromStr for Case {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let lexicon = Arc::new(reader.lexicon()?);
        let queries = (0..reader.count("queries")?).map(|_| reader.next("the last query", str::parse));
        let queries = queries.collect::<Result<_, _>>()?;
        reader.end().map(|()| Self { lexicon, queries })
    }
}
