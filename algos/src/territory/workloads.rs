//! The positions on which both Territory problems are timed. Each is a square; a size counts its cells.

use super::bots::Spec;
use super::{Board, Cell, Point, Seat, Snapshot, generate, referee};
use crate::{Problem, Random, Workload};

/// 35 x 35 is the middle of the usual boards.
const USUAL: usize = 35 * 35;
const SIZES: &[usize] = &[20 * 20, USUAL, 49 * 49, 128 * 128, 512 * 512];

pub fn all<P: Problem<Case = Snapshot>>() -> Vec<Workload<P>> {
    let workload = |name, make| Workload { name, unit: "cells", sizes: SIZES, usual: USUAL, make };
    vec![
        workload("opening", |cells, random| {
            Snapshot(board(cells, Board::USUAL_ROCK_PERCENT, random).position().clone())
        }),
        workload("played", |cells, random| played(cells, Board::USUAL_ROCK_PERCENT, random)),
        workload("rocky", |cells, random| played(cells, 35, random)),
        workload("spiral", |cells, _| spiral(cells.isqrt())),
    ]
}

fn board(cells: usize, rock_percent: usize, random: &mut Random) -> Board {
    Board::random_with(cells.isqrt(), cells.isqrt(), rock_percent, random)
}

/// The end of a game between two `cross` bots.
fn played(cells: usize, rock_percent: usize, random: &mut Random) -> Snapshot {
    let cross: Spec = "cross".parse().expect("`cross` is built in");
    let outcome =
        referee::play(&board(cells, rock_percent, random), [&mut cross.player(0), &mut cross.player(1)]);
    Snapshot(outcome.game.position().clone())
}

/// The worst case for bit-parallel code: one long corridor, with both players near its mouth.
fn spiral(side: usize) -> Snapshot {
    let mut position = generate::spiral(side, side);
    position[Point::new(0, 0)] = Cell::Wall(Seat::First);
    position[Point::new(side as i32 / 2, 1)] = Cell::Wall(Seat::Second);
    Snapshot(position)
}
