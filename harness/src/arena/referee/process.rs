//! A running referee: its lines, and the message for each way in which it fails.

use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use crate::arena::connection::{External, SEED_VARIABLE};
use crate::arena::limits::BotLimits;
use crate::output::indented;
use crate::process::{Event, Launch, Limit, Running, Wiring, WorkingFolder};
use crate::program::Program;

/// What a referee may print for one answer.
const MOST_MEGABYTES: usize = 16;
/// Of what it printed last, for a message.
const QUOTED_BYTES: usize = 600;

pub struct RefereeProgram {
    pub external: External,
    /// Its time for each answer.
    pub patience: Duration,
    pub seats: usize,
}

impl RefereeProgram {
    /// Starts `program`, which is this one with any arguments filled in.
    pub fn start(
        &self,
        program: &Program,
        seed: Option<u32>,
        output: Wiring,
        limits: BotLimits,
        folder: WorkingFolder,
    ) -> Result<RefereeProcess> {
        self.external.check_unchanged()?;
        let variables = [(SEED_VARIABLE, &*seed.unwrap_or(0).to_string())];
        // The bots may be its children.
        let memory = limits.memory() * self.seats as u64 + 2 * BotLimits::USUAL.memory();
        let launch = Launch { output, memory, variables: &variables, ..limits.launch(folder) };
        let running = Running::start(program, launch, self.patience)?;
        Ok(RefereeProcess { running, patience: self.patience, seed, printed: Vec::new(), used: 0 })
    }
}

pub struct RefereeProcess {
    pub running: Running,
    pub patience: Duration,
    seed: Option<u32>,
    /// What it has printed since it was last [answered](Self::answer), and a little more for a message.
    printed: Vec<u8>,
    /// How much of that has been handed out as lines.
    used: usize,
}

/// What a referee did wrong, as words that follow "it".
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl RefereeProcess {
    /// Sends it `text`, and starts its time afresh.
    pub fn answer(&mut self, text: &str) {
        self.running.send(text.as_bytes());
        self.running.allow(self.patience);
        let stale = self.used.saturating_sub(QUOTED_BYTES);
        self.printed.drain(..stale);
        self.used -= stale;
    }

    /// Its next line. None once it has exited with status 0.
    pub fn line(&mut self) -> Result<Option<String>> {
        let mut searched = self.used;
        let end = loop {
            if let Some(length) = self.printed[searched..].iter().position(|&byte| byte == b'\n') {
                break searched + length + 1;
            }
            searched = self.printed.len();
            if !self.receive()? {
                break searched;
            }
        };
        let line = String::from_utf8_lossy(&self.printed[std::mem::replace(&mut self.used, end)..end]);
        Ok((!line.is_empty())
            .then(|| line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned()))
    }

    /// All that it prints until it exits with status 0.
    pub fn all(&mut self) -> Result<String> {
        while self.receive()? {}
        Ok(String::from_utf8_lossy(&self.printed).into_owned())
    }

    /// Adds to `printed`, unless there is no more.
    fn receive(&mut self) -> Result<bool> {
        let was_late = self.running.is_late();
        let limit = match self.running.receive()? {
            Event::Output(_) if was_late => Limit::Time,
            Event::Output(_) if self.printed.len() > MOST_MEGABYTES << 20 => Limit::Output,
            Event::Output(bytes) => {
                self.printed.extend_from_slice(bytes);
                return Ok(true);
            }
            Event::Exceeded(limit) => limit,
            Event::Closed => match self.running.wait()? {
                Ok(exit) if exit.0.success() => return Ok(false),
                Ok(exit) => return Err(Fault(exit.to_string()).into()),
                Err(limit) => limit,
            },
        };
        Err(Error::new(Fault(match limit {
            Limit::Time => {
                format!("gave no answer in {} s; --referee-seconds allows more", self.patience.as_secs())
            }
            Limit::Memory => "used too much memory; --memory-mb allows more".to_owned(),
            Limit::Output => format!("printed over {MOST_MEGABYTES} MB"),
        })))
    }

    /// Stops it, and gives `ending` with the end of its standard error. A [`Fault`] gets the referee's own words.
    pub fn finish<T>(self, ending: Result<T>) -> Result<(T, String)> {
        let errors = self.running.stop()?.errors;
        let fault = match ending {
            Ok(ending) => return Ok((ending, errors)),
            Err(error) => error.downcast::<Fault>()?,
        };
        let printed =
            String::from_utf8_lossy(&self.printed[self.printed.len().saturating_sub(QUOTED_BYTES)..]);
        let seed = self.seed.map(|seed| format!(" on seed {seed}")).unwrap_or_default();
        let mut message = format!("the referee failed{seed}, so that game is not scored: it {fault}");
        for (stream, text) in [("output", &*printed), ("standard error", &errors)] {
            if !text.trim().is_empty() {
                message += &format!("\nThe end of its {stream}:\n{}", indented(text));
            }
        }
        Err(anyhow!(message))
    }
}
