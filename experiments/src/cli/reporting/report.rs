//! `tiltyard report`

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::Status;
use crate::cli::flags::Common;
use crate::records::{Folder, default_folder};
use crate::{interrupt, ladder, output};

const GAMES: u64 = 100;
const QUICK_GAMES: u64 = 6;

/// Cross-check, time and play everything, and write a report (about a minute on two cores)
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tiltyard report\n  tiltyard report --quick --out first-look")]
pub struct Args {
    /// Where the records and the report go; an earlier report there is replaced [default: results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A first look in a few seconds: fewer cases, sizes and games, so wider intervals
    #[arg(long)]
    quick: bool,
    /// Games for each pairing of bots; four times as many halve the intervals [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=10_000))]
    games: Option<u64>,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let mut folder = Folder::afresh(&args.out.unwrap_or_else(|| default_folder("report", None)), "report")?;
    interrupt::defer();
    output::note("playing the bots");
    ladder::play(&folder, args.games.unwrap_or(if args.quick { QUICK_GAMES } else { GAMES }), common.seed)?;
    super::render::publish(&mut folder, common)?;
    Ok(Status::Done)
}
