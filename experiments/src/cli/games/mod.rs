//! The commands that play Territory.

use anyhow::Result;

use super::Status;
use super::flags::Common;
use crate::process;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(name = process::KEEPER_COMMAND, hide = true)]
    Keeper,
}

pub fn run(command: Command, _common: &Common) -> Result<Status> {
    match command {
        Command::Keeper => process::keep()?,
    }
    Ok(Status::Done)
}
