//! The commands that play Territory.

mod bot;
mod duel;
mod flags;
mod merge;
mod play;
mod results;
mod test;
mod tournament;

use anyhow::Result;

use super::Status;
use super::flags::Common;
use crate::process;

/// What every command that takes a bot says of it.
const BOT_HELP: &str = "\
A BOT is a built-in name with optional settings (voronoi, random:budget=10; see `tiltyard list`),
the path of a program, or a command line in one argument (\"python3 bot.py\"). LABEL=BOT names it
in the results. A program runs with your rights: this is not a sandbox.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play one game of Territory, test a bot, or serve a built-in one
    #[command(subcommand)]
    Territory(Territory),
    Tournament(tournament::Args),
    Duel(duel::Args),
    Merge(merge::Args),
    #[command(name = process::KEEPER_COMMAND, hide = true)]
    Keeper,
}

#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tiltyard territory play voronoi random")]
pub enum Territory {
    Play(play::Args),
    Test(test::Args),
    Bot(bot::Args),
}

pub fn run(command: Command, common: &Common) -> Result<Status> {
    match command {
        Command::Territory(Territory::Test(args)) => return test::run(args, common),
        Command::Territory(Territory::Play(args)) => play::run(args, common)?,
        Command::Territory(Territory::Bot(args)) => bot::run(args, common)?,
        Command::Tournament(args) => tournament::run(args, common)?,
        Command::Duel(args) => duel::run(args, common)?,
        Command::Merge(args) => merge::run(args, common)?,
        Command::Keeper => process::keep()?,
    }
    Ok(Status::Done)
}

/// The end of a command's `--help`.
fn after_help(examples: &str) -> String {
    format!("{BOT_HELP}\n\nExamples:\n  {}", examples.replace('\n', "\n  "))
}
