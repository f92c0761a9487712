//! `scrabble-words`: the words of a list that fit a rack, letters at given positions, or both.
//!
//! ```
//! use tiltyard_algos::Problem;
//! use tiltyard_algos::scrabble::words::Words;
//!
//! let case = "5\nBAL NOBLE ANE BALLE LOBE\n2\n- ..B*\nABL? *".parse().unwrap();
//! assert_eq!(Words::rivals()[0].solve(&case).to_string(), "2 LOBE NOBLE\n1 BAL");
//! ```

mod anagrams;
mod case;
mod generate;
mod planted;
mod positions;
mod query;
mod scan;
mod trie;

use std::sync::Arc;

use case::Found;
pub use case::{Case, Matches};
pub use query::{Pattern, Placed, Query};

use super::letters::BLANK;
use super::{Lexicon, samples};
use crate::{Dice, Problem, Property, Random, Rival, Scope, Workload};

/// The problem `scrabble-words`.
pub struct Words;

/// An index that answers queries.
trait Finder: 'static {
    fn new(lexicon: &Lexicon) -> Self;
    fn bytes(&self) -> usize;
    /// The words that fit, in any order.
    fn find(&mut self, lexicon: &Lexicon, query: &Query) -> Found;
}

fn indexed<F: Finder>(name: &'static str, idea: &'static str) -> Rival<Words> {
    let solve = |finder: &mut F, case: &Case| case.answer(|lexicon, query| finder.find(lexicon, query));
    Rival::indexed(name, idea, |case: &Case| F::new(&case.lexicon), F::bytes, solve)
}

impl Problem for Words {
    const NAME: &'static str = "scrabble-words";
    const SUMMARY: &'static str = "The words of a list that fit a rack, letters at given positions, or both";
    const OPERATION: &'static str = "query";

    type Case = Case;
    type Answer = Matches;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::plain("scan", "Tries every word of the list", |case: &Case| case.answer(scan::find)),
            indexed::<trie::Trie>("trie", "Walks a trie of each word's sorted letters, rarest first"),
            indexed::<anagrams::Lookup>("anagrams", "Looks each part of the rack up in a table of anagrams"),
            indexed::<positions::Positions>(
                "positions",
                "Intersects the sets of words with a letter at a place",
            ),
        ]
    }

    fn generate(dice: &mut Dice, _: Scope) -> Case {
        generate::edge_leaning(dice)
    }

    fn uniform(random: &mut Random) -> Case {
        generate::uniform(random)
    }

    fn smaller(case: &Case) -> impl Iterator<Item = Case> {
        generate::smaller(case)
    }

    fn workloads() -> Vec<Workload<Self>> {
        use generate::{french_queries, letters_of_a_word};
        let sizes = &[400, 4000, 40_000, 400_000];
        let workload = |name, make| Workload { name, unit: "words", sizes, usual: 400_000, make };
        vec![
            workload("racks", |size, random| {
                french_queries(size, random, |_, _, random| samples::french_rack(random, 0).into())
            }),
            workload("blanks", |size, random| {
                french_queries(size, random, |n, _, random| samples::french_rack(random, 1 + n % 2).into())
            }),
            workload("positions", |size, random| {
                french_queries(size, random, |n, word, random| {
                    letters_of_a_word(word, 1 + n % 2, false, random).into()
                })
            }),
            workload("patterns", |size, random| {
                french_queries(size, random, |n, word, random| {
                    letters_of_a_word(word, 1 + n % 3, true, random).into()
                })
            }),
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
                law: "A blank in place of a tile never loses a word",
                holds: |case, matches, solve| {
                    let mut looser = case.clone();
                    for rack in looser.queries.iter_mut().filter_map(|query| query.rack.as_mut()) {
                        if rack.tiles().first().is_some_and(|&tile| rack.take(tile)) {
                            rack.put(BLANK);
                        }
                    }
                    let kept = |(few, many): (Vec<_>, Vec<_>)| {
                        few.iter().all(|word| many.binary_search(word).is_ok())
                    };
                    matches.sorted().zip(solve(&looser).sorted()).all(kept)
                },
            },
            Property {
                law: "Whether a word fits does not depend on the rest of the list",
                holds: |case, matches, solve| {
                    let half = Arc::new(case.lexicon.words().step_by(2).copied().collect::<Lexicon>());
                    let found = solve(&Case { lexicon: half.clone(), queries: case.queries.clone() });
                    let kept = matches.sorted().map(|mut words| {
                        words.retain(|word| half.contains(word.letters()));
                        words
                    });
                    kept.eq(found.sorted())
                },
            },
        ]
    }

    fn is_trivial(_: &Case, matches: &Matches) -> bool {
        matches.ids.iter().all(|ids| ids.is_empty())
    }

    fn operations(case: &Case) -> usize {
        case.queries.len()
    }
}
