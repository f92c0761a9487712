//! Joins the records of shards.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::game::Game;
use super::log::{GAMES, GameFile, GameLog, GameReader};
use super::settings::{Settings, differ};
use super::shard::Shard;
use crate::records::Folder;
use crate::{interrupt, output};

/// Folders that have been found to hold parts of one tournament.
pub struct Parts<G> {
    files: Vec<PathBuf>,
    seed: u64,
    /// The whole tournament's.
    settings: Settings<G>,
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

impl<G: Game> Parts<G> {
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        let Some(first) = folders.first() else { bail!("there is nothing to merge") };
        let header = open::<G>(first)?.header;
        let (mut games, mut shard) = (0, None);
        for folder in folders {
            let part = open::<G>(folder)?.header;
            let difference = differ("--seed", header.seed, part.seed)
                .or_else(|| header.settings.difference(&part.settings))
                .or_else(|| mismatch(&header.settings, &part.settings));
            if let Some(difference) = difference {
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
        let (file, mut settings) = (GameFile { folder, name: GAMES, seed: self.seed }, self.settings.clone());
        if let Some(earlier) = file.earlier_settings(&settings)? {
            mismatch(&earlier, &settings).map_or(Ok(()), |difference| file.refuse(&difference))?;
            settings.games = settings.games.max(earlier.games);
            if self.contradict(file)? {
                output::note(
                    "some games were played again since the last merge, so this merge starts afresh",
                );
                file.start_again(&settings, |_| None)?;
            }
        }
        let GameLog { mut schedule, mut appender, .. } = file.open(&settings)?;
        let mut repeats = 0;
        for file in &self.files {
            for game in GameReader::<G>::open(file)? {
                interrupt::check()?;
                let game = game?;
                match schedule.place(&game).map(|place| schedule.enter(place, &game)) {
                    Some(true) => appender.append(&game)?,
                    Some(false) => repeats += 1,
                    None => bail!("{} was extended during the merge; merge again", file.display()),
                }
            }
        }
        Ok(Merged { repeats, lacking: self.shard.map_or(Vec::new(), |shard| schedule.lacking(shard)) })
    }

    /// Whether the parts hold another version of a game than `merged` does.
    fn contradict(&self, merged: GameFile) -> Result<bool> {
        let (mut games, mut digests) = (merged.read::<G>()?, HashMap::new());
        while let Some((place, game)) = games.read()? {
            digests.insert(place, game.digest());
        }
        for file in &self.files {
            let mut games = GameReader::<G>::open(file)?;
            while let Some((place, game)) = games.read()? {
                // Of a game that is in two parts, the first counts.
                if digests.remove(&place).is_some_and(|digest| digest != game.digest()) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// What keeps the games of one experiment from being mixed: other bots or code, or another order of boards.
fn mismatch<G: Game>(there: &Settings<G>, here: &Settings<G>) -> Option<String> {
    let change = || there.bots.iter().zip(&here.bots).find_map(|(there, here)| there.change(here));
    let first_labels =
        |settings: &Settings<G>| Vec::from_iter(settings.bots.iter().map(|bot| bot.formerly.clone()));
    let is_seated_alike =
        there.chosen_lineups == here.chosen_lineups && first_labels(there) == first_labels(here);
    there
        .field_difference(here)
        .or_else(change)
        .or_else(|| differ("the block of boards", there.block, here.block))
        .or_else(|| (!is_seated_alike).then(|| "their bots joined in another order".to_owned()))
}

fn open<G: Game>(folder: &Path) -> Result<GameReader<G>> {
    let (file, name) = (Folder::records_in(folder, GAMES), folder.display());
    ensure!(folder.is_dir(), "there is no folder {name}; give the folders that --out named");
    ensure!(file.exists(), "{name} holds no tournament: {} is missing", file.display());
    let games = GameReader::<G>::open(&file)?;
    let experiment = &games.header.experiment;
    ensure!(experiment == "tournament", "{name} holds a {experiment}, and only tournaments can be merged");
    Ok(games)
}
