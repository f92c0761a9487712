//! The reference: put the rules' table of values in a hash map, and look each letter up.
//!
//! ```text
//! J E U  ->  {J: 8, E: 1, U: 1, ...}  ->  8 x 1 + 1 x 3 + 1 x 1
//! ```
//!
//! One hash a letter.

use std::collections::HashMap;

use super::{Case, Entry, Scores};

type Values = HashMap<u8, u32>;

pub fn prepare(case: &Case) -> Values {
    let groups = case.tiles.groups().iter();
    groups.flat_map(|&(value, letters)| letters.bytes().map(move |letter| (letter, value.into()))).collect()
}

pub fn bytes(values: &Values) -> usize {
    values.capacity() * size_of::<(u8, u32)>()
}

pub fn solve(values: &mut Values, case: &Case) -> Scores {
    let score = |entry: &Entry| {
        entry.weighted().map(|(letter, bonus)| values.get(&letter).unwrap_or(&0) * bonus).sum()
    };
    Scores(case.entries.iter().map(score).collect())
}
