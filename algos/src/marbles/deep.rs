//! Deep bugs: right on every maze but those with a rare trigger, which is drawn from a seed.

use std::array;

use rand::RngExt;

use super::choose::CELLS;
use super::engine::Tilter;
use super::scan::Scan;
use super::{Board, Cell, Direction, Maze};
use crate::{Problem, Random, Rival};

pub(super) fn all<P: Problem<Case = Maze, Answer = Board>>(random: &mut Random) -> Vec<Rival<P>> {
    let (small, large) = (pattern::<3>(random), pattern::<4>(random));
    let tilts: [Direction; 14] = array::from_fn(|_| Direction::ALL[random.random_range(0..4)]);
    let (width, run) = (random.random_range(35..=500), random.random_range(35..=250));
    vec![
        bug("pattern-3x3", "is wrong if the board holds one 3 x 3 pattern of cells", move |maze, _| {
            holds(&maze.board, &small)
        }),
        bug("pattern-4x4", "is wrong if the board holds one 4 x 4 pattern of cells", move |maze, _| {
            holds(&maze.board, &large)
        }),
        bug("tilt-sequence", "is wrong after one sequence of 14 tilts", move |maze, _| {
            maze.tilts.windows(tilts.len()).any(|window| window == tilts)
        }),
        bug("exact-width", "is wrong at one width from 35 to 500", move |maze, _| {
            maze.board.columns == width
        }),
        bug(
            "exact-run",
            "is wrong if a row ends up with a run of exactly k marbles, 35 to 250",
            move |_, end| {
                let rows = end.cells.chunks(end.columns);
                rows.flat_map(|row| row.split(|&cell| cell != Cell::Marble))
                    .any(|marbles| marbles.len() == run)
            },
        ),
    ]
}

fn bug<P: Problem<Case = Maze, Answer = Board>>(
    name: &'static str,
    idea: &'static str,
    is_triggered: impl Fn(&Maze, &Board) -> bool + Copy + Send + Sync + 'static,
) -> Rival<P> {
    Rival::plain(name, idea, move |maze: &Maze| {
        let mut end = maze.board.clone();
        (0..maze.repeats).for_each(|_| Scan.tilt(&mut end, &maze.tilts));
        if is_triggered(maze, &end) {
            end.cells[0] = if end.cells[0] == Cell::Marble { Cell::Free } else { Cell::Marble };
        }
        end
    })
}

fn pattern<const SIDE: usize>(random: &mut Random) -> [[Cell; SIDE]; SIDE] {
    array::from_fn(|_| array::from_fn(|_| CELLS[random.random_range(0..CELLS.len())]))
}

fn holds<const SIDE: usize>(board: &Board, pattern: &[[Cell; SIDE]; SIDE]) -> bool {
    let starts = |side: usize| 0..(side + 1).saturating_sub(SIDE);
    let is_at = |top, left| {
        (0..SIDE)
            .all(|row| (0..SIDE).all(|column| board.at(top + row, left + column) == pattern[row][column]))
    };
    starts(board.rows).any(|top| starts(board.columns).any(|left| is_at(top, left)))
}
