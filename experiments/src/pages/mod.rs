//! From records to pages. Nothing here runs an experiment, so the same records give the same bytes.
//!
//! Each kind of record adds its findings and its sections to a [`Draft`], which is then published.

mod checks;
mod contest;
mod disagreement;
mod draft;
mod game;
mod study;
mod timings;
use tiltyard_harness::words;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub use contest::{Linked, Numbering};
pub use disagreement::disagreement_page;
pub use draft::{Draft, credits};
pub use game::{Shown, terminal_board};

use crate::arena::{GAMES, Summary};
use crate::checking::CHECKS;
use crate::ladder;
use crate::records::Folder;
use crate::study::TRIALS;
use crate::timing::TIMINGS;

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
    let needed = |name: &str| {
        let path = folder.records(name);
        ensure!(path.exists(), "the records {} are missing", path.display());
        Ok(path)
    };
    match folder.experiment() {
        "report" => everything(folder),
        "bench" => {
            let mut draft = Draft::new("Which implementation is fastest");
            timings::add(&mut draft, &needed(TIMINGS)?, timings::Findings::EachProblem).map(|()| draft)
        }
        "study" => {
            let mut draft = Draft::new("Which way of making inputs finds bugs soonest");
            study::add(&mut draft, &needed(TRIALS)?).map(|()| draft)
        }
        _ => games_alone(folder, &Summary::read(&needed(GAMES)?)?),
    }
}

fn games_alone(folder: &Folder, summary: &Summary) -> Result<Draft> {
    let mut draft = Draft::new(match summary.duel {
        Some(_) => format!("Duel: {} against {}", summary.name(0), summary.name(1)),
        None => format!("Territory tournament of {} bots", summary.standings.len()),
    });
    draft.page.subtitle = contest::describe(summary);
    contest::add(&mut draft, summary, &folder.records(GAMES), String::new())?;
    Ok(draft)
}

/// The main report. A problem of the user's own has no games, and a bot may have no settings to vary.
fn everything(folder: &Folder) -> Result<Draft> {
    type Add = fn(&mut Draft, &Path) -> Result<()>;
    let parts: [(&str, Add); 6] = [
        (CHECKS, checks::add),
        (TIMINGS, |draft, path| timings::add(draft, path, timings::Findings::Together)),
        (GAMES, contest::add_round_robin),
        (ladder::TERRAIN, contest::add_terrain),
        (ladder::EFFORT, contest::add_effort),
        (ladder::PARTS, contest::add_parts),
    ];
    let mut draft = Draft::new("Tiltyard report");
    draft.page.subtitle = "Which is wrong, which is faster, and which is stronger.".to_owned();
    for (name, add) in parts {
        if folder.records(name).exists() {
            add(&mut draft, &folder.records(name))?;
        }
    }
    Ok(draft)
}
