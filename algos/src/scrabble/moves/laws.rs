//! Laws of the moves that hold whatever the algorithm.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::board::SIDE;
use super::{Case, Move, MoveLists, Moves, Wanted};
use crate::Property;
use crate::scrabble::letters::BLANK;
use crate::scrabble::tiles::BLANKS;

pub fn all() -> Vec<Property<Moves>> {
    vec![
        Property {
            law: "Transposing the board changes no score",
            holds: |case, answer, solve| {
                let mut transposed = case.clone();
                transposed
                    .positions
                    .iter_mut()
                    .for_each(|position| position.board = position.board.transposed());
                scores(&solve(&transposed)) == scores(answer)
            },
        },
        Property {
            law: "Turning the board half round, with every word backwards, changes no score",
            holds: |case, answer, solve| {
                let mut turned = case.clone();
                for rows in turned.positions.iter_mut().map(|position| &mut position.board.rows) {
                    rows.reverse();
                    rows.iter_mut().for_each(|row| row[..SIDE].reverse());
                }
                let backwards = case.lexicon.words().map(|word| {
                    let mut backwards = *word;
                    backwards.0[..word.len()].reverse();
                    backwards
                });
                turned.lexicon = Arc::new(backwards.collect());
                scores(&solve(&turned)) == scores(answer)
            },
        },
        Property {
            law: "The best move alone is the top of the full list",
            holds: |case, answer, solve| {
                let wanted = if case.wanted == Wanted::All { Wanted::Best } else { Wanted::All };
                let tops = |answer: &MoveLists| {
                    answer.sorted().map(|moves| moves.first().copied()).collect::<Vec<_>>()
                };
                tops(&solve(&Case { wanted, ..case.clone() })) == tops(answer)
            },
        },
        Property {
            law: "A blank in place of a tile never loses a word at a place",
            holds: |case, answer, solve| {
                let mut looser = Case { wanted: Wanted::All, ..case.clone() };
                for rack in looser.positions.iter_mut().map(|position| &mut position.rack) {
                    if rack.count(BLANK) < BLANKS && rack.tiles().first().is_some_and(|&tile| rack.take(tile))
                    {
                        rack.put(BLANK);
                    }
                }
                let spot = |play: &Move| (play.place, play.word.0.map(|letter| letter.to_ascii_uppercase()));
                answer.lists.iter().zip(solve(&looser).lists).all(|(few, many)| {
                    let spots: BTreeSet<_> = many.iter().map(spot).collect();
                    few.iter().all(|play| spots.contains(&spot(play)))
                })
            },
        },
    ]
}

fn scores(answer: &MoveLists) -> Vec<Vec<u32>> {
    answer.sorted().map(|moves| moves.iter().map(|play| play.score).collect()).collect()
}
