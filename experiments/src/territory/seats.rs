//! Puts the arena's players, built in or programs, in the referee's two seats.

use anyhow::{Error, Result};
use tiltyard_algos::territory::bots::{BotPlayer, Spec};
use tiltyard_algos::territory::{Board, Forfeit, Move, Outcome, Player, Reason, Reply, Start, referee};
use tiltyard_harness::arena::Players;

use super::protocol::MoveParser;

pub fn play(board: &Board, players: &Players<Spec>) -> Result<Outcome> {
    let [mut first, mut second] = [0, 1].map(|seat| {
        let builtin = players.builtin(seat).map(|(spec, seed)| spec.player(seed));
        Seated { players, seat, builtin, unheard: None, failure: None }
    });
    let outcome = referee::play(board, [&mut first, &mut second]);
    first.failure.or(second.failure).map_or(Ok(outcome), Err)
}

struct Seated<'a, 'b> {
    players: &'a Players<'b, Spec>,
    seat: usize,
    /// None for a program.
    builtin: Option<BotPlayer>,
    /// A built-in bot hears its reply on its next turn, so that learning from it counts as thinking.
    unheard: Option<Reply>,
    /// Ctrl-C or a fault of the system. The referee sees a forfeit, and the game is thrown away.
    failure: Option<Error>,
}

impl Seated<'_, '_> {
    fn tell(&mut self, lines: &str) {
        self.failure = self.failure.take().or(self.players.tell(self.seat, lines).err());
    }

    fn ask(&mut self) -> Result<Result<Move, Forfeit>> {
        let Some(bot) = &mut self.builtin else {
            let mut parser = MoveParser::default();
            let chosen = self.players.ask(self.seat, |line| parser.parse(line))?;
            return Ok(chosen.map_err(|forfeit| parser.explain(forfeit)));
        };
        self.players.time(self.seat, || {
            self.unheard.take().into_iter().for_each(|reply| bot.hear(reply));
            bot.choose()
        })
    }
}

impl Player for Seated<'_, '_> {
    fn start(&mut self, start: Start) {
        match &mut self.builtin {
            Some(bot) => bot.start(start),
            None => self.tell(&start.to_string()),
        }
    }

    fn choose(&mut self) -> Result<Move, Forfeit> {
        self.ask().unwrap_or_else(|failure| {
            self.failure = Some(failure);
            Err(Forfeit::new(Reason::Crash, "the game was abandoned"))
        })
    }

    fn hear(&mut self, reply: Reply) {
        if self.builtin.is_some() { self.unheard = Some(reply) } else { self.tell(reply.word()) }
    }
}
