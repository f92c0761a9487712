//! What the arena needs to know of a game.

use std::fmt::Display;
use std::hash::Hash;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_core::game::Forfeit;

use super::facts::Fact;
use super::limits::BotLimits;
use super::players::Players;
use super::record::GameRecord;

/// The most players in one game.
pub const MOST_SEATS: usize = 8;

/// A game, with its choice of boards. A *board* is whatever a game starts from.
///
/// The value heads the records, and is shown as words that follow "on", such as "12 given boards".
/// Players and results are lists by seat, of any length.
pub trait Game: Clone + PartialEq + Display + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its name in titles.
    const NAME: &'static str;
    /// A text that changes whenever the rules or the built-in bots may have.
    const FINGERPRINT: &'static str;
    /// What two values differ in, for a message.
    const CHOICE: &'static str = "the choice of boards";

    /// The options of `tournament` and `duel` that choose the boards.
    type Options: clap::Args;
    /// A bot that runs inside this program. It is shown as the command line takes it.
    type Builtin: Display + Send + Sync;
    /// What a record keeps of one game beside its result. Equal details mean the same game, move for move.
    type Details: Clone + Hash + Serialize + DeserializeOwned + Send + Sync;

    /// The game that `options` ask for.
    fn new(options: &Self::Options) -> Result<Self>;

    /// The built-in bots, for `list`.
    fn builtins() -> Vec<BuiltinBot>;

    /// The built-in bot that `text` names. None if it may be a program, and an error for a bad setting.
    fn builtin(text: &str) -> Result<Option<Self::Builtin>>;

    /// How many different boards there are, if they are given and used in turn, and not drawn from a seed.
    fn given_boards(&self) -> Option<usize>;

    /// How many players a game has: 2 to 8.
    fn seats(&self) -> usize {
        2
    }

    /// What a program reads at the start of some game, if that is known. It is used to see that the program starts.
    fn opening(&self, limits: BotLimits) -> Result<Option<String>>;

    /// A game that was read from records, made ready to be played under `limits`.
    fn revived(&self, _limits: BotLimits) -> Result<Self> {
        Ok(self.clone())
    }

    /// Whether it starts the programs itself, so that we do not see their turns.
    fn starts_bots(&self) -> bool {
        false
    }

    /// Whether different boards may be the same start without our knowing, so that only equal moves show a repeat.
    fn may_repeat_unseen(&self) -> bool {
        false
    }

    /// The same game, which no longer takes these files of the bots for part of its own code.
    fn apart_from(self, _bots_files: &[String]) -> Self {
        self
    }

    /// Plays on board number `board`, whose own seed is `seed`. An error is never a player's.
    fn play(
        &self,
        board: usize,
        seed: u64,
        players: &Players<Self::Builtin>,
    ) -> Result<Outcome<Self::Details>>;

    /// Whether the numbers in a record that was read from a file can be trusted.
    fn is_sound(record: &GameRecord<Self::Details>) -> bool;

    /// Where two games on one board first differ, if they do.
    fn divergence(one: &GameRecord<Self::Details>, other: &GameRecord<Self::Details>) -> Option<Divergence>;

    /// How often `seat` was asked for a move. Unless the game says otherwise, the seats take turns.
    fn moves(record: &GameRecord<Self::Details>, seat: usize) -> u64 {
        let asked = u64::from(record.turns) + u64::from(record.forfeit.is_some());
        asked.saturating_sub(seat as u64).div_ceil(record.bots.len() as u64)
    }

    /// What is known of a game, by which the results can be split.
    fn facts(_details: &Self::Details) -> &[Fact] {
        &[]
    }

    /// By how much `seat` won a scored game, in percent of the most that it could have.
    fn margin(record: &GameRecord<Self::Details>, seat: usize) -> Option<i8>;

    /// The arguments of a command that plays one game of `bots` alone, if there is one.
    fn play_arguments(&self, bots: &[&str], seed: u64) -> Option<Vec<String>>;
}

/// How a game ended.
pub struct Outcome<Details> {
    /// By seat, of which the highest wins. None if a forfeit ended the game.
    pub scores: Option<Vec<u64>>,
    /// The seats that lose to all others whatever their scores, and why.
    pub forfeits: Vec<(usize, Forfeit)>,
    /// The legal moves played.
    pub turns: u32,
    /// The board and the moves.
    pub details: Details,
}

/// The first move that two games do not share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// How many moves came before it.
    pub turn: usize,
    /// Whose move it was. None if the referee differed first, or if only the results are known.
    pub seat: Option<usize>,
}

/// A built-in bot, as `list` shows it.
#[derive(Serialize)]
pub struct BuiltinBot {
    /// Its name on the command line.
    pub name: &'static str,
    /// How it plays, in a line.
    pub idea: &'static str,
    /// What can be set after its name.
    pub settings: Vec<BuiltinSetting>,
}

/// A number that changes how a built-in bot plays.
#[derive(Serialize)]
pub struct BuiltinSetting {
    /// The name before the `=`.
    pub name: &'static str,
    /// Its value when none is given.
    pub default: u32,
    /// What it does, in a line.
    pub help: &'static str,
    /// Its least and its greatest value.
    pub range: [u32; 2],
}
