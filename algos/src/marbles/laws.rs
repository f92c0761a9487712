//! Laws of tilting that hold whatever the algorithm.

use super::{Board, Cell, Marbles, Maze};
use crate::Property;

pub(super) fn all() -> Vec<Property<Marbles>> {
    vec![
        Property {
            law: "rotating the maze rotates the final board",
            holds: |maze, end, solve| solve(&mirror_maze(&maze.transposed())) == mirror(&end.transposed()),
        },
        Property {
            law: "mirroring the maze mirrors the final board",
            holds: |maze, end, solve| solve(&mirror_maze(maze)) == mirror(end),
        },
        Property {
            law: "tilting twice the same way changes nothing",
            holds: |maze, end, solve| {
                let last = maze.tilts.last().filter(|_| maze.repeats > 0);
                solve(&Maze::new(end.clone(), last.copied().into_iter().collect())) == *end
            },
        },
        Property {
            law: "marbles never appear, and vanish only if there is a hole",
            holds: |maze, end, _| {
                let (before, after) = (maze.board.marbles(), end.marbles());
                after == before || (after < before && end.cells.contains(&Cell::Hole))
            },
        },
        Property {
            law: "walls and holes never change",
            holds: |maze, end, _| maze.board.with_marbles([]) == end.with_marbles([]),
        },
    ]
}

fn mirror(board: &Board) -> Board {
    Board::from_fn(board.rows, board.columns, |row, column| board.at(row, board.columns - 1 - column))
}

fn mirror_maze(maze: &Maze) -> Maze {
    let tilts =
        maze.tilts.iter().map(|&tilt| if tilt.is_vertical() { tilt } else { tilt.opposite() }).collect();
    Maze { board: mirror(&maze.board), tilts, repeats: maze.repeats }
}
