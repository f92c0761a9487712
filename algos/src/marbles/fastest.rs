//! The default: whichever engine should finish the job soonest, preparation included.

use super::{Board, Direction, ENGINES, Engine, GaveUp, Maze, Simulation, costs};

/// Most boards recur within this many repeats.
const LIKELY_REPEATS: u64 = 200;
/// The choice is made again after this many tilts, and then after four times as many each time.
const FIRST_REVIEW: usize = 128;

/// Runs the best engine for a maze, and changes to another when holes have thinned the marbles out,
/// except in the middle of a `repeat`.
pub struct Fastest {
    engine: &'static Engine,
    simulation: Box<dyn Simulation>,
    planned: usize,
    played: usize,
    next_review: usize,
}

impl Fastest {
    /// Prepares to play `maze`.
    pub fn new(maze: &Maze) -> Self {
        let planned = maze.tilts.len() * maze.repeats.min(LIKELY_REPEATS) as usize;
        let engine = choose(&maze.board, planned);
        Self { engine, simulation: engine.start(&maze.board), planned, played: 0, next_review: FIRST_REVIEW }
    }

    fn review(&mut self) {
        self.next_review *= 4;
        // A change is worth its preparation only with plenty still to do.
        if self.planned < self.next_review {
            return;
        }
        let board = self.simulation.board();
        let engine = choose(&board, self.planned - self.played);
        if engine.name != self.engine.name {
            (self.engine, self.simulation) = (engine, engine.start(&board));
        }
    }
}

impl Simulation for Fastest {
    fn tilt(&mut self, mut tilts: &[Direction]) {
        while let Some((now, later)) = tilts.split_at_checked(self.next_review - self.played) {
            self.simulation.tilt(now);
            (self.played, tilts) = (self.next_review, later);
            self.review();
        }
        self.simulation.tilt(tilts);
        self.played += tilts.len();
    }

    fn repeat(
        &mut self,
        tilts: &[Direction],
        times: u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), GaveUp> {
        self.simulation.repeat(tilts, times, go_on)
    }

    fn board(&self) -> Board {
        self.simulation.board()
    }
}

fn choose(board: &Board, tilts: usize) -> &'static Engine {
    let name = costs::cheapest(&costs::FITTED, &costs::work(board, tilts));
    ENGINES.iter().find(|engine| engine.name == name).unwrap_or(&ENGINES[0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;
    use crate::marbles::{Cell, Marbles};

    fn workload(name: &str) -> Maze {
        let workload = Marbles::workloads().into_iter().find(|workload| workload.name == name).unwrap();
        workload.case(workload.usual, 0)
    }

    #[test]
    fn the_choice_follows_the_job() {
        assert_eq!(Fastest::new(&workload("dense")).engine.name, "bitboard");
        let lone = Board::from_fn(
            2000,
            2000,
            |row, column| if row + column == 0 { Cell::Marble } else { Cell::Free },
        );
        assert_eq!(choose(&lone, 1000).name, "sweep");
    }

    #[test]
    fn every_engine_sees_a_board_recur() {
        let maze = workload("contest");
        let boards = ENGINES.iter().map(|engine| {
            let (mut simulation, mut allowed) = (engine.start(&maze.board), 0..200);
            simulation.repeat(&maze.tilts, u64::MAX, &mut || allowed.next().is_some()).expect(engine.name);
            simulation.board()
        });
        assert!(
            Vec::from_iter(boards)
                .array_windows()
                .all(|[a, b]| a == b && a.marbles() > 0 && *a != maze.board)
        );
    }

    #[test]
    fn a_change_of_engine_keeps_the_marbles() {
        let mut maze = workload("many-holes");
        maze.tilts = workload("dense").tilts.repeat(50);
        let (mut fastest, mut plain) = (Fastest::new(&maze), ENGINES[0].start(&maze.board));
        let first = fastest.engine.name;
        for tilts in maze.tilts.chunks(77) {
            fastest.tilt(tilts);
            plain.tilt(tilts);
            assert_eq!(fastest.board(), plain.board());
        }
        assert!(fastest.engine.name != first && plain.board().marbles() > 0);
    }
}
