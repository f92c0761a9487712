//! The results by the facts that a referee reported.

use tiltyard_reports::number::{percent, short};
use tiltyard_reports::plot::{Axis, Interval, Intervals, Plot, Unit};
use tiltyard_reports::{Cell, Section, Table};

use crate::arena::facts::{Facts, Split};
use crate::arena::ranking::Ranking;
use crate::arena::summary::{Standing, Summary};
use crate::words::cells;

/// Each takes a row for each group of games. The table holds every bot.
const MOST_PLOTTED: usize = 6;

pub(super) fn section(summary: &Summary, ranking: &Ranking) -> Option<Section> {
    let Facts { splits, means } = &summary.facts;
    let mut section = Section::new("By the facts of each game");
    let best = &ranking.ranked[..ranking.ranked.len().min(MOST_PLOTTED)];
    section.plots = (1..).zip(splits).map(|(number, split)| plot(number, split, best)).collect();
    if !splits.is_empty() {
        let rows = splits.iter().flat_map(|split| split.groups.iter().map(move |group| (split, group)));
        let rows = rows.flat_map(|(split, group)| {
            ranking.ranked.iter().filter_map(move |bot| {
                let names = [Cell::text(&split.fact), Cell::text(&group.values), Cell::name(&bot.name)];
                Some([names, cells(*group.shares.get(&bot.bot)?, percent)].concat())
            })
        });
        let table = Table::new("facts", "", &["Fact", "Value", "Bot", "Points", "Low", "High"], rows);
        section.parts.push(Section { tables: vec![table], ..Section::folded("Every bot's share") });
    }
    if !means.is_empty() {
        let columns: Vec<&str> =
            ["Bot"].into_iter().chain(means.iter().map(|(name, _)| name.as_str())).collect();
        let rows = ranking.ranked.iter().map(|bot| {
            let means = means.iter().map(|(_, by_bot)| by_bot.get(&bot.bot));
            let means = means.map(|mean| mean.map_or(Cell::Empty, |&mean| Cell::number(mean, short)));
            Vec::from_iter([Cell::name(&bot.name)].into_iter().chain(means))
        });
        let table = Table::new("player-facts", "", &columns, rows);
        section
            .tables
            .push(table.captioned("The mean of each number that the referee reported of a player."));
    }
    (!splits.is_empty() || !means.is_empty()).then_some(section)
}

fn plot(number: usize, split: &Split, bots: &[&Standing]) -> Plot {
    let rows = bots.iter().flat_map(|bot| {
        split.groups.iter().filter_map(move |group| {
            let label = format!("{}: {}", group.values, bot.name);
            Some(Interval { label, ..Interval::of(&bot.name, (*group.shares.get(&bot.bot)?).into()) })
        })
    });
    let chart = Intervals::new(Axis::linear("Share of the points", Unit::Percent), rows).against(0.5);
    Plot::new(format!("fact-{number}"), format!("Results by {}", split.fact), chart)
        .captioned(format!("The best {} bots, with 95% intervals.", bots.len()))
}
