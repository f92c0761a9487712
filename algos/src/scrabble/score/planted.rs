//! Wrong on purpose.

use rand::RngExt;

use super::{Case, Score, Scores, table};
use crate::scrabble::Tiles;
use crate::scrabble::letters::BLANK;
use crate::{Random, Rival};

/// The running score after a letter with its multiplier.
type Step = fn(u32, Tiles, u8, u32) -> u32;

pub fn all() -> Vec<Rival<Score>> {
    vec![
        bug(
            "assigns-score",
            "Writes `=` for `+=`, so only the last letter counts",
            |_, tiles, letter, bonus| tiles.value(letter) * bonus,
        ),
        bug(
            "bonus-on-total",
            "Multiplies the running total, not the letter",
            |score, tiles, letter, bonus| score.wrapping_add(tiles.value(letter)).wrapping_mul(bonus),
        ),
        bug(
            "blank-scores-one",
            "Takes whatever is in no dearer group for 1 point",
            |score, tiles, letter, bonus| {
                score + bonus * if letter == BLANK { 1 } else { tiles.value(letter) }
            },
        ),
        bug("score-in-a-byte", "Keeps the score in 8 bits", |score, tiles, letter, bonus| {
            (score + tiles.value(letter) * bonus) % 256
        }),
    ]
}

/// Right but for a rare trigger, which is drawn from `random`.
pub fn deep(random: &mut Random) -> Vec<Rival<Score>> {
    let fatal = random.random_range(300..=900);
    vec![Rival::plain("exact-score", "Is wrong at one score from 300 to 900", move |case: &Case| {
        Scores(table::solve(case).0.into_iter().map(|score| if score == fatal { 0 } else { score }).collect())
    })]
}

fn bug(name: &'static str, idea: &'static str, step: Step) -> Rival<Score> {
    Rival::plain(name, idea, move |Case { tiles, entries }: &Case| {
        let add = |score, (letter, bonus)| step(score, *tiles, letter, bonus);
        Scores(entries.iter().map(|entry| entry.weighted().fold(0, add)).collect())
    })
}
