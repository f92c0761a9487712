//! Random walls: try any cell that touches one's own walls, then pass when the budget is spent.
//!
//! ```text
//! . ? ? .
//! ? 0 0 ?     each ? is as likely as the next, and none is tried twice
//! . ? ? .
//! ```
//!
//! Without a budget it would fill its own land and never score. O(1) a move.

use rand::RngExt;

use super::{Bot, Builtin, Role, Setting};
use crate::Random;
use crate::territory::{Grid, Move, Point, Reply, Start};

const BUDGET: Setting = Setting {
    name: "budget",
    help: "turns that it plays before passing, for each hundred cells",
    default: 25,
    range: 0..=100,
    role: Role::Style,
};

pub(super) const BOT: Builtin = Builtin {
    name: "random",
    idea: "random walls beside its own, until its budget of turns is spent",
    settings: &[BUDGET],
    make: |start, seed, spec| Box::new(RandomBot::new(start, seed, spec.value(&BUDGET))),
};

struct RandomBot {
    random: Random,
    turns_left: usize,
    untried: Vec<Point>,
    listed: Grid<bool>,
}

impl RandomBot {
    fn new(Start { width, height, wall }: Start, seed: u64, budget: u32) -> Self {
        let mut bot = Self {
            random: crate::random(seed),
            turns_left: width * height * budget as usize / 100,
            untried: Vec::with_capacity(width + height),
            listed: Grid::filled(width, height, false),
        };
        bot.listed[wall] = true;
        bot.learn(wall, Reply::Wall);
        bot
    }
}

impl Bot for RandomBot {
    fn choose(&mut self) -> Move {
        if self.turns_left == 0 || self.untried.is_empty() {
            return Move::Pass;
        }
        self.turns_left -= 1;
        let index = self.random.random_range(0..self.untried.len() as u32);
        Move::Wall(self.untried.swap_remove(index as usize))
    }

    fn learn(&mut self, point: Point, reply: Reply) {
        if reply == Reply::Wall {
            for next in point.neighbours() {
                if self.listed.get(next) == Some(false) {
                    self.listed[next] = true;
                    self.untried.push(next);
                }
            }
        }
    }
}
