//! Where every random choice comes from: a seed, or a fuzzer's bytes.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use rand::{Rng, RngExt, SeedableRng};

/// The generator behind every seed. It is a named one, so that a seed outlives library upgrades.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The generator for `seed`.
pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// The seed of job number `index` in a run, whatever thread or machine runs it.
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    random(random(seed).next_u64() ^ index).next_u64()
}

/// Choices for a case generator.
///
/// A fuzzer's bytes make the first choices, so that a small mutation changes one thing about the
/// case. When they run out a generator seeded by the first eight takes over, so that even a short
/// input gives a full case.
pub struct Dice<'a> {
    bytes: Unstructured<'a>,
    bulk: Random,
}

impl<'a> Dice<'a> {
    /// Dice steered by a fuzzer's input.
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut bytes = Unstructured::new(bytes);
        let seed = bytes.arbitrary().unwrap_or_default();
        Self { bytes, bulk: random(seed) }
    }

    /// Dice that draw everything from `seed`.
    pub fn seeded(seed: u64) -> Self {
        Self { bytes: Unstructured::new(&[]), bulk: random(seed) }
    }

    /// A number in `range`, which must not be empty.
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        if self.bytes.is_empty() {
            return self.bulk.random_range(range);
        }
        self.bytes.int_in_range(range.clone()).unwrap_or(*range.start())
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.range(1..=times) == times
    }

    /// One of `options`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.range(0..=options.len() - 1)]
    }

    /// One of `edges`, or the number just below or above it.
    pub fn around(&mut self, edges: &[usize]) -> usize {
        (self.pick(edges) + self.range(0..=2)).saturating_sub(1)
    }

    /// The generator for choices too many to spend bytes on, such as each cell of a board.
    pub fn bulk(&mut self) -> &mut Random {
        &mut self.bulk
    }
}
