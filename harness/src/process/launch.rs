//! The conditions under which a program starts.

use std::ffi::OsString;

use crate::program::Program;

/// The unit of memory limits. Contests count in thousands of kibibytes: 32 MB is "32,000 KB".
pub const MEGABYTE: u64 = 1000 * 1024;

/// How to start a program.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    /// All of its standard input, which is then a file. Without it, input comes through a pipe.
    pub input: Option<&'a [u8]>,
    /// What its standard output is.
    pub output: Wiring,
    /// The names and values of more environment variables.
    pub variables: &'a [(&'a str, &'a str)],
    /// The resident bytes that it may use. Address space that is reserved and never touched is free.
    pub memory: u64,
    /// The bytes to which its stack may grow.
    pub stack: u64,
    /// Where it runs.
    pub folder: WorkingFolder,
}

/// What a program's standard output is connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// A pipe, to which most languages write only when they flush.
    Pipe,
    /// A raw pseudo-terminal: slower, but C and Python then send each line without a flush.
    Terminal,
}

/// Where a program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkingFolder {
    /// In a look-alike of the user's folder, where what it writes disturbs no other copy of it.
    Private,
    /// In the user's folder itself.
    Shared,
}

impl Launch<'_> {
    /// On pipes, with a stack that may take all of `memory`.
    pub fn new(memory: u64, folder: WorkingFolder) -> Self {
        // The C library reserves this much for each thread too, which fails if it is beyond the machine.
        let stack = memory.min(4 << 30);
        Self { input: None, output: Wiring::Pipe, variables: &[], memory, stack, folder }
    }

    /// The program's arguments. Java and Node set their own limits, so they are told ours first; the
    /// user's own options come later, and win.
    pub(super) fn arguments(&self, program: &Program) -> Vec<OsString> {
        let stack_kilobytes = self.stack.min(1 << 30) / 1024;
        let limits = match program.path().file_name().and_then(|name| name.to_str()) {
            // Java collects garbage only near its own limit, which is otherwise a share of the machine.
            Some("java") => vec![
                format!("-XX:MaxRAM={}", self.memory),
                "-XX:MaxRAMPercentage=75".to_owned(),
                format!("-Xss{stack_kilobytes}k"),
            ],
            Some("node" | "nodejs") => vec![format!("--stack-size={}", stack_kilobytes * 9 / 10)],
            _ => Vec::new(),
        };
        limits.into_iter().map(OsString::from).chain(program.arguments().iter().cloned()).collect()
    }
}
