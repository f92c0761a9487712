//! The command line: one file a command, each with its `Args` and its `run`.

mod bench;
mod check;
pub mod flags;
mod games;
mod list;
mod reporting;
mod study;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use tiltyard_algos::text::printable;

use crate::catalogue::Catalogue;
use crate::interrupt::Interrupted;
use crate::marbles::command as marbles;
use crate::{output, scrabble};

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
    /// List the problems, their implementations and the bots
    List(list::Args),
    /// Find a case on which an implementation, or your program, is wrong
    Check(check::Args),
    /// Time the implementations side by side
    Bench(bench::Args),
    /// Measure which way of making inputs finds the planted bugs soonest
    Study(study::Args),
    /// Tilt a maze and count the marbles left
    Marbles(marbles::Args),
    #[command(flatten)]
    Games(games::Command),
    /// Score a word, find words, or find the moves on a board
    #[command(subcommand)]
    Scrabble(scrabble::Command),
    /// Print a script that completes tiltyard's commands in a shell
    #[command(after_help = "Example:\n  source <(tiltyard completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// A check found a fault in what it checked.
    FoundFault = 1,
}

/// Runs the command line on `problems`.
pub fn main(problems: Catalogue) -> ExitCode {
    let Cli { command, mut common } = Cli::parse();
    common.problems = problems;
    match run(command, &common) {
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

fn run(command: Command, common: &flags::Common) -> Result<Status> {
    common.limit_threads()?;
    match command {
        Command::Reporting(command) => reporting::run(command, common),
        Command::List(args) => list::run(args, common),
        Command::Check(args) => check::run(args, common),
        Command::Bench(args) => bench::run(args, common),
        Command::Study(args) => study::run(args, common),
        Command::Marbles(args) => marbles::run(args, common),
        Command::Games(command) => games::run(command, common),
        Command::Scrabble(command) => scrabble::run(command, common),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tiltyard", &mut script);
            output::print(String::from_utf8(script)?)?;
            Ok(Status::Done)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
