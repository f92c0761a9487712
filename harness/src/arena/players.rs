//! The players of one game as its referee sees them, with a stopwatch on each.
//!
//! Only one player runs at a time. What a program is told is held back until its next turn, and between its
//! turns it is paused, so that it takes no processor from the others. While all move in an instant, passing the
//! lines is the whole cost of a game, and they then go at once.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_core::derive_seed;
use tiltyard_core::game::Forfeit;

use super::connection::{Connection, External};
use super::limits::BotLimits;
use crate::interrupt;
use crate::process::WorkingFolder;

const INSTANT: Duration = Duration::from_micros(100);

/// What makes a bot's moves.
pub enum Player<Builtin> {
    Builtin(Builtin),
    Program(Box<External>),
}

/// The players of one game, by seat.
pub struct Players<'a, Builtin> {
    seats: Vec<Seat<'a, Builtin>>,
    limits: BotLimits,
    /// How many moves in a row took no time.
    instant_moves: Cell<usize>,
    /// When the last move ended, if it was a built-in bot's. Reading the clock costs more than such a move.
    lap: Cell<Option<Instant>>,
    /// What the programs wrote in each turn, if that is wanted.
    words: RefCell<Option<Vec<Words>>>,
}

struct Seat<'a, Builtin> {
    player: &'a Player<Builtin>,
    seed: u64,
    folder: WorkingFolder,
    connection: Option<RefCell<Connection<'a>>>,
    stats: RefCell<PlayerStats>,
}

/// What a program wrote in one turn.
#[derive(serde::Serialize)]
pub struct Words {
    /// The seat's own turns are counted from 1. None for the rest of the game, or all of it under a referee.
    pub turn: Option<usize>,
    pub seat: usize,
    pub output: String,
    pub stderr: String,
}

/// How a bot behaved in a game.
#[derive(Default)]
pub struct PlayerStats {
    /// The time for all its moves.
    pub thinking: Duration,
    /// A program's first move, which includes its start-up and is left out of `slowest`.
    pub start_up: Option<Duration>,
    /// The time for its slowest move.
    pub slowest: Duration,
    /// The end of a program's standard error.
    pub errors: String,
    /// The last lines exchanged with a program, if they were kept.
    pub transcript: Vec<String>,
    /// Whether a program had to be killed after the game.
    pub overstayed: bool,
    /// Whether a program wrote more once its input had been closed.
    pub wrote_late: bool,
    /// Set if a program's memory went past its limit, even for too short a time to be stopped.
    out_of_memory: Option<Forfeit>,
}

impl PlayerStats {
    /// The seat that loses a game for its memory, however the game went, if one does.
    pub fn out_of_memory(by_seat: &[Self]) -> Option<(usize, Forfeit)> {
        by_seat.iter().enumerate().find_map(|(seat, stats)| Some((seat, stats.out_of_memory.clone()?)))
    }
}

impl<'a, Builtin> Players<'a, Builtin> {
    /// A bot's seed comes from the board's and from its seat. Two versions of a bot thus meet the same luck,
    /// and differ only where they play differently.
    pub(super) fn new(
        players: impl Iterator<Item = (&'a Player<Builtin>, WorkingFolder)>,
        limits: BotLimits,
        seed: u64,
    ) -> Self {
        let seats = (0..).zip(players).map(|(seat, (player, folder))| {
            // 31 bits fit the `int` of any language.
            let seed = derive_seed(seed, seat) >> 33;
            let connection = match player {
                Player::Builtin(_) => None,
                Player::Program(external) => Some(Connection::new(external, limits, folder, seed).into()),
            };
            Seat { player, seed, folder, connection, stats: RefCell::default() }
        });
        Self {
            seats: seats.collect(),
            limits,
            instant_moves: Cell::new(0),
            lap: Cell::new(None),
            words: RefCell::default(),
        }
    }

    pub(super) fn keep_words(&self) {
        self.words.replace(Some(Vec::new()));
    }

    pub(super) fn take_words(&self) -> Vec<Words> {
        self.words.take().unwrap_or_default()
    }

    pub(super) fn keep_transcripts(&self) {
        for connection in self.seats.iter().filter_map(|seat| seat.connection.as_ref()) {
            connection.borrow_mut().transcript = Some(Default::default());
        }
    }

    /// The built-in bot in `seat` and its seed, unless a program sits there.
    pub fn builtin(&self, seat: usize) -> Option<(&'a Builtin, u64)> {
        let Seat { player, seed, .. } = self.seats[seat];
        if let Player::Builtin(bot) = player { Some((bot, seed)) } else { None }
    }

    /// The program in `seat` and where it is to run, for a referee that starts it itself.
    pub(super) fn program(&self, seat: usize) -> Option<(&'a External, WorkingFolder)> {
        let Seat { player, folder, .. } = self.seats[seat];
        if let Player::Program(external) = player { Some((external, folder)) } else { None }
    }

    pub(super) fn limits(&self) -> BotLimits {
        self.limits
    }

    /// Keeps `errors` as the standard error of a program that a referee started.
    pub(super) fn keep_errors(&self, seat: usize, errors: &str) {
        errors.clone_into(&mut self.seats[seat].stats.borrow_mut().errors);
    }

    /// Times `choose` as a move of the built-in bot in `seat`. It fails only after Ctrl-C.
    pub fn time<T>(&self, seat: usize, choose: impl FnOnce() -> T) -> Result<T> {
        interrupt::check()?;
        let asked = self.lap.take().unwrap_or_else(Instant::now);
        let (chosen, now) = (choose(), Instant::now());
        self.lap.set(Some(now));
        self.charge(seat, now - asked);
        Ok(chosen)
    }

    /// Tells the program in `seat` some lines, without their last newline. It gets them by its next turn.
    pub fn tell(&self, seat: usize, lines: &str) -> Result<()> {
        let mut connection = self.connection(seat).borrow_mut();
        connection.tell(lines);
        if self.is_instant() { connection.send() } else { Ok(()) }
    }

    /// Asks the program in `seat` for a move, which `parse` makes out of as many lines as it needs. The outer
    /// error is ours or the system's, and stops the run. The inner one loses the game.
    pub fn ask<T>(
        &self,
        seat: usize,
        mut parse: impl FnMut(&[u8]) -> Result<Option<T>, Forfeit>,
    ) -> Result<Result<T, Forfeit>> {
        interrupt::check()?;
        let (mut connection, asked) =
            (self.connection(seat).borrow_mut(), self.lap.take().unwrap_or_else(Instant::now));
        let (mut words, mut output) = (self.words.borrow_mut(), String::new());
        let chosen = connection.ask(|line| {
            if words.is_some() {
                output.extend([&String::from_utf8_lossy(line), "\n"]);
            }
            parse(line)
        })?;
        if let Some(words) = &mut *words {
            let turn = words.iter().rfind(|it| it.seat == seat).and_then(|it| it.turn).unwrap_or(0) + 1;
            words.push(Words { turn: Some(turn), seat, output, stderr: connection.take_errors() });
        }
        self.charge(seat, asked.elapsed());
        if !self.is_instant() {
            connection.pause();
        }
        Ok(chosen)
    }

    /// Ends the programs, and says how each player behaved.
    pub(super) fn finish(self) -> Result<Vec<PlayerStats>> {
        let finish = |Seat { connection, stats, .. }: Seat<Builtin>| {
            let Some(mut connection) = connection.map(RefCell::into_inner).filter(Connection::is_used) else {
                return Ok(stats.into_inner());
            };
            let parting = connection.close()?;
            Ok(PlayerStats {
                overstayed: parting.ended.exit.is_none(),
                wrote_late: parting.wrote_late,
                out_of_memory: (parting.ended.peak_memory > self.limits.memory())
                    .then(|| self.limits.out_of_memory()),
                errors: parting.ended.errors,
                transcript: connection.transcript.unwrap_or_default().into(),
                ..stats.into_inner()
            })
        };
        self.seats.into_iter().map(finish).collect()
    }

    fn connection(&self, seat: usize) -> &RefCell<Connection<'a>> {
        self.seats[seat].connection.as_ref().expect("only a program is told and asked")
    }

    fn is_instant(&self) -> bool {
        self.instant_moves.get() >= self.seats.len()
    }

    fn charge(&self, seat: usize, time: Duration) {
        let Seat { connection, stats, .. } = &self.seats[seat];
        let mut stats = stats.borrow_mut();
        stats.thinking += time;
        self.instant_moves.update(|moves| if time < INSTANT { moves + 1 } else { 0 });
        match (connection, stats.start_up) {
            (Some(_), None) => stats.start_up = Some(time),
            _ => stats.slowest = stats.slowest.max(time),
        }
    }
}
