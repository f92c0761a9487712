//! What a problem is, and how its rival implementations are cross-checked.
//!
//! A [`Problem`] states once what a case is and who its rivals are. Cross-checking, shrinking,
//! fuzzing and timing are written against that trait. Nothing here touches a file, a process, a
//! thread or a clock.

mod choices;
pub mod crosscheck;
mod dice;
mod finding;
pub mod format;
pub mod game;
pub mod guide;
mod judge;
mod panics;
mod problem;
mod rival;
mod seeds;
pub mod shrink;
pub mod text;

pub use choices::{Choices, Hint};
pub use dice::Dice;
pub use finding::{Finding, Stage, Verdict};
pub use judge::Judge;
pub use problem::{Problem, Property, Scope, Visitor, Workload};
pub use rival::{Prepared, Rival};
pub use seeds::{Random, derive_seed, random};

/// The methods of [`Random`], so that a problem needs no dependency of its own.
pub use rand::RngExt;
