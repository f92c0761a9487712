//! Talking to a running program without ever being stuck on it.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread, read, write};
use rustix::process::{Pid, Signal, kill_process_group};

use super::exit::{Ended, Exit};
use super::launch::{Launch, Wiring, WorkingFolder};
use super::link::{Finished, Request};
use super::private_folder::was_written;
use super::stopwatch::Stopwatch;
use super::supervisor::{DESCRIPTORS, Supervisor};
use super::usage::{self, Usage};
use super::{supervise, terminal};
use crate::program::Program;
use crate::{interrupt, output};

/// How much of the end of standard error is kept.
const TAIL_BYTES: usize = 2048;
const READ_BYTES: usize = 1 << 16;
const PRIVATE_FILES: &str = "note: each run of a program has a private folder, and the files that it writes there are \
    not kept; to keep one, name it in the program's command line or write it by an absolute path";

/// The limit that a program went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The time that it was [allowed](Running::allow).
    Time,
    /// Its resident memory.
    Memory,
    /// The length of its standard output.
    Output,
}

/// What waiting for a program brought.
#[derive(Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// Some of its standard output.
    Output(&'a [u8]),
    /// There will be no more output: it exited, or closed its standard output.
    Closed,
    /// It went past a limit, and is still running.
    Exceeded(Limit),
}

/// What a fork server is started on.
#[derive(Clone, Copy)]
pub(super) struct ServerStreams<'a> {
    pub input: BorrowedFd<'a>,
    pub its_socket: BorrowedFd<'a>,
    pub our_socket: BorrowedFd<'a>,
}

/// A program that has been started. Dropping it kills it and its children.
pub struct Running {
    pid: Pid,
    /// None once the program has finished, and the supervisor is free again.
    supervisor: Option<Supervisor>,
    finished: Option<Finished>,
    input: Option<OwnedFd>,
    unsent: VecDeque<u8>,
    close_when_sent: bool,
    output: Option<OwnedFd>,
    errors: Option<OwnedFd>,
    /// Our end of a fork server's socket.
    socket: Option<OwnedFd>,
    has_replied: bool,
    is_private: bool,
    buffer: Vec<u8>,
    tail: Vec<u8>,
    stopwatch: Stopwatch,
    next_look: Instant,
    memory_limit: u64,
    peak_memory: u64,
}

impl Running {
    /// Starts `program`, which is [allowed](Self::allow) `time` to begin with.
    pub fn start(program: &Program, launch: Launch, time: Duration) -> Result<Self> {
        Self::spawn(program, launch, time, None)
            .with_context(|| format!("cannot start {}", program.path().display()))
    }

    /// Starts a fork server. Its output is [closed](Event::Closed) whenever it has replied.
    pub(super) fn start_server(
        program: &Program,
        launch: Launch,
        time: Duration,
        streams: ServerStreams,
    ) -> io::Result<Self> {
        Self::spawn(program, launch, time, Some(streams))
    }

    fn spawn(
        program: &Program,
        launch: Launch,
        time: Duration,
        server: Option<ServerStreams>,
    ) -> io::Result<Self> {
        let pipe = || io::pipe().map(|(from, to)| (OwnedFd::from(from), OwnedFd::from(to)));
        let opening = DESCRIPTORS.read().unwrap();
        let (its_input, input) = match (server, launch.input) {
            (Some(server), _) => (server.input.try_clone_to_owned()?, None),
            (None, Some(bytes)) => (unnamed_file(bytes)?.into(), None),
            (None, None) => pipe().map(|(from, to)| (from, Some(to)))?,
        };
        let (output, its_output) = if launch.output == Wiring::Pipe { pipe()? } else { terminal::open()? };
        let (errors, its_errors) = pipe()?;
        drop(opening);
        input.iter().chain([&output, &errors]).try_for_each(|ours| ioctl_fionbio(ours, true))?;
        let request = Request {
            path: program.path().into(),
            arguments: launch.arguments(program),
            variables: (launch.variables.iter().map(|&(name, value)| (name.into(), value.into())))
                .chain(program.variables.iter().cloned())
                .collect(),
            stack: launch.stack,
            folder: program.working_folder().map(Into::into),
            is_private: launch.folder == WorkingFolder::Private,
        };
        let socket = server.map(|server| server.our_socket.try_clone_to_owned()).transpose()?;
        let mut streams = vec![its_input.as_fd(), its_output.as_fd(), its_errors.as_fd()];
        streams.extend(server.map(|server| server.its_socket));
        let (supervisor, pid) = Supervisor::start(&request, &streams)?;
        let stopwatch = Stopwatch::start(time, Some(Duration::ZERO));
        Ok(Self {
            pid,
            supervisor: Some(supervisor),
            finished: None,
            input,
            unsent: VecDeque::new(),
            close_when_sent: false,
            output: Some(output),
            errors: Some(errors),
            socket,
            has_replied: false,
            is_private: request.is_private,
            buffer: Vec::with_capacity(READ_BYTES),
            tail: Vec::new(),
            next_look: Instant::now() + stopwatch.interval(),
            stopwatch,
            memory_limit: launch.memory,
            peak_memory: 0,
        })
    }

    /// Gives it `time` of its own from now on: what it spends waiting for a processor does not count.
    pub fn allow(&mut self, time: Duration) {
        self.stopwatch = Stopwatch::start(time, None);
    }

    /// Gives a fork server `time` for its next reply.
    pub(super) fn await_reply(&mut self, time: Duration) {
        (self.has_replied, self.peak_memory) = (false, 0);
        self.allow(time);
    }

    /// The resident bytes that it has now.
    pub(super) fn memory_now(&self) -> u64 {
        let usage = self.supervisor.as_ref().map(|supervisor| Usage::of_descendants(supervisor.pid()));
        usage.unwrap_or_default().memory(self.memory_limit)
    }

    /// Whether it has left an orphan, or has written in its private folder or its `TMPDIR`.
    pub(super) fn has_leftovers(&self) -> bool {
        self.supervisor
            .as_ref()
            .is_none_or(|it| usage::children(it.pid()) != [self.pid] || it.has_temporary_files())
            || self.is_private && was_written(format!("/proc/{}/cwd", self.pid).as_ref())
    }

    /// The end of what it has written to standard error since the last call.
    pub fn take_tail(&mut self) -> String {
        self.take_errors();
        String::from_utf8_lossy(&std::mem::take(&mut self.tail)).into_owned()
    }

    /// Writes to its standard input. What does not fit yet goes out while we wait.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.flush();
    }

    /// The bytes that it has been sent and has not read.
    pub fn unread(&self) -> Option<u64> {
        ioctl_fionread(self.input.as_ref()?).ok()
    }

    /// Once it has read what was sent, it reads the end of the file.
    pub fn close_input(&mut self) {
        self.close_when_sent = true;
        self.flush();
    }

    /// Stops all its threads and children, or lets them go on.
    pub fn set_paused(&self, is_paused: bool) {
        if self.finished.is_none() {
            // This fails only if it has just ended.
            let _ = kill_process_group(self.pid, if is_paused { Signal::STOP } else { Signal::CONT });
        }
    }

    /// Waits for output, within its limits. What has arrived by the time we look counts, however late we are.
    pub fn receive(&mut self) -> Result<Event<'_>> {
        self.receive_expecting(false)
    }

    /// The same, for output that may be expected `at_once`. The program is then often just waiting for our processor,
    /// and stepping aside for it costs less than going to sleep.
    pub fn receive_expecting(&mut self, mut at_once: bool) -> Result<Event<'_>> {
        let mut is_late = false;
        loop {
            if self.peak_memory > self.memory_limit {
                return Ok(Event::Exceeded(Limit::Memory));
            } else if take(&mut self.output, &mut self.buffer) {
                self.look_if_due()?;
                return Ok(Event::Output(&self.buffer));
            } else if self.output.is_none() || self.finished.is_some() || self.has_replied {
                return Ok(Event::Closed);
            } else if is_late {
                return Ok(Event::Exceeded(Limit::Time));
            } else if std::mem::take(&mut at_once) {
                std::thread::yield_now();
                continue;
            }
            is_late = self.stopwatch.has_run_out();
            self.poll_streams(if is_late { Duration::ZERO } else { self.until_look() })?;
            self.look_if_due()?;
        }
    }

    /// Whether its time has run out. A program that keeps writing never waits to be told so.
    pub fn is_late(&self) -> bool {
        self.stopwatch.has_run_out()
    }

    /// Waits for it to exit, within its limits. Its output is thrown away.
    pub fn wait(&mut self) -> Result<Result<Exit, Limit>> {
        loop {
            if let Some(finished) = self.finished {
                return Ok(Ok(Exit(ExitStatus::from_raw(finished.wait_status))));
            } else if self.peak_memory > self.memory_limit {
                return Ok(Err(Limit::Memory));
            } else if self.is_late() {
                return Ok(Err(Limit::Time));
            } else if self.poll_streams(self.until_look())? {
                take(&mut self.output, &mut self.buffer);
            }
            self.look_if_due()?;
        }
    }

    /// Kills whatever is left of it.
    pub fn stop(mut self) -> io::Result<Ended> {
        let (finished, was_running) = self.kill()?;
        let status = ExitStatus::from_raw(finished.wait_status);
        let was_killed = was_running && status.signal() == Some(libc::SIGKILL);
        Ok(Ended {
            exit: (!was_killed).then_some(Exit(status)),
            // The system's figure leaves out a wrapper's child that we killed.
            peak_memory: finished.peak_memory.max(self.peak_memory),
            processor: finished.processor,
            slept: self.stopwatch.slept,
            errors: self.take_tail(),
        })
    }

    fn until_look(&self) -> Duration {
        self.next_look.saturating_duration_since(Instant::now())
    }

    /// Every few milliseconds, sees to its time and memory, and to Ctrl-C.
    fn look_if_due(&mut self) -> Result<()> {
        if let Some(supervisor) = self.supervisor.as_ref().filter(|_| self.until_look().is_zero()) {
            interrupt::check()?;
            let usage = Usage::of_descendants(supervisor.pid());
            self.stopwatch.look(&usage);
            self.peak_memory = self.peak_memory.max(usage.memory(self.memory_limit));
            self.next_look = Instant::now() + self.stopwatch.interval();
        }
        Ok(())
    }

    fn kill(&mut self) -> io::Result<(Finished, bool)> {
        // Once the supervisor has reaped it, its number is no longer ours to signal.
        let polled = if self.finished.is_none() { self.poll_streams(Duration::ZERO) } else { Ok(false) };
        if let Some(finished) = self.finished {
            return Ok((finished, false));
        }
        supervise::kill(self.pid);
        polled?;
        Ok((self.read_ending()?, true))
    }

    /// Sleeps until a stream is ready, serves all but standard output, and says if that is ready.
    fn poll_streams(&mut self, longest: Duration) -> io::Result<bool> {
        let Some(supervisor) = &self.supervisor else { return Err(io::ErrorKind::NotConnected.into()) };
        let link = supervisor.link.0.as_fd();
        // A stream that is closed or idle gives its place to the link, with no event asked for.
        let watch = |stream: Option<_>, flags| match stream {
            Some(stream) => PollFd::new(stream, flags),
            None => PollFd::new(&link, PollFlags::empty()),
        };
        let [output, errors, input, socket] =
            [&self.output, &self.errors, &self.input, &self.socket].map(|s| s.as_ref().map(AsFd::as_fd));
        let mut watched = [
            watch(output.as_ref(), PollFlags::IN),
            watch(errors.as_ref(), PollFlags::IN),
            watch(input.as_ref().filter(|_| !self.unsent.is_empty()), PollFlags::OUT),
            watch(socket.as_ref(), PollFlags::IN),
            watch(Some(&link), PollFlags::IN),
        ];
        match poll(&mut watched, Timespec::try_from(longest).ok().as_ref()) {
            Err(Errno::INTR) => return Ok(false),
            polled => polled?,
        };
        let [output, errors, input, socket, link] = watched.map(|stream| !stream.revents().is_empty());
        self.has_replied |= socket;
        if errors {
            self.take_errors();
        }
        if input {
            self.flush();
        }
        if link {
            self.read_ending()?;
        }
        Ok(output)
    }

    fn read_ending(&mut self) -> io::Result<Finished> {
        let mut supervisor = self.supervisor.take().ok_or(io::ErrorKind::NotConnected)?;
        // Without its supervisor, nobody else would kill it, or a server's fork in its own process group.
        let kill = |_: &_| usage::children(self.pid).into_iter().chain([self.pid]).for_each(supervise::kill);
        let finished = supervisor.link.read_finished().inspect_err(kill)?;
        supervisor.release();
        if finished.wrote_files {
            static ONCE: Once = Once::new();
            ONCE.call_once(|| output::note(PRIVATE_FILES));
        }
        Ok(*self.finished.insert(finished))
    }

    fn flush(&mut self) {
        while let (Some(input), bytes @ [_, ..]) = (&self.input, self.unsent.as_slices().0) {
            match write(input, bytes) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(Errno::AGAIN | Errno::INTR) => return,
                // It closed its input, which it may.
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
        if self.supervisor.is_some() {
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

/// A file without a name that holds `bytes`, to be read from its start.
pub(super) fn unnamed_file(bytes: &[u8]) -> io::Result<File> {
    // In memory where the system can, since a file on disk costs a tenth of a small program's run.
    #[cfg(target_os = "linux")]
    let file = File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
    #[cfg(not(target_os = "linux"))]
    let file: File = tempfile::tempfile()?;
    file.write_all_at(bytes, 0)?;
    Ok(file)
}
