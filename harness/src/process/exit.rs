//! How a program ended.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

/// What is known of a program once it is gone.
#[derive(Clone, Debug)]
pub struct Ended {
    /// None if it was still running, and we killed it.
    pub exit: Option<Exit>,
    /// The most resident bytes that it was seen to use.
    pub peak_memory: u64,
    /// Its processor time. This and the next are zero for a fork.
    pub processor: Duration,
    /// How long it slept since it was last allowed time, to within a few hundredths of a second.
    pub slept: Duration,
    /// The end of its standard error, not yet made printable.
    pub errors: String,
}

/// How a program ended by itself. Shown as words that follow "it".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(pub ExitStatus);

impl Exit {
    /// Whether the signal is one that a person, or a system that is short of memory, sends to end a process.
    pub fn may_be_from_outside(self) -> bool {
        matches!(self.0.signal(), Some(libc::SIGKILL | libc::SIGTERM))
    }
}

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
