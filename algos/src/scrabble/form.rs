//! The parts that the text forms of the three problems share.

use std::fmt;
use std::iter::Peekable;

use super::{Lexicon, Tiles, Word};
use crate::text::{self, ParseError, quote};

/// The lines of a text that are still to be read.
pub struct Reader<'a> {
    lines: Peekable<Box<dyn Iterator<Item = (usize, &'a str)> + 'a>>,
    /// The number of the last one taken.
    line: usize,
}

impl<'a> Reader<'a> {
    /// Lines that start with `#` are comments.
    pub fn new(text: &'a str) -> Self {
        let lines: Box<dyn Iterator<Item = _>> =
            Box::new(text::lines(text).filter(|(_, line)| !line.starts_with('#')));
        Self { lines: lines.peekable(), line: 1 }
    }

    pub fn peek(&mut self) -> Option<&'a str> {
        self.lines.peek().map(|&(_, line)| line)
    }

    /// An error on the last line taken.
    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError::new(self.line, cause)
    }

    /// Parses the next line, which is to hold `what`.
    pub fn next<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&'a str) -> Result<T, String>,
    ) -> Result<T, ParseError> {
        let (number, line) =
            self.lines.next().ok_or_else(|| self.error(format!("the text ends before {what}")))?;
        self.line = number;
        parse(line).map_err(|cause| self.error(cause))
    }

    /// A line that holds the number of `things`.
    pub fn count(&mut self, things: &str) -> Result<usize, ParseError> {
        let what = format!("the number of {things}");
        self.next(&what, |line| match line.parse() {
            Ok(count @ ..=Lexicon::MOST_WORDS) => Ok(count),
            _ => Err(format!("expected {what}, up to {}, but found {}", Lexicon::MOST_WORDS, quote(line))),
        })
    }

    /// The line `tiles NAME`, if it is there.
    pub fn tiles(&mut self) -> Result<Tiles, ParseError> {
        match self.peek().map(|line| line.split_whitespace().collect::<Vec<_>>()).as_deref() {
            Some([label, name]) if label.eq_ignore_ascii_case("tiles") => {
                self.next("the tiles", |_| name.parse())
            }
            _ => Ok(Tiles::default()),
        }
    }

    /// A count, then that many words on any number of lines.
    pub fn lexicon(&mut self) -> Result<Lexicon, ParseError> {
        let count = self.count("words")?;
        let mut words = Vec::<Word>::new();
        while words.len() < count {
            self.next(&format!("word {} of {count}", words.len() + 1), |line| {
                line.split_whitespace().try_for_each(|word| {
                    if words.len() == count {
                        return Err(format!("there are more than the {count} words promised"));
                    }
                    word.parse().map(|word| words.push(word))
                })
            })?;
        }
        Ok(words.into_iter().collect())
    }

    /// Refuses anything more.
    pub fn end(mut self) -> Result<(), ParseError> {
        match self.lines.next() {
            Some((number, line)) => {
                Err(ParseError::new(number, format!("{} is past the count promised", quote(line))))
            }
            None => Ok(()),
        }
    }
}

pub fn write_tiles(f: &mut fmt::Formatter, tiles: Tiles) -> fmt::Result {
    if tiles == Tiles::default() { Ok(()) } else { writeln!(f, "tiles {tiles}") }
}

pub fn write_lexicon(f: &mut fmt::Formatter, lexicon: &Lexicon) -> fmt::Result {
    writeln!(f, "{}\n{}", lexicon.len(), joined(lexicon.words(), " "))
}

pub fn joined(items: impl IntoIterator<Item = impl fmt::Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
