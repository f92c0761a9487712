//! Raw material for the case generators and the workloads.

use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::letters::BLANK;
use super::word::LENGTHS;
use super::{Lexicon, Rack, Tiles, Word, french};
use crate::{Dice, Random, Scope};

/// The 26 letters, and the blank.
pub const TILES: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ?";
pub const CAPITALS: &[u8] = TILES.split_at(26).0;

/// Some of `symbols`, each a choice of its own, as is their number. Those that no fuzzer sets are copied from `usual`.
pub fn choose_letters(
    dice: &mut Dice,
    lengths: RangeInclusive<usize>,
    symbols: &[u8],
    usual: impl FnOnce() -> Vec<u8>,
) -> Vec<u8> {
    let usual = LazyCell::new(usual);
    let length = dice.biased(lengths, || usual.len());
    (0..length).map(|at| dice.pick_biased(symbols, || cyclic(&usual, at))).collect()
}

/// The same for a list of up to `most` words.
pub fn choose_lexicon(dice: &mut Dice, most: usize, usual: impl FnOnce() -> Vec<Word>) -> Arc<Lexicon> {
    let usual = LazyCell::new(usual);
    let count = dice.biased(1..=most, || usual.len());
    let words = dice.repeat(count, |dice, at| {
        Word::new(&choose_letters(dice, LENGTHS, CAPITALS, || cyclic(&usual, at).letters().to_vec()))
    });
    Arc::new(words.into_iter().collect())
}

/// The item at `index` of `items` repeated without end.
pub fn cyclic<T: Copy + Default>(items: &[T], index: usize) -> T {
    index.checked_rem(items.len()).map_or_else(T::default, |index| items[index])
}

/// The words that a fuzzer's bytes spell: a letter for each byte, or for a few values the end of a word.
pub fn words_of_bytes(bytes: &[u8]) -> impl Iterator<Item = Word> {
    let words = bytes.split(|byte| byte % 32 >= 26).flat_map(|word| word.chunks(*LENGTHS.end()));
    words.map(|word| Word::new(&Vec::from_iter(word.iter().map(|byte| b'A' + byte % 32))))
}

/// A user's program need only know the French values.
pub fn tiles(dice: &mut Dice, scope: Scope) -> Tiles {
    if scope == Scope::Full && dice.one_in(3) { Tiles::English } else { Tiles::French }
}

/// The letters of one case. With few of them, words repeat letters, fit racks and cross each other.
pub fn alphabet(dice: &mut Dice) -> Vec<u8> {
    match dice.pick(&[1, 2, 2, 3, 3, 4, 6, 26]) {
        26 => (b'A'..=b'Z').collect(),
        size => (0..size)
            .map(|_| if dice.one_in(4) { dice.pick(b"AZ") } else { b'A' + dice.range(0..=25) as u8 })
            .collect(),
    }
}

pub fn letters(random: &mut Random, alphabet: &[u8], count: usize) -> Vec<u8> {
    (0..count).map(|_| alphabet[random.random_range(0..alphabet.len())]).collect()
}

/// `count` tiles, each of the 27 kinds as likely as the others.
pub fn uniform_tiles(random: &mut Random, count: usize) -> Vec<u8> {
    letters(random, TILES, count)
}

pub fn uniform_letter(random: &mut Random) -> u8 {
    random.random_range(b'A'..=b'Z')
}

pub fn uniform_lexicon(random: &mut Random, most: usize) -> Arc<Lexicon> {
    let words = (0..random.random_range(1..=most)).map(|_| {
        Word::new(&(0..random.random_range(LENGTHS)).map(|_| uniform_letter(random)).collect::<Vec<_>>())
    });
    Arc::new(words.collect())
}

/// `word` with one letter changed, added or removed, or with all of them in another order.
pub fn near_miss(random: &mut Random, word: &Word, alphabet: &[u8]) -> Word {
    let mut near = word.letters().to_vec();
    let (at, letter) = (random.random_range(0..near.len()), letters(random, alphabet, 1)[0]);
    match random.random_range(0..4) {
        0 if LENGTHS.contains(&(near.len() + 1)) => near.insert(at + random.random_range(0..=1), letter),
        1 if LENGTHS.contains(&(near.len() - 1)) => _ = near.remove(at),
        2 => near.shuffle(random),
        _ => near[at] = letter,
    }
    Word::new(&near)
}

/// `size` words of the embedded list. The shortest, on which play depends, make up a twentieth.
pub fn french_sample(size: usize, random: &mut Random) -> Arc<Lexicon> {
    let all = french();
    let (shortest, mut wanted, mut left) = (size / 20, size, all.len());
    // Selection sampling keeps the words in order.
    let sample = all.words().filter(|_| {
        let chosen = size - wanted < shortest || random.random_range(0..left) < wanted;
        wanted -= usize::from(chosen);
        left -= 1;
        chosen
    });
    Arc::new(sample.copied().collect())
}

/// Seven tiles from the French bag, `blanks` of them blank.
pub fn french_rack(random: &mut Random, blanks: usize) -> Rack {
    let mut bag = Tiles::French.bag();
    bag.retain(|&tile| tile != BLANK);
    let mut tiles: Vec<u8> = bag.sample(random, 7 - blanks).copied().collect();
    tiles.resize(7, BLANK);
    Rack::new(&tiles)
}
