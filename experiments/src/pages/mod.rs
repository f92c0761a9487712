//! From records to pages. Nothing here runs an experiment, so the same records give the same bytes.
//!
//! Each kind of record adds its findings and its sections to a [`Draft`], which is then published.

mod contest;
mod disagreement;
mod draft;
mod game;
mod maze;
mod words;

use std::path::PathBuf;

use anyhow::{Result, bail};

pub use contest::{Linked, Numbering};
pub use disagreement::Disagreement;
pub use draft::{Draft, credits};
pub use game::{Shown, terminal_board};
pub use maze::maze_page;

use crate::arena::{GAMES, Summary};
use crate::ladder;
use crate::records::Folder;

/// Draws the report on the folder's records and publishes it. Gives the path of the page.
pub fn draw(folder: &mut Folder) -> Result<PathBuf> {
    compose(folder)?.publish(folder)
}

/// The same for a tournament or a duel whose summary is already at hand.
pub fn draw_games(folder: &mut Folder, summary: &Summary) -> Result<PathBuf> {
    games_alone(folder, summary)?.publish(folder)
}

/// The report on whatever experiment the folder holds.
pub fn compose(folder: &Folder) -> Result<Draft> {
    let records = |name| Some(folder.records(name)).filter(|path| path.exists());
    if folder.experiment() != "report" {
        let Some(games) = records(GAMES) else { bail!("{} holds no games", folder.path().display()) };
        return games_alone(folder, &Summary::read(&games)?);
    }
    let mut draft = Draft::new("Tiltyard report");
    if let Some(games) = records(GAMES) {
        let summary = Summary::read(&games)?;
        draft.page.reproduce = credits(&summary.header);
        contest::add(&mut draft, &summary, &games)?;
    }
    records(ladder::TERRAIN).map(|path| contest::add_terrain(&mut draft, &path)).transpose()?;
    records(ladder::EFFORT).map(|path| contest::add_effort(&mut draft, &path)).transpose()?;
    records(ladder::PARTS).map(|path| contest::add_parts(&mut draft, &path)).transpose()?;
    Ok(draft)
}

fn games_alone(folder: &Folder, summary: &Summary) -> Result<Draft> {
    let mut draft = Draft::new(match summary.duel {
        Some(_) => format!("Duel: {} against {}", summary.name(0), summary.name(1)),
        None => "Territory tournament".to_owned(),
    });
    draft.page.subtitle = contest::describe(summary);
    draft.page.reproduce = credits(&summary.header);
    contest::add(&mut draft, summary, &folder.records(GAMES))?;
    Ok(draft)
}
