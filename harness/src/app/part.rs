//! How an experiment of one's own joins the main report.

use anyhow::Result;

use crate::draft::Draft;
use crate::records::Folder;

/// An experiment that `report` runs after its checks and timings.
#[derive(Clone, Copy)]
pub struct ReportPart {
    /// Writes the experiment's records in the folder.
    pub run: fn(&Folder, &ReportOptions) -> Result<()>,
    /// Adds findings and sections from whichever of those records the folder holds.
    pub draw: fn(&mut Draft, &Folder) -> Result<()>,
}

/// What a part is asked for.
pub struct ReportOptions {
    /// The seed of everything random.
    pub seed: u64,
    /// The games for each pairing of bots. It is fixed, so a seed always gives the same games.
    pub games: u64,
    /// The problems in which a rival has failed. A part that relies on one should not run.
    pub failed: Vec<String>,
}
