//! Raw material for the case generators and the workloads.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::letters::BLANK;
use super::word::LENGTHS;
use super::{Lexicon, Rack, Tiles, Word, french};
use crate::{Dice, Random, Scope};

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
    letters(random, b"ABCDEFGHIJKLMNOPQRSTUVWXYZ?", count)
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
