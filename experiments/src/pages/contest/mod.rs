//! Games between bots: a tournament, a duel, or the round robin of the main report.

mod duel;
mod findings;
mod highlights;
mod linked;
mod plots;
mod survey;
mod tables;
mod terrain;
mod variants;

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::counted;
use tiltyard_reports::{Section, Table};

pub use linked::{Linked, Numbering};
pub use terrain::add_terrain;
pub use variants::{add_effort, add_parts};

use super::{Draft, credits};
use crate::arena::{Boards, Matchup, Standing, Summary};
use survey::Survey;

/// A summary, with its matchups at hand from either side.
struct Field<'a> {
    summary: &'a Summary,
    /// The bots that have played, best first.
    ranked: Vec<&'a Standing>,
    matchups: HashMap<[usize; 2], &'a Matchup>,
}

impl<'a> Field<'a> {
    fn new(summary: &'a Summary) -> Self {
        let played = summary.matchups.iter().filter(|matchup| matchup.tally.games() > 0);
        Self {
            summary,
            ranked: summary.standings.iter().filter(|standing| standing.tally.games() > 0).collect(),
            matchups: played.map(|matchup| (matchup.bots, matchup)).collect(),
        }
    }

    /// The games of `bot` against `opponent` as `bot` sees them, if there were any.
    fn matchup(&self, bot: &Standing, opponent: &Standing) -> Option<Matchup> {
        let find = |bots| self.matchups.get(&bots).copied();
        find([bot.bot, opponent.bot])
            .cloned()
            .or_else(|| find([opponent.bot, bot.bot]).map(Matchup::reversed))
    }

    /// Each pairing that has played, as its higher-rated bot sees it, from the top of the table down.
    fn pairings(&self) -> impl Iterator<Item = ([&'a Standing; 2], Matchup)> {
        self.ranked.iter().enumerate().flat_map(move |(rank, &upper)| {
            let below = self.ranked[rank + 1..].iter();
            below.filter_map(move |&lower| Some(([upper, lower], self.matchup(upper, lower)?)))
        })
    }
}

/// What was played, in a line.
pub fn describe(summary: &Summary) -> String {
    let settings = &summary.header.settings;
    let boards = match &settings.boards {
        Boards::Fixed(boards) => counted(boards.len() as u64, "given board"),
        random => format!("random boards of {random}"),
    };
    format!("{} on {boards}, each board from both seats.", counted(summary.games, "game"))
}

/// Adds the round robin of the main report.
pub fn add_round_robin(draft: &mut Draft, records: &Path) -> Result<()> {
    let summary = Summary::read(records)?;
    add(draft, &summary, records, format!("The built-in bots of Territory played {}", describe(&summary)))
}

/// Adds the findings and the sections on the games in `records`, which `summary` sums up.
pub fn add(draft: &mut Draft, summary: &Summary, records: &Path, introduction: String) -> Result<()> {
    let field = Field::new(summary);
    let survey = Survey::read(records, &field)?;
    draft.page.reproduce = credits(&summary.header);
    let findings = &mut draft.page.findings;
    match &summary.duel {
        Some(duel) => findings.push(duel::finding(summary, duel)),
        None => findings.extend(findings::ranking(&field)),
    }
    findings.extend(terrain::first_mover(summary, &survey.boards));
    findings.extend(findings::cautions(&field));
    if summary.games == 0 {
        return Ok(());
    }

    let mut strength = Section::new("Strength");
    strength.introduction = introduction;
    strength.plots =
        summary.duel.as_ref().map_or_else(|| plots::ranking(&field), |duel| duel::plots(summary, duel));
    strength.plots.extend(plots::style(&field, &survey));
    let (featured, games) = highlights::add(draft, &field, survey.notable)?;
    let (failures, errors) = tables::forfeits(&field);
    let mut tables: Vec<Table> = summary.duel.iter().map(|duel| duel::table(summary, duel)).collect();
    tables.extend([tables::standings(&field)].into_iter().chain(failures));
    let long = |title: &str, table: Table| {
        const MOST_ROWS_UNFOLDED: usize = 15;
        Section { folded: table.rows.len() > MOST_ROWS_UNFOLDED, tables: vec![table], ..Section::new(title) }
    };
    let mut parts = vec![long("Pairings", tables::pairings(&field)), long("Games to look at", games)];
    parts.extend(
        (!errors.is_empty()).then(|| Section { listings: errors, ..Section::folded("Standard error") }),
    );
    parts.push(Section { tables: vec![tables::entrants(summary)], ..Section::folded("Entrants") });
    draft.page.sections.extend([strength].into_iter().chain(featured));
    draft.appendix.push(Section { tables, parts, ..Section::new("Standings") });
    Ok(())
}
