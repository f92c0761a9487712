//! Patterns for one field that mean the same at every size. The inputs that make a program slow are mostly such.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Style;
use crate::Random;

/// How one field is made. Each kind of field reads the parts that concern it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// For whatever the other parts leave open, and the shape of a graph.
    pub style: Style,
    /// The pattern of a list's first part, and that of the rest.
    pub sequences: [Option<Sequence>; 2],
    /// How many eighths of a list its first part has.
    pub eighths: i128,
    /// A count, or the length of a text, is its highest value divided by this.
    pub divisor: i128,
    /// Whether a graph's nodes and edges come in any order.
    pub is_shuffled: bool,
}

/// A list of numbers. For text they are places in the alphabet, and for alternatives places among them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sequence {
    Low,
    High,
    /// In steps of one, from so far above the lowest value.
    Rising(i128),
    /// In steps of one, from so far below the highest value.
    Falling(i128),
    /// The multiples of this number in turn. In a hash table of that size they all collide.
    Multiples(i128),
    /// So many lowest values, over and over.
    Cycle(i128),
    /// Up to the middle, and down again.
    Peak,
    /// From both ends of the range in turn, closing in.
    Zigzag,
    /// The lowest value, but the next one at so many halves of the way.
    OneOdd(i128),
}

impl Rule {
    /// It leaves everything to `style`.
    pub fn plain(style: Style) -> Self {
        Self { style, sequences: [None; 2], eighths: 8, divisor: 1, is_shuffled: style == Style::Random }
    }

    pub fn draw(moduli: &[i128], random: &mut Random) -> Self {
        let mut rule = Self::plain(Style::Random);
        (0..4).for_each(|_| rule.change(moduli, random));
        rule
    }

    /// Draws one part afresh.
    pub fn change(&mut self, moduli: &[i128], random: &mut Random) {
        match random.random_range(0..10) {
            0..=3 => self.sequences[0] = Sequence::draw(moduli, random),
            4 => {
                (self.sequences[1], self.eighths) =
                    (Sequence::draw(moduli, random), random.random_range(1..8))
            }
            5 => self.eighths = 8,
            6 => self.divisor = [1, 1, 2, 2, 4, 10, 100, 10_000][random.random_range(0..8)],
            _ => {
                self.style = Style::ALL[random.random_range(0..Style::ALL.len())];
                self.is_shuffled = random.random_ratio(1, 3);
            }
        }
    }

    /// The value at `place` in a list of `length`, unless the style decides it.
    pub fn value(&self, range: [i128; 2], place: i128, length: i128) -> Option<i128> {
        let first = (length * self.eighths + 7) / 8;
        match place < first.max(1) {
            true => self.sequences[0]?.value(range, place, first),
            false => self.sequences[1]?.value(range, place - first, length - first),
        }
    }
}

impl Sequence {
    fn draw(moduli: &[i128], random: &mut Random) -> Option<Self> {
        Some(match random.random_range(0..16) {
            0 | 1 => Self::Low,
            2 => Self::High,
            3..=5 => Self::Rising(random.random_range(0..2)),
            6 | 7 => Self::Falling(random.random_range(0..2)),
            8 => Self::Multiples(*moduli.choose(random)?),
            9 => Self::Cycle([2, 2, 3, 100][random.random_range(0..4)]),
            10 => Self::Peak,
            11 => Self::Zigzag,
            12 | 13 => Self::OneOdd([0, 1, 2, 2][random.random_range(0..4)]),
            _ => return None,
        })
    }

    fn value(self, [low, high]: [i128; 2], place: i128, length: i128) -> Option<i128> {
        let width = high.checked_sub(low)?.checked_add(1).filter(|&width| width > 0)?;
        let above_low = match self {
            Self::Low => 0,
            Self::High => -1,
            Self::Rising(start) => start + place,
            Self::Falling(start) => -1 - start - place,
            Self::Multiples(step) => {
                // Not below zero, where languages disagree about remainders.
                let (first, last) = ((low.max(0).checked_add(step - 1)?) / step, high.div_euclid(step));
                return (first < last).then(|| (first + place % (last - first + 1)) * step);
            }
            Self::Cycle(period) => place % period,
            Self::Peak => (2 * place).min(2 * (length - place) - 1).max(0),
            Self::Zigzag if place % 2 == 0 => place / 2,
            Self::Zigzag => -1 - place / 2,
            Self::OneOdd(halves) => (place == (length - 1) * halves / 2).into(),
        };
        Some(low + above_low.rem_euclid(width))
    }
}
