//! Tiltyard's three worked examples: marble tilts, Territory and Scrabble, with their rival implementations.
//!
//! Each is written against [`tiltyard_core`], whose names are repeated here. Nothing here touches a
//! file, a process, a thread or a clock.

pub mod marbles;
pub mod parsers;
pub mod scrabble;
pub mod territory;
pub mod vectors;

pub use tiltyard_core::*;

/// Shows every problem to `visitor`, in the order in which they are listed and reported.
pub fn visit_problems(visitor: &mut impl Visitor) {
    visitor.visit::<marbles::Marbles>();
    visitor.visit::<territory::TerritoryScore>();
    visitor.visit::<territory::TerritoryVoronoi>();
    visitor.visit::<scrabble::score::Score>();
    visitor.visit::<scrabble::words::Words>();
    visitor.visit::<scrabble::moves::Moves>();
}
