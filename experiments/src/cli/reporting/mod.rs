//! The commands that draw reports.

mod render;
mod replay;
mod report;

use anyhow::Result;

use super::Status;
use super::flags::Common;

#[derive(clap::Subcommand)]
pub enum Command {
    Report(report::Args),
    Render(render::Args),
    Replay(replay::Args),
}

pub fn run(command: Command, common: &Common) -> Result<Status> {
    match command {
        Command::Report(args) => report::run(args, common),
        Command::Render(args) => render::run(args, common),
        Command::Replay(args) => replay::run(args, common),
    }
}
