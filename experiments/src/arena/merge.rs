//! Joins the records of shards.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::contest::Book;
use super::settings::differ;
use super::{GAMES, GameReader, Settings, Shard};
use crate::interrupt;
use crate::records::Folder;

/// Folders that have been found to hold parts of one tournament.
pub struct Parts {
    files: Vec<PathBuf>,
    seed: u64,
    /// The whole tournament's.
    settings: Settings,
    /// One of the shards, if it was split.
    shard: Option<Shard>,
}

/// What a merge has to tell.
pub struct Merged {
    /// Games that were met again, and left out.
    pub repeats: u64,
    /// The shards that lack games, with how many.
    pub lacking: Vec<(Shard, usize)>,
}

impl Parts {
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        let Some(first) = folders.first() else { bail!("there is nothing to merge") };
        let header = open(first)?.header;
        let (mut games, mut shard) = (0, None);
        for folder in folders {
            let part = open(folder)?.header;
            let difference = differ("--seed", header.seed, part.seed);
            if let Some(difference) = difference.or_else(|| header.settings.difference(&part.settings)) {
                let (there, here) = (first.display(), folder.display());
                bail!("{there} (there) and {here} (here) hold different experiments: {difference}");
            }
            (games, shard) = (games.max(part.settings.games), shard.or(part.settings.shard));
        }
        let files = folders.iter().map(|folder| Folder::records_in(folder, GAMES)).collect();
        Ok(Self {
            files,
            seed: header.seed,
            settings: Settings { games, shard: None, ..header.settings },
            shard,
        })
    }

    /// Adds to `folder` each game that it does not hold yet.
    pub fn merge_into(&self, folder: &Folder) -> Result<Merged> {
        let Book { mut ledger, mut appender, .. } = Book::open(folder, GAMES, self.seed, &self.settings)?;
        let mut repeats = 0;
        for file in &self.files {
            for game in GameReader::open(file)? {
                interrupt::check()?;
                let game = game?;
                match ledger.enter(&game) {
                    Some(true) => appender.append(&game)?,
                    Some(false) => repeats += 1,
                    None => bail!("{} was extended during the merge; merge again", file.display()),
                }
            }
        }
        Ok(Merged { repeats, lacking: self.shard.map_or(Vec::new(), |shard| ledger.lacking(shard)) })
    }
}

fn open(folder: &Path) -> Result<GameReader> {
    let (file, name) = (Folder::records_in(folder, GAMES), folder.display());
    ensure!(folder.is_dir(), "there is no folder {name}; give the folders that --out named");
    ensure!(file.exists(), "{name} holds no tournament: {} is missing", file.display());
    let games = GameReader::open(&file)?;
    let experiment = &games.header.experiment;
    ensure!(experiment == "tournament", "{name} holds a {experiment}, and only tournaments can be merged");
    Ok(games)
}
