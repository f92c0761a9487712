//! Finds the words in the lines of a list, when the lines hold more than a word each.
//!
//! ```text
//! CAT a small feline [n]      12. cat      cat,120      bcf AT es      aa ab ad ae      CAT#
//! ^^^                             ^^^      ^^^              ^^         ^^ ^^ ^^ ^^      ^^^
//! ```
//!
//! One line cannot always tell: `ad hoc` is a phrase, `aa ab` is two words and `cat a pet` is a word with
//! its definition. So the list is surveyed first. A line that fits no layout is handed back whole, and
//! is then skipped and counted like any other phrase.

use std::collections::BTreeSet;

use crate::scrabble::Lexicon;
use crate::text::{ParseError, quote};

/// The survey looks at this much of the lines that hold more than letters.
const SAMPLE_BYTES: usize = 500_000;
const MOST_COLUMNS: usize = 1000;
/// Signs with which lists mark a word as new, rare or missing from another list.
const MARKERS: [char; 11] = ['#', '$', '+', '*', '!', '^', '%', '~', '=', '·', '†'];
/// What a header calls the column of words, the most certain first.
const WORD_HEADINGS: [&str; 10] =
    ["word", "words", "mot", "mots", "ortho", "headword", "flexion", "entry", "term", "token"];
/// What a header may call its other columns.
const OTHER_HEADINGS: [&str; 12] =
    ["count", "def", "déf", "freq", "fréq", "id", "lem", "length", "meaning", "pos", "rank", "score"];

/// A line's number, and its text.
pub type Line<'a> = (usize, &'a str);

/// A count of the lines that are a word and nothing else, whatever the layout.
#[derive(Default)]
pub struct PlainLines {
    count: usize,
    in_capitals: usize,
    /// The number of the first.
    first: Option<usize>,
}

impl PlainLines {
    /// Counts the line if it is plain, and says whether it is.
    pub fn add(&mut self, (number, line): Line) -> bool {
        // 0xC3 starts the accented letters of Latin-1. Other letters are rare, and take the slower way.
        let is_letter = |byte: u8| byte.is_ascii_alphabetic() | matches!(byte, 0xc3 | 0x80..=0xbf);
        let (letters, upper, lower) =
            line.bytes().fold((true, false, false), |(letters, upper, lower), byte| {
                (
                    letters & is_letter(byte),
                    upper | byte.is_ascii_uppercase(),
                    lower | byte.is_ascii_lowercase(),
                )
            });
        let is_plain = letters && !(upper && lower && between_hooks(line).is_some());
        if is_plain {
            self.count += 1;
            self.in_capitals += usize::from(!lower);
            self.first.get_or_insert(number);
        }
        is_plain
    }
}

/// How a list is laid out.
#[derive(Default)]
pub struct Layout {
    /// The line that names the columns. Anything above it is a title.
    pub header: Option<usize>,
    /// The separator of a header that names the word's column. Without one, each line is split at its own.
    separator: Option<char>,
    /// Which column holds the word.
    column: usize,
    /// A line of nothing but words is that many entries.
    several_words: bool,
    /// The words are in capitals, so text in lower case is about them.
    capitals: bool,
    /// Hooks touch their word, as in `bcATes`.
    joined_hooks: bool,
    /// Enough lines have a number or a sign after the word that `catch 22` is a word and its count.
    annotated: bool,
    /// Lines of prose start with the word that they define.
    definitions: bool,
}

impl Layout {
    /// Surveys the `other` lines of a list, which are those that `plain` did not count.
    pub fn survey(plain: &PlainLines, other: &[Line]) -> Result<Self, ParseError> {
        let mut room = SAMPLE_BYTES;
        let sample = other.iter().map_while(|&(number, line)| {
            let part = &line[..line.floor_char_boundary(room)];
            room = room.saturating_sub(line.len());
            (!part.is_empty()).then_some((number, part))
        });
        let sample: Vec<Line> = sample.collect();
        // The plain lines keep their proportion to the sampled ones.
        let scaled = |count: usize| count * sample.len() / other.len().max(1);
        let total = sample.len() + scaled(plain.count);
        refuse_hunspell(&sample, total)?;
        let texts = || sample.iter().map(|(_, line)| without_numbering(line));
        let annotated = texts().filter(|text| separator(text).is_some() || has_annotation(text)).count();
        let joined = texts().filter_map(between_hooks).count();
        let in_capitals = texts().filter(|text| tokens(text).take(2).any(is_capitals)).count();
        let is_json_array = matches!(sample[..], [(_, line)] if line.starts_with("[\""));
        let mut layout = Self {
            several_words: is_json_array
                || holds_several_words(texts().filter_map(only_words).collect(), total),
            capitals: 2 * (in_capitals + scaled(plain.in_capitals)) > total,
            joined_hooks: 10 * joined > total,
            annotated: 100 * annotated >= total,
            ..Self::default()
        };
        let top =
            sample.iter().take(5).take_while(|(number, _)| plain.first.is_none_or(|first| *number < first));
        let mut rows = top.filter_map(|&(number, line)| Some((number, line, separator(line)?)));
        let header = rows.clone().enumerate().find_map(|(row, (number, line, separator))| {
            let may_be_words = layout.several_words || row > 0;
            Some((number, separator, heading_column(&cells(line, separator), may_be_words)?))
        });
        if let Some((number, separator, column)) = header {
            (layout.header, layout.separator, layout.column) = (Some(number), Some(separator), column);
            layout.several_words = false;
        } else if layout.annotated && !layout.several_words {
            layout.column = word_column(&sample)?;
            layout.header = rows.next().filter(|&row| heads_numbers(row, &sample)).map(|(number, ..)| number);
        }
        let phrases = sample.iter().map(|(_, line)| layout.entry(line)).filter(|entry| entry.contains(' '));
        let phrases: Vec<_> = phrases.collect();
        layout.definitions = holds_definitions(&phrases, total);
        if !layout.definitions && !layout.several_words {
            refuse_unmarked_hooks(&phrases, total)?;
        }
        Ok(layout)
    }

    /// Calls `visit` with each entry of `line`.
    pub fn entries<'a>(&self, line: &'a str, mut visit: impl FnMut(&'a str)) {
        if let Some(word) = between_hooks(line).filter(|_| self.joined_hooks) {
            return visit(word);
        }
        match self.several_words.then(|| only_words(without_numbering(line))).flatten() {
            Some(words) => words.into_iter().for_each(visit),
            None => visit(self.entry(line)),
        }
    }

    fn entry<'a>(&self, line: &'a str) -> &'a str {
        let separator = self.separator.filter(|&separator| line.contains(separator)).or_else(|| {
            separator(without_numbering(line)).filter(|&separator| self.annotated || separator == '\t')
        });
        let cell = separator.and_then(|separator| {
            let row = if self.separator.is_some() { line } else { without_numbering(line) };
            cells(row, separator).get(self.column).copied()
        });
        let text = without_numbering(cell.unwrap_or(line).trim());
        let mut words = text.split_whitespace().map(unmarked);
        let (first, second) = (words.next().unwrap_or_default(), words.next());
        let word = match second {
            None => first,
            Some(second) if self.capitals && is_hooks(first) && is_capitals(second) => second,
            Some(_) if self.definitions || (self.annotated && has_annotation(text)) => first,
            Some(_) if is_capitals(first) && text.contains(char::is_lowercase) => {
                // In a list in lower case, `DNA test` is a phrase.
                if self.capitals || words.nth(1).is_some() { first } else { text }
            }
            Some(_) => text,
        };
        if word.is_empty() { line.trim() } else { word }
    }
}

/// Its stems alone would be a list without plurals or tenses.
fn refuse_hunspell(sample: &[Line], total: usize) -> Result<(), ParseError> {
    let has_flags = |line: &str| line.split_once('/').is_some_and(|(stem, _)| is_word(stem));
    let flagged: Vec<_> = sample.iter().filter(|(_, line)| has_flags(line)).collect();
    let starts_with_count = sample.first().is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    if flagged.len() * if starts_with_count { 20 } else { 2 } <= total {
        return Ok(());
    }
    let (number, line) = flagged[0];
    let cause = format!(
        "{} is a stem of a Hunspell dictionary, which leaves most forms to its .aff file; \
         expand it first, as with `unmunch FILE.dic FILE.aff`",
        quote(line)
    );
    Err(ParseError::new(*number, cause))
}

/// In `BT OP` and `AD OS`, only a dictionary can tell the word from its hooks.
fn refuse_unmarked_hooks(phrases: &[&str], total: usize) -> Result<(), ParseError> {
    let has_hooks =
        |line: &&&str| line.split_whitespace().filter(|token| !is_alphabetical(token)).count() <= 1;
    let hooked = phrases.iter().filter(has_hooks).count();
    if hooked < 20 || 10 * hooked < total.max(9 * phrases.len()) {
        return Ok(());
    }
    let example = quote(phrases[0]);
    let cause = format!(
        "hooks or alphagrams cannot be told from words, as in {example}; put tabs between the columns"
    );
    Err(ParseError::new(1, cause))
}

/// Whether `lines` of nothing but words are just that. Phrases and prose repeat words, and are not sorted.
fn holds_several_words(lines: Vec<Vec<&str>>, total: usize) -> bool {
    let words = lines.concat();
    let rising = words.array_windows().filter(|[a, b]| a.to_lowercase() < b.to_lowercase()).count();
    let are_most = words.len() > total - lines.len();
    let sorted = are_most && words.len() >= 5 && 10 * rising >= 9 * (words.len() - 1);
    let per_line = words.len() / lines.len().max(1);
    let long = (are_most && per_line >= 6) || (words.len() >= 100 && per_line >= 3);
    (sorted || long) && 10 * distinct(words.iter().copied()) >= 9 * words.len()
}

/// Whether `lines` with spaces are words and their definitions. Unlike phrases, each starts with a new word
/// and goes on at some length, or with one of a few labels such as `noun`.
fn holds_definitions(lines: &[&str], total: usize) -> bool {
    let heads = distinct(lines.iter().filter_map(|line| line.split_whitespace().next()));
    let tails = lines.iter().flat_map(|line| line.split_whitespace().skip(1));
    let tails: Vec<_> = tails.filter(|token| token.contains(char::is_alphabetic)).collect();
    let vocabulary = distinct(tails.iter().copied().filter(|token| token.len() > 1));
    let is_prose = tails.len() >= 3 * lines.len() && 10 * vocabulary <= 9 * tails.len();
    // The longer the lines, the less they look like phrases, and the fewer of them it takes.
    let one_line_in = if tails.len() >= 4 * lines.len() { 100 } else { 10 };
    let are_many = 2 * lines.len() > total || (lines.len() >= 20 && one_line_in * lines.len() >= total);
    are_many && 10 * heads >= 8 * lines.len() && (is_prose || 10 * vocabulary.max(1) <= tails.len())
}

/// The column of words, if `cells` are a header. Where they may well be words, one heading is not enough.
fn heading_column(cells: &[&str], may_be_words: bool) -> Option<usize> {
    let names: Vec<String> = cells.iter().map(|cell| cell.to_lowercase()).collect();
    let is_name = |name: &String| name.parse::<f64>().is_err() && name.split(' ').count() <= 3;
    let other = names.iter().any(|name| OTHER_HEADINGS.iter().any(|heading| name.starts_with(heading)));
    let column = WORD_HEADINGS.iter().find_map(|heading| names.iter().position(|name| name == heading));
    column.filter(|_| names.iter().all(is_name) && (other || !may_be_words))
}

/// Whether `row` has a name above a column of numbers, and so is a header whatever its names.
fn heads_numbers((number, row, separator): (usize, &str, char), sample: &[Line]) -> bool {
    let is_number = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
    let below = sample.iter().filter(|(later, _)| *later > number).take(5);
    let below: Vec<_> = below.map(|(_, line)| cells(line, separator)).collect();
    let mut names = cells(row, separator).into_iter().enumerate().filter(|(_, name)| is_word(name));
    !below.is_empty()
        && names
            .any(|(column, _)| below.iter().all(|row| row.get(column).is_some_and(|cell| is_number(cell))))
}

/// The column of words in a table with no header: the first that has many different ones.
fn word_column(sample: &[Line]) -> Result<usize, ParseError> {
    let (mut columns, mut widest) = (Vec::<BTreeSet<&str>>::new(), (1, ""));
    for &(number, line) in sample {
        let text = without_numbering(line);
        let row = separator(text).map(|separator| cells(text, separator)).unwrap_or_default();
        if row.len() > columns.len() {
            columns.resize(row.len(), BTreeSet::new());
            widest = (number, line);
        }
        for (column, cell) in columns.iter_mut().zip(row) {
            column.extend(Some(unmarked(cell)).filter(|cell| is_word(cell)));
        }
    }
    let most = columns.iter().map(BTreeSet::len).max().unwrap_or_default();
    // Hooks and alphagrams have their letters in order. So may a word or two, such as `ant`.
    let are_words = |column: &usize| {
        let cells = &columns[*column];
        cells.len() < 3 || 10 * cells.iter().filter(|cell| is_alphabetical(cell)).count() < 9 * cells.len()
    };
    let full = (0..columns.len()).filter(|&column| 4 * columns[column].len() >= 3 * most);
    let Some(chosen) = full.clone().find(are_words).or(full.clone().next()) else { return Ok(0) };
    let others = (0..columns.len()).filter(|&column| column != chosen).filter(are_words);
    let words = &columns[chosen];
    let is_other_word = |cell: &&str| {
        !words.contains(cell) && words.first().copied().map(is_capitals) == Some(is_capitals(cell))
    };
    let rivals = distinct(others.flat_map(|column| &columns[column]).copied().filter(is_other_word));
    // In a short table, even a column of labels may have no repeats.
    if 10 * rivals > if words.len() < 20 { 15 } else { 9 } * words.len() {
        let cause = format!(
            "several columns hold words, as in {}; write one word a line, or head the right column `word`",
            quote(widest.1)
        );
        return Err(ParseError::new(widest.0, cause));
    }
    Ok(chosen)
}

/// What separates the columns of `line`: a tab, or a sign that follows its first word.
fn separator(line: &str) -> Option<char> {
    if line.contains('\t') {
        return Some('\t');
    }
    let (first, rest) = line.split_at(line.find([',', ';', '|', ':'])?);
    rest.chars().next().filter(|_| !first.trim().contains(' ') || first.starts_with('"'))
}

/// The cells of a row, without their quotes.
fn cells(row: &str, separator: char) -> Vec<&str> {
    let mut quoted = false;
    let cells = row.split(|c| {
        quoted ^= c == '"' && separator != '\t';
        c == separator && !quoted
    });
    cells.take(MOST_COLUMNS).map(|cell| cell.trim().trim_matches('"').trim()).collect()
}

/// `line` without a bullet or a number at its start, such as `12.` or the count that `uniq -c` writes.
fn without_numbering(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < line.len() {
        after_digits.strip_prefix(['.', ')', ':', ' ']).filter(|rest| !rest.starts_with(char::is_numeric))
    } else {
        line.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(' '))
    };
    rest.map_or(line, |rest| rest.trim_start_matches([' ', '-']))
}

/// Whether a number or a sign follows the first word, as in `cat 12`, `cat - a pet` and `cat (n)`.
fn has_annotation(text: &str) -> bool {
    let second = text.split_whitespace().nth(1).and_then(|token| token.chars().next());
    second.is_some_and(|c| !c.is_alphabetic() && !"'’&".contains(c))
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|".contains(c))
        .map(unmarked)
        .filter(|token| !token.is_empty())
}

/// The words of a line that has several, all in capitals or none, and little else but a score after each.
fn only_words(text: &str) -> Option<Vec<&str>> {
    let mut words: Vec<_> = tokens(text.trim_matches(['[', ']'])).take(2 * Lexicon::MOST_WORDS + 2).collect();
    let is_score = |token: &&str| token.trim_start_matches('(').starts_with(|c: char| c.is_ascii_digit());
    if words.len() >= 4 && words.iter().skip(1).step_by(2).all(is_score) {
        words = words.into_iter().step_by(2).collect();
    }
    let is_alike = |word: &&&str| is_word(word) && is_capitals(word) == is_capitals(words[0]);
    // A long line may have the odd `a` or `can't`.
    (words.len() > 1 && 10 * words.iter().filter(is_alike).count() >= 9 * words.len()).then_some(words)
}

fn unmarked(token: &str) -> &str {
    token.trim_matches(|c| c == '"' || MARKERS.contains(&c))
}

fn is_word(text: &str) -> bool {
    text.len() > 1
        && text.chars().all(|c| c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c))
}

fn is_capitals(text: &str) -> bool {
    is_word(text) && !text.contains(char::is_lowercase)
}

/// Whether its letters are in order, as in a list of hooks or in an alphagram.
fn is_alphabetical(text: &str) -> bool {
    text.as_bytes().is_sorted()
}

/// Whether `token` may be the hooks of the word after it: the letters that make another word with it.
fn is_hooks(token: &str) -> bool {
    let letters = token.trim_matches(['(', ')', '[', ']']);
    !letters.contains(|c: char| !c.is_ascii_lowercase()) && is_alphabetical(letters)
}

/// The word of a `line` such as `bcATes`.
fn between_hooks(line: &str) -> Option<&str> {
    let word = line.trim_matches(|c: char| c.is_ascii_lowercase());
    (word.len() < line.len() && is_capitals(word)).then_some(word)
}

fn distinct<'a>(items: impl Iterator<Item = &'a str>) -> usize {
    items.collect::<BTreeSet<_>>().len()
}
