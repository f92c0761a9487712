//! `tiltyard territory`: the commands for one game at a time.

mod bot;
mod play;
mod test;

use anyhow::Result;
use tiltyard_harness::command::{Common, Status};

/// Play one game of Territory, test a bot, or serve a built-in one
#[derive(clap::Args)]
#[command(arg_required_else_help = true, after_help = "Example:\n  tiltyard territory play voronoi random")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Test(test::Args),
    Bot(bot::Args),
}

pub fn run(Args { command }: Args, common: &Common) -> Result<Status> {
    match command {
        Command::Test(args) => return test::run(args, common),
        Command::Play(args) => play::run(args, common)?,
        Command::Bot(args) => bot::run(args, common)?,
    }
    Ok(Status::Done)
}
