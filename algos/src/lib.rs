//! Tiltyard's problems and their competing implementations.
//!
//! A [`Problem`] states once what a case is and who its rivals are. Cross-checking, shrinking,
//! fuzzing and timing are written against that trait. Nothing here touches a file, a process, a
//! thread or a clock.

pub mod crosscheck;
mod dice;
mod finding;
pub mod fuzzing;
pub mod marbles;
mod problem;
mod rival;
pub mod scrabble;
pub mod shrink;
pub mod territory;
pub mod text;

pub use dice::{Dice, Random, derive_seed, random};
pub use finding::{Finding, Stage, Verdict};
pub use problem::{Problem, Property, Scope, Visitor, Workload};
pub use rival::{Prepared, Rival};

/// The methods of [`Random`], so that a problem needs no dependency of its own.
pub use rand::RngExt;

/// Shows every problem to `visitor`, in the order in which they are listed and reported.
pub fn visit_problems(visitor: &mut impl Visitor) {
    visitor.visit::<marbles::Marbles>();
    visitor.visit::<territory::TerritoryScore>();
    visitor.visit::<territory::TerritoryVoronoi>();
    visitor.visit::<scrabble::score::Score>();
    visitor.visit::<scrabble::words::Words>();
    visitor.visit::<scrabble::moves::Moves>();
}
