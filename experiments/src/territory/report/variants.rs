//! One bot under different settings: what more thinking buys it, and what each of its parts is worth.
//!
//! Both are gauntlets, in which the first bot meets each of the others.

use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::{counted, percent, seconds, signed};
use tiltyard_reports::plot::{Axis, Curves, Interval, Intervals, Plot, Series, Stroke, Unit};
use tiltyard_reports::{Cell, Finding, Section, Table};

use crate::territory::game::Territory;
use tiltyard_harness::Draft;
use tiltyard_harness::arena::{Summary, lead_cell};
use tiltyard_harness::stats::Range;
use tiltyard_harness::stats::strength::Estimate;
use tiltyard_harness::words::{cells, list, points};

/// One of the bots that met the first.
struct Variant<'a> {
    label: &'a str,
    /// Against the first bot.
    estimate: Estimate,
    seconds_a_move: f64,
}

impl<'a> Variant<'a> {
    fn all(summary: &'a Summary) -> Vec<Self> {
        let variants = summary.standings.iter().filter_map(|standing| {
            let estimate = summary.matchup(standing.bot, 0).filter(|it| it.boards() > 0)?.estimate();
            Some(Self { label: &standing.name, estimate, seconds_a_move: standing.thinking.mean_seconds() })
        });
        variants.collect()
    }

    /// `expert`, of `expert:samples=16,race=off`.
    fn bot(&self) -> &'a str {
        self.label.split_once(':').map_or(self.label, |(bot, _)| bot)
    }

    /// `race`, of the same.
    fn part(&self) -> &'a str {
        self.label.split([':', ',']).find_map(|setting| setting.strip_suffix("=off")).unwrap_or(self.label)
    }
}

/// Adds strength against thinking time, from a bot at several efforts against one opponent.
pub fn add_effort(draft: &mut Draft, records: &Path) -> Result<()> {
    let summary = Summary::read::<Territory>(records)?;
    let mut variants = Variant::all(&summary);
    variants.sort_by(|a, b| a.seconds_a_move.total_cmp(&b.seconds_a_move));
    let [quickest, .., slowest] = &variants[..] else { return Ok(()) };
    let (bot, opponent) = (slowest.bot(), summary.name(0));
    let headline = match slowest.estimate.score.low > quickest.estimate.score.high {
        true => format!("More thinking makes {bot} stronger."),
        false => format!("No clear gain for {bot} from more thinking."),
    };
    let [least, most] = [quickest, slowest]
        .map(|it| format!("{} at {} a move", points(it.estimate.score), seconds(it.seconds_a_move)));
    draft.page.findings.push(Finding::new(headline, format!("From {opponent} it took {least}, and {most}.")));

    let points =
        variants.iter().map(|variant| (variant.seconds_a_move, variant.estimate.score.into())).collect();
    let (x, y) = (
        Axis::log("Mean time for a move", Unit::Seconds),
        Axis::linear("Share of the points", Unit::Percent),
    );
    let chart = Curves::new(x, y, Stroke::Line, [Series { name: bot.to_owned(), points }]).guide(0.5, "");
    let plot = Plot::new("effort", format!("What more thinking buys {bot} against {opponent}"), chart);
    add(draft, &summary, plot, table("effort", &summary, &variants));
    Ok(())
}

/// Adds what each part is worth, from a bot against copies of itself that each lack one.
pub fn add_parts(draft: &mut Draft, records: &Path) -> Result<()> {
    let summary = Summary::read::<Territory>(records)?;
    let (whole, mut variants) = (summary.name(0), Variant::all(&summary));
    variants.sort_by(|a, b| a.estimate.score.value.total_cmp(&b.estimate.score.value));
    let Some(bot) = variants.first().map(Variant::bot) else { return Ok(()) };
    draft.page.findings.push(worth(bot, whole, &variants));

    let row = |it: &Variant| Interval {
        label: format!("without {}", it.part()),
        ..Interval::of(bot, it.estimate.elo.into())
    };
    let chart =
        Intervals::new(Axis::linear(format!("Elo against {whole}"), Unit::Signed), variants.iter().map(row));
    let plot = Plot::new("parts", format!("What each part of {bot} is worth"), chart.against(0.0));
    add(draft, &summary, plot, table("parts", &summary, &variants));
    Ok(())
}

fn worth(bot: &str, whole: &str, variants: &[Variant]) -> Finding {
    let those = |test: fn(Range) -> bool| variants.iter().filter(move |it| test(it.estimate.score));
    let figure = |it: &Variant| {
        let elo = it.estimate.elo;
        format!("{} ({} Elo, {} to {})", it.part(), signed(elo.value), signed(elo.low), signed(elo.high))
    };
    let helpful = those(|score| score.high < 0.5);
    let headline = format!(
        "{} of the {} parts of {bot} could be shown to help.",
        helpful.clone().count(),
        variants.len()
    );
    let mut detail = format!("{whole} played itself with one part switched off.");
    for (start, parts) in [
        ("It was weaker without", list(helpful.map(figure))),
        ("It was stronger without", list(those(|score| score.low > 0.5).map(figure))),
        (
            "These games showed no clear difference for",
            list(those(|score| (score.low..=score.high).contains(&0.5)).map(Variant::part)),
        ),
    ] {
        if !parts.is_empty() {
            detail += &format!(" {start} {parts}.");
        }
    }
    Finding::new(headline, detail)
}

/// Both plots share one section, so that they stand side by side.
fn add(draft: &mut Draft, summary: &Summary, plot: Plot, table: Table) {
    const TITLE: &str = "Settings";
    let sections = &mut draft.page.sections;
    let mut section = sections.pop_if(|last| last.title == TITLE).unwrap_or_else(|| Section::new(TITLE));
    let games = counted(summary.games_a_pairing, "game");
    section.parts.push(Section { tables: vec![table], ..Section::folded(&plot.title) });
    section.plots.push(plot.captioned(format!(
        "{games} for each point, with 95% intervals. The command tiltyard list explains each setting."
    )));
    sections.push(section);
}

fn table(name: &str, summary: &Summary, variants: &[Variant]) -> Table {
    let rows = variants.iter().map(|it| {
        let rest = [lead_cell(it.estimate), Cell::number(it.seconds_a_move, seconds)];
        [&[Cell::text(it.label), Cell::name(summary.name(0))][..], &cells(it.estimate.score, percent), &rest]
            .concat()
    });
    Table::new(name, "", &["Bot", "Opponent", "Points", "Low", "High", "Elo", "Mean move"], rows)
}
