//! The main report's section on what the board does to the result.

use std::path::Path;

use anyhow::Result;
use tiltyard_harness::Draft;
use tiltyard_harness::words::{cells, clauses, list};
use tiltyard_reports::number::{counted, percent};
use tiltyard_reports::plot::{Axis, Curves, Plot, Series, Stroke, Unit};
use tiltyard_reports::{Cell, Finding, Section, Table};

use super::terrain::{Curve, Feature, GROUPS, Terrain};

/// Adds each bot's strength by each feature, from the round robin in `records`.
pub fn add(draft: &mut Draft, records: &Path) -> Result<()> {
    let terrain = Terrain::read(records)?;
    if terrain.features.is_empty() {
        return Ok(());
    }
    let mut section = Section::new("Boards");
    section.introduction = format!(
        "A second round robin, of {} on boards of widely different sizes and rock densities. For each plot the \
         boards are sorted into {GROUPS} equal groups.",
        counted(terrain.summary.games, "game")
    );
    let mut rows = Vec::new();
    for (feature, curves) in &terrain.features {
        for Curve { name, groups } in curves {
            let start = |x: f64| [Cell::text(feature.name), Cell::number(x, feature.show), Cell::name(name)];
            rows.extend(groups.iter().map(|&(x, score)| [start(x), cells(score, percent)].concat()));
        }
        let series = curves.iter().map(|curve| Series {
            name: curve.name.clone(),
            points: curve.groups.map(|(x, y)| (x, y.into())).into(),
        });
        let y = Axis::linear("Points against the others", Unit::Percent).including([0.0, 1.0]);
        let chart = Curves::new(Axis::linear(feature.axis, feature.unit), y, Stroke::Line, series);
        section.plots.push(
            Plot::new(feature.name, format!("Strength by {}", feature.name), chart)
                .captioned("Bands are 95% intervals."),
        );
    }
    let table =
        Table::new("terrain", "", &["Feature", "Mean of the group", "Bot", "Points", "Low", "High"], rows);
    section.parts.push(Section { tables: vec![table], ..Section::folded("Every figure") });
    draft.page.sections.push(section);
    draft.page.findings.push(finding(&terrain));
    Ok(())
}

fn finding(terrain: &Terrain) -> Finding {
    let (leader, groups) = (&terrain.summary.standings[0].name, GROUPS * terrain.features.len());
    let headline =
        format!("{leader} took the most points on {} of {groups} kinds of board.", terrain.groups_led());
    let trends = || terrain.features.iter().map(|(feature, curves)| (feature.name, trend(feature, curves)));
    let unclear = list(trends().filter(|(_, trend)| trend.is_none()).map(|(name, _)| name));
    let unclear = (!unclear.is_empty()).then(|| format!("No clear effect was seen for {unclear}."));
    Finding::new(
        headline,
        trends().filter_map(|(_, trend)| trend).chain(unclear).collect::<Vec<_>>().join(" "),
    )
}

/// A sentence on the bots whose results clearly change with the feature, if any do.
fn trend(feature: &Feature, curves: &[Curve]) -> Option<String> {
    let [first_end, last_end] = feature.ends;
    let changes = clauses(curves.iter().filter_map(|curve| {
        let [from, to] = curve.clear_change()?.map(percent);
        Some(format!("{} took {from} {first_end} and {to} {last_end}", curve.name))
    }));
    (!changes.is_empty()).then(|| format!("The {} matters: {changes}.", feature.name))
}
