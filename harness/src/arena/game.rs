//! What the arena needs to know of a game.

use std::fmt::Display;
use std::hash::Hash;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_core::game::Forfeit;

use super::players::Players;
use super::record::GameRecord;

/// A game, with its choice of boards. A *board* is whatever a game starts from.
///
/// The value heads the records, and is shown as words that follow "on", such as "12 given boards".
/// Players and results are lists by seat, of any length.
pub trait Game: Clone + PartialEq + Display + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its name in titles.
    const NAME: &'static str;
    /// A text that changes whenever the rules or the built-in bots may have.
    const FINGERPRINT: &'static str;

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

    /// What a program reads at the start of some game. It is used to see that the program starts.
    fn opening(&self) -> String;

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

    /// By how much `seat` won a scored game, in percent of the most that it could have.
    fn margin(record: &GameRecord<Self::Details>, seat: usize) -> Option<i8>;

    /// The arguments of a command that plays one game of `bots` alone, if there is one.
    fn play_arguments(&self, bots: &[&str], seed: u64) -> Option<Vec<String>>;
}

/// How a game ended.
pub struct Outcome<Details> {
    /// By seat, of which the highest wins. Or else the seat that lost at once, and why.
    pub scores: Result<Vec<u32>, (usize, Forfeit)>,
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
    /// Whose move it was.
    pub seat: usize,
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
