//! The page of a tournament, of a duel, or of the round robin in the main report.

mod author;
mod duel;
mod facts;
mod game;
mod highlights;
mod linked;
mod plots;
mod tables;

use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::counted;
use tiltyard_reports::{Section, Table};

pub use self::author::for_author;
pub use self::game::{GamePages, GameView};
use self::highlights::Notable;
pub use self::linked::Linked;
pub use self::tables::lead_cell;
use super::findings;
use super::log::GameReader;
use super::ranking::Ranking;
use super::summary::Summary;
use crate::draft::Draft;

/// The page on the games in `records`, which `summary` sums up.
pub fn draft<G: GamePages>(summary: &Summary, records: &Path) -> Result<Draft> {
    let mut draft = Draft::new(match summary.duel {
        Some(_) => format!("Duel: {} against {}", summary.name(0), summary.name(1)),
        None => format!("{} tournament of {} bots", G::NAME, summary.standings.len()),
    });
    draft.page.subtitle = describe(summary);
    add::<G>(&mut draft, summary, records, String::new()).map(|()| draft)
}

/// Adds a round robin of the built-in bots to the main report.
pub fn add_round_robin<G: GamePages>(draft: &mut Draft, records: &Path) -> Result<()> {
    let summary = Summary::read::<G>(records)?;
    add::<G>(
        draft,
        &summary,
        records,
        format!("The built-in bots of {} played {}", G::NAME, describe(&summary)),
    )
}

/// What was played, in a line.
fn describe(summary: &Summary) -> String {
    let boards = match summary.given_boards {
        Some(_) => counted(summary.boards_met as u64, "given board"),
        None => summary.boards.clone(),
    };
    let seats = if summary.seats == 2 { "both seats" } else { "every seat" };
    format!("{} on {boards}, each board from {seats}.", counted(summary.games, "game"))
}

fn add<G: GamePages>(
    draft: &mut Draft,
    summary: &Summary,
    records: &Path,
    introduction: String,
) -> Result<()> {
    let ranking = Ranking::new(summary);
    draft.page.reproduce.clone_from(&summary.credits);
    let findings = &mut draft.page.findings;
    match &summary.duel {
        Some(duel) => findings.push(findings::duel(summary, duel)),
        None if summary.leader.is_some() => findings.extend(findings::best(summary)),
        None => findings.extend(findings::ranking(&ranking)),
    }
    findings.extend(findings::first_mover(summary).into_iter().chain(findings::facts(summary)));
    findings.extend(findings::cautions(summary));
    if summary.games == 0 {
        return Ok(());
    }

    let (mut notable, mut survey) = (Notable::<G>::new(&ranking), G::Survey::default());
    let mut games = GameReader::<G>::open(records)?;
    while let Some((place, game)) = games.read()? {
        if summary.counts(place) {
            let (round, lineup) = games.schedule.locate(place);
            G::survey(&mut survey, summary, round + lineup, &game)?;
            notable.add(&summary.entrants, place + 1, &game);
        }
    }

    let mut strength = Section::new("Strength");
    strength.introduction = introduction;
    strength.plots =
        summary.duel.as_ref().map_or_else(|| plots::ranking(&ranking), |duel| duel::plots(summary, duel));
    strength.plots.extend(plots::style::<G>(&ranking, survey));
    let (featured, games) = highlights::add(draft, &ranking, notable)?;
    let (failures, errors) = tables::forfeits(&ranking);
    let mut tables: Vec<Table> = summary.duel.iter().map(|duel| duel::table(summary, duel)).collect();
    tables.extend([tables::standings(&ranking)].into_iter().chain(failures));
    let long = |title: &str, table: Table| {
        const MOST_ROWS_UNFOLDED: usize = 15;
        Section { folded: table.rows.len() > MOST_ROWS_UNFOLDED, tables: vec![table], ..Section::new(title) }
    };
    let mut parts = vec![long("Pairings", tables::pairings(&ranking)), long("Games to look at", games)];
    parts.extend(
        (!errors.is_empty()).then(|| Section { listings: errors, ..Section::folded("Standard error") }),
    );
    parts.push(Section { tables: vec![tables::entrants(summary)], ..Section::folded("Entrants") });
    draft
        .page
        .sections
        .extend([strength].into_iter().chain(facts::section(summary, &ranking)).chain(featured));
    draft.appendix.push(Section { tables, parts, ..Section::new("Standings") });
    Ok(())
}
