//! The record file of a tournament: reading it, adding to it, and starting it again.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::game::Game;
use super::record::GameRecord;
use super::schedule::Schedule;
use super::settings::{Settings, differ};
use super::shard::Shard;
use crate::output;
use crate::records::{Appender, Folder, Header, Reader};

/// The kind of a record file of games, and its name in the folder of a tournament or a duel.
pub const GAMES: &str = "games";

/// The games of a record file, in the order in which they ended. One that is there twice comes once.
pub struct GameReader<G, R = BufReader<File>> {
    pub(super) header: Header<Settings<G>>,
    pub(super) schedule: Schedule,
    lines: Reader<R>,
}

impl<G: Game> GameReader<G> {
    /// Reads the header of the file at `path`.
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(Reader::open(path)?)
    }
}

impl<'a, G: Game> GameReader<G, &'a [u8]> {
    /// The same for a file's contents.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self> {
        Self::new(Reader::new(bytes, "the input".to_owned())?)
    }
}

impl<G: Game, R: BufRead> GameReader<G, R> {
    fn new((header, lines): (Header<Settings<G>>, Reader<R>)) -> Result<Self> {
        ensure!(header.kind == GAMES, lines.error("these records are not of games"));
        header.settings.check().map_err(|cause| lines.error(cause))?;
        Ok(Self { schedule: Schedule::new(&header.settings), header, lines })
    }

    /// How many games the header plans.
    pub fn planned(&self) -> u64 {
        self.header.settings.games * self.schedule.lineups.len() as u64
    }

    /// The games that are left, each with its place in the schedule.
    pub(super) fn with_places(mut self) -> impl Iterator<Item = Result<(usize, GameRecord<G::Details>)>> {
        std::iter::from_fn(move || self.read().transpose())
    }

    /// The next game, with its place in the schedule.
    pub(super) fn read(&mut self) -> Result<Option<(usize, GameRecord<G::Details>)>> {
        while let Some(game) = self.lines.read::<GameRecord<G::Details>>()? {
            let place = self
                .schedule
                .place(&game)
                .ok_or_else(|| self.lines.error("the header plans no such game"))?;
            let is_sound = game.is_well_formed() && G::is_sound(&game);
            ensure!(is_sound, self.lines.error("this game's board or result is impossible"));
            if self.schedule.enter(place, &game) {
                return Ok(Some((place, game)));
            }
        }
        Ok(None)
    }
}

impl<G: Game, R: BufRead> Iterator for GameReader<G, R> {
    type Item = Result<GameRecord<G::Details>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().map(|read| read.map(|(_, game)| game)).transpose()
    }
}

/// Whether the file `records` holds a referee's games. If it cannot be read, reading it as any game says why.
pub fn is_refereed(records: &Path) -> bool {
    Reader::open(records).is_ok_and(|(header, _)| names_a_referee(&header.settings))
}

fn names_a_referee(settings: &serde_json::Value) -> bool {
    settings["boards"]["referee"].is_object()
}

/// One record file of games in a folder that we hold.
#[derive(Clone, Copy)]
pub struct GameFile<'a> {
    pub folder: &'a Folder,
    pub name: &'a str,
    pub seed: u64,
}

/// A record file that is open for more games.
pub struct GameLog {
    pub schedule: Schedule,
    pub appender: Appender,
    /// The games that it held already.
    pub earlier: usize,
}

impl GameFile<'_> {
    pub fn read<G: Game>(self) -> Result<GameReader<G>> {
        GameReader::open(&self.folder.records(self.name))
    }

    /// The settings that the file holds, if it exists. Those of a different experiment are refused.
    pub fn earlier_settings<G: Game>(self, settings: &Settings<G>) -> Result<Option<Settings<G>>> {
        if !self.folder.records(self.name).exists() {
            return Ok(None);
        }
        let (header, _) = Reader::open(&self.folder.records(self.name))?;
        if names_a_referee(&header.settings) != names_a_referee(&serde_json::to_value(settings)?) {
            return self.refuse("only one of the two is played under a referee");
        }
        let Header { seed, settings: there, .. } = self.read::<G>()?.header;
        let shard = |shard: Option<Shard>| shard.map_or("not given".to_owned(), |shard| shard.to_string());
        let difference = (differ("--seed", seed, self.seed))
            .or_else(|| there.difference(settings))
            .or_else(|| differ("--shard", shard(there.shard), shard(settings.shard)));
        difference.map_or(Ok(Some(there)), |difference| self.refuse(&difference))
    }

    pub fn refuse<T>(self, difference: &str) -> Result<T> {
        let path = self.folder.path().display();
        bail!(
            "{path} holds a different experiment: {difference}; choose another folder with --out, or leave --out off"
        )
    }

    /// Starts the file, or takes it up under `settings`, which must plan every game that it holds.
    pub fn open<G: Game>(self, settings: &Settings<G>) -> Result<GameLog> {
        let path = self.folder.records(self.name);
        if !path.exists() {
            let appender = self.folder.create(self.name, GAMES, self.seed, settings)?;
            return Ok(GameLog { schedule: Schedule::new(settings), appender, earlier: 0 });
        }
        self.restate(settings)?;
        let mut games = self.read::<G>()?;
        let earlier = games.try_fold(0, |count, game| game.map(|_| count + 1))?;
        Ok(GameLog { schedule: games.schedule, appender: Appender::open(&path)?, earlier })
    }

    /// Makes the header say `settings`, in today's format. That takes a copy, so it is done only if need be.
    pub fn restate<G: Game>(self, settings: &Settings<G>) -> Result<()> {
        let (header, _) = Reader::open::<serde_json::Value>(&self.folder.records(self.name))?;
        if header.settings != serde_json::to_value(settings)? {
            self.folder.restate(self.name, GAMES, self.seed, settings)?;
        }
        Ok(())
    }

    /// Sets the file aside, and starts it again with what `kept` makes of each game.
    pub fn start_again<G: Game>(
        self,
        settings: &Settings<G>,
        kept: impl Fn(GameRecord<G::Details>) -> Option<GameRecord<G::Details>>,
    ) -> Result<()> {
        let earlier = self.folder.set_aside(self.name)?;
        output::note(format_args!("the earlier records are kept in {}", output::shown(&earlier)));
        let mut appender = self.folder.create(self.name, GAMES, self.seed, settings)?;
        for game in GameReader::<G>::open(&Folder::records_in(&earlier, self.name))? {
            kept(game?).map_or(Ok(()), |game| appender.append(&game))?;
        }
        Ok(())
    }
}
