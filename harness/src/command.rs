//! What every command is given, and what it gives back.

use anyhow::{Error, Result};
use tiltyard_core::text;

use crate::problem::Problems;

/// The options that all commands take.
#[derive(clap::Args)]
#[command(next_help_heading = "Common options", about = None, long_about = None)]
pub struct Common {
    /// Fixes everything random
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Cases or games at a time; never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) jobs: Option<u16>,
    /// Print the result as JSON, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(skip)]
    pub(crate) problems: Problems,
}

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// Exit status 0.
    Done = 0,
    /// Exit status 1: a check found a fault in what it checked.
    FoundFault = 1,
}

impl Status {
    /// The status of a command that checked something.
    pub fn of_check(has_passed: bool) -> Self {
        if has_passed { Self::Done } else { Self::FoundFault }
    }
}

/// The one of `algos` that `--algo` names.
pub fn choose<T>(algos: Vec<T>, name_of: fn(&T) -> &'static str, name: &str) -> Result<T> {
    let names: Vec<&str> = algos.iter().map(name_of).collect();
    let chosen = algos.into_iter().find(|algo| name_of(algo) == name);
    chosen.ok_or_else(|| Error::msg(text::unknown("implementation", name, names)))
}
