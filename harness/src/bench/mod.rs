//! `bench`: which implementation is faster. Answers are checked first, rivals take turns, and every
//! figure has its interval.
//!
//! ```text
//! race (in a worker) -> record -> timings.jsonl -> summary -> the terminal, the JSON and the page
//! ```

mod answers;
pub mod command;
mod compare;
pub mod page;
pub mod race;
mod record;
mod samples;
mod summary;

pub use self::record::{CALL_TIME, record};
pub use self::samples::{Effort, TIMINGS};
