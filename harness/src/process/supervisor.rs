//! Our handles on the supervisors, which are kept for the next program.

use std::fs::Permissions;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, RwLock};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use tempfile::TempDir;

use super::link::{Link, Request};
use super::private_folder::{TEMPORARY, was_written};

/// The hidden first argument that turns this program into a supervisor.
pub const SUPERVISOR_COMMAND: &str = "--supervise-programs";

/// Environment variables that describe the user's terminal or ask for colour.
const TERMINAL_VARIABLES: [&str; 10] = [
    "TERM_PROGRAM",
    "COLORTERM",
    "COLORFGBG",
    "FORCE_COLOR",
    "CLICOLOR",
    "CLICOLOR_FORCE",
    "PYTHON_COLORS",
    "COLUMNS",
    "LINES",
    "LANGUAGE",
];

/// Held for reading while descriptors are made, and for writing while a supervisor starts. Some become
/// close-on-exec only a moment after they are opened, and a supervisor must not inherit those.
pub static DESCRIPTORS: RwLock<()> = RwLock::new(());

static IDLE: Mutex<Vec<Supervisor>> = Mutex::new(Vec::new());

/// A supervisor lives until our end of its standard input closes.
pub struct Supervisor {
    process: Child,
    pub link: Link,
    /// The supervisor removes it when we are gone, and we do if it is gone first.
    files: TempDir,
}

impl Supervisor {
    /// Has a program started by an idle supervisor, or by a new one.
    pub fn start(request: &Request, streams: &[BorrowedFd]) -> io::Result<(Self, Pid)> {
        let mut may_retry = true;
        loop {
            let idle = IDLE.lock().unwrap().pop();
            let is_new = idle.is_none();
            let mut supervisor = idle.map_or_else(Self::spawn, Ok)?;
            match supervisor.link.request(request, streams).and_then(|()| supervisor.link.read_started()) {
                Ok(started) => return Ok((supervisor, started?)),
                Err(error) if is_new && !std::mem::take(&mut may_retry) => return Err(error),
                // It was killed while it was idle, or by Ctrl-C before it had left our session. Nothing is lost.
                Err(_) => drop(supervisor.process.wait()),
            }
        }
    }

    /// Frees a supervisor whose program has finished.
    pub fn release(self) {
        IDLE.lock().unwrap().push(self);
    }

    pub fn has_temporary_files(&self) -> bool {
        was_written(&self.files.path().join(TEMPORARY))
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    /// Its environment is the one that its programs get.
    fn spawn() -> io::Result<Self> {
        allow_more_files();
        let files = tempfile::Builder::new()
            .prefix("tiltyard-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir()?;
        let mut command = Command::new(std::env::current_exe()?);
        for name in TERMINAL_VARIABLES {
            command.env_remove(name);
        }
        command.envs([("TERM", "dumb"), ("NO_COLOR", "1"), ("LC_ALL", "C.UTF-8")]);
        command.env("TMPDIR", files.path().join(TEMPORARY)).env_remove("PWD");
        // Under a name of its own, it outlives a signal aimed at ours.
        command.arg0("supervisor").arg(SUPERVISOR_COMMAND).arg(files.path());
        let _alone = DESCRIPTORS.write().unwrap();
        let (ours, theirs) = UnixStream::pair()?;
        let process =
            command.stdin(Stdio::piped()).stdout(OwnedFd::from(theirs)).stderr(Stdio::null()).spawn()?;
        Ok(Self { process, link: Link(ours), files })
    }
}

/// Each program takes five file descriptors, so on a large machine the usual 1,024 run out.
fn allow_more_files() {
    const WANTED: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    let current = limit.current.map(|current| current.max(WANTED).min(limit.maximum.unwrap_or(u64::MAX)));
    // If this fails, so may a later start, which then says why.
    let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
}
