//! A place in one line of a format.

use crate::format::FormatError;
use crate::text::quote;

pub type Parsed<T> = Result<T, FormatError>;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub line: usize,
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn take(&mut self) -> Option<char> {
        self.peek().inspect(|letter| self.at += letter.len_utf8())
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|letter| !wanted(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Says whether there was any space to skip.
    pub fn skip_space(&mut self) -> bool {
        !self.take_while(char::is_whitespace).is_empty()
    }

    /// Skips any space, for a call to follow.
    pub fn after_space(&mut self) -> &mut Self {
        self.skip_space();
        self
    }

    /// Whether only space and a comment are left.
    pub fn is_at_end(&self) -> bool {
        matches!(self.rest().trim_start().chars().next(), None | Some('#'))
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let is_there = self.rest().starts_with(symbol);
        self.at += if is_there { symbol.len() } else { 0 };
        is_there
    }

    /// The same after any space, which is skipped only if the symbol is there.
    pub fn eat_spaced(&mut self, symbol: &str) -> bool {
        self.attempt(|ahead| ahead.after_space().eat(symbol))
    }

    /// Moves on only if `step` succeeds.
    pub fn attempt(&mut self, step: impl FnOnce(&mut Self) -> bool) -> bool {
        let mut ahead = *self;
        step(&mut ahead).then(|| *self = ahead).is_some()
    }

    /// Takes `word`, after any space, if it is a whole word.
    pub fn keyword(&mut self, word: &str) -> bool {
        self.attempt(|ahead| ahead.after_space().name() == Some(word))
    }

    pub fn name(&mut self) -> Option<&'a str> {
        self.peek().filter(|&first| first.is_alphabetic() || first == '_')?;
        Some(self.take_while(|letter| letter.is_alphanumeric() || letter == '_'))
    }

    /// What is between double quotes, the first of which has been taken.
    pub fn quoted(&mut self) -> Parsed<String> {
        let (start, mut text) = (Self { at: self.at - 1, ..*self }, String::new());
        loop {
            match self.take() {
                Some('"') => return Ok(text),
                Some('\\') if matches!(self.peek(), Some('"' | '\\')) => text.extend(self.take()),
                Some(letter) => text.push(letter),
                None => return start.fail("this quote is never closed; end it with `\"`"),
            }
        }
    }

    pub fn expect(&mut self, symbol: &str, example: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { self.expected(&format!("`{symbol}`, as in `{example}`")) }
    }

    pub fn expected<T>(&self, wanted: &str) -> Parsed<T> {
        let found = match self.rest().split(char::is_whitespace).next() {
            _ if self.is_at_end() => "the end of the line".to_owned(),
            None | Some("") => "a space".to_owned(),
            Some(word) => quote(word),
        };
        self.fail(format!("expected {wanted}, but found {found}"))
    }

    pub fn fail<T>(&self, cause: impl Into<String>) -> Parsed<T> {
        Err(FormatError {
            line: self.line,
            column: self.text[..self.at].chars().count() + 1,
            cause: cause.into(),
        })
    }
}
