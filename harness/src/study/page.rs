//! Which way of making inputs finds the planted bugs soonest.

use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::{counted, percent, seconds, short};
use tiltyard_reports::plot::{
    Axis, Curves, Estimate, HeatMap, Interval, Intervals, Plot, Series, Shade, Stroke, Unit,
};
use tiltyard_reports::{Cell, Section, Table};

use super::coverage::{Coverage, Curve};
use super::findings;
use super::summary::{BASE, Bound, Bug, Depth, Group, Overall, Summary, Trials};
use crate::draft::{Draft, credits};
use crate::fuzz::trial::Method;
use crate::stats::survival::{self, Wait};
use crate::words::sentence;

/// The page of a `study`.
pub fn draft(records: &Path) -> Result<Draft> {
    let mut draft = Draft::new("Which way of making inputs finds bugs soonest");
    let (summary, page) = (Summary::read(records)?, &mut draft.page);
    page.reproduce = credits(&summary.header);
    page.subtitle = Vec::from_iter(summary.groups().map(plan)).join(" ");
    page.findings = findings::all(&summary);

    let methods =
        summary.shallow.part.methods.iter().map(|it| [Cell::name(it.name()), Cell::text(it.idea())]);
    let methods = Table::new("method-names", "", &["Method", "How it makes inputs"], methods);
    page.sections.push(Section { tables: vec![methods], ..Section::new("The methods") });
    page.sections.extend(summary.groups().map(section));
    if !summary.coverage.is_empty() {
        let plots = summary.coverage.iter().map(coverage).collect();
        page.sections.push(Section { plots, ..Section::new("Branch coverage") });
    }
    Ok(draft)
}

fn plan(Group { depth, part, bugs, .. }: &Group) -> String {
    let cases = Some(part.budget.cases)
        .filter(|&cases| cases < u64::MAX)
        .map(|cases| counted(cases, "case") + " or ");
    format!(
        "{} of each of {} on {}, giving up after {}{}.",
        counted(part.trials.into(), "trial"),
        counted(part.methods.len() as u64, "method"),
        counted(bugs.len() as u64, &format!("{} bug", depth.name())),
        cases.unwrap_or_default(),
        seconds(part.budget.seconds),
    )
}

/// The name of a plot's or a table's file.
fn named(group: &Group, name: &str) -> String {
    if group.depth == Depth::Deep { format!("deep-{name}") } else { name.to_owned() }
}

fn section(group: &Group) -> Section {
    let trials = || group.methods.iter().map(|overall| &overall.trials);
    let censored = "Kaplan-Meier curves over all trials on all bugs. Lower is better.";
    let mut plots = vec![
        Plot::new(named(group, "survival-seconds"), "Bugs not yet found, by time", by_time(trials()))
            .captioned(censored),
        Plot::new(named(group, "survival-cases"), "Bugs not yet found, by cases", by_cases(trials()))
            .captioned(censored),
    ];
    let ratio = |it: &Overall| {
        let bound = it.bound.words().map(|words| format!(" ({words})")).unwrap_or_default();
        let mut estimate: Estimate = it.slower?.into();
        match it.bound {
            Bound::AtLeast => estimate.high = f64::INFINITY,
            Bound::AtMost => estimate.low = f64::NEG_INFINITY,
            Bound::Exact | Bound::Neither => {}
        }
        Some(Interval::of(format!("{}{bound}", it.method.name()), estimate))
    };
    let ratios = Vec::from_iter(group.methods.iter().filter_map(ratio));
    if !ratios.is_empty() {
        let axis = Axis::log(format!("Times as long as {} (log scale)", BASE.name()), Unit::Times);
        plots.push(Plot::new(named(group, "methods"), "Time to find a bug", Intervals::new(axis, ratios).against(1.0)).captioned(
            "The geometric mean over the bugs, with a 95% interval. A trial that gave up counts only what it spent, \
             which flatters its method.",
        ));
    }
    plots.push(
        Plot::new(named(group, "bugs"), "Median time to find each bug", heat_map(group))
            .captioned("Where no median was reached, the trials that found the bug are counted."),
    );

    let of_problem = |bugs: &[Bug]| {
        let plot = |bug: &Bug| {
            let title = format!("{}: {}", bug.problem, bug.name);
            Plot::new(&title, &title, by_time(bug.methods.iter())).captioned(sentence(&bug.idea))
        };
        let title = format!("Each {} bug of {}", group.depth.name(), bugs[0].problem);
        Section { plots: bugs.iter().map(plot).collect(), ..Section::folded(&title) }
    };
    let (overall, each) = tables(group);
    let parts = group.bugs.chunk_by(|a, b| a.problem == b.problem).map(of_problem).chain([each]).collect();
    let title = match group.depth {
        Depth::Shallow => "Shallow bugs: mistakes that people make",
        Depth::Deep => "Deep bugs: rare triggers, drawn afresh for each trial",
    };
    Section { plots, tables: vec![overall], parts, ..Section::new(title) }
}

fn coverage(Coverage { problem, methods }: &Coverage) -> Plot {
    let series = methods.iter().map(|Curve { method, points }| {
        let points = points.iter().map(|it| {
            (it.seconds, Estimate { value: it.median as f64, low: it.fewest as f64, high: it.most as f64 })
        });
        Series { name: method.name().to_owned(), points: points.collect() }
    });
    let axes = (Axis::log("Time (log scale)", Unit::Seconds), Axis::linear("Branches reached", Unit::Count));
    Plot::new(format!("coverage-{problem}"), problem, Curves::new(axes.0, axes.1, Stroke::Line, series))
        .captioned("The median trial, between the worst and the best. Here every method runs inside the fuzz target.")
}

fn by_time<'a>(trials: impl Iterator<Item = &'a Trials>) -> Curves {
    survival(Axis::log("Time (log scale)", Unit::Seconds), trials.map(|it| (it.method, &it.seconds[..])))
}

fn by_cases<'a>(trials: impl Iterator<Item = &'a Trials>) -> Curves {
    survival(Axis::log("Cases tried (log scale)", Unit::Count), trials.map(|it| (it.method, &it.cases[..])))
}

/// Each curve runs from the shortest trial of any method to its own longest.
fn survival<'a>(x: Axis, methods: impl Iterator<Item = (Method, &'a [Wait])>) -> Curves {
    let methods: Vec<_> = methods.collect();
    let start = methods.iter().flat_map(|(_, waits)| *waits).map(|wait| wait.length).reduce(f64::min);
    let series = methods.into_iter().map(|(method, waits)| {
        let mut steps: Vec<(f64, f64)> =
            start.map(|start| (start, 1.0)).into_iter().chain(survival::curve(waits)).collect();
        let end = waits.iter().map(|wait| wait.length).reduce(f64::max);
        steps.extend(end.zip(steps.last().map(|(_, waiting)| *waiting)));
        Series {
            name: method.name().to_owned(),
            points: steps.into_iter().map(|(x, y)| (x, Estimate::exact(y))).collect(),
        }
    });
    Curves::new(
        x,
        Axis::linear("Trials still looking", Unit::Percent).including([0.0, 1.0]),
        Stroke::Steps,
        series,
    )
}

fn heat_map(group: &Group) -> HeatMap {
    let medians = group.bugs.iter().flat_map(|bug| &bug.methods).filter_map(|trials| trials.median_seconds);
    let soonest = medians.fold(1e-3, f64::min).max(1e-9);
    let span = (group.part.budget.seconds / soonest).max(2.0);
    let shade = |trials: &Trials| {
        Some(match trials.median_seconds {
            Some(time) => Shade { depth: 1.0 - 2.0 * (time / soonest).log(span), text: seconds(time) },
            None => Shade { depth: -1.0, text: format!("{} of {}", trials.found, trials.count) },
        })
    };
    HeatMap {
        rows: group.bugs.iter().map(|bug| format!("{}: {}", bug.problem, bug.name)).collect(),
        columns: group.methods.iter().map(|overall| overall.method.name().to_owned()).collect(),
        cells: group.bugs.iter().map(|bug| bug.methods.iter().map(shade).collect()).collect(),
        key: ["late or never", "at once"].map(String::from),
    }
}

fn tables(group: &Group) -> (Table, Section) {
    let figures = |trials: &Trials| {
        let optional =
            |value: Option<f64>, show| value.map_or(Cell::Empty, |value| Cell::number(value, show));
        [
            Cell::name(trials.method.name()),
            Cell::count(trials.count as u64),
            Cell::count(trials.found as u64),
            optional(trials.median_cases, short),
            optional(trials.median_seconds, seconds),
            optional(trials.against_edges.map(|it| it.sooner), percent),
            optional(trials.against_edges.map(|it| it.p), |p| {
                if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") }
            }),
        ]
    };
    let columns =
        ["Problem", "Bug", "Method", "Trials", "Found", "Median cases", "Median time", "Sooner", "p"];
    let caption = format!(
        "Sooner is the chance that a trial of the method ends before one of {} (Vargha and Delaney's A), and p is \
         from the Mann-Whitney U test. A median is missing where the budget ran out first.",
        BASE.name()
    );
    let overall = Table::new(
        named(group, "methods"),
        "",
        &columns[2..],
        group.methods.iter().map(|it| figures(&it.trials)),
    );
    let rows = group.bugs.iter().flat_map(|bug| {
        bug.methods
            .iter()
            .map(|trials| [&[&bug.problem, &bug.name].map(Cell::text)[..], &figures(trials)].concat())
    });
    let each = Section {
        tables: vec![Table::new(named(group, "bugs"), "", &columns, rows)],
        ..Section::folded(format!("Each {} bug by each method", group.depth.name()))
    };
    (overall.captioned(caption), each)
}
