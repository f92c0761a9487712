//! Cross-checks, fuzzes, races and rates rival implementations of your own problem or game.
//!
//! Implement [`Problem`], and each of these is one line:
//!
//! | You want | Write |
//! |---|---|
//! | A command line with `check`, `bench`, `study` and `report` | `fn main() -> ExitCode { main_for::<Mine>() }` |
//! | A test | `#[test] fn agree() { assert_rivals_agree::<Mine>() }` |
//! | A fuzz target | `fuzz_problem!(Mine);` |
//! | A criterion benchmark, with the feature `criterion` | `bench_problem!(Mine);` |
//!
//! [`App`] makes a command line of several problems, a [game](arena::Game) and commands of your own. The
//! modules [`command`], [`input`], [`output`], [`records`], [`stats`] and [`words`] are for writing those.

mod app;
pub mod arena;
mod bench;
mod check;
pub mod command;
#[cfg(feature = "criterion")]
pub mod criterion;
mod draft;
mod failure;
mod failure_text;
#[doc(hidden)]
pub mod fuzz;
pub mod input;
pub mod interrupt;
pub mod output;
mod problem;
mod process;
mod program;
pub mod records;
pub mod stats;
mod study;
mod testing;
pub mod words;
mod worker;

pub use tiltyard_core::*;
pub use tiltyard_reports as reports;

pub use self::app::{App, ReportOptions, ReportPart, main_for};
pub use self::draft::Draft;
pub use self::problem::{About, Illustrate, Named};
pub use self::testing::assert_rivals_agree;
