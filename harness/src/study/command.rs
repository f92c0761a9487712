//! The `study` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use tiltyard_reports::number::{seconds, short, times};

use crate::command::{Common, Status};
use crate::records::{Folder, default_folder};
use crate::study::{self, Budget, Fuzzer, Summary, TRIALS, Trials};
use crate::{interrupt, output};

/// Measure which way of making inputs finds the planted bugs soonest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {name} study {problem} --trials 30")]
pub struct Args {
    /// A problem from `list` [default: all]
    problem: Option<String>,
    /// Where the records and the report go [default: results/study]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Trials of each method on each bug
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=1000))]
    trials: u32,
    /// The cases that a trial may use
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u64).range(1..))]
    cases: u64,
    /// The time that a trial may use
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u64).range(1..=3_600_000))]
    trial_ms: u64,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let problems = common.problems.select(args.problem.as_deref())?;
    let mut folder = Folder::afresh(&args.out.unwrap_or_else(|| default_folder("study", None)), "study")?;
    let fuzzer = Fuzzer::build();
    if let Err(reason) = &fuzzer {
        output::note(format!("libFuzzer is left out: {reason}"));
    }
    interrupt::defer();
    let budget = Budget { cases: args.cases, seconds: args.trial_ms as f64 / 1000.0 };
    study::record(&folder, &problems, fuzzer, args.trials, budget, common.seed)?;
    let summary = Summary::read(&folder.records(TRIALS))?;
    let page = study::page::draft(&folder.records(TRIALS))?.publish(&mut folder)?;
    if common.json {
        output::print_json(&summary)?;
    } else {
        output::print(table(&summary))?;
    }
    output::note_report(&page);
    Ok(Status::Done)
}

fn table(summary: &Summary) -> String {
    fn row(title: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
        std::iter::once(title.to_owned()).chain(cells).collect()
    }
    let cell = |trials: &Trials| match (trials.median_cases, trials.median_seconds) {
        (Some(cases), Some(time)) => format!("{}, {}", short(cases), seconds(time)),
        _ => format!("found {} of {}", trials.found, trials.count),
    };
    let methods = || summary.methods.iter();
    let mut rows =
        vec![row("median cases and time to find", methods().map(|overall| overall.method.name().to_owned()))];
    rows.extend(
        summary
            .bugs
            .iter()
            .map(|bug| row(&format!("{}/{}", bug.problem, bug.name), bug.methods.iter().map(cell))),
    );
    rows.push(row(
        "bugs found in half the trials",
        methods().map(|overall| format!("{} of {}", overall.bugs_found, summary.bugs.len())),
    ));
    let slower = methods().map(|overall| {
        let bound = if overall.trials.found < overall.trials.count { "over " } else { "" };
        overall.slower.map_or("-".to_owned(), |slower| format!("{bound}{}", times(slower.value)))
    });
    rows.push(row("time against edge-leaning", slower));
    output::columns(&rows, 1)
}
