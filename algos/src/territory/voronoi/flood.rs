//! Plain breadth-first search: measure each cell's distance from each player's walls, and compare.
//!
//! ```text
//! 0.....1    from 0  .12345.    regions  .00=11.
//!            from 1  .54321.
//! ```
//!
//! O(cells).

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::{Nearest, Regions};
use crate::territory::{Cell, Grid, Position, Seat};

const UNREACHED: u32 = u32::MAX;

pub fn regions(position: &Position) -> Regions {
    let [first, second] = Seat::BOTH.map(|seat| distances(position, seat));
    Regions::from_fn(position, |point| match first[point].cmp(&second[point]) {
        Ordering::Less => Nearest::Player(Seat::First),
        Ordering::Greater => Nearest::Player(Seat::Second),
        Ordering::Equal if first[point] == UNREACHED => Nearest::Neither,
        Ordering::Equal => Nearest::Tie,
    })
}

fn distances(position: &Position, seat: Seat) -> Grid<u32> {
    let mut distances = Grid::filled(position.width(), position.height(), UNREACHED);
    let mut queue: VecDeque<_> = position.walls(seat).map(|wall| (wall, 0)).collect();
    while let Some((point, distance)) = queue.pop_front() {
        for next in point.neighbours() {
            if position.get(next) == Some(Cell::Free) && distances[next] == UNREACHED {
                distances[next] = distance + 1;
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
