//! Which way of making inputs finds the planted bugs soonest.

use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::{counted, percent, seconds, short, times};
use tiltyard_reports::plot::{
    Axis, Curves, Estimate, HeatMap, Interval, Intervals, Plot, Series, Shade, Stroke, Unit,
};
use tiltyard_reports::{Cell, Finding, Section, Table, Tone};

use crate::draft::{Draft, credits};
use crate::stats::survival::{self, Wait};
use crate::study::{Bug, Method, Overall, Summary, Trials};
use crate::words::{interval, list, sentence};

/// The method with which the others are compared.
const BASE: Method = Method::Edges;

/// The page of a `study`.
pub fn draft(records: &Path) -> Result<Draft> {
    let mut draft = Draft::new("Which way of making inputs finds bugs soonest");
    let summary = Summary::read(records)?;
    let (settings, page) = (&summary.header.settings, &mut draft.page);
    page.reproduce = credits(&summary.header);
    page.subtitle = format!(
        "{} of each of {} on each of {}. A trial gives up after {} or {}.",
        counted(settings.trials.into(), "trial"),
        counted(summary.methods.len() as u64, "method"),
        counted(summary.bugs.len() as u64, "planted bug"),
        counted(settings.budget.cases, "case"),
        seconds(settings.budget.seconds),
    );
    page.findings = findings(&summary);

    let trials = || summary.methods.iter().map(|overall| &overall.trials);
    let slower =
        summary.methods.iter().filter_map(|it| Some(Interval::of(it.method.name(), it.slower?.into())));
    let axis = Axis::log(format!("Times as long as {} (log scale)", BASE.name()), Unit::Times);
    let censored = "Kaplan-Meier curves over all trials on all bugs. Lower is better.";
    let plots = vec![
        Plot::new("survival-seconds", "Bugs not yet found, by time", by_time(trials())).captioned(censored),
        Plot::new("survival-cases", "Bugs not yet found, by cases", by_cases(trials())).captioned(censored),
        Plot::new("methods", "Time to find a bug", Intervals::new(axis, slower).against(1.0)).captioned(
            "The geometric mean over the bugs, with a 95% interval. A trial that gave up counts only what it spent, \
             which flatters its method.",
        ),
        Plot::new("bugs", "Median time to find each bug", heat_map(&summary))
            .captioned("Where no median was reached, the trials that found the bug are counted."),
    ];
    page.sections.push(Section { plots, ..Section::new("Methods") });

    let of_problem = |bugs: &[Bug]| {
        let plot = |bug: &Bug| {
            let title = format!("{}: {}", bug.problem, bug.name);
            Plot::new(&title, &title, by_time(bug.methods.iter())).captioned(sentence(&bug.idea))
        };
        Section { plots: bugs.iter().map(plot).collect(), ..Section::folded(&bugs[0].problem) }
    };
    let parts = summary.bugs.chunk_by(|a, b| a.problem == b.problem).map(of_problem).collect();
    page.sections.push(Section { parts, ..Section::new("Each bug") });
    page.sections.push(tables(&summary));
    Ok(draft)
}

fn findings(summary: &Summary) -> Vec<Finding> {
    let (base, bugs) = (BASE.name(), summary.bugs.len());
    let found = |it: &Overall| format!("{} of the {bugs} bugs in at least half its trials", it.bugs_found);
    let mut findings = Vec::new();
    let others = || summary.methods.iter().filter_map(|it| Some((it, it.slower?)));
    if let Some(own) = summary.methods.iter().find(|it| it.method == BASE) {
        let is_best = others().count() > 0
            && others().all(|(it, slower)| slower.low > 1.0 && it.bugs_found <= own.bugs_found);
        findings.push(match is_best {
            true => Finding::new(
                format!("The {base} method finds bugs soonest."),
                format!("It found {}.", found(own)),
            ),
            false => Finding::new(format!("The {base} method found {}.", found(own)), ""),
        });
    }
    for (overall, slower) in others() {
        let (name, trials) = (overall.method.name(), &overall.trials);
        if trials.found == 0 {
            let detail = format!("All {} ran out of their budget.", counted(trials.count as u64, "trial"));
            findings.push(Finding::new(format!("With {name} no bug was found."), detail));
            continue;
        }
        let headline = match slower.holds(1.0) {
            true => format!("The time with {name} could not be told from that with {base}."),
            false if trials.found < trials.count => {
                format!("With {name} a bug takes at least {} as long to find.", times(slower.value))
            }
            false => format!("With {name} a bug takes {} as long to find.", times(slower.value)),
        };
        let cases = overall
            .more_cases
            .map(|it| format!(", and {} as many cases", times(it.value)))
            .unwrap_or_default();
        let mut detail = format!(
            "That is against {base} ({}){cases}. It found {}.",
            interval(slower, times),
            found(overall)
        );
        if trials.found < trials.count {
            let gave_up = counted((trials.count - trials.found) as u64, "trial");
            detail += &format!(" It gave up in {gave_up}, for which only the time spent is counted.");
        }
        findings.push(Finding::new(headline, detail));
    }
    let unfound = summary.bugs.iter().filter(|bug| bug.methods.iter().all(|trials| trials.found == 0));
    let unfound = list(unfound.map(|bug| format!("{} of {}", bug.name, bug.problem)));
    let unfound = (!unfound.is_empty())
        .then(|| Finding::new("Some bugs were never found.", format!("No trial found {unfound}.")));
    let left_out = summary
        .header
        .settings
        .left_out
        .iter()
        .map(|why| Finding::new("libFuzzer was left out.", sentence(why)));
    findings.extend(unfound.into_iter().chain(left_out).map(|finding| finding.toned(Tone::Caution)));
    findings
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

fn heat_map(summary: &Summary) -> HeatMap {
    let medians = summary.bugs.iter().flat_map(|bug| &bug.methods).filter_map(|trials| trials.median_seconds);
    let soonest = medians.fold(1e-3, f64::min).max(1e-9);
    let span = (summary.header.settings.budget.seconds / soonest).max(2.0);
    let shade = |trials: &Trials| {
        Some(match trials.median_seconds {
            Some(time) => Shade { depth: 1.0 - 2.0 * (time / soonest).log(span), text: seconds(time) },
            None => Shade { depth: -1.0, text: format!("{} of {}", trials.found, trials.count) },
        })
    };
    HeatMap {
        rows: summary.bugs.iter().map(|bug| format!("{}: {}", bug.problem, bug.name)).collect(),
        columns: summary.methods.iter().map(|overall| overall.method.name().to_owned()).collect(),
        cells: summary.bugs.iter().map(|bug| bug.methods.iter().map(shade).collect()).collect(),
        key: ["late or never", "at once"].map(String::from),
    }
}

fn tables(summary: &Summary) -> Section {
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
    let overall =
        Table::new("methods", "", &columns[2..], summary.methods.iter().map(|it| figures(&it.trials)));
    let rows = summary.bugs.iter().flat_map(|bug| {
        bug.methods
            .iter()
            .map(|trials| [&[&bug.problem, &bug.name].map(Cell::text)[..], &figures(trials)].concat())
    });
    let each = Section {
        tables: vec![Table::new("bugs", "", &columns, rows)],
        ..Section::folded("Each bug by each method")
    };
    Section { tables: vec![overall.captioned(caption)], parts: vec![each], ..Section::new("Tables") }
}
