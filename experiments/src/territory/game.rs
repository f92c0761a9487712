//! Territory as the arena sees it.

use std::fmt;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use tiltyard_algos::territory::bots::{BUILTINS, Builtin, Setting, Spec, SpecError};
use tiltyard_algos::territory::{FINGERPRINT, Point, Start};
use tiltyard_harness::arena::{BotLimits, BuiltinBot, BuiltinSetting, Divergence, Game, Outcome, Players};

use super::boards::{BoardOptions, Boards};
use super::record::{Details, Record, scores};
use super::seats;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Territory(pub Boards);

impl fmt::Display for Territory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Game for Territory {
    const NAME: &'static str = "Territory";
    const FINGERPRINT: &'static str = FINGERPRINT;

    type Options = BoardOptions;
    type Builtin = Spec;
    type Details = Details;

    fn new(options: &BoardOptions) -> Result<Self> {
        options.boards().map(Self)
    }

    fn builtins() -> Vec<BuiltinBot> {
        let setting = |&Setting { name, default, help, ref range, .. }: &Setting| BuiltinSetting {
            name,
            default,
            help,
            range: [*range.start(), *range.end()],
        };
        let bot = |bot: &Builtin| BuiltinBot {
            name: bot.name,
            idea: bot.idea,
            settings: bot.settings.iter().map(setting).collect(),
        };
        BUILTINS.iter().map(bot).collect()
    }

    fn builtin(text: &str) -> Result<Option<Spec>> {
        match text.parse() {
            Err(SpecError::BadSetting(message)) => bail!(message),
            parsed => Ok(parsed.ok()),
        }
    }

    fn given_boards(&self) -> Option<usize> {
        if let Boards::Fixed(boards) = &self.0 { Some(boards.len()) } else { None }
    }

    fn opening(&self, _: BotLimits) -> Result<Option<String>> {
        Ok(Some(format!("{}\n", Start { width: 20, height: 20, wall: Point::new(10, 10) })))
    }

    fn revived(&self, _: BotLimits) -> Result<Self> {
        ensure!(self.0.can_be_made(), "the records' boards are damaged");
        Ok(self.clone())
    }

    fn play(&self, board: usize, seed: u64, players: &Players<Spec>) -> Result<Outcome<Details>> {
        let board = self.0.board(board, seed);
        let outcome = seats::play(&board, players)?;
        Ok(Outcome {
            turns: outcome.game.turns().len() as u32,
            details: Details::new(&board, &outcome.game),
            scores: outcome.scores().map(scores),
            forfeits: Vec::from_iter(
                outcome.forfeit().map(|(seat, forfeit)| (seat.index(), forfeit.clone())),
            ),
        })
    }

    fn is_sound(record: &Record) -> bool {
        record.details.is_sound()
            && record.forfeits().count() + usize::from(record.score.is_some()) == 1
            && record.score.iter().flatten().all(|&score| score <= record.details.cells() as u64)
    }

    fn divergence(one: &Record, other: &Record) -> Option<Divergence> {
        let [ones, others] = [one, other].map(|record| record.details.moves().unwrap_or_default());
        let turn = ones.iter().zip(&others).take_while(|(a, b)| a == b).count();
        (ones != others).then_some(Divergence { turn, seat: Some(turn % 2) })
    }

    fn margin(record: &Record, seat: usize) -> Option<i8> {
        let scores = record.score.as_ref()?;
        Some(
            (100.0 * (scores[seat] as f64 - scores[1 - seat] as f64) / record.details.cells() as f64).round()
                as i8,
        )
    }

    /// Board files are not remembered by name, so a game on one has no command.
    fn play_arguments(&self, bots: &[&str], seed: u64) -> Option<Vec<String>> {
        let Boards::Random { width: [w0, w1], height: [h0, h1], rock_percent } = self.0 else { return None };
        let mut options = format!("--seed {seed}");
        if self.0 != Boards::default() {
            options += &format!(" --size {w0}-{w1}x{h0}-{h1} --rocks {rock_percent}");
        }
        let words = ["territory", "play"].into_iter().chain(bots.iter().copied()).chain(options.split(' '));
        Some(words.map(str::to_owned).collect())
    }
}
