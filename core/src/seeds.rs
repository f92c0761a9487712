//! Random numbers from seeds.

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

/// A number up to `most`, with each number of bits as likely as the others.
pub(crate) fn mostly_small(random: &mut Random, most: u64) -> u64 {
    match random.random_range(0..=u64::BITS - most.leading_zeros()) {
        0 => 0,
        bits => random.random_range(1 << (bits - 1)..=most.min(u64::MAX >> (u64::BITS - bits))),
    }
}
