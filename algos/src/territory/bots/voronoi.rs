//! Voronoi: fence off the cells that are nearer to its own walls than to where the opponent may be.

use std::collections::VecDeque;

use super::{Bot, Builtin};
use crate::territory::{Cell, Grid, Move, Point, Position, Reply, Seat, Start};

pub(super) const BOT: Builtin = Builtin {
    name: "voronoi",
    idea: "fences off the cells nearer to its walls than to where it believes the opponent is",
    settings: &[],
    make: |start, _, _| Box::new(Voronoi::new(start)),
};

const OWN: Cell = Cell::Wall(Seat::First);

struct Voronoi {
    known: Position,
    guess: Point,
    fence: Option<Grid<bool>>,
}

impl Voronoi {
    fn new(Start { width, height, wall }: Start) -> Self {
        let mut known = Position::filled(width, height, Cell::Free);
        known[wall] = OWN;
        let guess = Point::new(width as i32 - 1 - wall.x, height as i32 - 1 - wall.y);
        Self { known, guess, fence: None }
    }

    /// The cells on the near side of the border between the two Voronoi regions.
    fn border(&self) -> Grid<bool> {
        let known = &self.known;
        let mut ours = Grid::filled(known.width(), known.height(), None);
        let theirs = known.walls(Seat::Second).chain([self.guess]).map(|point| (point, false));
        let mut queue: VecDeque<_> = theirs.chain(known.walls(Seat::First).map(|at| (at, true))).collect();
        while let Some((point, side)) = queue.pop_front() {
            if ours.get(point) == Some(None) {
                ours[point] = Some(side);
                queue.extend(point.neighbours().map(|next| (next, side)));
            }
        }
        Grid::from_fn(known.width(), known.height(), |Point { x, y }| {
            let mut around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| Point::new(x + dx, y + dy)));
            ours[Point::new(x, y)] == Some(true) && around.any(|next| ours.get(next) == Some(Some(false)))
        })
    }
}

impl Bot for Voronoi {
    fn choose(&mut self) -> Move {
        let fence = self.fence.take().unwrap_or_else(|| self.border());
        let known = &self.known;
        let mut seen = Grid::filled(known.width(), known.height(), false);
        let steps = known.walls(Seat::First).flat_map(Point::neighbours);
        let mut queue: VecDeque<_> = steps.map(|step| (step, step)).collect();
        while let Some((point, step)) = queue.pop_front() {
            if known.get(point) == Some(Cell::Free) && !std::mem::replace(&mut seen[point], true) {
                if fence[point] {
                    self.fence = Some(fence);
                    return Move::Wall(step);
                }
                queue.extend(point.neighbours().map(|next| (next, step)));
            }
        }
        self.fence = Some(fence);
        Move::Pass
    }

    fn learn(&mut self, point: Point, reply: Reply) {
        self.known[point] = match reply {
            Reply::Wall => OWN,
            Reply::Enemy => Cell::Wall(Seat::Second),
            _ => Cell::Rock,
        };
        if reply == Reply::Enemy {
            self.fence = None;
        }
    }
}
