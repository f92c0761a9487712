//! Running a program on one input after another, by forking where it can and afresh where it must.

use std::collections::HashSet;
use std::ffi::OsString;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::fork_server::{ForkServer, ServerCommand};
use super::{Limit, Limits, Outcome, WorkingFolder};
use crate::program::Program;
use crate::records::Digest;
use crate::{interrupt, output};

/// From this size on, starting is a small part of a run, and time and memory are what is being tested.
const LARGE_INPUT: usize = 1 << 18;
/// Enough for one program and its tools. A whole class's servers would use up the memory.
const IDLE_FOR_EACH_THREAD: usize = 6;
/// A fork's failure is dropped only after this many fresh runs have passed, or fresh runs for this long.
const DISPROVING: (u32, Duration) = (200, Duration::from_secs(20));
const FORK_ONLY: &str =
    "note: a program failed when forked but not in a fresh process, so it is no longer forked";

/// Whether a program is being judged. All forks of a server share its addresses and Python's hash seed,
/// so a suspect, which may be wrong under only some of them, must meet many.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// The program that is being checked.
    Suspect,
    /// One that helps to check it, such as a reference.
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

/// The servers that no thread is using, by the number of their runner, from the longest idle.
static IDLE: Mutex<Vec<(u64, ForkServer)>> = Mutex::new(Vec::new());

/// A program that is run many times. Threads may share it, and each then has a fork server to itself.
pub struct Runner {
    number: u64,
    program: Box<Program>,
    role: Role,
    command: OnceLock<Option<Box<ServerCommand>>>,
    /// How many of the next runs start afresh.
    fresh_runs: AtomicU64,
    /// The runs on which a failure rests, which start afresh whenever they are repeated.
    disputed: Mutex<HashSet<u64>>,
}

impl Runner {
    /// Starts nothing yet.
    pub fn new(program: Program, role: Role) -> Self {
        static RUNNERS: AtomicU64 = AtomicU64::new(0);
        let (number, fresh_runs) = (RUNNERS.fetch_add(1, Relaxed), role.schedule().0.into());
        let program = Box::new(program);
        Self { number, program, role, command: OnceLock::new(), fresh_runs, disputed: Mutex::default() }
    }

    /// The program that it runs.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What `judge` makes of a run. A failure, which is the inner error, is always that of a fresh process.
    pub fn judge<T, F>(
        &self,
        run: Run,
        mut judge: impl FnMut(Outcome) -> Result<Result<T, F>>,
    ) -> Result<Result<T, F>> {
        let Some(forked) = self.fork(run)? else { return self.judge_afresh(run, judge) };
        // A fork's limits are a little tighter, so only a fresh process can be said to exceed them.
        let exceeded = forked.exceeded;
        if exceeded.is_none()
            && let Ok(passed) = judge(forked)?
        {
            return Ok(Ok(passed));
        }
        let (start, mut runs) = (Instant::now(), 1);
        let mut judged = self.judge_afresh(run, &mut judge)?;
        if exceeded == Some(Limit::Time) && start.elapsed() >= run.limits.time / 2 {
            // It is slow either way.
            return Ok(judged);
        }
        // The program may be one that fails only now and then.
        while judged.is_ok() && runs < DISPROVING.0 && start.elapsed() < DISPROVING.1 {
            (judged, runs) = (self.judge_afresh(run, &mut judge)?, runs + 1);
        }
        if judged.is_ok() {
            self.stop_forking();
            if exceeded.is_none() {
                output::note(FORK_ONLY);
            }
        }
        Ok(judged)
    }

    /// For a run that printed `output` earlier, perhaps when forked: a fresh run, if that goes differently.
    pub fn correction(&self, run: Run, output: &[u8]) -> Result<Option<Outcome>> {
        if !matches!(self.command.get(), Some(Some(_))) || self.is_disputed(run) {
            return Ok(None);
        }
        let outcome = self.afresh(run)?;
        if outcome.output == output && outcome.ended.exit.is_some_and(|exit| exit.0.success()) {
            self.disputed.lock().unwrap().insert(run.key());
            return Ok(None);
        }
        self.stop_forking();
        Ok(Some(outcome))
    }

    fn judge_afresh<T, F>(
        &self,
        run: Run,
        judge: impl FnOnce(Outcome) -> Result<Result<T, F>>,
    ) -> Result<Result<T, F>> {
        let judged = judge(self.afresh(run)?)?;
        if judged.is_err() {
            self.disputed.lock().unwrap().insert(run.key());
        }
        Ok(judged)
    }

    /// A run in a new process.
    pub fn afresh(&self, run: Run) -> Result<Outcome> {
        let mut program = self.program.clone();
        program.arguments.extend_from_slice(run.arguments);
        let once = || Outcome::of(&program, run.input, run.limits, run.folder);
        let mut outcome = once()?;
        // A kill that does not repeat is nobody's fault.
        if outcome.exceeded.is_none() && outcome.ended.exit.is_some_and(|exit| exit.may_be_from_outside()) {
            outcome = once()?;
        }
        if outcome.exceeded.is_some() {
            // The next run is likely to do the same, and would then be made twice.
            self.fresh_runs.fetch_max(1, Relaxed);
        }
        Ok(outcome)
    }

    fn is_disputed(&self, run: Run) -> bool {
        self.disputed.lock().unwrap().contains(&run.key())
    }

    fn stop_forking(&self) {
        self.fresh_runs.store(u64::MAX, Relaxed);
        IDLE.lock().unwrap().retain(|(runner, _)| *runner != self.number);
    }

    /// The outcome of a forked run, unless this one should start afresh.
    fn fork(&self, run: Run) -> Result<Option<Outcome>> {
        if self.fresh_runs.fetch_update(Relaxed, Relaxed, |runs| runs.checked_sub(1)).is_ok()
            || run.input.len() >= LARGE_INPUT
            || self.is_disputed(run)
        {
            return Ok(None);
        }
        let forked = || -> Option<_> {
            let mut server = self.server(run)?;
            Some((server.run(run.arguments, run.input, run.limits).ok()?, server))
        };
        let Some((outcome, server)) = forked() else {
            interrupt::check()?;
            self.stop_forking();
            return Ok(None);
        };
        if outcome.as_ref().is_none_or(|it| it.exceeded.is_none()) && server.forks < self.role.schedule().1 {
            let mut idle = IDLE.lock().unwrap();
            idle.push((self.number, server));
            if idle.len() > IDLE_FOR_EACH_THREAD * rayon::current_num_threads() {
                idle.remove(0);
            }
        } else {
            self.fresh_runs.fetch_max(1, Relaxed);
        }
        Ok(outcome)
    }

    /// An idle server, or a new one.
    fn server(&self, Run { limits, folder, .. }: Run) -> Option<ForkServer> {
        let suits = |(runner, server): &mut (u64, ForkServer)| {
            *runner == self.number && server.conditions == (limits.memory, folder)
        };
        let idle = IDLE.lock().unwrap().extract_if(.., suits).next();
        let command = self.command.get_or_init(|| ServerCommand::of(&self.program).map(Box::new)).as_ref()?;
        idle.map(|(_, server)| server).or_else(|| ForkServer::start(command, limits.memory, folder).ok())
    }
}
