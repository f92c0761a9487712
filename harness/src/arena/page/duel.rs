//! A duel's plots and table: the sequential test on its way to the verdict.

use tiltyard_reports::number::{short, signed};
use tiltyard_reports::plot::{Axis, Curves, Estimate, Interval, Intervals, Plot, Series, Stroke, Unit};
use tiltyard_reports::{Cell, Table};

use super::tables::{chance, lead_cell};
use crate::arena::summary::{Duel, Summary};
use crate::words::cells;

/// More points than this would not show on a plot.
const MOST_POINTS: usize = 800;

pub(super) fn plots(summary: &Summary, duel: &Duel) -> Vec<Plot> {
    let (new, old, [lower, upper]) = (summary.name(0), summary.name(1), duel.test.bounds());
    let stride = duel.path.len().div_ceil(MOST_POINTS);
    let path = (1_usize..).zip(&duel.path).filter(|(pairs, _)| pairs % stride == duel.path.len() % stride);
    let path = path.map(|(pairs, &llr)| ((duel.games_a_round * pairs) as f64, Estimate::exact(llr)));
    let series = Series {
        name: new.to_owned(),
        points: [(0.0, Estimate::exact(0.0))].into_iter().chain(path).collect(),
    };
    let ratio = Axis::linear("Log-likelihood ratio", Unit::Plain).including([1.25 * lower, 1.25 * upper]);
    let test = Curves::new(Axis::linear("Games", Unit::Count), ratio, Stroke::Line, [series]);
    let lead = Intervals::new(
        Axis::linear(format!("Elo above {old}"), Unit::Signed),
        [Interval::of(new, duel.estimate.open_elo().into())],
    );
    vec![
        Plot::new(
            "sequential-test",
            "The sequential test",
            test.guide(upper, "stronger").guide(lower, "not stronger"),
        )
        .captioned("The evidence after each board. The duel stops when it reaches a dashed bound."),
        Plot::new("ratings", "The lead", lead.against(0.0))
            .captioned("With its 95% interval. A test that stops early tends to overstate the difference."),
    ]
}

pub(super) fn table(summary: &Summary, duel: &Duel) -> Table {
    let Duel { estimate, llr, test, .. } = duel;
    let [lower, upper] = test.bounds();
    let row = [
        &[0, 1].map(|bot| Cell::name(summary.name(bot)))[..],
        &[Cell::count(summary.games)],
        &[lead_cell(*estimate)],
        &cells(estimate.open_elo(), signed)[1..],
        &[Cell::number(estimate.normalised_elo.value, signed), Cell::number(estimate.superiority, chance)],
        &[*llr, lower, upper].map(|ratio| Cell::number(ratio, short)),
    ];
    let columns = [
        "New",
        "Old",
        "Games",
        "Elo",
        "Low",
        "High",
        "Normalised Elo",
        "Superiority",
        "LLR",
        "Lower bound",
        "Upper bound",
    ];
    Table::new("duel", "", &columns, [row.concat()])
        .captioned("The new bot's lead, and the log-likelihood ratio (LLR).")
}
