//! What a tilt algorithm provides, and what it gets in return: rewinding, repeats and a place among
//! the rivals.

use super::cycle::{self, GaveUp};
use super::{Board, Direction, Marbles, Maze};
use crate::Rival;

/// A way of tilting. It holds what never changes about one board; the marbles are in its `State`.
pub(super) trait Tilter: Sized + 'static {
    const NAME: &'static str;
    const IDEA: &'static str;

    /// After the same last tilt, equal states must mean equal boards, and a cycle of boards must
    /// become a cycle of states.
    type State: Clone + PartialEq;

    fn prepare(board: &Board) -> (Self, Self::State);
    fn tilt(&mut self, state: &mut Self::State, tilts: &[Direction]);
    fn board(&self, state: &Self::State) -> Board;

    /// About how many nanoseconds the whole job takes, if this could ever be the fastest way.
    fn estimate(_job: Job) -> Option<f64> {
        None
    }
}

/// The sizes that decide which engine is fastest.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub rows: f64,
    pub columns: f64,
    pub marbles: f64,
    pub tilts: f64,
}

/// A board in motion under one [`Engine`].
pub trait Simulation {
    /// Plays `tilts` from where the marbles are.
    fn tilt(&mut self, tilts: &[Direction]);
    /// Plays `tilts` over and over, `times` in all, skipping whole cycles once the board recurs.
    /// After each time that is really played, `go_on` may call the search off.
    fn repeat(
        &mut self,
        tilts: &[Direction],
        times: u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), GaveUp>;
    /// Puts the marbles back where they started.
    fn rewind(&mut self);
    /// The board as it stands.
    fn board(&self) -> Board;
}

struct Running<T: Tilter> {
    tilter: T,
    start: T::State,
    state: T::State,
}

impl<T: Tilter> Simulation for Running<T> {
    fn tilt(&mut self, tilts: &[Direction]) {
        self.tilter.tilt(&mut self.state, tilts);
    }

    fn repeat(
        &mut self,
        tilts: &[Direction],
        times: u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), GaveUp> {
        cycle::repeat(&mut self.state, times, |state| self.tilter.tilt(state, tilts), go_on)
    }

    fn rewind(&mut self) {
        self.state.clone_from(&self.start);
    }

    fn board(&self) -> Board {
        self.tilter.board(&self.state)
    }
}

/// One of the tilt algorithms.
#[derive(Clone, Copy)]
pub struct Engine {
    /// The name that `--algo` takes.
    pub name: &'static str,
    idea: &'static str,
    start: fn(&Board) -> Box<dyn Simulation>,
    estimate: fn(Job) -> Option<f64>,
}

impl Engine {
    pub(super) const fn of<T: Tilter>() -> Self {
        let start = |board: &Board| -> Box<dyn Simulation> {
            let (tilter, start) = T::prepare(board);
            Box::new(Running { tilter, state: start.clone(), start })
        };
        Self { name: T::NAME, idea: T::IDEA, start, estimate: T::estimate }
    }

    /// The engine that should finish `maze` soonest, preparation included.
    pub fn fastest_for(maze: &Maze) -> Self {
        // Most boards recur within a few hundred repeats.
        let tilts = maze.tilts.len() as f64 * maze.repeats.min(200) as f64;
        let board = &maze.board;
        let job = Job {
            rows: board.rows as f64,
            columns: board.columns as f64,
            marbles: board.marbles() as f64,
            tilts,
        };
        let time = |engine: &&Self| (engine.estimate)(job).unwrap_or(f64::MAX);
        *super::ENGINES.iter().min_by(|a, b| time(a).total_cmp(&time(b))).expect("there are engines")
    }

    /// Prepares to tilt `board`.
    pub fn start(&self, board: &Board) -> Box<dyn Simulation> {
        (self.start)(board)
    }

    /// The reference plays every repeat, so that it checks the cycle finder too.
    pub(super) fn as_reference(self) -> Rival<Marbles> {
        Rival::plain(self.name, self.idea, move |maze: &Maze| {
            let mut simulation = self.start(&maze.board);
            (0..maze.repeats).for_each(|_| simulation.tilt(&maze.tilts));
            simulation.board()
        })
    }

    pub(super) fn as_rival(self) -> Rival<Marbles> {
        let solve = |simulation: &mut Box<dyn Simulation>, maze: &Maze| {
            simulation.rewind();
            simulation.repeat(&maze.tilts, maze.repeats, &mut || true).expect("it is never called off");
            simulation.board()
        };
        Rival::indexed(self.name, self.idea, move |maze: &Maze| self.start(&maze.board), |_| 0, solve)
    }
}
