//! The first line of a record file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The format that this version writes, and the newest that it reads.
pub const FORMAT: u32 = 2;

/// What was run, how and where. `S` is the experiment's own settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header<S> {
    /// The version of the record format.
    pub format: u32,
    /// The version of tiltyard that wrote the file, also when it is a library inside another program.
    pub tiltyard: String,
    /// The command that owns the folder, such as `report` or `tournament`.
    pub experiment: String,
    /// What the lines below hold, such as `games`.
    pub kind: String,
    /// The command line that reproduces the records.
    pub command: String,
    /// The seed of everything random.
    pub seed: u64,
    /// Where it ran.
    pub machine: Machine,
    /// What the experiment needs to know to read the lines below.
    pub settings: S,
}

impl<S> Header<S> {
    /// The header for this run of tiltyard.
    pub(super) fn new(experiment: &str, kind: &str, seed: u64, settings: S) -> Self {
        let arguments: Vec<String> =
            std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        let name = crate::output::command_name();
        let words = std::iter::once(&name).chain(&arguments).map(String::as_str);
        Self {
            format: FORMAT,
            tiltyard: env!("CARGO_PKG_VERSION").to_owned(),
            experiment: experiment.to_owned(),
            kind: kind.to_owned(),
            command: shlex::try_join(words).expect("an argument holds no NUL"),
            seed,
            machine: Machine::this_one(),
            settings,
        }
    }
}

/// The computer that made the records. It holds no name or address, as records get published.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Machine {
    /// The operating system, such as `linux`.
    pub os: String,
    /// The processor's architecture, such as `x86_64`.
    pub arch: String,
    /// The processor's model, where the system tells it.
    pub cpu: Option<String>,
    /// How many cores the run could use.
    pub cores: usize,
}

impl Machine {
    fn this_one() -> Self {
        let processors = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            os: std::env::consts::OS.to_owned(),
            arch: std::env::consts::ARCH.to_owned(),
            cpu: model.map(|(_, name)| name.trim().to_owned()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(cpu) = &self.cpu {
            write!(f, "{cpu}, ")?;
        }
        let plural = if self.cores == 1 { "" } else { "s" };
        write!(f, "{} core{plural}, {} {}", self.cores, self.arch, self.os)
    }
}
