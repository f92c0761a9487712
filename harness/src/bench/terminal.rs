//! A race's figures as text.

use tiltyard_core::Verdict;
use tiltyard_reports::number::{bytes, count, percent, seconds, short, times};

use super::compare::Changes;
use super::summary::{Curve, Curves, ProgramFigures, Race, Ranked};
use crate::output::columns;
use crate::stats::Range;

pub fn tables(race: &Race) -> String {
    let (name, operation) = (&race.problem.name, &race.problem.operation);
    let mut tables = vec![(
        format!("{name}: median time for a {operation}"),
        times_table(race, &race.ranking, |curve| curve.seconds),
    )];
    if !race.ranking_with_preparation.is_empty() {
        let table = times_table(race, &race.ranking_with_preparation, |curve| curve.seconds_with_preparation);
        tables.push(("The same, with preparation".to_owned(), table));
    }
    if race.has_programs() {
        tables.push((
            "One run of each program, at the largest size that it finished".to_owned(),
            programs_table(race),
        ));
    }
    Vec::from_iter(tables.into_iter().map(|(title, table)| format!("{title}\n{table}"))).join("\n\n")
}

fn times_table(race: &Race, ranking: &[Ranked], time: fn(&Curve) -> Option<Range>) -> String {
    let names = || race.problem.rivals.iter().map(|rival| rival.name.clone());
    let mut rows = vec![["workload", "size"].map(String::from).into_iter().chain(names()).collect()];
    for workload in &race.workloads {
        let cells = workload.rivals.iter().map(|curve| match (time(curve), curve.exceeded) {
            (None, Some((Verdict::Time, _))) => "too slow".to_owned(),
            (None, Some(_)) => "too large".to_owned(),
            _ if workload.wrong.iter().any(|(name, _)| *name == curve.name) => "WRONG".to_owned(),
            _ if workload.disputed.iter().any(|(names, _)| names.contains(&curve.name)) => {
                "DISPUTED".to_owned()
            }
            (Some(time), _) => seconds(time.value),
            _ => "-".to_owned(),
        });
        rows.push(
            [workload.name.clone(), format!("{} {}", count(workload.usual), workload.unit)]
                .into_iter()
                .chain(cells)
                .collect(),
        );
    }
    let mut row = |title: &str, end: fn(Range) -> f64| {
        let cell = |name| {
            ranking
                .iter()
                .find(|it| it.name == name && it.unfinished.is_empty())
                .map_or("-".to_owned(), |it| times(end(it.speedup)))
        };
        rows.push([title.to_owned(), String::new()].into_iter().chain(names().map(cell)).collect());
    };
    row("speed-up", |speedup| speedup.value);
    row("  95% from", |speedup| speedup.low);
    row("  to", |speedup| speedup.high);
    columns(&rows, 2)
}

fn programs_table(race: &Race) -> String {
    let row = |workload: &Curves, curve: &Curve| {
        let program = curve.program.as_ref()?;
        let cell = |figure: Option<f64>, show: fn(f64) -> String| figure.map_or("-".to_owned(), show);
        Some(vec![
            curve.name.clone(),
            workload.name.clone(),
            count(program.size),
            cell(program.start_up_seconds, seconds),
            program.seconds_beyond_start_up.map_or("-".to_owned(), seconds),
            peak(program)(program.peak_bytes as f64),
            cell(curve.exponent.map(|it| it.value), |power| format!("n^{power:.2}")),
            cell(program.size_at_time_limit, rounded),
        ])
    };
    let head = ["program", "workload", "size", "start-up", "the rest", "memory", "growth", "time limit at"]
        .map(String::from)
        .to_vec();
    let each = (0..race.problem.rivals.len())
        .flat_map(|rival| race.workloads.iter().filter_map(move |it| row(it, &it.rivals[rival])));
    columns(&Vec::from_iter([head].into_iter().chain(each)), 2)
}

/// How to show a program's peak memory.
pub fn peak(program: &ProgramFigures) -> fn(f64) -> String {
    if program.is_peak_a_bound { |most| format!("at most {}", bytes(most)) } else { bytes }
}

/// An estimate of a size, to two digits.
pub fn rounded(size: f64) -> String {
    let unit = 10_f64.powf(size.max(10.0).log10().floor() - 1.0);
    short((size / unit).round() * unit)
}

pub fn changes(changes: &Changes) -> String {
    let Some(drift) = changes.drift else {
        return "The saved timings share no workload and size with these.".to_owned();
    };
    let rows = changes.changed.iter().map(|change| {
        let ratio = change.ratio.value;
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
            verdict + if change.is_side_by_side { "" } else { " *" },
        ]
    });
    let stopped = changes.no_longer_finished.iter().map(|it| {
        vec![
            it.problem.clone(),
            it.workload.clone(),
            it.rival.clone(),
            format!("size {}", count(it.size)),
            "no longer finishes".to_owned(),
        ]
    });
    let rows = Vec::from_iter(stopped.chain(rows));
    let (changed, compared) = (rows.len(), changes.compared);
    let caution = changes.caution.map(|why| {
        format!(
            " Unless timed side by side, only changes of {} or more count: {why}.",
            percent(changes.margin - 1.0)
        )
    });
    let text = format!(
        "{changed} of {compared} timings have clearly changed. The typical one is {drift:.2} of what it was."
    );
    let text = format!("{text}{}\n{}", caution.unwrap_or_default(), columns(&rows, 3));
    let doubt = changes.changed.iter().any(|change| !change.is_side_by_side).then_some(
        "\n* The two versions could not be timed side by side, so a change in the machine could be the cause. To be sure of a \
         program, race both versions: --program old=FILE --program new=FILE",
    );
    text.trim_end().to_owned() + doubt.unwrap_or_default()
}
