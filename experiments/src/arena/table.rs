//! One game between any two bots, with a stopwatch on each.
//!
//! A program's reply is held back until its next turn. It cannot tell, and this way only one player runs
//! at a time, so the time from the reply to the move is all its own. Only while both move in an instant,
//! when passing the lines is the whole cost of a game, do replies go at once.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use tiltyard_algos::derive_seed;
use tiltyard_algos::territory::bots::BotPlayer;
use tiltyard_algos::territory::{Board, Forfeit, Move, Outcome, Player, Reason, Reply, Start, referee};

use super::bot::Kind;
use super::remote::Remote;
use super::{Bot, Clock};
use crate::interrupt;

const INSTANT: Duration = Duration::from_micros(100);

/// How a game is played, apart from its board and its bots.
#[derive(Clone, Copy)]
pub struct Table {
    pub clock: Clock,
    pub keeps_transcripts: bool,
}

pub struct Played {
    pub outcome: Outcome,
    pub seats: [Conduct; 2],
}

/// How a bot behaved in a game.
#[derive(Default)]
pub struct Conduct {
    pub thinking: Duration,
    /// A program's first move, which includes its start-up and is left out of `slowest`.
    pub start_up: Option<Duration>,
    pub slowest: Duration,
    /// The end of a program's standard error.
    pub errors: String,
    /// The last lines exchanged with a program.
    pub transcript: Vec<String>,
    /// Whether a program had to be killed after the game.
    pub overstayed: bool,
}

impl Table {
    /// A bot's seed comes from the board's and from its seat. Two versions of a bot thus meet the same
    /// luck, and differ only where they play differently.
    pub fn play(self, bots: [&Bot; 2], board: &Board, seed: u64) -> Result<Played> {
        let pace = &Pace::default();
        let [mut first, mut second] = [0, 1].map(|seat| {
            // 31 bits fit the `int` of any language.
            let seed = derive_seed(seed, seat as u64) >> 33;
            let mind = match &bots[seat].kind {
                Kind::Builtin(spec) => Mind::Builtin(spec.player(seed), None),
                Kind::External(external) => {
                    Mind::Remote(Box::new(Remote::new(external, self.clock, seed, self.keeps_transcripts)))
                }
            };
            Seated { mind, conduct: Conduct::default(), pace, failure: None }
        });
        let outcome = referee::play(board, [&mut first, &mut second]);
        match first.failure.take().or(second.failure.take()) {
            Some(failure) => Err(failure),
            None => Ok(Played { outcome, seats: [first.leave()?, second.leave()?] }),
        }
    }
}

/// What the two seats know of the game's last moves.
#[derive(Default)]
struct Pace {
    /// How many in a row took no time.
    instant_moves: Cell<u32>,
    /// When the last one ended, if it was a built-in bot's. Reading the clock costs more than such a move.
    lap: Cell<Option<Instant>>,
}

struct Seated<'a> {
    mind: Mind<'a>,
    conduct: Conduct,
    pace: &'a Pace,
    /// Ctrl-C or a fault of the system. The referee sees a forfeit, and the game is thrown away.
    failure: Option<Error>,
}

enum Mind<'a> {
    /// With the reply that it has yet to hear, so that learning from it counts as thinking.
    Builtin(BotPlayer, Option<Reply>),
    Remote(Box<Remote<'a>>),
}

impl Seated<'_> {
    fn think(&mut self) -> Result<Result<Move, Forfeit>> {
        interrupt::check()?;
        let asked = self.pace.lap.take().unwrap_or_else(Instant::now);
        let chosen = match &mut self.mind {
            Mind::Builtin(player, reply) => {
                reply.take().into_iter().for_each(|reply| player.hear(reply));
                player.choose()
            }
            Mind::Remote(remote) => remote.choose()?,
        };
        let now = Instant::now();
        self.pace.lap.set(matches!(self.mind, Mind::Builtin(..)).then_some(now));
        let (time, conduct) = (now - asked, &mut self.conduct);
        conduct.thinking += time;
        self.pace.instant_moves.update(|moves| if time < INSTANT { moves + 1 } else { 0 });
        match (&self.mind, conduct.start_up) {
            (Mind::Remote(_), None) => conduct.start_up = Some(time),
            _ => conduct.slowest = conduct.slowest.max(time),
        }
        Ok(chosen)
    }

    fn leave(self) -> Result<Conduct> {
        let Mind::Remote(mut remote) = self.mind else { return Ok(self.conduct) };
        let ended = remote.dismiss()?;
        Ok(Conduct {
            errors: ended.errors,
            overstayed: ended.exit.is_none(),
            transcript: remote.transcript.unwrap_or_default().into(),
            ..self.conduct
        })
    }
}

impl Player for Seated<'_> {
    fn start(&mut self, start: Start) {
        match &mut self.mind {
            Mind::Builtin(player, _) => player.start(start),
            Mind::Remote(remote) => remote.start(start),
        }
    }

    fn choose(&mut self) -> Result<Move, Forfeit> {
        self.think().unwrap_or_else(|failure| {
            self.failure = Some(failure);
            Err(Forfeit::new(Reason::Crash, "the game was abandoned"))
        })
    }

    fn hear(&mut self, reply: Reply) {
        match &mut self.mind {
            Mind::Builtin(_, unheard) => *unheard = Some(reply),
            Mind::Remote(remote) => {
                remote.hear(reply);
                if self.pace.instant_moves.get() >= 2
                    && !reply.is_last()
                    && let Err(failure) = remote.send()
                {
                    self.failure = Some(failure);
                }
            }
        }
    }
}
