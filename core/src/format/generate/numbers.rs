//! Numbers in each style.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Style;
use crate::Random;

/// How one variable's numbers are drawn throughout a case.
pub struct Numbers {
    pub style: Style,
    /// How far from zero, or from the top of the range, counts as near.
    pub spread: i128,
    /// The values of [`Style::Equal`] and [`Style::Few`], as they are first needed.
    pool: Vec<i128>,
    pool_size: usize,
}

/// A place in a list, from 0, and the list's length.
pub type Progress = (i128, i128);

impl Numbers {
    pub fn new(style: Style, spread: i128, random: &mut Random) -> Self {
        let pool_size = if style == Style::Few { random.random_range(2..=5) } else { 1 };
        Self { style, spread, pool: Vec::new(), pool_size }
    }

    /// A number from `low` to `high`, which must not be less.
    pub fn draw(
        &mut self,
        [low, high]: [i128; 2],
        (place, length): Progress,
        familiar: &[i128],
        random: &mut Random,
    ) -> i128 {
        let wanted = match self.style {
            Style::Sorted | Style::Reversed if length > 1 => {
                let place = if self.style == Style::Sorted { place } else { length - 1 - place }
                    .clamp(0, length - 1) as u128;
                let (width, length) = (high.abs_diff(low).saturating_add(1), length as u128);
                let start = width / length * place + width % length * place / length;
                Some(low.saturating_add_unsigned(start + random.random_range(0..(width / length).max(1))))
            }
            Style::Equal | Style::Few => {
                let index = random.random_range(0..self.pool_size);
                if index >= self.pool.len() {
                    let style = [Style::Random, Style::Random, Style::Small, Style::Extremes]
                        [random.random_range(0..4)];
                    self.pool.push(Self::new(style, self.spread, random).draw(
                        [low, high],
                        (0, 0),
                        familiar,
                        random,
                    ));
                }
                Some(self.pool[index.min(self.pool.len() - 1)].clamp(low, high))
            }
            Style::High => Some(random.random_range(high.saturating_sub(self.spread - 1).max(low)..=high)),
            Style::Extremes => {
                [low, high, low, high, low.saturating_add(1), high.saturating_sub(1), 0.clamp(low, high)]
                    .choose(random)
                    .copied()
            }
            Style::Small => {
                let [low, high] = near_zero([low, high], self.spread);
                Some(random.random_range(low..=high))
            }
            Style::Powers | Style::Magnitudes => {
                let origin = 0.clamp(low, high);
                let side = if origin == high || origin > low && random.random() { low } else { high };
                let most = side.unsigned_abs().max(1);
                let size = match (self.style, if random.random_ratio(3, 4) { 2 } else { 10 }) {
                    (Style::Powers, base) => {
                        u128::pow(base, random.random_range(0..=most.ilog(base))) + random.random_range(0..=2)
                            - 1
                    }
                    _ => {
                        (random.random_range(0..=side.abs_diff(origin))
                            >> random.random_range(0..=most.ilog2()))
                            + origin.unsigned_abs()
                    }
                };
                i128::try_from(size).ok().map(|size| size * side.signum())
            }
            Style::Familiar => familiar.choose(random).zip(familiar.choose(random)).map(|(&a, &b)| {
                match random.random_range(0..8) {
                    0 => a.saturating_add(1),
                    1 => a.saturating_sub(1),
                    2 => a.saturating_add(b),
                    3 => a.saturating_sub(b),
                    _ => a,
                }
            }),
            _ => None,
        };
        wanted
            .filter(|wanted| (low..=high).contains(wanted))
            .unwrap_or_else(|| random.random_range(low..=high))
    }

    /// `length` numbers at once, for a list that must be distinct or in order. Fewer if the range has too few.
    pub fn draw_list(
        &mut self,
        [low, high]: [i128; 2],
        length: usize,
        is_distinct: bool,
        familiar: &[i128],
        random: &mut Random,
    ) -> Vec<i128> {
        let (mut list, mut seen) = (Vec::with_capacity(length), HashSet::new());
        let window = match self.style {
            Style::Small | Style::Equal => near_zero([low, high], self.spread.max(length as i128)),
            Style::High => [high.saturating_sub(self.spread + length as i128).max(low), high],
            _ => [low, high],
        };
        if is_distinct && window[1].abs_diff(window[0]) < 4 * length as u128 {
            list.extend(window[0]..=window[1]);
            list.shuffle(random);
            list.truncate(length);
        } else {
            while list.len() < length {
                let mut value =
                    self.draw([low, high], (list.len() as i128, length as i128), familiar, random);
                while is_distinct && !seen.insert(value) {
                    value = random.random_range(window[0]..=window[1]);
                }
                list.push(value);
            }
        }
        match self.style {
            Style::Sorted | Style::Few => list.sort_unstable(),
            Style::Reversed => list.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        if self.style == Style::Few && !list.is_empty() {
            // Nearly sorted.
            let [a, b] = [(); 2].map(|()| random.random_range(0..list.len()));
            list.swap(a, b);
        }
        list
    }
}

/// The part of a range within `spread` of its number that is nearest to zero.
pub fn near_zero([low, high]: [i128; 2], spread: i128) -> [i128; 2] {
    let origin = 0.clamp(low, high);
    [origin.saturating_sub(spread).max(low), origin.saturating_add(spread).min(high)]
}
