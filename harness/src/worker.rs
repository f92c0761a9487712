//! Runs Rust code in another process, so that an endless loop, an abort or a stack overflow is a result.
//!
//! A *worker* is a second copy of this program, started with a hidden first argument. It answers requests,
//! a line of JSON each. Before each step it writes the step's name to a small file. We read that file only
//! when the worker is slow or gone, so a step costs one write and wakes nobody.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;
use tiltyard_core::Verdict;
use tiltyard_reports::number::{bytes, seconds};

use crate::process::{Event, Launch, Limit, MEGABYTE, Running, WorkingFolder};
use crate::program::Program;

/// The hidden first argument. The job, the problem and the status file follow it.
pub const WORKER_COMMAND: &str = "--work-on";
/// The step in which a case is made, as opposed to answered.
pub const GENERATOR: &str = "the generator";

/// For that step, and for starting up.
const GENERATOR_TIME: Duration = Duration::from_secs(60);
const MEMORY: u64 = 8192 * MEGABYTE;
/// As for the main thread of most programs, a fuzz target's included.
const STACK: u64 = 8 << 20;
/// Starts each reply. Anything else was printed by the user's own `main`, before it called us.
const REPLY_MARK: &[u8] = b"\0reply ";
const STATUS_BYTES: usize = 256;
/// The time for a step is spent in this many parts, after each of which the status is read.
const PARTS: u32 = 10;

/// A worker for one job on one problem. Its process starts with the first call, and again after a loss.
pub struct Worker {
    job: &'static str,
    problem: String,
    /// Another build of this program, to run in place of this one.
    executable: Option<PathBuf>,
    process: Option<(Running, NamedTempFile)>,
}

/// The step from which a worker never came back.
pub struct Lost {
    /// The number that the worker announced, such as a case's place in the request.
    pub index: usize,
    /// The rival that was running.
    pub culprit: String,
    /// Whether it crashed, or ran out of time or memory.
    pub verdict: Verdict,
    /// What happened, in sentences.
    pub detail: String,
    /// Whether somebody else may have killed it.
    may_be_from_outside: bool,
}

impl Worker {
    /// A worker that will do `job`, a command's name, on `problem`.
    pub fn new(job: &'static str, problem: &str) -> Self {
        Self { job, problem: problem.to_owned(), executable: None, process: None }
    }

    /// The same, in another build of this program.
    pub fn in_build(self, executable: &Path) -> Self {
        Self { executable: Some(executable.to_owned()), ..self }
    }

    /// Has `request` answered, allowing `limit` for each step. The outer error is no rival's fault.
    pub fn call<Reply: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
        limit: Duration,
    ) -> Result<Result<Reply, Lost>> {
        match self.attempt(request, limit)? {
            // A kill that does not repeat is nobody's fault.
            Err(lost) if lost.may_be_from_outside => self.attempt(request, limit),
            replied => Ok(replied),
        }
    }

    fn attempt<Reply: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
        limit: Duration,
    ) -> Result<Result<Reply, Lost>> {
        let (running, status) = match &mut self.process {
            Some(process) => process,
            none => none.insert(start(self.executable.clone(), self.job, &self.problem)?),
        };
        running.send(&[serde_json::to_vec(request)?, vec![b'\n']].concat());
        running.allow(limit / PARTS);
        let (mut output, mut step, mut parts) = (Vec::new(), None, 0);
        let mut may_be_from_outside = false;
        let (verdict, cause) = loop {
            match running.receive()? {
                Event::Output(piece) => output.extend_from_slice(piece),
                Event::Exceeded(Limit::Time) => {
                    let earlier = std::mem::replace(&mut step, read_status(status.as_file()));
                    parts = if step == earlier { parts + 1 } else { 0 };
                    let is_rival = step.as_ref().is_some_and(|(_, _, name)| name != GENERATOR);
                    let allowed = if is_rival { limit } else { limit.max(GENERATOR_TIME) };
                    if limit / PARTS * parts >= allowed {
                        break (
                            Verdict::Time,
                            format!("had not finished after {}", seconds(allowed.as_secs_f64())),
                        );
                    }
                    running.allow(limit / PARTS);
                }
                Event::Exceeded(_) => {
                    break (Verdict::Memory, format!("used more than {}", bytes(MEMORY as f64)));
                }
                Event::Closed => {
                    running.allow(limit);
                    let exit = running.wait()?;
                    may_be_from_outside = exit.as_ref().is_ok_and(|exit| exit.may_be_from_outside());
                    let exit = exit.map(|exit| exit.to_string());
                    break (Verdict::Crash, exit.unwrap_or_else(|_| "closed its output".to_owned()));
                }
            }
            if let Some(reply) = reply_in(&output) {
                let reply: Result<Reply, String> = serde_json::from_slice(reply)?;
                return reply.map(Ok).map_err(|error| anyhow!(error));
            }
        };
        let step = read_status(status.as_file());
        let detail = format!("It {cause}.{}", self.stop()?);
        match step {
            Some((_, index, culprit)) if culprit != GENERATOR => {
                Ok(Err(Lost { index, culprit, verdict, detail, may_be_from_outside }))
            }
            Some(_) => Err(anyhow!("the generator of {} failed. {detail}", self.problem)),
            None => Err(anyhow!("a helper process for {} failed. {detail}", self.problem)),
        }
    }

    /// Ends the process. Gives the end of what the rivals printed, to follow a sentence.
    pub fn stop(&mut self) -> Result<String> {
        let Some((running, _)) = self.process.take() else { return Ok(String::new()) };
        Ok(match running.stop()?.errors.trim() {
            "" => String::new(),
            printed => format!("\nThe end of what was printed:\n{printed}"),
        })
    }
}

fn start(executable: Option<PathBuf>, job: &str, problem: &str) -> Result<(Running, NamedTempFile)> {
    let status = NamedTempFile::new().context("cannot make a temporary file")?;
    let words: [OsString; 5] = [
        executable.map_or_else(std::env::current_exe, Ok)?.into(),
        WORKER_COMMAND.into(),
        job.into(),
        problem.into(),
        status.path().into(),
    ];
    let launch = Launch { stack: STACK, ..Launch::new(MEMORY, WorkingFolder::Shared) };
    Ok((Running::start(&Program::resolve(&words)?, launch, Duration::MAX)?, status))
}

fn reply_in(output: &[u8]) -> Option<&[u8]> {
    let line = output.strip_suffix(b"\n")?;
    line[line.iter().rposition(|&byte| byte == REPLY_MARK[0])?..].strip_prefix(REPLY_MARK)
}

/// How many steps there have been, and the last one's index and name.
fn read_status(file: &File) -> Option<(u64, usize, String)> {
    let mut status = [0; STATUS_BYTES];
    file.read_exact_at(&mut status, 0).ok()?;
    let ([count, index, ..], _) = status.as_chunks::<8>() else { return None };
    let name = String::from_utf8_lossy(&status[16..]).trim_end_matches('\0').to_owned();
    (!name.is_empty()).then(|| (u64::from_ne_bytes(*count), u64::from_ne_bytes(*index) as usize, name))
}

/// The worker's end: it tells the harness what is about to run.
pub struct Announcer {
    file: File,
    count: Cell<u64>,
}

impl Announcer {
    /// From now on, a loss is blamed on `name` at `index`.
    pub fn announce(&self, index: usize, name: &str) {
        self.count.update(|count| count + 1);
        let mut status = [0; STATUS_BYTES];
        let parts = [&self.count.get().to_ne_bytes(), &(index as u64).to_ne_bytes(), name.as_bytes()];
        status.iter_mut().zip(parts.into_iter().flatten()).for_each(|(to, from)| *to = *from);
        self.file.write_all_at(&status, 0).expect("the status file can be written");
    }
}

/// Answers requests with `answer`, in the worker's process, until there are no more.
pub fn serve<Request: DeserializeOwned, Reply: Serialize>(
    status: &Path,
    mut answer: impl FnMut(Request, &Announcer) -> Result<Reply>,
) -> Result<()> {
    let announcer = Announcer { file: File::options().write(true).open(status)?, count: Cell::new(0) };
    // Both ends have it open, so nothing is left behind however they stop.
    std::fs::remove_file(status)?;
    let requests = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // A rival that reads or prints must not get in among the requests and the replies.
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    for line in io::BufReader::new(requests).lines() {
        let reply = answer(serde_json::from_str(&line?)?, &announcer).map_err(|error| format!("{error:#}"));
        // If we are killed while idle, no rival is to blame.
        announcer.announce(0, "");
        replies.write_all(&[REPLY_MARK, &serde_json::to_vec(&reply)?, b"\n"].concat())?;
    }
    Ok(())
}
