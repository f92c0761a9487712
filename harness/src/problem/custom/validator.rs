//! Asks a validator whether a case is valid, and goes on if it only falls over on some.

use std::os::unix::process::ExitStatusExt;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tiltyard_core::Finding;

use super::tool::{Tool, ToolFault, status, time_for};

/// A validator that has failed this often, and has never accepted a case, is broken.
const MOST_FAULTS: u32 = 3;
/// One that is known to hang gets this many times its quickest run, or it would use up all the time.
const PATIENCE: u32 = 20;
/// After so many refusals by a fresh process, a fork's is believed. It blames nobody, and most cases may get one.
const CONFIRMED_REFUSALS: u32 = 10;

pub struct Validator {
    tool: Tool,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    quickest_acceptance: Option<Duration>,
    refusals: u32,
    faults: u32,
    first_fault: Option<Finding>,
}

impl Validator {
    pub fn new(tool: Tool) -> Self {
        Self { tool, history: Mutex::default() }
    }

    /// For a case that should be valid: fails with what the validator said, or with its own fault.
    pub fn insist(&self, text: &str) -> Result<()> {
        match self.run(text, time_for(text.len()), true)?? {
            Some(said) => bail!("{}", format!("{} refuses it\n{said}", self.tool.title).trim_end()),
            None => Ok(()),
        }
    }

    /// A case on which it crashes or hangs is taken to be invalid, as it most often is.
    pub fn accepts(&self, text: &str) -> Result<bool> {
        let History { quickest_acceptance, refusals, faults, .. } = *self.history();
        let full = time_for(text.len());
        let brief =
            |quickest: Duration| full - time_for(0) + (quickest * PATIENCE).max(Duration::from_millis(50));
        let time = quickest_acceptance.filter(|_| faults > 0).map_or(full, brief);
        match self.run(text, time.min(full), refusals < CONFIRMED_REFUSALS)? {
            Ok(None) => Ok(true),
            Ok(Some(_)) => {
                self.history().refusals = CONFIRMED_REFUSALS.min(refusals + 1);
                Ok(false)
            }
            Err(ToolFault(fault)) => {
                let mut history = self.history();
                history.faults += 1;
                if history.faults >= MOST_FAULTS && history.quickest_acceptance.is_none() {
                    bail!(ToolFault(fault));
                }
                history.first_fault.get_or_insert(*fault);
                Ok(false)
            }
        }
    }

    pub fn first_fault(&self) -> Option<Finding> {
        self.history().first_fault.clone()
    }

    /// None for a valid case, and otherwise its standard error.
    fn run(
        &self,
        text: &str,
        time: Duration,
        needs_confirming: bool,
    ) -> Result<Result<Option<String>, ToolFault>> {
        let start = Instant::now();
        let judged =
            self.tool.complaint(&[], text, time, needs_confirming, |outcome| match status(outcome) {
                Some(0 | 42) => Some(None),
                // A failed assertion is how many validators refuse.
                None if outcome.ended.exit?.0.signal() != Some(libc::SIGABRT) => None,
                _ => Some(Some(outcome.ended.errors.clone())),
            })?;
        if let Ok(None) = judged {
            let quickest = &mut self.history().quickest_acceptance;
            *quickest = Some(quickest.unwrap_or(Duration::MAX).min(start.elapsed()));
        }
        Ok(judged)
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().expect("nothing panics while it is held")
    }
}
