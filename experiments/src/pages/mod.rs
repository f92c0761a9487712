//! From records to pages. Nothing here runs an experiment, so the same records give the same bytes.

mod disagreement;
mod game;
mod maze;

use std::path::PathBuf;

use anyhow::Result;
use tiltyard_reports::Page;

pub use disagreement::Disagreement;
pub use game::{Shown, terminal_board};
pub use maze::maze_page;

use crate::records::Folder;

/// Draws the report on the folder's records and publishes it. Gives the path of the page.
pub fn draw(folder: &mut Folder) -> Result<PathBuf> {
    let page = Page::new(folder.experiment());
    folder.publish(page.files())?;
    Ok(folder.path().join("index.html"))
}
