//! `tiltyard scrabble`.

use anyhow::Result;

use super::Status;
use super::flags::Common;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _common: &Common) -> Result<Status> {
    match command {}
}
