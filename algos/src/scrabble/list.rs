//! Reads a user's word list, and accounts for every entry that it cannot take as it is.

use std::collections::{BTreeMap, BTreeSet};

use super::letters::{compose, fold};
use super::word::LENGTHS;
use super::{Lexicon, Word};
use crate::text::{self, ParseError, printable, quote};

/// Accents that French players leave off. Any other is left off too, but with a remark.
const FRENCH_LETTERS: &str = "éèâêîïôûçàëùüÿœæ";
const MOST_LETTERS_SHOWN: usize = 12;

/// A word list that has been read: one word a line, in any order and letter case.
///
/// ```
/// let list = tiltyard_algos::scrabble::WordList::read("été\nETE\nniño\n").unwrap();
/// assert_eq!(list.lexicon.len(), 1);
/// assert_eq!(list.remarks(), ["skipped 1 entry with a letter that the tiles lack (ñ), such as `niño` on line 3"]);
/// ```
pub struct WordList {
    /// The playable words.
    pub lexicon: Lexicon,
    oddities: BTreeMap<Oddity, Tally>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Oddity {
    Sign,
    Length,
    ForeignLetter,
    ForeignAccent,
}

struct Tally {
    entries: usize,
    letters: BTreeSet<char>,
    first: String,
}

impl WordList {
    /// Reads a list, which must hold a playable word.
    pub fn read(text: &str) -> Result<Self, ParseError> {
        let mut list = Self { lexicon: Lexicon::default(), oddities: BTreeMap::new() };
        let mut entries = text::lines(text);
        let taken = entries.by_ref().take(Lexicon::MOST_WORDS);
        list.lexicon = taken.filter_map(|(line, entry)| list.take(line, entry)).collect();
        if let Some((line, _)) = entries.next() {
            return Err(ParseError::new(
                line,
                format!("a list is limited to {} entries", Lexicon::MOST_WORDS),
            ));
        }
        if list.lexicon.is_empty() {
            let remarks: String = list.remarks().iter().map(|remark| format!("; {remark}")).collect();
            return Err(ParseError::new(1, format!("no playable word: write one word a line{remarks}")));
        }
        Ok(list)
    }

    /// What the user should be told: a line for each reason that entries were skipped or changed.
    pub fn remarks(&self) -> Vec<String> {
        let remark = |(oddity, Tally { entries, letters, first }): (&Oddity, &Tally)| {
            let entries = format!("{entries} {}", if *entries == 1 { "entry" } else { "entries" });
            let shown: Vec<String> = letters.iter().take(MOST_LETTERS_SHOWN).map(char::to_string).collect();
            let letters = printable(&shown.join(" ")) + if letters.len() > shown.len() { " ..." } else { "" };
            let what = match oddity {
                Oddity::Sign => format!("skipped {entries} with a hyphen, apostrophe, space or other sign"),
                Oddity::Length => format!("skipped {entries} outside 2 to 15 letters"),
                Oddity::ForeignLetter => {
                    format!("skipped {entries} with a letter that the tiles lack ({letters})")
                }
                Oddity::ForeignAccent => {
                    format!("took an accent that is not French ({letters}) off {entries}")
                }
            };
            format!("{what}, such as {first}")
        };
        self.oddities.iter().map(remark).collect()
    }

    fn take(&mut self, line: usize, entry: &str) -> Option<Word> {
        let entry = compose(entry);
        let folded = fold(&entry);
        let mut tally = |oddity, letters: &mut dyn Iterator<Item = char>| {
            let tally = self.oddities.entry(oddity).or_insert_with(|| {
                let first = format!("{} on line {line}", quote(&entry));
                Tally { entries: 0, letters: BTreeSet::new(), first }
            });
            tally.entries += 1;
            tally.letters.extend(letters.flat_map(char::to_lowercase));
        };
        if !folded.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            let mut odd = folded.chars().filter(|c| !c.is_ascii_alphabetic());
            let foreign = odd.clone().all(char::is_alphabetic);
            tally(if foreign { Oddity::ForeignLetter } else { Oddity::Sign }, &mut odd);
            return None;
        }
        if !LENGTHS.contains(&folded.len()) {
            tally(Oddity::Length, &mut std::iter::empty());
            return None;
        }
        if !entry.is_ascii() {
            let accented = entry.chars().filter(|c| !c.is_ascii()).flat_map(char::to_lowercase);
            let mut foreign =
                accented.filter(|&c| !FRENCH_LETTERS.chars().any(|known| known == c)).peekable();
            if foreign.peek().is_some() {
                tally(Oddity::ForeignAccent, &mut foreign);
            }
        }
        let mut word = Word::new(folded.as_bytes());
        word.0.make_ascii_uppercase();
        Some(word)
    }
}
