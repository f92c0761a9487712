//! A letter's byte is its place in an array of values, made at compile time.
//!
//! ```text
//! J = 0x4A  ->  values[0x0A] = 8
//! ```
//!
//! One load a letter, and no multiplication for a word without bonuses.

use super::{Case, Entry, Scores};

pub fn solve(case: &Case) -> Scores {
    let values = case.tiles.values();
    let score = |Entry { letters, bonuses }: &Entry| -> u32 {
        let points = letters.iter().map(|&letter| values.of(letter));
        if bonuses.is_empty() {
            return points.sum();
        }
        points.zip(bonuses).map(|(points, &bonus)| points * u32::from(bonus)).sum()
    };
    Scores(case.entries.iter().map(score).collect())
}
