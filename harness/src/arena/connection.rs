//! The lines that pass between the arena and a program in one game.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};
use tiltyard_core::game::{Forfeit, Reason};
use tiltyard_core::text::quote;

use super::launcher::Launcher;
use super::limits::BotLimits;
use crate::process::{Ended, Event, Launch, Limit, Running, WorkingFolder};
use crate::program::Program;

/// The environment variable in which a program finds a seed for its game, if it wants one.
pub const SEED_VARIABLE: &str = "TILTYARD_SEED";
/// The time to exit once its output has closed or the game has ended.
const GRACE: Duration = Duration::from_millis(250);
/// A program that writes more than this after the game is not going to exit.
const MOST_LATE_BYTES: usize = 1024;
const TRANSCRIPT_LINES: usize = 10;

/// A program, and what we learn of it from game to game.
pub struct External {
    pub program: Program,
    /// The files that each game starts, and when they had last been changed.
    stamps: Vec<(PathBuf, Option<SystemTime>)>,
    /// Games in a row after which it had to be killed. From two on, we no longer wait for it to exit.
    overstays: AtomicU8,
    /// Made when a referee first needs a command for it.
    pub launcher: Mutex<Option<Launcher>>,
}

impl External {
    pub fn new(program: Program) -> Self {
        let is_run = |file: &&PathBuf| {
            let is_named = |word| std::path::absolute(word).is_ok_and(|named| named == **file);
            *file == program.path() || program.arguments().iter().any(is_named)
        };
        let stamps =
            program.own_files().iter().filter(is_run).map(|file| (file.clone(), modified(file))).collect();
        Self { stamps, program, overstays: AtomicU8::new(0), launcher: Mutex::default() }
    }

    /// Fails, with the program's own words, if it gives up before it reads anything. That is what a missing
    /// module, class or library looks like.
    pub fn check_start(&self, opening: &str, limits: BotLimits) -> Result<()> {
        // A failure counts only if it repeats in the user's own folder.
        if self.start_failure(opening, limits, WorkingFolder::Private)?.is_some()
            && let Some(failure) = self.start_failure(opening, limits, WorkingFolder::Shared)?
        {
            bail!(failure);
        }
        Ok(())
    }

    fn start_failure(
        &self,
        opening: &str,
        limits: BotLimits,
        folder: WorkingFolder,
    ) -> Result<Option<String>> {
        const STEP: Duration = Duration::from_millis(10);
        let mut running = self.start(limits, folder, 0)?;
        running.send(opening.as_bytes());
        // A long time for a move is no reason to wait longer for a program that never reads.
        let patience = BotLimits { move_ms: BotLimits::USUAL.move_ms, ..limits }.time(true);
        let (mut steps, mut printed) = (0..patience.div_duration_f64(STEP) as u64, Vec::new());
        while steps.next().is_some() && printed.len() <= MOST_LATE_BYTES {
            running.allow(STEP);
            let event = running.receive()?;
            let is_closed = event == Event::Closed;
            match event {
                Event::Output(bytes) => printed.extend_from_slice(bytes),
                Event::Exceeded(Limit::Memory) => break,
                _ => {}
            }
            if running.unread().is_some_and(|bytes| bytes < opening.len() as u64) {
                break;
            } else if is_closed {
                running.allow(GRACE);
                let Ok(exit) = running.wait()? else { break };
                let said = String::from_utf8_lossy(&printed).into_owned() + &running.stop()?.errors;
                let has_failed = match exit.0.code() {
                    // What a shell gives for a command that it cannot run.
                    Some(126 | 127) => true,
                    // A pipeline ends well if its last command does.
                    Some(0) => printed.is_empty() && !said.trim().is_empty(),
                    _ => !said.trim().is_empty(),
                };
                let failure = format!("it {exit} before it read anything\n{said}");
                return Ok(has_failed.then(|| failure.trim_end().to_owned()));
            }
        }
        Ok(None)
    }

    /// Fails if it is no longer the program with which the run began.
    pub fn check_unchanged(&self) -> Result<()> {
        for (file, before) in &self.stamps {
            ensure!(modified(file) == *before, "{} was changed during the run", file.display());
        }
        Ok(())
    }

    fn start(&self, limits: BotLimits, folder: WorkingFolder, seed: u64) -> Result<Running> {
        self.check_unchanged()?;
        let seed = seed.to_string();
        let launch = Launch { variables: &[(SEED_VARIABLE, &seed)], ..limits.launch(folder) };
        Running::start(&self.program, launch, limits.time(true))
    }
}

pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// Turns a program's output, cut anywhere, into lines.
#[derive(Default)]
pub struct Lines {
    bytes: Vec<u8>,
    /// How many of the bytes have been handed out.
    used: usize,
}

impl Lines {
    /// The most bytes in a line.
    pub const LONGEST: usize = 4096;

    /// Adds what the program wrote next.
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.used));
        self.bytes.extend_from_slice(bytes);
    }

    /// The next line without its newline, if all of it has come.
    pub fn take(&mut self) -> Result<Option<&[u8]>, Forfeit> {
        let rest = &self.bytes[self.used..];
        match rest.iter().take(Self::LONGEST + 1).position(|&byte| byte == b'\n') {
            Some(length) => {
                self.used += length + 1;
                Ok(Some(&rest[..length]))
            }
            None if rest.len() <= Self::LONGEST => Ok(None),
            None => {
                let detail =
                    format!("wrote over {} bytes with no newline: {}", Self::LONGEST, quote_line(rest));
                Err(Forfeit::new(Reason::Protocol, detail))
            }
        }
    }
}

/// A short, printable piece of a line that a program wrote, for a message.
pub fn quote_line(line: &[u8]) -> String {
    if line.trim_ascii().is_empty() {
        return "an empty line".to_owned();
    }
    let piece = line[..line.len().min(256)].trim_ascii_end();
    quote(&str::from_utf8(piece).map_or_else(|_| piece.escape_ascii().to_string(), str::to_owned))
}

/// One game of a program. The process starts with its first move.
pub struct Connection<'a> {
    external: &'a External,
    limits: BotLimits,
    folder: WorkingFolder,
    seed: u64,
    running: Option<Running>,
    is_paused: bool,
    has_moved: bool,
    unsent: String,
    lines: Lines,
    /// The last lines exchanged, if they are wanted.
    pub transcript: Option<VecDeque<String>>,
}

/// How a program left a game.
pub struct Parting {
    pub ended: Ended,
    /// Whether it wrote more once its input had been closed.
    pub wrote_late: bool,
}

impl<'a> Connection<'a> {
    pub fn new(external: &'a External, limits: BotLimits, folder: WorkingFolder, seed: u64) -> Self {
        let (running, is_paused, has_moved, unsent, lines, transcript) = Default::default();
        Self { external, limits, folder, seed, running, is_paused, has_moved, unsent, lines, transcript }
    }

    /// Whether it has been told or asked anything.
    pub fn is_used(&self) -> bool {
        self.running.is_some() || !self.unsent.is_empty()
    }

    /// Keeps `text` for the next [`Self::send`].
    pub fn tell(&mut self, text: &str) {
        self.unsent.extend([text, "\n"]);
    }

    /// Sends what it has been told, and lets it run.
    pub fn send(&mut self) -> Result<()> {
        let running = match &mut self.running {
            Some(running) => running,
            none => none.insert(self.external.start(self.limits, self.folder, self.seed)?),
        };
        running.send(self.unsent.as_bytes());
        if std::mem::take(&mut self.is_paused) {
            running.set_paused(false);
        }
        if self.transcript.is_some() {
            self.unsent.lines().for_each(|line| note(&mut self.transcript, || format!("we sent   `{line}`")));
        }
        self.unsent.clear();
        Ok(())
    }

    /// The end of what it has written to standard error since the last call.
    pub fn take_errors(&mut self) -> String {
        self.running.as_mut().map(Running::take_tail).unwrap_or_default()
    }

    /// Keeps it off the processors until the next [`Self::send`].
    pub fn pause(&mut self) {
        self.running.iter().for_each(|running| running.set_paused(true));
        self.is_paused = true;
    }

    /// Hands its lines to `parse` until they make a move. The outer error is ours or the system's, and stops
    /// the run. The inner one loses the game.
    pub fn ask<T>(
        &mut self,
        mut parse: impl FnMut(&[u8]) -> Result<Option<T>, Forfeit>,
    ) -> Result<Result<T, Forfeit>> {
        let (is_first_move, was_running) =
            (!std::mem::replace(&mut self.has_moved, true), self.running.is_some());
        // Only players that move in an instant are left running between their turns.
        let is_quick = was_running && !self.is_paused;
        self.send()?;
        let running = self.running.as_mut().expect("sending has started it");
        let allowed = self.limits.time(is_first_move);
        if was_running {
            running.allow(allowed);
        }
        let mut was_late = false;
        let forfeit = loop {
            match self.lines.take() {
                Err(forfeit) => return Ok(Err(forfeit)),
                Ok(Some(line)) => {
                    note(&mut self.transcript, || format!("it wrote  {}", quote_line(line)));
                    match parse(line).transpose() {
                        Some(parsed) => return Ok(parsed),
                        None => continue,
                    }
                }
                Ok(None) => {}
            }
            // One more read is made after the time is up, since the move may be there already.
            let is_overdue = std::mem::replace(&mut was_late, running.is_late());
            match if is_overdue {
                Event::Exceeded(Limit::Time)
            } else {
                running.receive_expecting(is_quick)?
            } {
                Event::Output(bytes) => self.lines.push(bytes),
                Event::Exceeded(Limit::Memory) => break self.limits.out_of_memory(),
                Event::Exceeded(_) => {
                    break Forfeit::new(
                        Reason::Time,
                        format!("ran out of time after {} ms", allowed.as_millis()),
                    );
                }
                Event::Closed => {
                    running.allow(GRACE);
                    let exit = running.wait()?.map(|exit| exit.to_string());
                    break Forfeit::new(
                        Reason::Crash,
                        exit.unwrap_or_else(|_| "closed its standard output".to_owned()),
                    );
                }
            }
        };
        Ok(Err(match &self.lines.bytes[self.lines.used..] {
            [] => forfeit,
            part => Forfeit {
                detail: format!("{}, having written {} but no newline", forfeit.detail, quote_line(part)),
                ..forfeit
            },
        }))
    }

    /// Sends its last lines, lets it exit if it is the kind that does, and kills what is left.
    pub fn close(&mut self) -> Result<Parting> {
        let overstays = &self.external.overstays;
        // It may have one more move to make before it reads that the game is over.
        let grace = match overstays.load(Relaxed) {
            0 | 1 if self.unsent.lines().count() > 1 => {
                self.limits.time(self.running.is_none()).clamp(GRACE, 4 * GRACE)
            }
            0 | 1 => GRACE,
            _ => Duration::ZERO,
        };
        self.send()?;
        let (mut running, mut written) = (self.running.take().expect("sending has started it"), 0);
        if !grace.is_zero() {
            running.close_input();
            running.allow(grace);
            let has_left = loop {
                match running.receive()? {
                    Event::Output(bytes) if written <= MOST_LATE_BYTES => written += bytes.len(),
                    Event::Closed => break running.wait()?.is_ok(),
                    _ => break false,
                }
            };
            overstays.store(if has_left { 0 } else { overstays.load(Relaxed).saturating_add(1) }, Relaxed);
        }
        Ok(Parting { ended: running.stop()?, wrote_late: written > 0 })
    }
}

fn note(transcript: &mut Option<VecDeque<String>>, line: impl FnOnce() -> String) {
    if let Some(lines) = transcript {
        lines.push_back(line());
        lines.drain(..lines.len().saturating_sub(TRANSCRIPT_LINES));
    }
}
