//! Makes positions: the awkward ones that expose bugs, and uniform ones to compare them with.

use std::cell::LazyCell;

use rand::RngExt;

use super::{Board, Cell, Point, Position, Seat, Snapshot};
use crate::{Dice, Random, Scope};

/// The longest side in [`Scope::Full`]: just past the widest edge below.
const LONGEST: usize = 257;
const MOST_CELLS: usize = 20_000;
const WORD_EDGES: [usize; 4] = [64, 64, 128, 256];
const OBSTACLES: [Cell; 3] = [Cell::Rock, Cell::Wall(Seat::First), Cell::Wall(Seat::Second)];

/// Every size and every cell equally likely.
pub fn uniform(random: &mut Random) -> Snapshot {
    let [width, height] = [(); 2].map(|()| random.random_range(1..=LONGEST));
    Snapshot(Position::from_fn(width, height, |_| Cell::ALL[random.random_range(0..Cell::ALL.len())]))
}

/// Each side and each cell is a choice of its own. Those that no fuzzer sets are copied from a [`draft`].
pub fn edge_leaning(dice: &mut Dice, scope: Scope) -> Snapshot {
    let mut style = dice.unrecorded();
    let draft = LazyCell::new(|| draft(&mut style, scope).0);
    let longest = if scope == Scope::Contest { *Board::USUAL_SIDES.end() } else { LONGEST };
    let height = dice.biased(1..=longest, || draft.height());
    let width = dice.biased(1..=longest.min(MOST_CELLS / height), || draft.width());
    let rows = dice.repeat(height, |dice, y| {
        let usual = |x| draft[Point::new((x % draft.width()) as i32, (y % draft.height()) as i32)];
        Vec::from_iter((0..width).map(|x| dice.pick_biased(&Cell::ALL, || usual(x))))
    });
    Snapshot(Position::from_fn(width, height, |Point { x, y }| rows[y as usize][x as usize]))
}

/// A byte for the width, and then one for each cell.
pub fn from_bytes(bytes: &[u8]) -> Option<Snapshot> {
    let (&width, cells) = bytes.split_first()?;
    let width = usize::from(width) + 1;
    let height = Some(cells.len() / width).filter(|&height| height > 0)?.min(LONGEST);
    let cell = |Point { x, y }| Cell::ALL[usize::from(cells[y as usize * width + x as usize] % 4)];
    Some(Snapshot(Position::from_fn(width, height, cell)))
}

/// A pattern of obstacles, a few walls for each player, and a few cells changed to spoil the pattern.
fn draft(dice: &mut Dice, scope: Scope) -> Snapshot {
    let (width, height) = size(dice, scope);
    let mut position = match dice.range(0..=7) {
        0 => spiral(width, height),
        1 => serpentine(width, height),
        2 => fences(width, height, dice),
        3 => diagonals(width, height, dice),
        4 => noise(width, height, dice.pick(&[5, 20, 50, 70]), &OBSTACLES, dice.bulk()),
        _ => noise(width, height, dice.pick(&[0, 10, 25, 40]), &[Cell::Rock], dice.bulk()),
    };
    for _ in 0..dice.pick(&[0, 0, 1, 4]) {
        let point = spot(&position, dice);
        position[point] = dice.pick(&Cell::ALL);
    }
    for seat in Seat::BOTH {
        for _ in 0..dice.pick(&[1, 1, 1, 1, 1, 2, 3, 0]) {
            let point = spot(&position, dice);
            position[point] = Cell::Wall(seat);
        }
    }
    let case = Snapshot(position);
    let case = if dice.one_in(2) { case.mirrored() } else { case };
    if dice.one_in(4) { case.transposed() } else { case }
}

fn size(dice: &mut Dice, scope: Scope) -> (usize, usize) {
    let usual = *Board::USUAL_SIDES.end();
    let long = |dice: &mut Dice| match scope {
        Scope::Contest => dice.pick(&[32, 33, usual - 1, usual]),
        Scope::Full => dice.around(&WORD_EDGES),
    };
    match dice.range(0..=15) {
        0..=6 => (dice.range(1..=9), dice.range(1..=9)),
        7..=9 => (dice.range(1..=usual), dice.range(1..=usual)),
        10..=13 => (long(dice), dice.range(1..=7)),
        14 if scope == Scope::Full => (dice.range(1..=LONGEST), dice.range(1..=12)),
        _ => (long(dice).min(129), long(dice).min(65)),
    }
}

/// A point, often on an edge of the board or of a word.
fn spot(position: &Position, dice: &mut Dice) -> Point {
    let [x, y] = [position.width(), position.height()].map(|side| match dice.range(0..=5) {
        0 => 0,
        1 => side - 1,
        2 if side > 63 => dice.around(&WORD_EDGES).min(side - 1),
        _ => dice.range(0..=side - 1),
    });
    Point::new(x as i32, y as i32)
}

fn noise(width: usize, height: usize, percent: u32, cells: &[Cell], random: &mut Random) -> Position {
    Position::from_fn(width, height, |_| {
        if random.random_ratio(percent, 100) {
            cells[random.random_range(0..cells.len())]
        } else {
            Cell::Free
        }
    })
}

/// One corridor that winds from the top left corner to the middle.
pub fn spiral(width: usize, height: usize) -> Position {
    let mut position = Position::filled(width, height, Cell::Rock);
    let (mut point, mut heading, mut turns) = (Point::new(0, 0), 1, 0);
    position[point] = Cell::Free;
    while turns < 2 {
        let ahead = point.neighbours()[heading];
        let beyond = ahead.neighbours()[heading];
        if position.get(ahead) == Some(Cell::Rock) && position.get(beyond) != Some(Cell::Free) {
            (point, turns) = (ahead, 0);
            position[point] = Cell::Free;
        } else {
            (heading, turns) = ((heading + 1) % 4, turns + 1);
        }
    }
    position
}

/// One corridor that runs to and fro along every other row.
fn serpentine(width: usize, height: usize) -> Position {
    Position::from_fn(width, height, |Point { x, y }| {
        let door = if y % 4 == 1 { width as i32 - 1 } else { 0 };
        if y % 2 == 0 || x == door { Cell::Free } else { Cell::Rock }
    })
}

/// Whole rows and columns of obstacles, which close off regions.
fn fences(width: usize, height: usize, dice: &mut Dice) -> Position {
    let mut position = Position::filled(width, height, Cell::Free);
    for _ in 0..dice.range(1..=4) {
        let (through, upright, cell) = (spot(&position, dice), dice.one_in(2), dice.pick(&OBSTACLES));
        for point in
            position.points().filter(|at| if upright { at.x == through.x } else { at.y == through.y })
        {
            position[point] = cell;
        }
    }
    position
}

/// Obstacles that touch only at their corners: slanting lines, or with a period of 2 a chessboard.
fn diagonals(width: usize, height: usize, dice: &mut Dice) -> Position {
    let (period, mixed) = (dice.pick(&[2, 2, 3, 5, 11]), dice.one_in(2));
    Position::from_fn(width, height, |Point { x, y }| match (x + y) % period {
        0 if mixed => OBSTACLES[dice.bulk().random_range(0..OBSTACLES.len())],
        0 => Cell::Rock,
        _ => Cell::Free,
    })
}
