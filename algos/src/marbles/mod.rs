//! Marble tilts: every marble rolls until a wall or a resting marble stops it, or a hole takes it.
//!
//! ```
//! use tiltyard_algos::marbles::{Fastest, Maze, Simulation};
//!
//! let maze: Maze = "1 7\nx.x#x.O\n1\nE".parse()?;
//! let mut simulation = Fastest::new(&maze);
//! simulation.tilt(&maze.tilts);
//! assert_eq!(simulation.board().to_string(), ".xx#..O");
//! # Ok::<(), tiltyard_algos::text::ParseError>(())
//! ```

mod bitboard;
mod board;
mod choose;
pub mod costs;
mod cycle;
mod deep;
mod engine;
mod fastest;
mod generate;
mod laws;
mod maze;
mod naive;
mod planted;
mod scan;
mod segments;
mod smaller;
mod sweep;
mod symbols;
mod text;
mod workloads;

pub use self::board::{Board, Cell, Direction};
pub use self::cycle::GaveUp;
pub use self::engine::{Engine, Simulation};
pub use self::fastest::Fastest;
pub use self::maze::Maze;
pub use self::symbols::MarbleSymbol;
pub use self::text::Overrides;
use crate::{Dice, Problem, Property, Random, Rival, Scope, Workload};

/// Every tilt algorithm. The first is the reference.
pub const ENGINES: &[Engine] = &[
    Engine::of::<naive::Naive>(),
    Engine::of::<scan::Scan>(),
    Engine::of::<sweep::Sweep>(),
    Engine::of::<segments::Segments>(),
    Engine::of::<bitboard::Bitboard>(),
];

/// The problem `marbles`.
pub struct Marbles;

impl Problem for Marbles {
    const NAME: &'static str = "marbles";
    const SUMMARY: &'static str = "The board after a sequence of tilts";
    const OPERATION: &'static str = "tilt";
    type Case = Maze;
    type Answer = Board;

    fn rivals() -> Vec<Rival<Self>> {
        let others = ENGINES[1..].iter().map(|engine| engine.as_rival());
        std::iter::once(ENGINES[0].as_reference()).chain(others).collect()
    }

    fn generate(dice: &mut Dice, scope: Scope) -> Maze {
        choose::maze(dice, scope)
    }

    fn smaller(maze: &Maze) -> impl Iterator<Item = Maze> {
        smaller::smaller(maze)
    }

    fn workloads() -> Vec<Workload<Self>> {
        workloads::all()
    }

    fn uniform(random: &mut Random) -> Maze {
        generate::uniform(random)
    }

    fn planted() -> Vec<Rival<Self>> {
        planted::all()
    }

    fn deep(random: &mut Random) -> Vec<Rival<Self>> {
        deep::all(random)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Maze> {
        choose::from_bytes(bytes)
    }

    fn properties() -> Vec<Property<Self>> {
        laws::all()
    }

    fn is_trivial(maze: &Maze, end: &Board) -> bool {
        maze.board == *end
    }

    fn fits_contest(maze: &Maze) -> bool {
        maze.fits_contest()
    }

    fn program_answer(end: &Board) -> String {
        end.marbles().to_string()
    }

    fn operations(maze: &Maze) -> usize {
        maze.tilts.len() * maze.repeats as usize
    }

    fn stages(maze: &Maze) -> impl Iterator<Item = (String, Maze)> {
        // A rival may treat repeats in its own way, so they are not written out as tilts.
        let steps = if maze.repeats == 1 { maze.tilts.len() } else { maze.repeats as usize };
        (0..=steps).map(|step| {
            let board = maze.board.clone();
            match (step, maze.repeats) {
                (0, _) => ("the start".to_owned(), Maze::new(board, Vec::new())),
                (_, 1) => {
                    let name = format!("tilt {step} ({})", maze.tilts[step - 1].name());
                    (name, Maze::new(board, maze.tilts[..step].to_vec()))
                }
                _ => (
                    format!("repeat {step}"),
                    Maze { board, tilts: maze.tilts.clone(), repeats: step as u64 },
                ),
            }
        })
    }
}
