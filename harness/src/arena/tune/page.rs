//! The page of a search.

use tiltyard_reports::number::{counted, short};
use tiltyard_reports::plot::{Axis, Curves, Estimate, Interval, Intervals, Plot, Series, Stroke, Unit};
use tiltyard_reports::{Cell, Listing, Section, Table};

use super::findings::{answer, cautions, matters};
use super::summary::{Summary, Tuned};
use crate::draft::Draft;

pub fn draft(summary: &Summary) -> Draft {
    let mut draft = Draft::new(format!("Tuning {}", summary.name));
    draft.page.subtitle =
        format!("A search of {} against itself, on {}.", counted(summary.games, "game"), summary.boards);
    draft.page.reproduce.clone_from(&summary.credits);
    draft.page.findings = [answer(summary), matters(summary)].into_iter().chain(cautions(summary)).collect();
    let errors = summary.forfeits.iter().filter(|forfeits| !forfeits.first.stderr.is_empty());
    let errors = errors.map(|it| {
        Listing::new(format!("Standard error in the first forfeit, with {}", it.values), &it.first.stderr)
    });
    draft.page.sections = vec![
        Section {
            tables: vec![values(summary)],
            plots: gain(summary).into_iter().collect(),
            ..Section::new("The values")
        },
        Section {
            introduction: "Each line is the value that the search would have given after so many games. The dashes mark its start."
                .to_owned(),
            plots: summary.parameters.iter().enumerate().map(path).collect(),
            listings: errors.collect(),
            ..Section::new("The search")
        },
    ];
    draft
}

fn values(summary: &Summary) -> Table {
    let rows = summary.parameters.iter().map(|tuned @ Tuned { parameter, value, effect, .. }| {
        [
            Cell::name(&parameter.name),
            Cell::text(parameter.show(*value)),
            Cell::text(parameter.show(parameter.domain.start)),
            Cell::text(parameter.range()),
            Cell::text(tuned.matters()),
            Cell::number(effect.evidence, short),
        ]
    });
    Table::new("values", "", &["Parameter", "Tuned", "Start", "Range", "Matters", "Evidence"], rows)
        .captioned("A parameter is said to matter once its evidence reaches 1.")
}

fn gain(summary: &Summary) -> Option<Plot> {
    let gain = summary.gain()?;
    let row = Interval { label: "tuned".to_owned(), name: None, estimate: gain.open_elo().into() };
    let lead = Intervals::new(Axis::linear("Elo above the start values", Unit::Signed), [row]);
    Some(
        Plot::new("gain", "The gain", lead.against(0.0))
            .captioned("With its 95% interval, from games that the search never saw."),
    )
}

fn path((index, Tuned { parameter, effect, path, .. }): (usize, &Tuned)) -> Plot {
    let (name, domain) = (&parameter.name, parameter.domain);
    let points = path.iter().map(|&(games, value)| (games as f64, Estimate::exact(value))).collect();
    let values = Axis::linear(name, Unit::Plain).including([domain.low, domain.high]);
    let series = Series { name: name.clone(), points };
    let curves = Curves::new(Axis::linear("Games", Unit::Count), values, Stroke::Line, [series]);
    let title = if effect.is_shown() { name.clone() } else { format!("{name} (not shown to matter)") };
    Plot::new(format!("value-{}", index + 1), title, curves.guide(domain.start, ""))
}
