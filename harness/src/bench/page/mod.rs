//! Which implementation is faster: a section for each problem, showing its best-measured workload.

mod findings;
mod plots;

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::{bytes, seconds, short, times};
use tiltyard_reports::{Cell, Finding, Section, Table, Tone};

use super::samples::Effort;
use super::summary::{Race, Summary};
use crate::draft::{Draft, credits};
use crate::stats::Range;
use crate::words::{cells, sentence};

/// The page of a `bench`.
pub fn draft(records: &Path) -> Result<Draft> {
    let mut draft = Draft::new("Which implementation is fastest");
    add(&mut draft, records, Findings::EachProblem).map(|()| draft)
}

/// How much the top of the page says about speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Findings {
    EachProblem,
    /// One finding for all problems, on a page that has other things to say.
    Together,
}

pub fn add(draft: &mut Draft, records: &Path, style: Findings) -> Result<()> {
    let summary = Summary::read(records)?;
    draft.page.reproduce = credits(&summary.header);
    let (races, top) = (&summary.problems, &mut draft.page.findings);
    let is_condensed = style == Findings::Together && races.len() > 1;
    top.extend(races.iter().filter_map(findings::wrong_answers));
    if is_condensed {
        top.extend(findings::winners(races));
    } else {
        top.extend(races.iter().filter_map(findings::winner));
    }
    top.extend(findings::noise(&summary).filter(|it| !is_condensed || it.tone != Tone::Plain));

    if summary.header.settings.effort.most_sizes <= Effort::QUICK.most_sizes {
        let detail = "Only the smallest sizes were timed, and they stand in for the usual ones.";
        top.push(Finding::new("These timings are a quick look.", detail).toned(Tone::Caution));
    }

    let mut speed = Section::new("Speed");
    speed.introduction = "Each answer was checked before it was timed, and the implementations took turns. \
        Figures are medians over the rounds, with 95% intervals. Preparation, such as building an index, is \
        timed apart and is in the tables only."
        .to_owned();
    for race in races.iter().filter(|race| !race.workloads.is_empty()) {
        let mut part = section(race);
        part.findings.extend(findings::winner(race).filter(|_| is_condensed));
        part.findings.extend(findings::exceptions(race));
        speed.parts.push(part);
    }
    draft.page.sections.push(speed);
    Ok(())
}

fn section(race: &Race) -> Section {
    let name = &race.problem.name;
    let mut section = Section::new(name);
    section.introduction = sentence(&race.problem.summary);
    let mut workloads: Vec<_> = race.workloads.iter().collect();
    workloads.sort_by_key(|workload| {
        Reverse(workload.rivals.iter().map(|curve| curve.points.len()).sum::<usize>())
    });
    let mut curves = workloads.iter().map(|workload| plots::growth(race, workload));
    section.plots.extend([plots::ranking(race)].into_iter().chain(curves.next()));
    if workloads.len() > 1 {
        section.plots.push(plots::speedups(race));
        section.parts.push(Section {
            plots: curves.collect(),
            ..Section::folded(format!("The other workloads of {name}"))
        });
    }
    section.parts.push(Section { tables: tables(race), ..Section::folded(format!("Tables for {name}")) });
    section
}

fn tables(race: &Race) -> Vec<Table> {
    let (problem, time) = (&race.problem, format!("Time for one {}", race.problem.operation));
    let ranged =
        |median: Option<Range>, show| median.map_or([const { Cell::Empty }; 3], |it| cells(it, show));
    let plain = |median: Option<Range>, show| median.map_or(Cell::Empty, |it| Cell::number(it.value, show));
    let (mut usual, mut sizes, mut crossovers) = (Vec::new(), Vec::new(), Vec::new());
    for workload in &race.workloads {
        let start = |size, rival: &str| {
            [Cell::text(&workload.name), Cell::count(size), Cell::text(&workload.unit), Cell::name(rival)]
        };
        for curve in &workload.rivals {
            let memory = if curve.index_bytes > 0 {
                Cell::number(curve.index_bytes as f64, bytes)
            } else {
                Cell::Empty
            };
            let row = [
                &start(workload.usual, &curve.name)[..],
                &[plain(curve.seconds, seconds)],
                &ranged(curve.speedup, times),
                &ranged(curve.exponent, |power| short((power * 100.0).round() / 100.0)),
                &[plain(curve.prepare_seconds, seconds), memory],
            ];
            usual.push(row.concat());
            sizes.extend(
                curve
                    .points
                    .iter()
                    .map(|&(size, time)| [&start(size, &curve.name)[..], &cells(time, seconds)].concat()),
            );
        }
        let crossings = workload.crossovers.iter();
        crossovers.extend(
            crossings.map(|it| {
                [&start(it.size.round() as u64, &it.faster)[..], &[Cell::name(&it.slower)]].concat()
            }),
        );
    }

    let table = |file: &str, title: &str, rest: &[&str], rows: Vec<Vec<Cell>>| {
        let columns = [&["Workload", "Size", "Unit", "Implementation"], rest].concat();
        Table::new(format!("{} {file}", problem.name), title, &columns, rows)
    };
    let ideas = problem.rivals.iter().map(|rival| [Cell::name(&rival.name), Cell::text(&rival.idea)]);
    let figures =
        [&time, "Speed-up", "Low", "High", "Growth", "Growth low", "Growth high", "Preparation", "Index"];
    let mut tables = vec![
        Table::new(format!("{} implementations", problem.name), "Implementations", &["Name", "Idea"], ideas),
        table("workloads", "At each workload's usual size", &figures, usual).captioned(
            "Speed-ups are over the reference. The time grows as the size to the power under Growth.",
        ),
        table("crossovers", "Crossovers", &["Overtakes"], crossovers)
            .captioned("Each size is interpolated between two at which the order was clear."),
        table("times", "At every size", &[&time, "Low", "High"], sizes),
    ];
    tables.retain(|table| !table.rows.is_empty());
    tables
}
