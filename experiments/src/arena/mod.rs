//! Games between bots.
//!
//! ```text
//! Bots -> Contest::play -> a GameRecord a line -> Summary
//!              '-> Table::play -> the referee -> a built-in bot, or a Remote program
//! ```

mod bot;
mod cells;
mod contest;
mod exam;
pub mod fuzzing;
mod game_record;
mod ledger;
mod merge;
mod protocol;
mod remote;
mod settings;
mod summary;
mod table;

pub use bot::Bot;
pub use contest::{Contest, GAMES, board_seed, own_folder};
pub use exam::{Exam, Trial};
pub use game_record::{GameReader, GameRecord};
pub use merge::Parts;
pub use protocol::serve;
pub use remote::SEED_VARIABLE;
pub use settings::{Boards, Clock, Entrant, Pairings, Settings, Shard};
pub use summary::{Duel, Forfeits, Matchup, Standing, Summary, Tally, Thinking};
pub use table::{Conduct, Played, Table};
