//! Text in each style. A style gives the letters that it would like, and the pattern has the last word.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Style;
use crate::Random;
use crate::format::expression::Values;
use crate::format::pattern::{Class, Pattern, generated_most};

/// How one variable's texts are drawn throughout a case.
pub struct Letters {
    pub style: Style,
    /// The letters in use, a likelier one more often.
    palette: Vec<char>,
    /// The samples' words that are made of this variable's letters.
    words: Vec<Vec<char>>,
}

impl Letters {
    pub fn new(style: Style, alphabet: &Class, samples: &[String], random: &mut Random) -> Self {
        let is_spelt = |word: &&String| word.chars().all(|letter| alphabet.contains(letter));
        let words: Vec<Vec<char>> =
            samples.iter().filter(is_spelt).map(|word| word.chars().collect()).collect();
        let all = &alphabet.letters;
        let mut some = |count: usize| match random.random() {
            true => Vec::from_iter(all.iter().copied().take(count)),
            false => all.sample(random, count).copied().collect(),
        };
        let palette = match style {
            Style::Equal => some(1),
            Style::Few | Style::Small | Style::Extremes | Style::Powers => {
                some(if style == Style::Few { 2 } else { 3 })
            }
            Style::High => some(2),
            Style::Magnitudes if let Some(word) = words.choose(random) => word.clone(),
            _ => all.clone(),
        };
        Self { style, palette, words }
    }

    /// `length` letters, or none if there are none to be had.
    pub fn wish(&self, length: usize, random: &mut Random) -> Vec<char> {
        let Some(&first) = self.palette.first() else { return Vec::new() };
        let mut letters = Vec::with_capacity(length);
        let any = |random: &mut Random| *self.palette.choose(random).unwrap_or(&first);
        let rarity = random.random_range(3..=length.max(3)).min(1 << random.random_range(2..24));
        while letters.len() < length {
            match self.style {
                Style::High => letters.push(if random.random_range(0..rarity) == 0 {
                    self.palette[self.palette.len() - 1]
                } else {
                    first
                }),
                Style::Powers => {
                    letters.extend(std::iter::repeat_n(any(random), random.random_range(1..=rarity)))
                }
                Style::Small if letters.len() >= rarity.min(4) - 1 => letters.extend_from_within(..),
                Style::Familiar if let Some(word) = self.words.choose(random) => {
                    let start = if random.random() { 0 } else { random.random_range(0..word.len()) };
                    let end =
                        if random.random() { word.len() } else { random.random_range(start..word.len()) + 1 };
                    letters.extend(&word[start..end]);
                }
                _ => letters.push(any(random)),
            }
        }
        letters.truncate(length);
        match self.style {
            Style::Sorted => letters.sort_unstable(),
            Style::Reversed => letters.sort_unstable_by(|a, b| b.cmp(a)),
            Style::Extremes => (0..length / 2).for_each(|at| letters[length - 1 - at] = letters[at]),
            _ => {}
        }
        letters
    }

    /// A word of the samples or one of the `earlier` texts, as it is or with a slip or two.
    pub fn familiar(&self, earlier: &[String], random: &mut Random) -> Option<String> {
        let mut word: Vec<char> = match earlier.choose(random) {
            Some(word) if self.words.is_empty() || random.random_ratio(1, 4) => word.chars().collect(),
            _ => self.words.choose(random)?.clone(),
        };
        while !word.is_empty() && random.random_ratio(1, 3) {
            let (at, letter) = (random.random_range(0..word.len()), *self.palette.choose(random)?);
            match random.random_range(0..6) {
                0 => drop(word.remove(at)),
                1 => word.insert(at + usize::from(random.random::<bool>()), letter),
                2 => word[at] = letter,
                3 => word.swap(at, at.saturating_sub(1)),
                4 => word.truncate(at + 1),
                _ => drop(word.drain(..at)),
            }
        }
        Some(word.into_iter().collect())
    }
}

/// Spells out a pattern, with the wished letter at each place where the pattern allows it.
pub struct Speller<'a> {
    pub wish: &'a [char],
    pub text: Vec<char>,
    pub values: &'a Values,
    pub random: &'a mut Random,
}

impl Speller<'_> {
    /// Adds as near to `length` letters as it can.
    pub fn spell(&mut self, pattern: &Pattern, length: usize) {
        let end = self.text.len() + length;
        match pattern {
            Pattern::Class(class) => {
                let wished = self.wish.get(self.text.len()).filter(|&&letter| class.contains(letter));
                self.text.extend(wished.or_else(|| class.letters.choose(self.random)));
            }
            Pattern::Sequence(parts) => {
                let lengths = Vec::from_iter(parts.iter().map(|part| self.lengths(part)));
                let mut later = [0, 1].map(|side| lengths.iter().map(|it| it[side]).sum::<usize>());
                for (part, own) in parts.iter().zip(lengths) {
                    later = [later[0] - own[0], later[1] - own[1]];
                    let share = self.share(end, own, later);
                    self.spell(part, share);
                }
            }
            Pattern::Either(options) => {
                let mut fitting = Vec::from_iter(options);
                // Among short words, each should be as likely as the others.
                if length > 8 {
                    let longest = options.iter().map(|it| self.lengths(it)[1]).max().unwrap_or(0);
                    fitting.retain(|it| self.lengths(it)[1] >= length.min(longest));
                }
                fitting.choose(self.random).inspect(|option| self.spell(option, length));
            }
            Pattern::Repeat { body, least, most } => {
                let [shortest, longest] = self.lengths(body);
                let most = self.count(generated_most(least, most).integer(self.values));
                // Rounds that may be empty need not be made at all.
                let least = self
                    .count(least.integer(self.values))
                    .min(if shortest == 0 { length } else { usize::MAX })
                    .min(most);
                let [fewest, rounds] = [length.div_ceil(longest.max(1)), length / shortest.max(1)]
                    .map(|it| it.clamp(least, most));
                let rounds = self.random.random_range(fewest.min(rounds)..=rounds);
                for left in (0..rounds).rev() {
                    let fair = 2 * end.saturating_sub(self.text.len()) / (left + 1);
                    let later = [shortest, longest].map(|it| it.saturating_mul(left));
                    let needed = end.saturating_sub(self.text.len()).saturating_sub(later[1]);
                    let share =
                        self.share(end, [shortest, longest.min(fair.max(needed)).max(shortest)], later);
                    self.spell(body, share);
                }
            }
        }
    }

    /// A length within `own` that leaves the `later` parts a way to stop at `end`.
    fn share(&mut self, end: usize, own: [usize; 2], later: [usize; 2]) -> usize {
        let left = end.saturating_sub(self.text.len());
        let [low, high] = [later[1], later[0]].map(|it| left.saturating_sub(it).min(own[1]).max(own[0]));
        if low >= high { low } else { self.random.random_range(low..=high) }
    }

    fn lengths(&self, pattern: &Pattern) -> [usize; 2] {
        pattern.lengths().map(|length| self.count(length.integer(self.values)))
    }

    fn count(&self, count: Option<i128>) -> usize {
        count.unwrap_or(i128::MAX).clamp(0, super::LARGEST_SIZE as i128 * 4) as usize
    }
}
