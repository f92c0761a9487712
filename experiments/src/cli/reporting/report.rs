//! `tiltyard report`

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::Status;
use crate::cli::flags::Common;
use crate::records::{Folder, default_folder};
use crate::timing::{self, Effort};
use crate::{checking, interrupt, ladder, output};

/// How much of each experiment a report runs. The counts are fixed, so a seed always gives the same games.
struct Budget {
    cases: u64,
    timing: Effort,
    games: u64,
}

const FULL: Budget = Budget { cases: 5000, timing: Effort::BRIEF, games: 80 };
const QUICK: Budget = Budget { cases: 100, timing: Effort::QUICK, games: 6 };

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
    /// Games for each pairing of bots; four times as many halve the intervals [default: 80]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=10_000))]
    games: Option<u64>,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let mut folder = Folder::afresh(&args.out.unwrap_or_else(|| default_folder("report", None)), "report")?;
    let (budget, problems, seed) = (if args.quick { QUICK } else { FULL }, &common.problems, common.seed);
    interrupt::defer();
    // One after the other, so that nothing runs beside the timings.
    output::note("cross-checking the implementations");
    let agreed = checking::record(&folder, problems, budget.cases, seed)?;
    output::note("timing them");
    let timed = timing::record(&folder, &problems.entries, budget.timing, seed)?;
    if problems.is_built_in {
        output::note("playing the bots");
        ladder::play(&folder, args.games.unwrap_or(budget.games), seed)?;
    }
    interrupt::check()?;
    super::render::publish(&mut folder, common)?;
    Ok(if agreed && timed { Status::Done } else { Status::FoundFault })
}
