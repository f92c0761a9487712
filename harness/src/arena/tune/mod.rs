//! Finding good values for a bot's constants, and then measuring what they gain.
//!
//! ```text
//! Search -> values -> Tunable -> two bots -> a trial's games -> tuning.jsonl -> Search ...
//! its answer against the start values, as a Tournament on fresh boards -> games.jsonl
//! both files -> Summary -> findings -> terminal, page
//! ```

mod findings;
mod log;
mod page;
mod parameter;
mod summary;
mod tunable;
mod tuner;

pub use findings::{answer, cautions, matters};
pub use log::{MOST_GAMES, TUNING};
pub use page::draft;
pub use parameter::Asked;
pub use summary::Summary;
pub use tunable::Tunable;
pub use tuner::Tuner;
