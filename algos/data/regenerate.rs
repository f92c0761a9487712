//! Expands Grammalecte's Hunspell dictionary into `french.gz`. See the README beside this file.

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tiltyard_algos::scrabble::Word;

/// Names, titles, Roman numerals, pieces of words, known misspellings, and forms such as "puissé(-je)".
const UNPLAYABLE_TAGS: [&str; 10] = [
    "po:npr",
    "po:prn",
    "po:patr",
    "po:loc.patr",
    "po:titr",
    "po:nbro",
    "po:pfx",
    "po:sfx",
    "po:err",
    "po:1isg",
];
/// KEEPCASE and NOSUGGEST, which mark symbols, abbreviations and elided forms.
const UNPLAYABLE_FLAGS: [&str; 2] = ["||", "--"];
/// NEEDAFFIX: the stem is not a word by itself.
const STEM_ONLY: &str = "()";

/// A line such as `SFX F. er ère/L'D' er`: strip `er` and add `ère`, if the stem ends in `er`.
struct Rule<'a> {
    is_prefix: bool,
    strip: &'a str,
    add: &'a str,
    flags: &'a str,
    condition: &'a str,
}

impl Rule<'_> {
    fn apply(&self, stem: &str) -> Option<String> {
        let classes = classes(self.condition);
        let letters: Vec<char> = stem.chars().collect();
        let spare = letters.len().checked_sub(classes.len())?;
        let tested = if self.is_prefix { &letters[..] } else { &letters[spare..] };
        let fits = |(class, &letter): (&&str, &char)| match class.strip_prefix('^') {
            Some(excluded) => !excluded.contains(letter),
            None => *class == "." || class.contains(letter),
        };
        if !classes.iter().zip(tested).all(fits) {
            return None;
        }
        Some(match self.is_prefix {
            true => [self.add, stem.strip_prefix(self.strip)?].concat(),
            false => [stem.strip_suffix(self.strip)?, self.add].concat(),
        })
    }
}

/// `[^cg]er` gives `^cg`, `e` and `r`.
fn classes(mut condition: &str) -> Vec<&str> {
    let mut classes = Vec::new();
    while let Some(first) = condition.chars().next() {
        let bracketed = condition.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let (class, rest) = bracketed.unwrap_or(condition.split_at(first.len_utf8()));
        classes.push(class);
        condition = rest;
    }
    classes
}

type Rules<'a> = HashMap<&'a str, Vec<Rule<'a>>>;

fn read_rules(affixes: &str) -> Rules<'_> {
    let mut rules = Rules::new();
    for line in affixes.lines() {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [kind @ ("PFX" | "SFX"), flag, strip, add, condition, ref tags @ ..] = fields[..] else {
            continue;
        };
        let (add, flags) = add.split_once('/').unwrap_or((add, ""));
        let [strip, add] = [strip, add].map(|text| if text == "0" { "" } else { text });
        if !add.contains('\'') && !tags.iter().any(|tag| UNPLAYABLE_TAGS.contains(tag)) {
            let rule = Rule { is_prefix: kind == "PFX", strip, add, flags, condition };
            rules.entry(flag).or_default().push(rule);
        }
    }
    rules
}

fn expand(stem: &str, flags: &str, rules: &Rules, words: &mut Vec<Word>) {
    let flags: Vec<&str> = (0..flags.len() / 2).map(|n| &flags[2 * n..][..2]).collect();
    if flags.iter().any(|flag| UNPLAYABLE_FLAGS.contains(flag)) {
        return;
    }
    if !flags.contains(&STEM_ONLY) {
        words.extend(stem.parse::<Word>());
    }
    for rule in flags.iter().filter_map(|flag| rules.get(flag)).flatten() {
        if let Some(form) = rule.apply(stem) {
            expand(&form, rule.flags, rules, words);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, affixes, stems, target] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the paths of fr.aff, fr.dic and the file to write".into());
    };
    let affixes = fs::read_to_string(affixes)?;
    let rules = read_rules(&affixes);
    let mut words = Vec::new();
    for line in fs::read_to_string(stems)?.lines().skip(1) {
        let mut fields = line.split_whitespace();
        let Some(entry) = fields.next() else { continue };
        let (stem, flags) = entry.split_once('/').unwrap_or((entry, ""));
        if !stem.contains(char::is_uppercase) && !fields.any(|tag| UNPLAYABLE_TAGS.contains(&tag)) {
            expand(stem, flags, &rules, &mut words);
        }
    }
    words.sort_unstable();
    words.dedup();

    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    let mut previous: &[u8] = &[];
    for word in words.iter().map(Word::letters) {
        let shared = word.iter().zip(previous).take_while(|(new, old)| new == old).count();
        packed.write_all(&[&[b'a' + shared as u8], &word[shared..]].concat())?;
        previous = word;
    }
    fs::write(target, packed.finish()?)?;
    eprintln!("{} words", words.len());
    Ok(())
}
