//! Makes mazes that lean on the edges.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::engine::Tilter;
use super::naive::Naive;
use super::{Board, Cell, Direction, Maze};
use crate::{Dice, Random};

/// The longest side, the most tilts and the most repeats of a case for our own rivals.
pub(super) const SIDE: usize = 520;
pub(super) const TILTS: usize = 70;
pub(super) const REPEATS: usize = 40;

/// How many cells in a thousand are of each kind. Walls come first if they add up to more.
#[derive(Clone, Copy)]
pub(super) struct Mix {
    pub walls: u32,
    pub holes: u32,
    pub marbles: u32,
}

impl Mix {
    pub fn board(self, rows: usize, columns: usize, random: &mut Random) -> Board {
        let bounds = [self.walls, self.walls + self.holes, self.walls + self.holes + self.marbles];
        Board::from_fn(rows, columns, |_, _| {
            let draw = random.random_range(0..1000);
            [Cell::Wall, Cell::Hole, Cell::Marble, Cell::Free]
                [bounds.iter().filter(|&&bound| draw >= bound).count()]
        })
    }
}

/// Puts `cell` on `count` free cells, or on all of them if there are fewer.
pub(super) fn scatter(board: &mut Board, cell: Cell, count: usize, random: &mut Random) {
    let free: Vec<usize> = (0..board.cells.len()).filter(|&place| board.cells[place] == Cell::Free).collect();
    free.sample(random, count).for_each(|&place| board.cells[place] = cell);
}

/// Sides, cells and tilts all uniform, played once: what a first stress test would do.
pub(super) fn uniform(random: &mut Random) -> Maze {
    let (rows, columns) = (random.random_range(1..=SIDE), random.random_range(1..=SIDE));
    let board = Mix { walls: 250, holes: 250, marbles: 250 }.board(rows, columns, random);
    Maze::new(
        board,
        (0..random.random_range(1..=TILTS)).map(|_| Direction::ALL[random.random_range(0..4)]).collect(),
    )
}

/// A maze for our own rivals, whose whole final board is compared.
pub(super) fn full(dice: &mut Dice) -> Maze {
    if dice.one_in(10) {
        return spinning(dice);
    }
    // Words, tiles and counters fill up at these sizes, or at half of them once a board is folded.
    let edge = |dice: &mut Dice| dice.around(&[16, 32, 64, 65, 66, 128, 130, 256, 258]);
    let (rows, columns) = match dice.range(0..=16) {
        0..=5 => (dice.range(2..=9), dice.range(2..=9)),
        6..=7 => (dice.range(1..=34), dice.range(1..=34)),
        8..=11 => (dice.range(1..=4), edge(dice)),
        12..=14 => (dice.range(1..=2), dice.range(257..=SIDE)),
        15 if dice.one_in(4) => [dice.range(10..=130); 2].into(),
        15 => (dice.size(1..=130), dice.range(1..=SIDE)),
        _ if dice.one_in(8) => (dice.around(&[64, 66, 128, 130]), dice.around(&[64, 66, 128, 130])),
        _ => (dice.range(5..=18), edge(dice)),
    };
    // Long runs need few obstacles, however long the line.
    let rare = 1000 / columns as u32 / 2;
    let mut mix = Mix {
        walls: dice.pick(&[0, rare, rare, 100, 170, 300]),
        holes: dice.pick(&[0, 0, rare, rare / 2 + 1, 40]),
        marbles: dice.pick(&[100, 200, 400, 600, 900]),
    };
    if columns > 256 && !dice.one_in(3) {
        mix = Mix { walls: dice.pick(&[0, rare]), holes: 0, marbles: dice.pick(&[800, 950]) };
    }
    let mut board = mix.board(rows, columns, dice.bulk());
    for _ in 0..dice.range(0..=3) {
        let place = dice.range(0..=board.cells.len() - 1);
        board.cells[place] = dice.pick(&[Cell::Marble, Cell::Marble, Cell::Wall, Cell::Hole, Cell::Free]);
    }

    // The reference is slow on large boards, and a late tilt adds little there.
    let (count, repeats) = match dice.range(0..=3) {
        _ if rows * columns > 200 && !dice.one_in(16) => (dice.range(1..=4), 1),
        0 => (dice.range(1..=3), 1),
        1 => (dice.range(2..=8), 1),
        2 => (dice.around(&[16, 33, 33, 65, TILTS - 1]), 1),
        _ => (dice.range(1..=7), dice.range(0..=6) as u64),
    };
    let maze = Maze { board, tilts: tilts(dice, count), repeats };
    if dice.one_in(2) { maze.transposed() } else { maze }
}

/// Most boards come to a standstill when repeated. Crowded ones that spin, with no hole, have cycles.
fn spinning(dice: &mut Dice) -> Maze {
    let mix = Mix { walls: 150, holes: 0, marbles: dice.pick(&[250, 400]) };
    let board = mix.board(dice.range(5..=9), dice.range(5..=9), dice.bulk());
    let mut tilts = vec![Direction::North, Direction::West, Direction::South, Direction::East];
    tilts.rotate_left(dice.range(0..=3));
    Maze { board, tilts, repeats: dice.range(6..=REPEATS) as u64 }
}

/// A maze inside the contest's limits, made so that a wrong move changes the count.
pub(super) fn contest(dice: &mut Dice) -> Maze {
    const MOST: usize = Maze::CONTEST_LIMIT;
    let amount = |dice: &mut Dice, most: usize| match dice.range(0..=7) {
        0 => 1,
        1..=3 => dice.range(2..=6),
        4..=5 => dice.range(1..=most),
        _ => most,
    };
    let (rows, columns) = (amount(dice, MOST - 2), amount(dice, MOST - 2));
    let mix =
        Mix { walls: dice.pick(&[0, 30, 100, 200, 350]), holes: dice.pick(&[0, 0, 0, 10, 60]), marbles: 0 };
    let mut board = mix.board(rows, columns, dice.bulk());
    let marbles = amount(dice, MOST).min((rows * columns).div_ceil(2) + dice.range(0..=1));
    let start = dice.range(0..=board.cells.len() - 1);
    let crowded = if dice.one_in(3) { marbles } else { 1 };
    let start = start.min(board.cells.len().saturating_sub(crowded));
    board.cells[start..].iter_mut().take(crowded).for_each(|cell| *cell = Cell::Marble);
    scatter(&mut board, Cell::Marble, marbles - crowded, dice.bulk());

    let count = amount(dice, MOST);
    let mut maze = Maze::new(board.walled(), tilts(dice, count));
    if !dice.one_in(8) {
        add_holes(&mut maze, dice);
    }
    if dice.one_in(2) { maze.transposed() } else { maze }
}

fn tilts(dice: &mut Dice, count: usize) -> Vec<Direction> {
    let style = dice.range(0..=3);
    let mut tilt = dice.pick(&Direction::ALL);
    let next = |_| {
        tilt = match style {
            0 => dice.pick(&[tilt.transposed(), tilt.transposed().opposite()]),
            1 if tilt.is_vertical() => tilt.transposed(),
            1 => tilt.transposed().opposite(),
            _ => dice.pick(&Direction::ALL),
        };
        tilt
    };
    (0..count).map(next).collect()
}

/// Digs holes where no marble should go, so that one that strays is lost, and where a marble goes
/// only at the very end, so that one that lags is not.
fn add_holes(maze: &mut Maze, dice: &mut Dice) {
    let first_visit = first_visits(maze);
    let last = first_visit.iter().copied().filter(|&tilt| tilt != usize::MAX).max().unwrap_or(0);
    if dice.one_in(2) {
        // Later tilts only go over old ground, where no hole can be.
        maze.tilts.truncate(last.max(1));
    }
    let (strays, laggards) = (dice.pick(&[0.1, 0.5, 1.0]), dice.pick(&[0.05, 0.2, 0.5]));
    let late = last.saturating_sub(dice.range(0..=1));
    for (cell, &visit) in maze.board.cells.iter_mut().zip(&first_visit) {
        let chance = if visit == usize::MAX { strays } else { laggards };
        if *cell == Cell::Free && visit >= late && dice.bulk().random_bool(chance) {
            *cell = Cell::Hole;
        }
    }
}

/// For each cell of a walled maze, the tilt (from 1) on which a marble first rolls over it.
fn first_visits(maze: &Maze) -> Vec<usize> {
    let mut board = maze.board.clone();
    let mut visits = vec![usize::MAX; board.cells.len()];
    for (number, &tilt) in (1..).zip(&maze.tilts) {
        let stride = if tilt.is_vertical() { board.columns as isize } else { 1 };
        let step = if tilt.is_backward() { -stride } else { stride };
        for marble in board.marble_places() {
            let mut place = marble.wrapping_add_signed(step);
            while board.cells[place] == Cell::Free {
                visits[place] = visits[place].min(number);
                place = place.wrapping_add_signed(step);
            }
        }
        Naive.tilt(&mut board, &[tilt]);
    }
    visits
}
