//! A program in one of the referee's seats.

use std::collections::VecDeque;
use std::io;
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
const LAST_WORDS_BYTES: usize = 1024;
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

    fn start(&self, clock: Clock, seed: u64) -> Result<Running> {
        let file = self.program.script().unwrap_or(self.program.path());
        ensure!(stamps(&self.program) == self.stamps, "{} was changed during the run", file.display());
        let wiring = if clock.pipes { Wiring::Pipe } else { Wiring::Terminal };
        self.program.start(wiring, Some((SEED_VARIABLE, &seed.to_string())))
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

    /// Keeps `reply` for the next [`Self::send`].
    pub fn hear(&mut self, reply: Reply) {
        self.unsent.extend([reply.word(), "\n"]);
    }

    /// The outer error is ours or the system's, and stops the run. The inner one loses the game.
    pub fn choose(&mut self) -> Result<Result<Move, Forfeit>> {
        let allowed = self.allowance();
        self.send()?;
        let running = self.running.as_mut().expect("sending has started it");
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
        self.send()?;
        let mut running = self.running.take().expect("sending has started it");
        if !grace.is_zero() {
            running.close_input();
            let has_left = leaves(&mut running, Instant::now() + grace)?;
            overstays.store(if has_left { 0 } else { overstays.load(Relaxed).saturating_add(1) }, Relaxed);
        }
        Ok(running.stop()?)
    }

    fn allowance(&self) -> Duration {
        let start_ms = if self.running.is_none() { self.clock.start_ms } else { 0 };
        Duration::from_millis(u64::from(self.clock.move_ms) + u64::from(start_ms))
    }

    /// Sends what it has yet to hear, and starts it first if need be.
    pub fn send(&mut self) -> Result<()> {
        let running = match &mut self.running {
            Some(running) => running,
            none => none.insert(self.external.start(self.clock, self.seed)?),
        };
        running.send(self.unsent.as_bytes());
        self.unsent.lines().for_each(|line| note(&mut self.transcript, || format!("we sent   `{line}`")));
        self.unsent.clear();
        Ok(())
    }
}

/// Whether it exits by `deadline`. One that goes on writing moves is not going to.
fn leaves(running: &mut Running, deadline: Instant) -> io::Result<bool> {
    let mut written = 0;
    while written <= LAST_WORDS_BYTES {
        match running.receive(deadline)? {
            Event::Output(bytes) => written += bytes.len(),
            Event::Closed => return Ok(running.wait(deadline)?.is_some()),
            Event::Deadline => break,
        }
    }
    Ok(false)
}

fn note(transcript: &mut Option<VecDeque<String>>, line: impl FnOnce() -> String) {
    if let Some(lines) = transcript {
        lines.push_back(line());
        lines.drain(..lines.len().saturating_sub(TRANSCRIPT_LINES));
    }
}
