//! Running a program on one input after another, by forking where it can and afresh where it must.

use std::collections::HashSet;
use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::fork_server::{ForkServer, ServerCommand};
use super::{Limits, Outcome, WorkingFolder};
use crate::program::Program;
use crate::records::Digest;
use crate::{interrupt, output};

/// From this size on, starting is a small part of a run, and time and memory are what is being tested.
const LARGE_INPUT: usize = 1 << 18;
/// A fork's failure is dropped only after this many fresh runs have passed, or fresh runs for this long.
const DISPROVING: (u32, Duration) = (200, Duration::from_secs(3));
const FORK_ONLY: &str =
    "note: a program failed when forked but not in a fresh process, so it is no longer forked";

/// Whether a program is being judged. All forks of a server share its addresses and Python's hash seed,
/// so a suspect, which may be wrong under only some of them, must meet many.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// The program that is being checked.
    Suspect,
    /// One that helps to check it, such as a reference.
    #[allow(dead_code)]
    Tool,
}

impl Role {
    /// How many runs start afresh before the first fork, and how many forks a server then makes.
    /// One fresh run comes between two servers.
    fn schedule(self) -> (u64, u64) {
        match self {
            Self::Suspect => (20, 40),
            Self::Tool => (2, 1000),
        }
    }
}

/// What one run is given.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// These follow the program's own arguments.
    pub arguments: &'a [OsString],
    /// Its standard input.
    pub input: &'a [u8],
    /// What it may use.
    pub limits: Limits,
    /// Where it runs.
    pub folder: WorkingFolder,
}

impl Run<'_> {
    fn key(&self) -> u64 {
        Digest::of(self.input).0 ^ Digest::of(format!("{:?}", self.arguments)).0
    }
}

/// A program that is run many times. Threads may share it, and each then has a fork server to itself.
pub struct Runner {
    program: Program,
    role: Role,
    command: OnceLock<Option<ServerCommand>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    idle: Vec<ForkServer>,
    /// How many of the next runs start afresh.
    fresh_runs: u64,
    /// The runs that have failed, which start afresh whenever they are repeated.
    failed: HashSet<u64>,
}

impl Runner {
    /// Starts nothing yet.
    pub fn new(program: Program, role: Role) -> Self {
        let state = Mutex::new(State { fresh_runs: role.schedule().0, ..State::default() });
        Self { program, role, command: OnceLock::new(), state }
    }

    /// What `judge` makes of a run. A failure, which is the inner error, is always that of a fresh process.
    pub fn judge<T, F>(
        &self,
        run: Run,
        mut judge: impl FnMut(Outcome) -> Result<Result<T, F>>,
    ) -> Result<Result<T, F>> {
        let Some(forked) = self.fork(run)? else { return self.judge_afresh(run, judge) };
        // A fork's limits are a little tighter, so only a fresh process can be said to exceed them.
        let is_within_limits = forked.exceeded.is_none();
        if is_within_limits && let Ok(passed) = judge(forked)? {
            return Ok(Ok(passed));
        }
        let (start, mut runs) = (Instant::now(), 1);
        let mut judged = self.judge_afresh(run, &mut judge)?;
        // The program may be one that fails only now and then.
        while judged.is_ok() && runs < DISPROVING.0 && start.elapsed() < DISPROVING.1 {
            (judged, runs) = (self.judge_afresh(run, &mut judge)?, runs + 1);
        }
        if judged.is_ok() {
            self.stop_forking();
            if is_within_limits {
                output::note(FORK_ONLY);
            }
        }
        Ok(judged)
    }

    fn judge_afresh<T, F>(
        &self,
        run: Run,
        judge: impl FnOnce(Outcome) -> Result<Result<T, F>>,
    ) -> Result<Result<T, F>> {
        let judged = judge(self.afresh(run)?)?;
        if judged.is_err() {
            self.state().failed.insert(run.key());
        }
        Ok(judged)
    }

    /// One run in a fresh process.
    pub fn afresh(&self, run: Run) -> Result<Outcome> {
        let mut program = self.program.clone();
        program.arguments.extend_from_slice(run.arguments);
        let outcome = Outcome::of(&program, run.input, run.limits, run.folder)?;
        if outcome.exceeded.is_some() {
            // The next run is likely to do the same, and would then be made twice.
            self.start_afresh(1);
        }
        Ok(outcome)
    }

    /// The outcome of a forked run, unless this one should start afresh.
    fn fork(&self, run: Run) -> Result<Option<Outcome>> {
        let mut state = self.state();
        if state.fresh_runs > 0 || run.input.len() >= LARGE_INPUT || state.failed.contains(&run.key()) {
            state.fresh_runs = state.fresh_runs.saturating_sub(1);
            return Ok(None);
        }
        let idle = state.idle.pop().filter(|server| server.conditions == (run.limits.memory, run.folder));
        drop(state);
        let forked = || -> Option<_> {
            let command = self.command.get_or_init(|| ServerCommand::of(&self.program)).as_ref()?;
            let mut server = idle.or_else(|| ForkServer::start(command, run.limits, run.folder).ok())?;
            Some((server.run(run.arguments, run.input, run.limits).ok()?, server))
        };
        let Some((outcome, server)) = forked() else {
            interrupt::check()?;
            self.stop_forking();
            return Ok(None);
        };
        if outcome.exceeded.is_none() && server.forks < self.role.schedule().1 {
            self.state().idle.push(server);
        } else {
            self.start_afresh(1);
        }
        Ok(Some(outcome))
    }

    fn stop_forking(&self) {
        self.start_afresh(u64::MAX);
        self.state().idle.clear();
    }

    fn start_afresh(&self, runs: u64) {
        let mut state = self.state();
        state.fresh_runs = state.fresh_runs.max(runs);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}
