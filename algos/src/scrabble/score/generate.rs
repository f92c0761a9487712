//! Makes cases, and makes them smaller.

use std::cell::LazyCell;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Case, Entry};
use crate::scrabble::letters::BLANK;
use crate::scrabble::{Tiles, samples};
use crate::shrink::{cuts, shorter};
use crate::{Dice, Random, Scope};

const MOST_WORDS: usize = 8;
const MOST_LETTERS: usize = 40;

/// Each letter and each multiplier is a choice of its own. Those that no fuzzer sets are copied from a [`draft`].
pub fn edge_leaning(dice: &mut Dice, scope: Scope) -> Case {
    let tiles = samples::tiles(dice, scope);
    let longest = if scope == Scope::Contest { 15 } else { MOST_LETTERS };
    let mut style = dice.unrecorded();
    let count = dice.biased(1..=MOST_WORDS, || style.range(2..=MOST_WORDS));
    let entries = dice.repeat(count, |dice, _| {
        let draft = LazyCell::new(|| draft(&mut style, longest));
        let has_bonuses = dice.pick_biased(&[false, true], || !draft.bonuses.is_empty());
        let mut entry = Entry { letters: Vec::new(), bonuses: Vec::new() };
        for at in 0..dice.biased(1..=longest, || draft.letters.len()) {
            entry.letters.push(dice.pick_biased(samples::TILES, || samples::cyclic(&draft.letters, at)));
            if has_bonuses {
                entry.bonuses.push(dice.pick_biased(&[1, 2, 3], || samples::cyclic(&draft.bonuses, at)));
            }
        }
        entry
    });
    Case { tiles, entries }
}

fn draft(dice: &mut Dice, longest: usize) -> Entry {
    let mut alphabet = if dice.one_in(4) { b"JKQWXYZ".to_vec() } else { samples::alphabet(dice) };
    alphabet.extend(dice.one_in(4).then_some(BLANK));
    let length = if dice.one_in(2) { dice.around(&[2, 8, 15, 32]) } else { dice.range(2..=longest) };
    let letters = samples::letters(dice.bulk(), &alphabet, length.min(longest));
    let bonuses = match dice.pick::<&[u8]>(&[&[], &[1, 1, 1, 2, 3], &[1, 2, 3], &[3]]) {
        [] => Vec::new(),
        choices => samples::letters(dice.bulk(), choices, letters.len()),
    };
    Entry { letters, bonuses }
}

/// One word, with a byte for each letter and its multiplier.
pub fn from_bytes(bytes: &[u8]) -> Option<Case> {
    let squares = bytes
        .iter()
        .take(MOST_LETTERS)
        .map(|byte| (samples::TILES[usize::from(byte % 27)], 1 + byte / 27 % 3));
    let (letters, bonuses) = squares.unzip();
    (!bytes.is_empty()).then(|| Case { tiles: Tiles::French, entries: vec![Entry { letters, bonuses }] })
}

pub fn uniform(random: &mut Random) -> Case {
    let entry = |random: &mut Random| {
        let length = random.random_range(1..=MOST_LETTERS);
        let bonuses = if random.random() { length } else { 0 };
        Entry {
            letters: samples::uniform_tiles(random, length),
            bonuses: samples::letters(random, &[1, 2, 3], bonuses),
        }
    };
    let tiles = Tiles::ALL[random.random_range(0..Tiles::ALL.len())];
    Case { tiles, entries: (0..random.random_range(1..=MOST_WORDS)).map(|_| entry(random)).collect() }
}

pub fn french_words(size: usize, with_bonuses: bool, random: &mut Random) -> Case {
    let words = samples::french_sample(size, random);
    let entries = words.words().map(|word| {
        let bonuses =
            samples::letters(random, &[1, 1, 1, 1, 2, 3], if with_bonuses { word.len() } else { 0 });
        Entry { letters: word.letters().to_vec(), bonuses }
    });
    let mut entries: Vec<Entry> = entries.collect();
    // Words of one length in a row would flatter the branch predictor. The clone lays them out in their new order.
    entries.shuffle(random);
    Case { tiles: Tiles::French, entries: entries.clone() }
}

pub fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let fewer = shorter(&case.entries).filter(|entries| !entries.is_empty());
    let simpler = case.entries.iter().enumerate().flat_map(move |(n, entry)| {
        simpler(entry).map(move |entry| [&case.entries[..n], &[entry], &case.entries[n + 1..]].concat())
    });
    let french = (case.tiles != Tiles::French).then(|| Case { tiles: Tiles::French, ..case.clone() });
    fewer.chain(simpler).map(|entries| Case { tiles: case.tiles, entries }).chain(french)
}

fn simpler(entry: &Entry) -> impl Iterator<Item = Entry> {
    let edited = |edit: &dyn Fn(&mut Entry)| {
        let mut entry = entry.clone();
        edit(&mut entry);
        entry
    };
    let length = entry.letters.len();
    let clipped = cuts(length).filter(move |cut| cut.len() < length).map(move |cut| {
        edited(&|entry| {
            entry.letters.drain(cut.clone());
            if !entry.bonuses.is_empty() {
                entry.bonuses.drain(cut.clone());
            }
        })
    });
    let plain = edited(&|entry| entry.bonuses.clear());
    let lower = (0..entry.bonuses.len()).map(move |at| edited(&|entry| entry.bonuses[at] = 1));
    let common = (0..length).map(move |at| edited(&|entry| entry.letters[at] = b'A'));
    clipped.chain([plain]).chain(lower).chain(common).filter(move |simpler| simpler != entry)
}
