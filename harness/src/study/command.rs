//! The `study` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use tiltyard_reports::number::{seconds, short};

use super::fuzzer::Fuzzer;
use super::page;
use super::record::{Part, Settings, TRIALS, record};
use super::summary::{FEWEST_TRIALS, Group, Summary, Trials};
use crate::command::{Common, Status};
use crate::fuzz::trial::{Budget, Method};
use crate::records::{Folder, default_folder};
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
    /// Trials of each method on each shallow bug
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=1000))]
    trials: u32,
    /// The cases that such a trial may use
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u64).range(1..))]
    cases: u64,
    /// The processor time that it may use
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u64).range(1..=3_600_000))]
    trial_ms: u64,
    /// Trials on each deep bug, and of each problem's coverage [default: 5, or --trials if that is less]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=1000))]
    deep_trials: Option<u32>,
    /// The processor time that a trial on a deep bug may use [default: 10 times --trial-ms]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=3_600_000))]
    deep_ms: Option<u64>,
    /// Try only this way of making inputs, beside edge-leaning. Repeatable
    #[arg(long, value_name = "NAME")]
    method: Vec<Method>,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let problems = common.problems.select(args.problem.as_deref())?;
    let mut folder = Folder::afresh(&args.out.unwrap_or_else(|| default_folder("study", None)), "study")?;
    let fuzzer = Fuzzer::build(&Vec::from_iter(problems.iter().map(|problem| problem.name())));
    if let Err(reason) = &fuzzer {
        output::note(format!("libFuzzer is left out: {reason}"));
    }
    interrupt::defer();
    let is_wanted = |method: &Method| {
        let is_named = args.method.is_empty() || args.method.contains(method) || *method == Method::Edges;
        is_named && (fuzzer.is_ok() || !method.is_guided())
    };
    let part = |trials, cases, milliseconds: u64, methods: &[Method]| Part {
        trials,
        budget: Budget { cases, seconds: milliseconds as f64 / 1000.0 },
        methods: methods.iter().copied().filter(is_wanted).collect(),
    };
    let methods = [Method::Blind, Method::Uniform, Method::Edges, Method::Bytes, Method::Steered];
    let deep_trials = args.deep_trials.unwrap_or(args.trials.min(FEWEST_TRIALS as u32));
    let goes_deep = fuzzer.is_ok() && deep_trials > 0;
    let settings = Settings {
        shallow: part(args.trials, args.cases, args.trial_ms, &methods),
        // The first two methods miss even shallow bugs, and would only use up their budgets.
        deep: goes_deep
            .then(|| part(deep_trials, u64::MAX, args.deep_ms.unwrap_or(10 * args.trial_ms), &methods[2..])),
        coverage: goes_deep.then(|| part(deep_trials, u64::MAX, 2 * args.trial_ms, &methods[1..])),
        left_out: fuzzer.as_ref().err().cloned(),
        problems: problems.iter().map(|problem| problem.about()).collect(),
    };
    record(&folder, &settings, fuzzer.as_ref().ok(), common.seed)?;
    let summary = Summary::read(&folder.records(TRIALS))?;
    let page = page::draft(&folder.records(TRIALS))?.publish(&mut folder)?;
    if common.json {
        output::print_json(&summary)?;
    } else {
        output::print(Vec::from_iter(summary.groups().map(table)).join("\n\n"))?;
    }
    output::note_report(&page);
    Ok(Status::Done)
}

fn table(group: &Group) -> String {
    fn row(title: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
        std::iter::once(title.to_owned()).chain(cells).collect()
    }
    let cell = |trials: &Trials| match (trials.median_cases, trials.median_seconds) {
        (Some(cases), Some(time)) => format!("{}, {}", short(cases), seconds(time)),
        _ => format!("found {} of {}", trials.found, trials.count),
    };
    let methods = || group.methods.iter();
    let mut rows = vec![row(
        &format!("{} bugs: median cases and time", group.depth.name()),
        methods().map(|overall| overall.method.name().to_owned()),
    )];
    rows.extend(
        group
            .bugs
            .iter()
            .map(|bug| row(&format!("{}/{}", bug.problem, bug.name), bug.methods.iter().map(cell))),
    );
    rows.push(row(
        "bugs found in half the trials",
        methods().map(|overall| format!("{} of {}", overall.bugs_found, group.bugs.len())),
    ));
    let slower = methods().map(|it| it.slower.map_or("-".to_owned(), |slower| it.bound.show(slower.value)));
    rows.push(row("time against edge-leaning", slower));
    output::columns(&rows, 1)
}
