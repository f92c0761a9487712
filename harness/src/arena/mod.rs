//! Games between bots, for any [`Game`].
//!
//! ```text
//! Tournament -> Schedule -> Game::play -> a GameRecord a line -> Summary -> findings -> terminal, page
//!                               '-> Players -> a built-in bot, or a Connection to a program
//! ```

mod again;
mod best;
mod bot;
pub(crate) mod commands;
mod connection;
mod dispatcher;
mod facts;
mod field;
mod findings;
mod game;
mod launcher;
mod limits;
mod lineups;
mod log;
mod merge;
pub(crate) mod page;
mod players;
mod ranking;
mod record;
mod referee;
mod resume;
mod runner;
mod schedule;
mod settings;
mod shard;
mod shared_files;
#[cfg(test)]
mod simulations;
mod summary;
mod tournament;
mod tune;
mod verify;

pub use bot::Bot;
pub use commands::after_help;
pub use connection::{Lines, SEED_VARIABLE, quote_line};
pub use facts::Fact;
pub use game::{BuiltinBot, BuiltinSetting, Divergence, Game, Outcome};
pub use limits::BotLimits;
pub use lineups::Pairings;
pub use log::{GAMES, GameReader};
pub use page::{GamePages, GameView, add_round_robin, lead_cell};
pub use players::{PlayerStats, Players};
pub use record::{ForfeitRecord, GameRecord};
pub(crate) use referee::Referee;
#[doc(hidden)]
pub use referee::read_any_output as fuzz_referee_output;
pub use runner::board_seed;
pub use summary::{Duel, Matchup, Standing, Summary, Tally, Thinking, share_of_points};
pub use tournament::Tournament;
pub(crate) use tune::TUNING;
