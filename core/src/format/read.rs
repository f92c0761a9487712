//! Reads a text against a format.
//!
//! Some things are not in the text: which alternative a line is, where a text with spaces ends, the value of a
//! `let`. The reader guesses, keeps a list of its guesses, and after a fault goes back with the next one.

use super::expression::{Id, Number};
use super::record::Record;
use super::supplier::{Ask, Part, Supplier};
use super::syntax::Kind;
use super::walk::Walker;
use super::{Case, Format};
use crate::text::{ParseError, quote};

/// The most values that are tried for one hidden variable.
const MOST_TRIED: usize = 128;

pub fn read<'f>(
    format: &'f Format,
    text: &str,
    record: Option<Record<'f>>,
) -> Result<(Case, Option<Record<'f>>), ParseError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let reader =
        Reader { text: &text, place: Place::default(), word: 0, guesses: Vec::new(), hints: Vec::new() };
    let mut walker = Walker::new(format, reader);
    (walker.record, walker.patience) = (record, walker.patience + 10 * text.len());
    if let Ok(case) = walker.run() {
        return Ok((case, walker.record));
    }
    let (at, faults) = &walker.furthest;
    let (before, after) = text.split_at(*at);
    let found = match after.split(char::is_whitespace).next() {
        _ if after.trim().is_empty() => "the end of the input".to_owned(),
        None | Some("") => "the end of the line".to_owned(),
        Some(word) => quote(word),
    };
    let mut causes = Vec::from_iter(faults.iter().map(|fault| match fault.line {
        0 => fault.describe(format),
        line => format!("{} (line {line} of the format)", fault.describe(format)),
    }));
    causes.dedup();
    Err(ParseError::new(before.matches('\n').count() + 1, format!("at {found}: {}", causes.join(", or "))))
}

struct Reader<'a> {
    text: &'a str,
    place: Place,
    /// Where the latest word starts.
    word: usize,
    guesses: Vec<Guess>,
    /// Values for hidden variables that the latest fault points to.
    hints: Vec<(Id, i128)>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    at: usize,
    /// Whether a word of this line has been read.
    is_in_line: bool,
    /// How many guesses have been used.
    guesses: usize,
}

/// Values are tried from `high` down, unless a hint says otherwise.
struct Guess {
    id: Id,
    low: i128,
    high: i128,
    value: i128,
    refused: Vec<i128>,
}

impl Guess {
    fn allows(&self, value: i128) -> bool {
        (self.low..=self.high).contains(&value) && value != self.value && !self.refused.contains(&value)
    }

    fn next(&self) -> Option<i128> {
        let near = (self.low..self.value).rev().take(2);
        near.chain((self.low..=self.high).rev().take(MOST_TRIED / 2))
            .chain((self.low..=self.high).take(MOST_TRIED / 2))
            .find(|&it| self.allows(it))
    }
}

fn is_space(letter: char) -> bool {
    letter != '\n' && letter.is_whitespace()
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.place.at..]
    }

    fn skip(&mut self, skipped: fn(char) -> bool) -> bool {
        let length = self.rest().len() - self.rest().trim_start_matches(skipped).len();
        self.place.at += length;
        self.word = self.place.at;
        length > 0
    }

    /// Goes to where the next word must start, past any blank lines, and gives all that follows.
    fn start_word(&mut self, is_joined: bool) -> Option<&'a str> {
        self.word = self.place.at;
        if !self.place.is_in_line {
            self.skip(char::is_whitespace);
        } else if !is_joined && !self.skip(is_space) {
            return None;
        }
        Some(self.rest())
    }

    fn take(&mut self, length: usize) -> &'a str {
        let word = &self.rest()[..length];
        (self.place.at, self.place.is_in_line) =
            (self.place.at + length, self.place.is_in_line || length > 0);
        word
    }

    /// Takes a sign, digits and perhaps a decimal point.
    fn numeral(&mut self, is_joined: bool, is_decimal: bool) -> Option<&'a str> {
        let rest = self.start_word(is_joined)?;
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let mut length = usize::from(rest.starts_with('-'));
        length += digits(&rest[length..]);
        if is_decimal && let Some(fraction @ 1..) = rest[length..].strip_prefix('.').map(digits) {
            length += 1 + fraction;
        }
        Some(self.take(length))
    }

    fn guess(&mut self, id: Id, low: i128, high: i128) -> i128 {
        if low >= high {
            return high;
        }
        if self.place.guesses == self.guesses.len() {
            self.guesses.push(Guess { id, low, high, value: high, refused: Vec::new() });
        }
        self.place.guesses += 1;
        self.guesses[self.place.guesses - 1].value.clamp(low, high)
    }
}

impl Supplier for Reader<'_> {
    type Mark = Place;

    fn number(&mut self, ask: Ask) -> Option<i128> {
        if ask.variable.is_hidden {
            return Some(self.guess(ask.id, ask.low, ask.high));
        }
        let places = ask.variable.places();
        let numeral = self.numeral(ask.is_joined, places > 0)?;
        Number::parse(numeral).filter(|number| number.places <= places)?.floor(places)
    }

    fn text(&mut self, ask: Ask) -> Option<String> {
        let Kind::Text { pattern: Some(pattern), alphabet } = &ask.variable.kind else {
            return self.numeral(ask.is_joined, false).map(str::to_owned);
        };
        let (before, has_spaces) = (self.place, alphabet.contains(' '));
        let is_at_line_end =
            self.rest().trim_start_matches(is_space).chars().next().is_none_or(|it| it == '\n');
        let may_be_empty = ask.low == 0 && pattern.matches("", ask.values);
        let mut start = self.start_word(ask.is_joined).map(|_| self.place.at);
        if has_spaces && !ask.is_joined && start.is_some() {
            // Spaces at its start are the text's own, if it can have them.
            let line = self.text[before.at..self.place.at].rfind('\n').map(|at| before.at + at + 1);
            let early = line.unwrap_or(before.at + usize::from(before.is_in_line));
            let fits = |rest: &str| pattern.ends(rest, vec![0], ask.values).last() > Some(&0);
            start = self.text.get(early..).filter(|rest| fits(rest)).map(|_| early).or(start);
        }
        let mut ends = start.map_or_else(Vec::new, |start| pattern.ends(self.text, vec![start], ask.values));
        // It may end in the middle of a word only where fixed text can follow with no space.
        let longest = ends.last().copied();
        ends.retain(|&end| {
            Some(end) > start
                && (Some(end) == longest || !self.text[end..].starts_with(char::is_alphanumeric))
        });
        let first =
            if may_be_empty && (is_at_line_end && !has_spaces || self.text[before.at..].starts_with('\n')) {
                ends.len()
            } else {
                0
            };
        let picked = self.guess(ask.id, i128::from(!may_be_empty), (ends.len() - first) as i128) as usize;
        let guesses = self.place.guesses;
        match (picked.checked_sub(1), start) {
            (Some(index), Some(start)) => {
                self.place.at = start;
                Some(self.take(ends[index] - start).to_owned())
            }
            _ if may_be_empty => {
                self.place = Place { guesses, ..before };
                Some(String::new())
            }
            // It does not fit, but its length may tell a hidden count.
            _ => self
                .rest()
                .split(|it: char| it == '\n' || !has_spaces && it.is_whitespace())
                .next()
                .filter(|_| start.is_some())
                .map(|word| self.take(word.len()).to_owned()),
        }
    }

    fn pick(&mut self, id: Id, options: usize) -> usize {
        -self.guess(id, 1 - options as i128, 0) as usize
    }

    fn literal(&mut self, text: &str, is_joined: bool) -> bool {
        let text = if is_joined && self.place.is_in_line { text } else { text.trim_start() };
        text.is_empty()
            || self.start_word(is_joined).is_some_and(|rest| rest.starts_with(text))
                && !self.take(text.len()).is_empty()
    }

    fn end_line(&mut self) -> bool {
        let word = self.word;
        self.skip(is_space);
        let is_at_end = self.rest().is_empty() || self.rest().starts_with('\n');
        // An empty line may have been left out.
        if !is_at_end && self.place.is_in_line {
            return false;
        }
        self.take(usize::from(self.rest().starts_with('\n')));
        (self.word, self.place.is_in_line) = (word, false);
        true
    }

    fn end(&mut self) -> bool {
        self.skip(|it| it.is_whitespace() || it == '\u{1a}');
        self.rest().is_empty()
    }

    fn spelling(&self) -> Option<&str> {
        self.text.get(self.word..self.place.at)
    }

    fn hint(&mut self, id: Id, value: i128) {
        self.hints.push((id, value));
    }

    fn mark(&self) -> Place {
        self.place
    }

    fn again(&mut self, mark: Place, _: Part, _: usize) -> bool {
        let own = || {
            self.guesses[..self.place.guesses]
                .iter()
                .enumerate()
                .skip(mark.guesses)
                .rev()
                .filter(|(_, guess)| guess.refused.len() < MOST_TRIED)
        };
        let hinted = self.hints.iter().filter_map(|&(id, value)| {
            own()
                .find(|(_, guess)| guess.id == id)
                .filter(|(_, guess)| guess.allows(value))
                .map(|(index, _)| (index, value))
        });
        let Some((index, value)) =
            hinted.max().or_else(|| own().find_map(|(index, guess)| Some((index, guess.next()?))))
        else {
            return false;
        };
        self.guesses.truncate(index + 1);
        let guess = &mut self.guesses[index];
        guess.refused.push(std::mem::replace(&mut guess.value, value));
        self.hints.clear();
        self.place = mark;
        true
    }

    fn position(&self) -> usize {
        self.word
    }
}
