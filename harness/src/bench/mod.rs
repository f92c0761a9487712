//! `bench`: which implementation is faster. Answers are checked first, rivals take turns on many inputs, and
//! every figure has its interval.
//!
//! ```text
//! rivals (in a worker) --.
//! programs --------------+-> record -> timings.jsonl -> summary -> the terminal, the JSON and the page
//! ```
//!
//! `worst` is a search of its own, for the input on which a program is slowest.

mod build;
pub mod command;
mod compare;
mod kept;
pub mod page;
mod programs;
mod record;
pub mod rivals;
pub(crate) mod rotation;
mod samples;
mod selection;
mod summary;
mod terminal;
pub mod worst;

pub use self::record::record;
pub use self::samples::{Effort, TIMINGS};
pub use self::selection::Selection;
