//! `scrabble-score`: what a word is worth, with an optional multiplier for each letter.
//!
//! ```
//! use tiltyard_algos::Problem;
//! use tiltyard_algos::scrabble::score::Score;
//!
//! let case = "2\nJEU\nJEU 1 3 1".parse().unwrap();
//! assert_eq!(Score::rivals()[0].solve(&case).0, [10, 12]);
//! ```

mod case;
mod generate;
mod map;
mod planted;
mod table;

pub use case::{Case, Entry, Scores};

use super::Tiles;
use crate::{Dice, Problem, Property, Random, Rival, Scope, Workload};

/// The problem `scrabble-score`.
pub struct Score;

impl Problem for Score {
    const NAME: &'static str = "scrabble-score";
    const SUMMARY: &'static str = "A word's score, with an optional multiplier for each letter";
    const OPERATION: &'static str = "word";

    type Case = Case;
    type Answer = Scores;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::indexed("map", "Looks each letter up in a hash map", map::prepare, map::bytes, map::solve),
            Rival::plain("table", "Reads each letter's value from an array", table::solve),
        ]
    }

    fn generate(dice: &mut Dice, scope: Scope) -> Case {
        generate::edge_leaning(dice, scope)
    }

    fn uniform(random: &mut Random) -> Case {
        generate::uniform(random)
    }

    fn smaller(case: &Case) -> impl Iterator<Item = Case> {
        generate::smaller(case)
    }

    fn workloads() -> Vec<Workload<Self>> {
        let workload = |name, make| Workload {
            name,
            unit: "words",
            sizes: &[100, 1000, 10_000, 100_000],
            usual: 10_000,
            make,
        };
        vec![
            workload("plain", |size, random| generate::french_words(size, false, random)),
            workload("bonuses", |size, random| generate::french_words(size, true, random)),
        ]
    }

    fn planted() -> Vec<Rival<Self>> {
        planted::all()
    }

    fn deep(random: &mut Random) -> Vec<Rival<Self>> {
        planted::deep(random)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Case> {
        generate::from_bytes(bytes)
    }

    fn properties() -> Vec<Property<Self>> {
        vec![
            Property {
                law: "A word scores the same backwards",
                holds: |case, scores, solve| {
                    let mut reversed = case.clone();
                    for entry in &mut reversed.entries {
                        entry.letters.reverse();
                        entry.bonuses.reverse();
                    }
                    solve(&reversed) == *scores
                },
            },
            Property {
                law: "Doubling every letter doubles the score",
                holds: |case, scores, solve| {
                    let mut doubled = case.clone();
                    for entry in &mut doubled.entries {
                        entry.bonuses = entry.weighted().map(|(_, bonus)| 2 * bonus as u8).collect();
                    }
                    solve(&doubled).0.into_iter().eq(scores.0.iter().map(|score| 2 * score))
                },
            },
        ]
    }

    fn is_trivial(case: &Case, _: &Scores) -> bool {
        case.entries.iter().all(|entry| entry.letters.len() < 2)
    }

    fn fits_contest(case: &Case) -> bool {
        let fits = |entry: &Entry| entry.letters.len() <= 15 && entry.bonuses.iter().all(|&bonus| bonus <= 3);
        case.tiles == Tiles::French && case.entries.iter().all(fits)
    }

    fn operations(case: &Case) -> usize {
        case.entries.len()
    }
}
