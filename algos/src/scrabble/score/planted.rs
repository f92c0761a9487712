//! Wrong on purpose.

use super::{Case, Score, Scores};
use crate::Rival;
use crate::scrabble::Tiles;
use crate::scrabble::letters::BLANK;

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

fn bug(name: &'static str, idea: &'static str, step: Step) -> Rival<Score> {
    Rival::plain(name, idea, move |Case { tiles, entries }: &Case| {
        let add = |score, (letter, bonus)| step(score, *tiles, letter, bonus);
        Scores(entries.iter().map(|entry| entry.weighted().fold(0, add)).collect())
    })
}
