//! The `bench` command.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use tiltyard_reports::number::{count, seconds, times};

use super::compare::{Changes, compare};
use super::summary::{Race, Summary};
use super::{CALL_TIME, Effort, TIMINGS, page, record};
use crate::command::{Common, Status};
use crate::problem::AnyProblem;
use crate::records::{Folder, default_folder};
use crate::stats::Range;
use crate::{interrupt, output};

/// Time the implementations side by side
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {name} bench {problem} --out after --compare before")]
pub struct Args {
    /// A problem from `list` [default: all]
    problem: Option<String>,
    /// Where the records and the report go [default: results/bench]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Say what has changed since the `bench` or `report` in this folder
    #[arg(long, value_name = "DIR")]
    compare: Option<PathBuf>,
    /// Only the small sizes and a few rounds, for a first look
    #[arg(long)]
    quick: bool,
    /// The time after which a call counts as an endless loop
    #[arg(long, value_name = "N", default_value_t = CALL_TIME.as_millis() as u64)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    time_ms: u64,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let mut problems = common.problems.select(args.problem.as_deref())?;
    problems.retain(|problem| !problem.workloads().is_empty());
    ensure!(!problems.is_empty(), "there is no workload to time; see `Problem::workloads`");
    let before = args.compare.map(|folder| saved_timings(&folder, &problems)).transpose()?;
    if let Some(before) = &before {
        let seed = before.header.seed;
        ensure!(seed == common.seed, "the saved timings are of other inputs; add --seed {seed}");
    }
    interrupt::defer();
    let mut folder = Folder::afresh(&args.out.unwrap_or_else(|| default_folder("bench", None)), "bench")?;
    let effort = if args.quick { Effort::QUICK } else { Effort::THOROUGH };
    let failed = record(&folder, &problems, effort, Duration::from_millis(args.time_ms), common.seed)?;
    let summary = Summary::read(&folder.records(TIMINGS))?;
    let page = page::draft(&folder.records(TIMINGS))?.publish(&mut folder)?;

    let changes = before.map(|before| compare(&before, &summary));
    if common.json {
        output::print_json(
            &json!({ "problems": summary.problems, "twins": summary.twins, "changes": changes }),
        )?;
    } else {
        let sections = summary.problems.iter().map(table).chain(changes.as_ref().map(describe));
        output::print(Vec::from_iter(sections).join("\n\n"))?;
    }
    output::note_report(&page);
    Ok(Status::of_check(failed.is_empty()))
}

/// The newest timings in `folder` of any of `problems`. A bench of another problem may have come since.
fn saved_timings(folder: &Path, problems: &[&dyn AnyProblem]) -> Result<Summary> {
    for file in Folder::history(folder, TIMINGS) {
        let saved = Summary::read(&file)?;
        if saved.problems.iter().any(|race| problems.iter().any(|it| it.name() == race.problem.name)) {
            output::note(format_args!("comparing with {}", output::shown(&file)));
            return Ok(saved);
        }
    }
    Summary::read(&Folder::records_in(folder, TIMINGS))
}

fn table(race: &Race) -> String {
    let heading =
        ["workload", "size"].into_iter().chain(race.problem.rivals.iter().map(|rival| &*rival.name));
    let mut rows = vec![heading.map(String::from).collect()];
    for workload in &race.workloads {
        let cells = workload.rivals.iter().map(|curve| match curve.seconds {
            _ if workload.wrong.iter().any(|(name, _)| *name == curve.name) => "WRONG".to_owned(),
            _ if workload.disputed.iter().any(|(names, _)| names.contains(&curve.name)) => {
                "DISPUTED".to_owned()
            }
            Some(time) => seconds(time.value),
            None => "-".to_owned(),
        });
        rows.push(
            [workload.name.clone(), format!("{} {}", count(workload.usual), workload.unit)]
                .into_iter()
                .chain(cells)
                .collect(),
        );
    }
    let mut row = |title: &str, cell: fn(Range) -> String| {
        let cells = race.problem.rivals.iter().map(|rival| {
            race.ranking
                .iter()
                .find(|ranked| ranked.name == rival.name)
                .map_or("-".to_owned(), |ranked| cell(ranked.speedup))
        });
        rows.push([title.to_owned(), String::new()].into_iter().chain(cells).collect());
    };
    row("speed-up", |speedup| times(speedup.value));
    row("  95% from", |speedup| times(speedup.low));
    row("  to", |speedup| times(speedup.high));
    format!(
        "{}: median time for a {}\n{}",
        race.problem.name,
        race.problem.operation,
        output::columns(&rows, 2)
    )
}

fn describe(changes: &Changes) -> String {
    let Some(drift) = changes.drift else {
        return "The saved timings share no workload and size with these.".to_owned();
    };
    let rows = changes.changed.iter().map(|change| {
        let ratio = change.ratio();
        let verdict = if ratio > 1.0 {
            format!("{} slower", times(ratio))
        } else {
            format!("{} faster", times(1.0 / ratio))
        };
        let [before, after] = [change.before, change.after].map(|time| seconds(time.value));
        vec![
            change.problem.clone(),
            change.workload.clone(),
            change.rival.clone(),
            format!("{before} -> {after}"),
            verdict,
        ]
    });
    let (changed, compared) = (changes.changed.len(), changes.compared);
    let table = output::columns(&Vec::from_iter(rows), 3);
    format!("{changed} of {compared} timings have clearly changed. The typical one is {drift:.2} of what it was.\n{table}").trim_end().to_owned()
}
