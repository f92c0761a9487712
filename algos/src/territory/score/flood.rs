//! Plain flood fill: mark what each player reaches, then count the cells with one mark.
//!
//! ```text
//! ..0..1.    first reaches   aa.aa..    scores 2 and 1
//!            second reaches  ...bb.b
//! ```
//!
//! O(cells).

use super::Scores;
use crate::territory::{Cell, Grid, Point, Position, Seat};

pub fn scores(position: &Position) -> Scores {
    let owners = owners(position);
    Scores(Seat::BOTH.map(|seat| owners.values().iter().filter(|&&owner| owner == Some(seat)).count()))
}

/// Who scores each cell.
pub fn owners(position: &Position) -> Grid<Option<Seat>> {
    let [first, second] = Seat::BOTH.map(|seat| reach(position, seat));
    Grid::from_fn(position.width(), position.height(), |point| match (first[point], second[point]) {
        (true, false) => Some(Seat::First),
        (false, true) => Some(Seat::Second),
        _ => None,
    })
}

fn reach(position: &Position, seat: Seat) -> Grid<bool> {
    let mut reached = Grid::filled(position.width(), position.height(), false);
    let mut pending: Vec<Point> = position.walls(seat).collect();
    while let Some(point) = pending.pop() {
        for next in point.neighbours() {
            if position.get(next) == Some(Cell::Free) && !reached[next] {
                reached[next] = true;
                pending.push(next);
            }
        }
    }
    reached
}
