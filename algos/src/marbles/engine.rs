//! The interface of a tilt algorithm, and the code that makes one into a simulation and a rival.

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
}

/// A board being tilted by one [`Engine`].
pub trait Simulation {
    /// Plays `tilts` from where the marbles are.
    fn tilt(&mut self, tilts: &[Direction]);
    /// Plays `tilts` over and over, `times` in all, skipping whole cycles once the board recurs.
    /// After each time that is really played, `go_on` may cancel the search.
    fn repeat(
        &mut self,
        tilts: &[Direction],
        times: u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), GaveUp>;
    /// The board as it stands.
    fn board(&self) -> Board;
}

struct Running<T: Tilter> {
    tilter: T,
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
    rival: fn() -> Rival<Marbles>,
}

impl Engine {
    pub(super) const fn of<T: Tilter>() -> Self {
        let start = |board: &Board| -> Box<dyn Simulation> {
            let (tilter, state) = T::prepare(board);
            Box::new(Running { tilter, state })
        };
        Self { name: T::NAME, idea: T::IDEA, start, rival: rival::<T> }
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

    pub(super) fn as_rival(&self) -> Rival<Marbles> {
        (self.rival)()
    }
}

fn rival<T: Tilter>() -> Rival<Marbles> {
    let solve = |(tilter, start): &mut (T, T::State), maze: &Maze| {
        let mut state = start.clone();
        let step = |state: &mut T::State| tilter.tilt(state, &maze.tilts);
        cycle::repeat(&mut state, maze.repeats, step, &mut || true).expect("it is never cancelled");
        tilter.board(&state)
    };
    Rival::indexed(T::NAME, T::IDEA, |maze: &Maze| T::prepare(&maze.board), |_| 0, solve)
}
