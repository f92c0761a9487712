//! The `report` command.

use std::path::PathBuf;

use anyhow::Result;

use super::part::ReportOptions;
use super::render::{Pages, publish};
use crate::bench::{self, Effort, Selection};
use crate::check::{Job, Request};
use crate::command::{Common, Status};
use crate::records::{Folder, default_folder};
use crate::{check, interrupt, output};

/// How much of each experiment a report runs. The counts are fixed, so a seed always gives the same games.
struct Budget {
    cases: u64,
    timing: Effort,
    games: u64,
}

const FULL: Budget = Budget { cases: 5000, timing: Effort::BRIEF, games: 80 };
const QUICK: Budget = Budget { cases: 100, timing: Effort::QUICK, games: 6 };

/// Run every experiment, or those of one problem, and write a report
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  {name} report\n  {name} report my-problem --program a.cpp --program b.py\n  {name} report --quick --out first-look"
)]
pub struct Args {
    /// Where the records and the report go [default: results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A first look in a few seconds: fewer cases, sizes and games, so wider intervals
    #[arg(long)]
    quick: bool,
    /// Games for each pairing of built-in bots; four times as many halve the intervals [default: 80]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=10_000))]
    games: Option<u64>,
    #[command(flatten)]
    request: Request,
}

pub fn run(args: Args, common: &Common, pages: &Pages) -> Result<Status> {
    let (budget, seed) = (if args.quick { QUICK } else { FULL }, common.seed);
    let job = Job::new(&args.request, &common.problems, seed)?;
    let mut folder = Folder::afresh(&args.out.unwrap_or_else(|| default_folder("report", None)), "report")?;
    interrupt::defer();
    // One after the other, so that nothing runs beside the timings.
    output::note(if job.has_programs() {
        "checking the programs"
    } else {
        "cross-checking the implementations"
    });
    let cases = (args.quick || !job.has_programs()).then_some(budget.cases);
    let (mut failed, passed) = check::record(&folder, &job, cases, seed)?;
    let can_be_timed = match &job.custom {
        Some(custom) => custom.makes_cases() && !passed.is_empty(),
        None => !job.has_programs() && job.built_in.iter().any(|it| !it.workloads().is_empty()),
    };
    if can_be_timed {
        output::note("timing them");
        let selection = Selection { effort: budget.timing, rivals: passed, workloads: Vec::new() };
        failed.extend(bench::record(&folder, &job, &selection, seed)?);
    }
    let options = ReportOptions { seed, games: args.games.unwrap_or(budget.games), failed };
    if args.request.problem.is_none() && job.custom.is_none() {
        pages.parts.iter().try_for_each(|part| (part.run)(&folder, &options))?;
    }
    interrupt::check()?;
    publish(&mut folder, common, pages)?;
    Ok(Status::of_check(options.failed.is_empty()))
}
