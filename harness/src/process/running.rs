//! Talking to a running program without ever being stuck on it.

use std::collections::VecDeque;
use std::fmt;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, read, write};
use rustix::process::Pid;

use super::keeper::{self, Keeper};
use super::link::Finished;
use super::{Program, family, terminal};

/// How much of the end of standard error is kept.
const TAIL_BYTES: usize = 2048;
const READ_BYTES: usize = 1 << 16;

/// What a program's standard output is connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    Pipe,
    /// A raw pseudo-terminal: slower, but C and Python then send each line without a flush.
    Terminal,
}

/// What waiting for a program brought.
#[derive(Debug, PartialEq, Eq)]
pub enum Event<'a> {
    Output(&'a [u8]),
    /// There will be no more output: it exited, or closed its standard output.
    Closed,
    Deadline,
}

/// A program that has been started. Dropping it kills it and its children.
pub struct Running {
    pid: Pid,
    /// None once the program has finished, and the keeper is free again.
    keeper: Option<Keeper>,
    finished: Option<Finished>,
    input: Option<OwnedFd>,
    unsent: VecDeque<u8>,
    close_when_sent: bool,
    output: Option<OwnedFd>,
    errors: Option<OwnedFd>,
    buffer: Vec<u8>,
    tail: Vec<u8>,
}

/// What is known of a program once it is gone.
#[derive(Clone, Debug)]
pub struct Ended {
    /// None if it was still running, and we killed it.
    pub exit: Option<Exit>,
    /// The resident bytes of its largest process at their highest.
    pub peak_memory: u64,
    /// The end of its standard error, not yet made printable.
    pub errors: String,
}

impl Program {
    /// Starts it with our environment, and `variable` as a name and a value.
    pub fn start(&self, wiring: Wiring, variable: Option<(&str, &str)>) -> Result<Running> {
        Running::start(self, wiring, variable)
            .with_context(|| format!("cannot start {}", self.path.display()))
    }
}

impl Running {
    fn start(program: &Program, wiring: Wiring, variable: Option<(&str, &str)>) -> io::Result<Self> {
        let pipe = || io::pipe().map(|(from, to)| (OwnedFd::from(from), OwnedFd::from(to)));
        let mut keeper = Keeper::hire()?;
        let (its_input, input) = pipe()?;
        let (output, its_output) = if wiring == Wiring::Pipe { pipe()? } else { terminal::open()? };
        let (errors, its_errors) = pipe()?;
        [&input, &output, &errors].into_iter().try_for_each(|ours| ioctl_fionbio(ours, true))?;
        keeper.link.request(
            program,
            variable,
            [its_input.as_fd(), its_output.as_fd(), its_errors.as_fd()],
        )?;
        drop((its_input, its_output, its_errors));
        Ok(Self {
            pid: keeper.link.read_started()?,
            keeper: Some(keeper),
            finished: None,
            input: Some(input),
            unsent: VecDeque::new(),
            close_when_sent: false,
            output: Some(output),
            errors: Some(errors),
            buffer: Vec::with_capacity(READ_BYTES),
            tail: Vec::new(),
        })
    }

    /// Writes to its standard input. What does not fit yet goes out while we wait.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.flush();
    }

    /// Once it has read what was sent, it reads the end of the file.
    pub fn close_input(&mut self) {
        self.close_when_sent = true;
        self.flush();
    }

    /// Waits for output. What has arrived by the time we look counts, however late we are.
    pub fn receive(&mut self, deadline: Instant) -> io::Result<Event<'_>> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            if take(&mut self.output, &mut self.buffer) {
                return Ok(Event::Output(&self.buffer));
            } else if self.output.is_none() || self.finished.is_some() {
                return Ok(Event::Closed);
            }
            let is_ready = self.attend(left)?;
            if left.is_zero() && !is_ready && self.finished.is_none() {
                return Ok(Event::Deadline);
            }
        }
    }

    /// Waits for it to exit, and says how it did. Its output is thrown away.
    pub fn wait(&mut self, deadline: Instant) -> io::Result<Option<Exit>> {
        while self.finished.is_none() {
            let left = deadline.saturating_duration_since(Instant::now());
            if self.attend(left)? {
                take(&mut self.output, &mut self.buffer);
            }
            if left.is_zero() {
                break;
            }
        }
        Ok(self.finished.map(|finished| Exit(ExitStatus::from_raw(finished.wait_status))))
    }

    /// The resident bytes of its largest process now. Always 0 except on Linux.
    pub fn memory(&self) -> u64 {
        self.keeper.as_ref().map_or(0, |keeper| family::largest_resident(keeper.pid()))
    }

    /// Kills whatever is left of it.
    pub fn stop(mut self) -> io::Result<Ended> {
        let (finished, was_running) = self.kill()?;
        self.take_errors();
        let status = ExitStatus::from_raw(finished.wait_status);
        let was_killed = was_running && status.signal() == Some(libc::SIGKILL);
        Ok(Ended {
            exit: (!was_killed).then_some(Exit(status)),
            peak_memory: finished.peak_memory,
            errors: String::from_utf8_lossy(&self.tail).into_owned(),
        })
    }

    fn kill(&mut self) -> io::Result<(Finished, bool)> {
        // Once the keeper has reaped it, its number is no longer ours to signal.
        let has_exited = self.wait(Instant::now());
        if let Some(finished) = self.finished {
            return Ok((finished, false));
        }
        keeper::kill(self.pid);
        has_exited?;
        Ok((self.hear_keeper()?, true))
    }

    /// Sleeps until a stream is ready, serves all but standard output, and says if that is ready.
    fn attend(&mut self, longest: Duration) -> io::Result<bool> {
        let Some(keeper) = &self.keeper else { return Err(io::ErrorKind::NotConnected.into()) };
        let link = keeper.link.0.as_fd();
        // A stream that is closed or idle gives its place to the link, with no event asked for.
        let watch = |stream: Option<_>, flags| match stream {
            Some(stream) => PollFd::new(stream, flags),
            None => PollFd::new(&link, PollFlags::empty()),
        };
        let [output, errors, input] =
            [&self.output, &self.errors, &self.input].map(|s| s.as_ref().map(AsFd::as_fd));
        let mut watched = [
            watch(output.as_ref(), PollFlags::IN),
            watch(errors.as_ref(), PollFlags::IN),
            watch(input.as_ref().filter(|_| !self.unsent.is_empty()), PollFlags::OUT),
            watch(Some(&link), PollFlags::IN),
        ];
        match poll(&mut watched, Timespec::try_from(longest).ok().as_ref()) {
            Err(Errno::INTR) => return Ok(false),
            polled => polled?,
        };
        let [output, errors, input, link] = watched.map(|stream| !stream.revents().is_empty());
        if errors {
            self.take_errors();
        }
        if input {
            self.flush();
        }
        if link {
            self.hear_keeper()?;
        }
        Ok(output)
    }

    fn hear_keeper(&mut self) -> io::Result<Finished> {
        let mut keeper = self.keeper.take().ok_or(io::ErrorKind::NotConnected)?;
        let finished = keeper.link.read_finished()?;
        keeper.release();
        Ok(*self.finished.insert(finished))
    }

    fn flush(&mut self) {
        while let (Some(input), bytes @ [_, ..]) = (&self.input, self.unsent.as_slices().0) {
            match write(input, bytes) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(Errno::AGAIN | Errno::INTR) => return,
                // It closed its input, which is its own affair.
                Err(_) => self.input = None,
            }
        }
        self.unsent.clear();
        self.input.take_if(|_| self.close_when_sent);
    }

    fn take_errors(&mut self) {
        if take(&mut self.errors, &mut self.buffer) {
            self.tail.extend_from_slice(&self.buffer[self.buffer.len().saturating_sub(TAIL_BYTES)..]);
            self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.keeper.is_some() {
            // There is nobody to tell, and the program has been killed either way.
            let _ = self.kill();
        }
    }
}

/// Fills `buffer` with what `stream` holds now, if anything. A stream that has ended is closed.
fn take(stream: &mut Option<OwnedFd>, buffer: &mut Vec<u8>) -> bool {
    buffer.clear();
    // A pseudo-terminal tells its end with an error.
    stream.take_if(|open| {
        !matches!(read(open, spare_capacity(buffer)), Ok(1..) | Err(Errno::AGAIN | Errno::INTR))
    });
    !buffer.is_empty()
}

/// How a program ended by itself. Shown as words that follow "it".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(pub ExitStatus);

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(signal) = self.0.signal() else {
            return write!(f, "exited with status {}", self.0.code().unwrap_or_default());
        };
        let meaning = match signal {
            libc::SIGSEGV => " (SIGSEGV, a segmentation fault)",
            libc::SIGABRT => " (SIGABRT, an abort or a failed assertion)",
            libc::SIGFPE => " (SIGFPE, such as a division by zero)",
            libc::SIGBUS => " (SIGBUS, a bad memory access)",
            libc::SIGILL => " (SIGILL, an illegal instruction)",
            libc::SIGKILL => " (SIGKILL, perhaps for lack of memory)",
            libc::SIGTERM => " (SIGTERM)",
            libc::SIGPIPE => " (SIGPIPE, a write to a closed pipe)",
            _ => "",
        };
        write!(f, "was killed by signal {signal}{meaning}")
    }
}
