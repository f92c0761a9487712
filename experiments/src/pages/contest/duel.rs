//! A duel: the verdict, and the sequential test on its way there.

use tiltyard_reports::number::{counted, percent, short, signed};
use tiltyard_reports::plot::{Axis, Curves, Estimate, Interval, Intervals, Plot, Series, Stroke, Unit};
use tiltyard_reports::{Cell, Finding, Table, Tone};

use super::tables::chance;
use crate::arena::{Duel, Summary};
use crate::pages::words::{cells, interval, points};
use crate::stats::strength::{Scale, Verdict};

/// More points than this would not show on a plot.
const MOST_POINTS: usize = 800;

pub(super) fn finding(summary: &Summary, duel: &Duel) -> Finding {
    let (new, old, test, estimate) = (summary.name(0), summary.name(1), duel.test, duel.estimate);
    let unit = if test.scale == Scale::Normalised { "normalised Elo" } else { "Elo" };
    let (elo0, elo1) = (short(test.elo0), short(test.elo1));
    let (headline, meaning) = match duel.verdict {
        Verdict::Stronger => (
            match test.elo0 < 0.0 {
                true => format!("{new} is not more than {} {unit} weaker than {old}.", short(-test.elo0)),
                false => format!("{new} is stronger than {old}."),
            },
            format!(
                "If its lead were {elo0} {unit}, only {} of such tests would end this way.",
                percent(test.alpha)
            ),
        ),
        Verdict::NotStronger => (
            format!("{new} is not stronger than {old}."),
            format!(
                "If its lead were {elo1} {unit}, only {} of such tests would end this way. A smaller lead is not \
                 ruled out by the test.",
                percent(test.beta)
            ),
        ),
        Verdict::Undecided => (
            format!("It is not yet clear whether {new} is stronger than {old}."),
            format!("More games are needed to tell a lead of {elo0} {unit} from one of {elo1}."),
        ),
    };
    let lead = match (estimate.one_sided, estimate.score.value > 0.5) {
        (false, _) => format!("{} Elo ({})", signed(estimate.elo.value), interval(estimate.elo, signed)),
        (true, true) => format!("at least {} Elo", signed(estimate.elo.low)),
        (true, false) => format!("at most {} Elo", signed(estimate.elo.high)),
    };
    let detail = match summary.games {
        0 => "No pair of games has been played.".to_owned(),
        games => {
            format!("In {} {new} took {}: {lead}. {meaning}", counted(games, "game"), points(estimate.score))
        }
    };
    Finding::new(headline, detail).toned(if duel.verdict == Verdict::Undecided {
        Tone::Caution
    } else {
        Tone::Plain
    })
}

pub(super) fn plots(summary: &Summary, duel: &Duel) -> Vec<Plot> {
    let (new, old, [lower, upper]) = (summary.name(0), summary.name(1), duel.test.bounds());
    let stride = duel.path.len().div_ceil(MOST_POINTS);
    let path = (1_usize..).zip(&duel.path).filter(|(pairs, _)| pairs % stride == duel.path.len() % stride);
    let path = path.map(|(pairs, &llr)| (2.0 * pairs as f64, Estimate::exact(llr)));
    let series = Series {
        name: new.to_owned(),
        points: [(0.0, Estimate::exact(0.0))].into_iter().chain(path).collect(),
    };
    let ratio = Axis::linear("Log-likelihood ratio", Unit::Plain).including([1.25 * lower, 1.25 * upper]);
    let test = Curves::new(Axis::linear("Games", Unit::Count), ratio, Stroke::Line, [series]);
    let lead = Intervals::new(
        Axis::linear(format!("Elo above {old}"), Unit::Signed),
        [Interval::of(new, duel.estimate.elo.into())],
    );
    vec![
        Plot::new(
            "sequential-test",
            "The sequential test",
            test.guide(upper, "stronger").guide(lower, "not stronger"),
        )
        .captioned("The evidence after each pair of games. The duel stops when it reaches a dashed bound."),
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
        &cells(estimate.elo, signed),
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
