//! Reads a user's word list, and accounts for every entry that it cannot take as it is.

mod layout;

use std::collections::{BTreeMap, BTreeSet};

use self::layout::{Layout, Line, PlainLines};
use super::letters::{compose, fold};
use super::word::LENGTHS;
use super::{Lexicon, Word};
use crate::text::{self, ParseError, printable, quote};

/// Accents that French players leave off. Any other is left off too, but with a remark.
const FRENCH_LETTERS: &str = "éèâêîïôûçàëùüÿœæ";
const MOST_LETTERS_SHOWN: usize = 12;

/// A word list that has been read. Its words may be in any order and letter case.
///
/// ```
/// let list = tiltyard_algos::scrabble::WordList::read("été\nETE\nniño\n").unwrap();
/// assert_eq!(list.lexicon.len(), 1);
/// assert_eq!(list.remarks(), ["skipped 1 entry with a letter that the tiles lack (ñ), such as `niño` on line 3"]);
/// ```
pub struct WordList {
    /// The playable words.
    pub lexicon: Lexicon,
    entries: usize,
    playable: usize,
    tallies: BTreeMap<Remark, Tally>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    Header,
    Extracted,
    Sign,
    Length,
    ForeignLetter,
    ForeignAccent,
}

struct Tally {
    entries: usize,
    letters: BTreeSet<char>,
    /// The earliest of them, and its line.
    first: (usize, String),
}

impl WordList {
    /// Reads a list, most of whose entries must be playable.
    pub fn read(text: &str) -> Result<Self, ParseError> {
        let mut list =
            Self { lexicon: Lexicon::default(), entries: 0, playable: 0, tallies: BTreeMap::new() };
        let (mut plain, mut other, mut unread) = (PlainLines::default(), Vec::new(), lines(text));
        let read = unread.by_ref().take(Lexicon::MOST_WORDS).filter_map(|line| {
            if plain.add(line) {
                return list.word(line);
            }
            other.push(line);
            None
        });
        list.lexicon = read.collect();
        if let Some((number, _)) = unread.next() {
            return Err(too_long(number));
        }
        list.add_lines(&other, &Layout::survey(&plain, &other)?)?;
        if list.lexicon.is_empty() || 2 * list.playable < list.entries {
            let loss = match list.playable {
                0 => "no playable word".to_owned(),
                playable => format!("only {playable} of {} entries are playable", list.entries),
            };
            let remarks: String = list.remarks().iter().map(|remark| format!("; {remark}")).collect();
            let advice = "write one word a line, and put anything else after a tab";
            return Err(ParseError::new(1, format!("{loss}: {advice}{remarks}")));
        }
        Ok(list)
    }

    /// What the user should be told: a line for each reason that entries were skipped or changed.
    pub fn remarks(&self) -> Vec<String> {
        let remark = |(remark, Tally { entries, letters, first: (line, first) }): (&Remark, &Tally)| {
            let entries = format!("{entries} {}", if *entries == 1 { "entry" } else { "entries" });
            let shown: Vec<String> = letters.iter().take(MOST_LETTERS_SHOWN).map(char::to_string).collect();
            let letters = printable(&shown.join(" ")) + if letters.len() > shown.len() { " ..." } else { "" };
            let first = format!("{} on line {line}", quote(first));
            let what = match remark {
                Remark::Header => return format!("skipped the header, {first}"),
                Remark::Extracted => format!("picked {entries} out of lines that hold more than a word"),
                Remark::Sign => format!("skipped {entries} with a hyphen, apostrophe, space or other sign"),
                Remark::Length => format!("skipped {entries} outside 2 to 15 letters"),
                Remark::ForeignLetter => {
                    format!("skipped {entries} with a letter that the tiles lack ({letters})")
                }
                Remark::ForeignAccent => {
                    format!("took an accent that is not French ({letters}) off {entries}")
                }
            };
            format!("{what}, such as {first}")
        };
        self.tallies.iter().map(remark).collect()
    }

    /// Adds the words of the `lines` that are not plain.
    fn add_lines(&mut self, lines: &[Line], layout: &Layout) -> Result<(), ParseError> {
        let mut words = Vec::new();
        for &(number, line) in lines {
            if Some(number) <= layout.header {
                self.tally(Remark::Header, (number, line), "");
                continue;
            }
            layout.entries(line, |entry| {
                let word = self.word((number, entry));
                if word.is_some() && entry.len() < line.trim_start().len() {
                    self.tally(Remark::Extracted, (number, line), "");
                }
                words.extend(word);
            });
            if self.entries > Lexicon::MOST_WORDS {
                return Err(too_long(number));
            }
        }
        if !words.is_empty() {
            self.lexicon = self.lexicon.words().copied().chain(words).collect();
        }
        Ok(())
    }

    fn tally(&mut self, remark: Remark, (number, text): Line, letters: &str) {
        let empty = Tally { entries: 0, letters: BTreeSet::new(), first: (usize::MAX, String::new()) };
        let tally = self.tallies.entry(remark).or_insert(empty);
        if number < tally.first.0 {
            tally.first = (number, text.to_owned());
        }
        tally.entries += 1;
        tally.letters.extend(letters.chars().flat_map(char::to_lowercase));
    }

    fn word(&mut self, (number, entry): Line) -> Option<Word> {
        self.entries += 1;
        let entry = compose(entry);
        let folded = fold(&entry);
        let mut tally = |remark, letters: &str| self.tally(remark, (number, &entry), letters);
        if !folded.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            let odd = folded.replace(|c: char| c.is_ascii_alphabetic(), "");
            let foreign = odd.chars().all(char::is_alphabetic);
            tally(if foreign { Remark::ForeignLetter } else { Remark::Sign }, &odd);
            return None;
        }
        if !LENGTHS.contains(&folded.len()) {
            tally(Remark::Length, "");
            return None;
        }
        if !entry.is_ascii() {
            let accented = entry.chars().filter(|c| !c.is_ascii()).flat_map(char::to_lowercase);
            let foreign: String = accented.filter(|&c| !FRENCH_LETTERS.contains(c)).collect();
            if !foreign.is_empty() {
                tally(Remark::ForeignAccent, &foreign);
            }
        }
        self.playable += 1;
        let mut word = Word::new(folded.as_bytes());
        word.0.make_ascii_uppercase();
        Some(word)
    }
}

fn too_long(line: usize) -> ParseError {
    ParseError::new(line, format!("a list is limited to {} entries", Lexicon::MOST_WORDS))
}

/// The lines that are neither comments nor empty rows of a table. They keep their leading tabs, which
/// stand for empty columns.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_comment = |line: &str| line.starts_with("# ") || line.starts_with("//");
    let is_empty_row = |line: &str| line.bytes().all(|byte| b",;#".contains(&byte));
    let kept = text::lines(text).filter(move |(_, line)| !is_comment(line) && !is_empty_row(line));
    kept.map(|(number, line)| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let indent = text[..start].trim_end_matches('\t').len();
        let indent = if indent < start && line.contains('\t') { indent } else { start };
        (number, &text[indent..start + line.len()])
    })
}
