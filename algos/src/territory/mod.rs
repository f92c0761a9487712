//! Territory, the blind board game: two players grow walls to fence off land that the other cannot reach.
//!
//! ```
//! use tiltyard_algos::territory::{Board, Seat, bots::Spec, referee};
//!
//! let board = Board::random(&mut tiltyard_algos::random(7));
//! let mut first = "voronoi".parse::<Spec>()?.player(1);
//! let mut second = "random".parse::<Spec>()?.player(2);
//! let outcome = referee::play(&board, [&mut first, &mut second]);
//! assert_eq!(outcome.winner(), Some(Seat::First));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitmap;
mod board;
pub mod bots;
mod game;
mod generate;
mod grid;
pub mod invariants;
mod planted;
mod position;
mod problems;
mod protocol;
pub mod referee;
pub mod score;
mod snapshot;
pub mod voronoi;
mod workloads;

pub use board::Board;
pub use game::{Game, Illegal, Turn};
pub use grid::{Grid, Point};
pub use position::{Cell, MAX_SIDE, Position, Seat};
pub use problems::{TerritoryScore, TerritoryVoronoi};
pub use protocol::{Move, Reply, Start};
pub use referee::{Ending, Forfeit, Outcome, Player, Reason};
pub use snapshot::Snapshot;

/// A hash of the source of the rules and the built-in bots. A seed gives the same game while it stays the same.
pub const FINGERPRINT: &str = env!("TERRITORY_FINGERPRINT");
