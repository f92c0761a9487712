//! A program in one of the referee's seats.
//!
//! A reply is held back until the program's next turn. It cannot tell, and this way only one of the two
//! players runs at a time, so the time from the reply to the move is all its own.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use tiltyard_algos::territory::{Forfeit, Move, Reason, Reply, Start};

use super::Clock;
use super::protocol::{self, MoveParser};
use crate::interrupt;
use crate::process::{Ended, Event, Program, Running, Wiring};

/// Where a program finds a seed for its game, if it wants one.
pub const SEED_VARIABLE: &str = "TILTYARD_SEED";
/// The time to exit once its output has closed or the game has ended.
const GRACE: Duration = Duration::from_millis(250);
/// How often a wait looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(100);
const TRANSCRIPT_LINES: usize = 10;

/// A program, and what we learn of it from game to game.
pub struct External {
    pub program: Program,
    stamps: [Option<SystemTime>; 2],
    /// Games in a row after which it had to be killed. From two on, we no longer wait for it to exit.
    overstays: AtomicU8,
}

impl External {
    pub fn new(program: Program) -> Self {
        Self { stamps: stamps(&program), program, overstays: AtomicU8::new(0) }
    }
}

fn stamps(program: &Program) -> [Option<SystemTime>; 2] {
    [Some(program.path()), program.script()].map(|file| file?.metadata().ok()?.modified().ok())
}

/// One game of a program.
pub struct Remote<'a> {
    external: &'a External,
    clock: Clock,
    seed: u64,
    running: Option<Running>,
    unsent: String,
    parser: MoveParser,
    /// The last lines exchanged, if they are wanted.
    pub transcript: Option<VecDeque<String>>,
}

impl<'a> Remote<'a> {
    pub fn new(external: &'a External, clock: Clock, seed: u64, keeps_transcript: bool) -> Self {
        let transcript = keeps_transcript.then(VecDeque::new);
        let (unsent, parser) = Default::default();
        Self { external, clock, seed, running: None, unsent, parser, transcript }
    }

    pub fn start(&mut self, start: Start) {
        self.unsent = format!("{start}\n");
    }

    pub fn hear(&mut self, reply: Reply) {
        self.unsent.extend([reply.word(), "\n"]);
    }

    /// The outer error is ours or the system's, and stops the run. The inner one loses the game.
    pub fn choose(&mut self) -> Result<Result<Move, Forfeit>> {
        let allowed = self.allowance();
        self.wake()?;
        let running = self.running.as_mut().expect("it has just been woken");
        running.send(self.unsent.as_bytes());
        self.unsent.clear();
        // Its clock starts only now that it has its input.
        let deadline = Instant::now() + allowed;
        loop {
            let on_line =
                |line: &[u8]| note(&mut self.transcript, || format!("it wrote  {}", protocol::shown(line)));
            if let Some(chosen) = self.parser.next(on_line).transpose() {
                return Ok(chosen);
            }
            let until = deadline.min(Instant::now() + GLANCE);
            let (reason, detail) = match running.receive(until)? {
                Event::Output(bytes) => {
                    self.parser.push(bytes);
                    continue;
                }
                Event::Deadline if until < deadline => {
                    interrupt::check()?;
                    continue;
                }
                Event::Deadline => {
                    (Reason::Time, format!("ran out of time after {} ms", allowed.as_millis()))
                }
                Event::Closed => match running.wait(Instant::now() + GRACE)? {
                    Some(exit) => (Reason::Crash, exit.to_string()),
                    None => (Reason::Crash, "closed its standard output".to_owned()),
                },
            };
            return Ok(Err(Forfeit::new(reason, detail + &self.parser.leftover())));
        }
    }

    /// Sends the last reply, lets it exit if it is the kind that does, and kills what is left.
    pub fn dismiss(&mut self) -> Result<Ended> {
        let overstays = &self.external.overstays;
        // It may have one more move to make before it reads that the game is over.
        let grace = match overstays.load(Relaxed) {
            0 | 1 if self.unsent.lines().count() > 1 => self.allowance().clamp(GRACE, 4 * GRACE),
            0 | 1 => GRACE,
            _ => Duration::ZERO,
        };
        self.wake()?;
        let mut running = self.running.take().expect("it has just been woken");
        running.send_last(self.unsent.as_bytes());
        if !grace.is_zero() {
            match running.wait(Instant::now() + grace)? {
                Some(_) => overstays.store(0, Relaxed),
                None => overstays.store(overstays.load(Relaxed).saturating_add(1), Relaxed),
            }
        }
        Ok(running.stop()?)
    }

    fn allowance(&self) -> Duration {
        let start_ms = if self.running.is_none() { self.clock.start_ms } else { 0 };
        Duration::from_millis(u64::from(self.clock.move_ms) + u64::from(start_ms))
    }

    /// Starts the program if this is its first turn, and notes what it is about to be sent.
    fn wake(&mut self) -> Result<()> {
        if self.running.is_none() {
            let External { program, stamps: at_first, .. } = self.external;
            let file = program.script().unwrap_or(program.path());
            ensure!(stamps(program) == *at_first, "{} was changed during the run", file.display());
            let wiring = if self.clock.pipes { Wiring::Pipe } else { Wiring::Terminal };
            self.running = Some(program.start(wiring, Some((SEED_VARIABLE, &self.seed.to_string())))?);
        }
        if self.transcript.is_some() {
            self.unsent.lines().for_each(|line| note(&mut self.transcript, || format!("we sent   `{line}`")));
        }
        Ok(())
    }
}

fn note(transcript: &mut Option<VecDeque<String>>, line: impl FnOnce() -> String) {
    if let Some(lines) = transcript {
        lines.push_back(line());
        lines.drain(..lines.len().saturating_sub(TRANSCRIPT_LINES));
    }
}
