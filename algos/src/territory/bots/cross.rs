//! Cross: go to the centre, then run a wall to each border, round whatever is in the way.
//!
//! ```text
//! . . . 0 . . .
//! . . . 0 . 1 .     the opponent is in one quarter,
//! 0 0 0 0 0 0 0     so the other three are ours,
//! . . . 0 . . .     and there is no need to know which
//! ```
//!
//! The two short arms come first: together they already shut the opponent out of half the board.
//! One A* search for each arm and each `ROCK` or `ENEMY`.

use super::known_map::{CellIndex, Known, KnownMap};
use super::{Bot, Builtin};
use crate::territory::{Move, Point, Reply, Start};

pub(super) const BOT: Builtin = Builtin {
    name: "cross",
    idea: "goes to the centre, then runs a wall to each border, round whatever it meets",
    settings: &[],
    make: |start, _, _| Box::new(Cross::new(start)),
};

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Centre,
    Row(i32),
    Column(i32),
}

struct Cross {
    map: KnownMap,
    /// What is left to reach, next goal last.
    goals: Vec<Goal>,
    hub: CellIndex,
    tip: CellIndex,
    route: Vec<CellIndex>,
}

impl Cross {
    fn new(start: Start) -> Self {
        let map = KnownMap::new(start);
        // The arm on the far side from the start is the one that the opponent is likelier to cut.
        let far_last = |at: i32, side: i32| if 2 * at < side { [0, side - 1] } else { [side - 1, 0] };
        let rows = far_last(start.wall.y, map.height).map(Goal::Row);
        let columns = far_last(start.wall.x, map.width).map(Goal::Column);
        let arms = if map.height <= map.width { [columns, rows] } else { [rows, columns] };
        let goals = arms.into_iter().flatten().chain([Goal::Centre]).collect();
        Self { goals, hub: map.newest_wall(), tip: map.newest_wall(), route: Vec::new(), map }
    }

    fn route_to(&self, goal: Goal) -> Option<Vec<CellIndex>> {
        let (map, centre) = (&self.map, self.map.centre());
        let off_column = |at: Point| at.x.abs_diff(centre.x);
        let off_row = |at: Point| at.y.abs_diff(centre.y);
        match goal {
            Goal::Row(y) => map.route(self.tip, |at| at.y.abs_diff(y), off_column),
            Goal::Column(x) => map.route(self.tip, |at| at.x.abs_diff(x), off_row),
            Goal::Centre if matches!(map[map.cell(centre)], Known::Rock | Known::Enemy) => None,
            // Coming in along a short arm builds part of it for nothing.
            Goal::Centre => map.route(
                self.tip,
                |at| off_column(at) + off_row(at),
                |at| if map.height <= map.width { off_column(at) } else { off_row(at) },
            ),
        }
    }
}

impl Bot for Cross {
    fn choose(&mut self) -> Move {
        while let Some(&goal) = self.goals.last() {
            if self.route.is_empty() {
                self.route = self.route_to(goal).unwrap_or_default();
            }
            while let Some(cell) = self.route.pop_if(|cell| self.map[*cell] == Known::Own) {
                self.tip = cell;
            }
            if !self.route.is_empty() {
                break;
            }
            if goal == Goal::Centre {
                self.hub = self.tip;
            }
            self.tip = self.hub;
            self.goals.pop();
        }
        self.map.play(self.route.last().copied())
    }

    fn learn(&mut self, point: Point, reply: Reply) {
        self.map.learn(point, reply);
        if reply != Reply::Wall {
            self.route.clear();
        }
    }
}
