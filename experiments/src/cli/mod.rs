//! The command line: one file a command, each with its `Args` and its `run`.

mod flags;
mod games;
mod reporting;
mod scrabble;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use tiltyard_algos::text::printable;

use crate::interrupt::Interrupted;
use crate::output;

/// Cross-checks, races and rates rival programs: which is wrong, which is faster, which is stronger.
#[derive(Parser)]
#[command(name = "tiltyard", version, after_help = "Example:\n  tiltyard report")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: flags::Common,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Reporting(reporting::Command),
    #[command(flatten)]
    Games(games::Command),
    /// Score a word, find words, or find the moves on a board
    #[command(subcommand)]
    Scrabble(scrabble::Command),
}

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// A check found a fault in what it checked.
    FoundFault = 1,
}

/// Runs the command line.
pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is::<Interrupted>() => ExitCode::from(130),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let lines: Vec<String> = format!("{error:#}").split('\n').map(printable).collect();
            output::note(format_args!("error: {}", lines.join("\n")));
            ExitCode::from(2)
        }
    }
}

fn run(Cli { command, common }: Cli) -> Result<Status> {
    common.limit_threads()?;
    match command {
        Command::Reporting(command) => reporting::run(command, &common),
        Command::Games(command) => games::run(command, &common),
        Command::Scrabble(command) => scrabble::run(command, &common),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
