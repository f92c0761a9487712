//! `scrabble-moves`: every legal move on a 15 x 15 board with its score, or the best one alone.
//!
//! ```
//! use tiltyard_algos::scrabble::moves::{Algo, Overrides, PositionFile};
//! use tiltyard_algos::scrabble::french;
//!
//! let text = "15/15/15/15/15/15/15/7JEU5/15/15/15/15/15/15/15 X/ 0/0 0";
//! let (position, tiles) = PositionFile::read(text, Overrides::default()).unwrap().positions[0];
//! let best = Algo::fastest_for(1).build(&french()).best(&position, tiles).unwrap();
//! assert_eq!((best.place.name(tiles), best.word.as_str(), best.score), ("9H".into(), "EX", 21));
//! ```

mod automaton;
mod board;
mod case;
mod cgp;
mod dawg;
mod gaddag;
mod generate;
mod laws;
mod lines;
mod naive;
mod planted;
mod play;
mod position;
mod sieve;
mod slots;
mod smaller;
mod workloads;

use std::sync::Arc;

pub use board::{Board, Direction, Place};
pub use case::{Case, MoveLists, Wanted};
pub use play::Move;
pub use position::{Overrides, Position, PositionFile};

use super::{Lexicon, Tiles};
use crate::{Dice, Problem, Property, Random, Rival, Scope, Workload};

/// Finds the moves that one lexicon allows. Threads can share it.
pub trait Generator: Send + Sync {
    /// Every legal move, in any order.
    fn all(&self, position: &Position, tiles: Tiles) -> Vec<Move>;

    /// The move that sorts first.
    fn best(&self, position: &Position, tiles: Tiles) -> Option<Move> {
        self.all(position, tiles).into_iter().min()
    }

    /// The memory that its index holds.
    fn bytes(&self) -> usize {
        0
    }
}

/// A way to make a [`Generator`].
#[derive(Clone, Copy)]
pub struct Algo {
    /// The name that `--algo` takes.
    pub name: &'static str,
    idea: &'static str,
    indexes: bool,
    build: fn(&Arc<Lexicon>) -> Box<dyn Generator>,
}

impl Algo {
    /// The rivals, with the reference first.
    pub const ALL: &[Self] = &[naive::ALGO, dawg::ALGO, gaddag::ALGO, sieve::ALGO, slots::ALGO];

    /// The one that answers so many positions soonest, preparation included.
    pub fn fastest_for(positions: usize) -> Self {
        if positions <= sieve::MOST_POSITIONS { sieve::ALGO } else { slots::ALGO }
    }

    /// Does the preparation.
    pub fn build(self, lexicon: &Arc<Lexicon>) -> Box<dyn Generator> {
        (self.build)(lexicon)
    }

    fn rival(self) -> Rival<Moves> {
        let build = move |case: &Case| self.build(&case.lexicon);
        if !self.indexes {
            return Rival::plain(self.name, self.idea, move |case: &Case| case.answer(&*build(case)));
        }
        Rival::indexed(
            self.name,
            self.idea,
            build,
            |index| index.bytes(),
            |index, case: &Case| case.answer(&**index),
        )
    }
}

/// The problem `scrabble-moves`.
pub struct Moves;

impl Problem for Moves {
    const NAME: &'static str = "scrabble-moves";
    const SUMMARY: &'static str = "Every legal move on a 15 x 15 board with its score, or the best one alone";
    const OPERATION: &'static str = "position";

    type Case = Case;
    type Answer = MoveLists;

    fn rivals() -> Vec<Rival<Self>> {
        Algo::ALL.iter().map(|algo| algo.rival()).collect()
    }

    fn generate(dice: &mut Dice, scope: Scope) -> Case {
        generate::edge_leaning(dice, scope)
    }

    fn uniform(random: &mut Random) -> Case {
        generate::uniform(random)
    }

    fn smaller(case: &Case) -> impl Iterator<Item = Case> {
        smaller::cases(case)
    }

    fn workloads() -> Vec<Workload<Self>> {
        workloads::all()
    }

    fn planted() -> Vec<Rival<Self>> {
        planted::all()
    }

    fn deep(random: &mut Random) -> Vec<Rival<Self>> {
        planted::deep(random)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Case> {
        generate::from_bytes(bytes)
    }

    fn properties() -> Vec<Property<Self>> {
        laws::all()
    }

    fn is_trivial(_: &Case, answer: &MoveLists) -> bool {
        answer.lists.iter().all(Vec::is_empty)
    }

    fn fits_contest(case: &Case) -> bool {
        case.tiles == Tiles::French
    }

    fn operations(case: &Case) -> usize {
        case.positions.len()
    }
}
