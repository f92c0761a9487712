//! The built-in bots. A new one is a file with a [`Builtin`] in it, and a line in [`BUILTINS`].

mod cross;
mod expert;
mod fence_builder;
mod known_map;
mod mincut;
mod random;
mod spec;
mod voronoi;

pub use spec::{Builtin, Role, Setting, Spec, SpecError};

use crate::territory::{Forfeit, Move, Player, Point, Reply, Start};

/// Every built-in bot, from the simplest up.
pub static BUILTINS: &[Builtin] = &[random::BOT, voronoi::BOT, cross::BOT, mincut::BOT, expert::BOT];

/// A strategy. It is made from a [`Start`] and a seed, and then learns nothing but its own replies.
pub trait Bot {
    /// The next move.
    fn choose(&mut self) -> Move;

    /// Learns how the wall that it has just tried was answered: `WALL`, `ROCK` or `ENEMY`.
    fn learn(&mut self, point: Point, reply: Reply);
}

/// A built-in bot as a [`Player`]. Made by [`Spec::player`].
pub struct BotPlayer {
    spec: Spec,
    seed: u64,
    bot: Option<Box<dyn Bot>>,
    played: Move,
}

impl Player for BotPlayer {
    fn start(&mut self, start: Start) {
        self.bot = Some(self.spec.bot(start, self.seed));
    }

    fn choose(&mut self) -> Result<Move, Forfeit> {
        self.played = self.bot.as_mut().map_or(Move::Pass, |bot| bot.choose());
        Ok(self.played)
    }

    fn hear(&mut self, reply: Reply) {
        let played = std::mem::replace(&mut self.played, Move::Pass);
        if let (Some(bot), Move::Wall(point), Reply::Wall | Reply::Rock | Reply::Enemy) =
            (&mut self.bot, played, reply)
        {
            bot.learn(point, reply);
        }
    }
}
