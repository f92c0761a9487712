//! The mazes on which the engines are timed. Each tilt is across the one before, so none can be skipped.

use rand::RngExt;

use super::generate::{Mix, scatter};
use super::{Cell, Direction, Marbles, Maze};
use crate::{Random, Workload};

const SIZES: &[usize] = &[10 * 10, 32 * 32, 100 * 100, 316 * 316];
const USUAL: usize = 100 * 100;
const DENSE: Mix = Mix { walls: 170, holes: 0, marbles: 200 };

pub(super) fn all() -> Vec<Workload<Marbles>> {
    let workload = |name, sizes, usual, make| Workload { name, unit: "cells", sizes, usual, make };
    vec![
        workload("contest", &[10 * 10, 20 * 20, 40 * 40], 40 * 40, contest),
        workload("dense", SIZES, USUAL, |cells, random| square(cells, DENSE, random)),
        workload("sparse", SIZES, USUAL, |cells, random| {
            let mut maze = square(cells, Mix { marbles: 0, ..DENSE }, random);
            scatter(&mut maze.board, Cell::Marble, 8, random);
            maze
        }),
        workload("no-walls", SIZES, USUAL, |cells, random| square(cells, Mix { walls: 0, ..DENSE }, random)),
        workload("many-holes", SIZES, USUAL, |cells, random| {
            let mut maze = square(cells, Mix { holes: 20, ..DENSE }, random);
            // With more tilts, most of the time would go to a board that has lost its marbles.
            maze.tilts.truncate(16);
            maze
        }),
        workload("thin", &[8 * 64, 8 * 512, 8 * 4096], 8 * 4096, |cells, random| {
            maze(8, cells / 8, DENSE, random)
        }),
        workload("large", &[512 * 512, 1024 * 1024, 2048 * 2048], 512 * 512, |cells, random| {
            square(cells, DENSE, random)
        }),
    ]
}

/// As many marbles and tilts as the contest's side allows, inside a wall, with one hole.
fn contest(cells: usize, random: &mut Random) -> Maze {
    let side = cells.isqrt();
    let mut board = Mix { marbles: 0, ..DENSE }.board(side - 2, side - 2, random);
    scatter(&mut board, Cell::Marble, side, random);
    scatter(&mut board, Cell::Hole, 1, random);
    Maze::new(board.walled(), crosswise(side, random))
}

fn square(cells: usize, mix: Mix, random: &mut Random) -> Maze {
    maze(cells.isqrt(), cells.isqrt(), mix, random)
}

/// Enough tilts that unpacking the answer is a small part, few enough that the reference finishes.
fn maze(rows: usize, columns: usize, mix: Mix, random: &mut Random) -> Maze {
    let tilts = (2_000_000 / (rows * columns)).clamp(8, 200);
    Maze::new(mix.board(rows, columns, random), crosswise(tilts, random))
}

fn crosswise(count: usize, random: &mut Random) -> Vec<Direction> {
    (0..count).map(|index| Direction::ALL[index % 2 * 2 + random.random_range(0..2)]).collect()
}
