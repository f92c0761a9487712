//! A *fork server*: a program that has been loaded once, and forks a copy of itself for each input.
//!
//! ```text
//! supervisor --posix_spawn--> server --fork--> one run
//! ```
//!
//! The server is [`Running`] like any program, so it has the same limits, folder and environment, and
//! dies with us. Its forks inherit its standard streams. Over a socket, it gets a *request*, which is a
//! zero byte and then any more arguments, each ending in a zero. It sends a *reply* when it is ready and
//! when a fork has ended: the wait status and the peak memory in kibibytes, as two 64-bit numbers.
//!
//! A server does no cleaning up. After any run that is out of the ordinary, it is killed.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::exit::Exit;
use super::once::read_output;
use super::running::{ServerStreams, unnamed_file};
use super::supervisor::DESCRIPTORS;
use super::{Ended, Launch, Limits, Outcome, Running, WorkingFolder};
use crate::program::{self, Program};

/// The loader's variables, which a server removes. The second saves each fork from looking up symbols.
const PRELOAD: &str = "LD_PRELOAD";
const BIND_NOW: &str = "LD_BIND_NOW";
const LONGEST_REQUEST: usize = 4096;
const TIME_TO_START: Duration = Duration::from_secs(5);

/// How to start a program as a fork server.
pub struct ServerCommand {
    program: Program,
    library: Option<&'static str>,
}

impl ServerCommand {
    /// None if we have no server for such a program.
    pub fn of(program: &Program) -> Option<Self> {
        static LIBRARY: LazyLock<Option<PathBuf>> =
            LazyLock::new(|| program::shared_library(include_str!("fork_server.c")).ok());
        // Other systems' libraries may not survive a fork, and the user's settings of the loader must stand.
        if !cfg!(target_os = "linux")
            || [PRELOAD, BIND_NOW].iter().any(|name| std::env::var_os(name).is_some())
        {
            return None;
        } else if program.is_built_from_c {
            // The loader splits its list of libraries at these.
            let library = LIBRARY.as_ref()?.to_str().filter(|path| !path.contains([' ', ':']))?;
            return Some(Self { program: program.clone(), library: Some(library) });
        }
        let mut words = command_line(program);
        let is_named = |word: &OsStr, name| {
            Path::new(word).file_name().is_some_and(|it| it.as_bytes().starts_with(name))
        };
        let python = usize::from(is_named(&words[0], b"env"));
        let script = (python + 1..words.len()).find(|&at| words[at] != "-B" && words[at] != "-u")?;
        if !is_named(&words[python], b"python") || !words[script].as_bytes().ends_with(b".py") {
            return None;
        }
        words.splice(script..script, ["-c".into(), include_str!("fork_server.py").into()]);
        let mut program = program.clone();
        (program.path, program.arguments) = (words.remove(0).into(), words);
        Some(Self { program, library: None })
    }
}

/// The words that the system runs: for a Python script, those of its `#!` line come first.
fn command_line(program: &Program) -> Vec<OsString> {
    let mut line = String::new();
    if program.path.extension() == Some("py".as_ref()) {
        // Without the line, it is not taken for Python.
        let _ = File::open(&program.path).and_then(|file| BufReader::new(file).read_line(&mut line));
    }
    let interpreter = line.strip_prefix("#!").unwrap_or_default().split_whitespace().map(OsString::from);
    interpreter.chain([program.path.clone().into()]).chain(program.arguments.iter().cloned()).collect()
}

/// Dropping it kills it, and whatever its forks left behind.
pub struct ForkServer {
    running: Running,
    input: File,
    socket: UnixDatagram,
    /// The memory limit and the folder that it was started with.
    pub conditions: (u64, WorkingFolder),
    /// What a fresh process would have used before the point of the fork.
    start_time: Duration,
    start_memory: u64,
    pub forks: u64,
}

impl ForkServer {
    /// An error says only that the program cannot be forked.
    pub fn start(command: &ServerCommand, memory: u64, folder: WorkingFolder) -> Result<Self> {
        let opening = DESCRIPTORS.read().unwrap();
        let (input, (socket, its_socket)) = (unnamed_file(&[])?, UnixDatagram::pair()?);
        drop(opening);
        socket.set_nonblocking(true)?;
        let preload = command.library.map(|library| (PRELOAD, library));
        let variables = Vec::from_iter(preload.into_iter().chain([(BIND_NOW, "1")]));
        let launch = Launch { variables: &variables, ..Launch::new(memory, folder) };
        let started = Instant::now();
        let streams = ServerStreams {
            input: input.as_fd(),
            its_socket: its_socket.as_fd(),
            our_socket: socket.as_fd(),
        };
        let mut running = Running::start_server(&command.program, launch, TIME_TO_START, streams)?;
        ensure!(read_output(&mut running, 0)?.1.is_none(), "it did not get ready");
        socket.recv(&mut [])?;
        let (start_time, start_memory) = (started.elapsed(), running.memory_now());
        let conditions = (memory, folder);
        Ok(Self { running, input, socket, conditions, start_time, start_memory, forks: 0 })
    }

    /// One run, unless starting alone takes most of its time. After an error, or a run that went past a
    /// limit, the server is of no more use.
    pub fn run(&mut self, arguments: &[OsString], input: &[u8], limits: Limits) -> Result<Option<Outcome>> {
        self.forks += 1;
        // A fresh process also has to start, and in Python to free its objects at the end.
        let time = (limits.time / 10 * 9).saturating_sub(self.start_time);
        if time < limits.time / 2 {
            return Ok(None);
        }
        let mut request = vec![0];
        arguments.iter().for_each(|word| request.extend(word.as_bytes().iter().chain(&[0])));
        ensure!(request.len() <= LONGEST_REQUEST, "the arguments are too long");
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()?;
        self.running.await_reply(time);
        self.socket.send(&request)?;
        let (output, exceeded) = read_output(&mut self.running, limits.output)?;
        let mut ended = Ended {
            exit: None,
            peak_memory: 0,
            processor: Duration::ZERO,
            slept: Duration::ZERO,
            errors: self.running.take_tail(),
        };
        if exceeded.is_none() {
            let [status, kibibytes] = self.read_reply()?;
            ended.exit = Some(Exit(ExitStatus::from_raw(status as i32)));
            // This may count a page twice, which only sends a close case to a fresh process.
            ended.peak_memory = 1024 * kibibytes + self.start_memory;
            ensure!(!self.running.has_leftovers(), "it left a process or a file behind");
        }
        Ok(Some(Outcome::new(output, exceeded, ended, limits)))
    }

    fn read_reply(&self) -> io::Result<[u64; 2]> {
        let mut reply = [[0; 8]; 2];
        self.socket.recv(reply.as_flattened_mut())?;
        Ok(reply.map(u64::from_ne_bytes))
    }
}
