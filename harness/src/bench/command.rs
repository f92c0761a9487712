//! The `bench` command.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::json;
use tiltyard_core::text::printable;
use tiltyard_reports::Finding;

use super::compare::compare;
use super::summary::Summary;
use super::{Effort, Selection, TIMINGS, page, record, terminal, worst};
use crate::check::{Job, Request};
use crate::command::{Common, Status};
use crate::problem::Options;
use crate::records::{Folder, default_folder};
use crate::{interrupt, output};

/// Time implementations or programs side by side, or find a program's slowest input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {name} bench {problem} --out after --compare before
  {name} bench --format input.txt --program a.cpp --program b.py
  {name} bench --format input.txt --program a.cpp --worst")]
#[command(mut_arg("programs", |it| it.help("A program to time: a source file, a folder, an executable or a command, after any LABEL=. Repeatable")))]
#[command(mut_arg("time_ms", |it| it.help("The time for an input [default: 2000 for a program, 20000 for an implementation in Rust]")))]
pub struct Args {
    /// A problem from `list`, or a folder with a problem.toml [default: all from `list`]
    problem: Option<String>,
    /// A program to time, which reads one case and prints its answer
    #[arg(last = true)]
    command: Vec<String>,
    /// Time only this implementation or program. Repeatable
    #[arg(long, value_name = "NAME")]
    algo: Vec<String>,
    /// Time only this workload, or this style of a format. Repeatable
    #[arg(long, value_name = "NAME")]
    workload: Vec<String>,
    /// Where the records and the report go [default: results/bench, or results/worst]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Say what has changed since the `bench` or `report` in this folder
    #[arg(long, value_name = "DIR")]
    compare: Option<PathBuf>,
    /// Exit with status 1 if anything has clearly become slower
    #[arg(long, requires = "compare")]
    fail_if_slower: bool,
    /// Only the small sizes and a few rounds, for a first look
    #[arg(long)]
    quick: bool,
    /// Search for the valid input on which each program is slowest
    #[arg(long, conflicts_with_all = ["workload", "compare", "quick"])]
    worst: bool,
    /// How long that search may take in all [default: 45 for each program]
    #[arg(long, value_name = "N", requires = "worst", value_parser = value_parser!(u64).range(1..=1_000_000))]
    seconds: Option<u64>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let request =
        Request { problem: args.problem, command: args.command, options: args.options, ..Request::default() };
    let job = Job::new(&request, &common.problems, common.seed)?;
    ensure!(
        job.has_programs() || job.custom.is_none() && !args.worst,
        "give a program to time with --program"
    );
    ensure!(
        job.custom.as_ref().is_none_or(|it| it.makes_cases()),
        "give --format or --generator, to make inputs"
    );
    if args.worst {
        return worst::run(&job, &args.algo, args.seconds, args.out, common);
    }
    let before = args.compare.map(|folder| saved_timings(&folder, &job)).transpose()?;
    if let Some(before) = &before {
        let seed = before.header.seed;
        ensure!(seed == common.seed, "the saved timings are of other inputs; add --seed {seed}");
    }
    interrupt::defer();
    let mut folder = Folder::afresh(&args.out.unwrap_or_else(|| default_folder("bench", None)), "bench")?;
    let effort = if args.quick { Effort::QUICK } else { Effort::THOROUGH };
    let failed = record(
        &folder,
        &job,
        &Selection { effort, rivals: args.algo, workloads: args.workload },
        common.seed,
    )?;
    let summary = Summary::read(&folder.records(TIMINGS))?;
    let page = page::draft(&folder.records(TIMINGS))?.publish(&mut folder)?;

    let changes = before.map(|before| compare(&before, &summary, &job));
    interrupt::check()?;
    let said = |finding: Finding| printable(format!("{} {}", finding.headline, finding.detail).trim_end());
    let cautions = Vec::from_iter(page::cautions(&summary).into_iter().map(said));
    if common.json {
        output::print_json(&json!({
            "problems": summary.problems,
            "twins": summary.noise.twins,
            "noisy": summary.noise.is_noisy(),
            "noise": summary.noise,
            "cautions": cautions,
            "build": summary.header.settings.build,
            "changes": changes,
        }))?;
    } else {
        let findings = |race| Vec::from_iter(page::main_findings(race).map(said)).join("\n");
        let races = summary.problems.iter().flat_map(|race| [terminal::tables(race), findings(race)]);
        let parts = races.chain(changes.as_ref().map(terminal::changes)).chain(cautions);
        output::print(Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n\n"))?;
    }
    output::note_report(&page);
    let judged = changes.filter(|_| args.fail_if_slower);
    ensure!(
        judged.as_ref().is_none_or(|it| it.compared > 0),
        "nothing could be compared with the saved timings"
    );
    Ok(Status::of_check(failed.is_empty() && !judged.is_some_and(|it| it.any_slower())))
}

/// The newest timings in `folder` of any of the job's problems. A bench of another problem may have come since.
fn saved_timings(folder: &Path, job: &Job) -> Result<Summary> {
    for file in Folder::history(folder, TIMINGS) {
        let saved = Summary::read(&file)?;
        if saved.problems.iter().any(|race| job.problems().any(|it| it.name() == race.problem.name)) {
            output::note(format_args!("comparing with {}", output::shown(&file)));
            return Ok(saved);
        }
    }
    Summary::read(&Folder::records_in(folder, TIMINGS))
}
