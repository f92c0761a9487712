//! Reads a user's word list, and accounts for every entry that it cannot take as it is.

mod layout;

use std::collections::{BTreeMap, BTreeSet};

use self::layout::{Layout, Line};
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
    first: String,
}

impl WordList {
    /// Reads a list, most of whose entries must be playable.
    pub fn read(text: &str) -> Result<Self, ParseError> {
        let layout = Layout::survey(lines(text))?;
        let mut list = Self { lexicon: Lexicon::default(), tallies: BTreeMap::new() };
        let (mut words, mut entries) = (Vec::new(), 0);
        for (number, line) in lines(text) {
            if Some(number) <= layout.header {
                list.tally(Remark::Header, (number, line), "");
                continue;
            }
            layout.entries(line, |entry| {
                entries += 1;
                let word = list.word((number, entry));
                if word.is_some() && entry.len() < line.trim_start().len() {
                    list.tally(Remark::Extracted, (number, line), "");
                }
                words.extend(word);
            });
            if entries > Lexicon::MOST_WORDS {
                let cause = format!("a list is limited to {} entries", Lexicon::MOST_WORDS);
                return Err(ParseError::new(number, cause));
            }
        }
        if words.is_empty() || 2 * words.len() < entries {
            let loss = match words.len() {
                0 => "no playable word".to_owned(),
                playable => format!("only {playable} of {entries} entries are playable"),
            };
            let remarks: String = list.remarks().iter().map(|remark| format!("; {remark}")).collect();
            let advice = "write one word a line, and put anything else after a tab";
            return Err(ParseError::new(1, format!("{loss}: {advice}{remarks}")));
        }
        list.lexicon = words.into_iter().collect();
        Ok(list)
    }

    /// What the user should be told: a line for each reason that entries were skipped or changed.
    pub fn remarks(&self) -> Vec<String> {
        let remark = |(remark, Tally { entries, letters, first }): (&Remark, &Tally)| {
            let entries = format!("{entries} {}", if *entries == 1 { "entry" } else { "entries" });
            let shown: Vec<String> = letters.iter().take(MOST_LETTERS_SHOWN).map(char::to_string).collect();
            let letters = printable(&shown.join(" ")) + if letters.len() > shown.len() { " ..." } else { "" };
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

    fn tally(&mut self, remark: Remark, (number, text): Line, letters: &str) {
        let tally = self.tallies.entry(remark).or_insert_with(|| {
            let first = format!("{} on line {number}", quote(text));
            Tally { entries: 0, letters: BTreeSet::new(), first }
        });
        tally.entries += 1;
        tally.letters.extend(letters.chars().flat_map(char::to_lowercase));
    }

    fn word(&mut self, (number, entry): Line) -> Option<Word> {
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
        let mut word = Word::new(folded.as_bytes());
        word.0.make_ascii_uppercase();
        Some(word)
    }
}

/// The lines that are neither comments nor empty rows of a table. They keep their leading tabs, which
/// stand for empty columns.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_comment = |line: &str| line.starts_with("# ") || line.starts_with("//");
    let is_empty_row = |line: &str| line.bytes().all(|byte| b",;#".contains(&byte));
    let kept = text::lines(text).filter(move |(_, line)| !is_comment(line) && !is_empty_row(line));
    kept.map(|(number, line)| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let indent = if line.contains('\t') { text[..start].trim_end_matches('\t').len() } else { start };
        (number, &text[indent..start + line.len()])
    })
}
