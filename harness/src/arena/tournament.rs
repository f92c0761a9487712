//! Plays a tournament or a duel into a record file, from wherever an earlier run stopped.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Error, Result};
use serde::Serialize;
use tiltyard_core::text::printable;

use super::best::{self, play_out};
use super::bot::{Bot, with_distinct_labels};
use super::game::Game;
use super::limits::BotLimits;
use super::lineups::Pairings;
use super::log::{GAMES, GameFile, GameReader};
use super::resume::resume;
use super::runner::MatchRunner;
use super::settings::Settings;
use super::shard::Shard;
use super::shared_files::Snapshot;
use super::verify::{Behaviour, Sample, verify};
use crate::process::WorkingFolder;
use crate::records::{Digest, Folder, default_folder};
use crate::stats::strength::SequentialTest;
use crate::{interrupt, output};

/// A field with more lineups than this takes its boards in blocks.
const MOST_LINEUPS_IN_STEP: usize = 10;
/// The random boards in a block: as many as the default number of games meets.
const BLOCK: usize = 50;

/// Games to be played. A duel is a tournament of two with a test that stops it.
pub struct Tournament<G: Game> {
    game: G,
    bots: Vec<Bot<G>>,
    seed: u64,
    games: u64,
    /// Who plays whom.
    pub pairings: Pairings,
    pub(super) limits: BotLimits,
    pub(super) shard: Option<Shard>,
    pub(super) test: Option<SequentialTest>,
    pub(super) finds_best: bool,
    /// No game starts after it.
    pub(super) deadline: Option<Instant>,
    /// Whether it takes up a league, whose games are reused even if none is missing.
    pub(super) is_amended: bool,
}

/// Where the games of one run came from.
#[derive(Default, Serialize)]
pub(super) struct Origins {
    /// Games that this run played.
    pub played: usize,
    /// Games that an earlier run played.
    pub reused: usize,
    /// The programs whose reused games could not be verified.
    pub unverified: Vec<String>,
}

impl<G: Game> Tournament<G> {
    /// A round robin with `games` for each lineup, rounded up so that every bot gets every seat.
    pub fn new(game: G, bots: Vec<Bot<G>>, games: u64, seed: u64) -> Self {
        Self {
            game,
            bots: with_distinct_labels(bots),
            seed,
            games,
            pairings: Pairings::RoundRobin,
            limits: BotLimits::USUAL,
            shard: None,
            test: None,
            finds_best: false,
            deadline: None,
            is_amended: false,
        }
    }

    /// Plays whatever the record file `name` still lacks. After Ctrl-C it holds every game that ended.
    pub fn play(&self, folder: &Folder, name: &str) -> Result<()> {
        self.play_noting(folder, name, &mut Origins::default())
    }

    pub(super) fn play_noting(&self, folder: &Folder, name: &str, origins: &mut Origins) -> Result<()> {
        interrupt::defer();
        let (file, mut settings) = (GameFile { folder, name, seed: self.seed }, self.settings()?);
        let runner = MatchRunner::new(&self.game, &self.bots, self.limits, self.seed);
        origins.unverified = resume(&runner, file, &mut settings, self.is_amended)?;
        let log = file.open(&settings)?;
        let path = output::shown(folder.path());
        origins.reused = log.earlier;
        match (log.earlier, log.schedule.unplayed(0).next()) {
            (0, _) => {}
            (_, None) if self.is_amended || self.finds_best => {}
            (_, None) => {
                output::note(format_args!("{path} already holds these games; for new ones, change --seed"))
            }
            (games, _) => {
                output::note(format_args!("resuming: {path} already holds {games} games, which are reused"))
            }
        }
        play_out(&runner, file, &mut settings, log, self.deadline, &mut origins.played)?;
        if self.bots.iter().all(|bot| bot.external().is_none()) {
            return Ok(());
        }

        let snapshots =
            Vec::from_iter(self.bots.iter().map(|bot| Some(Snapshot::of(&bot.external()?.program))));
        let behaviours = verify(&runner, || Ok(file.read::<G>()?.with_places()), Sample::Alone)?;
        let cause = |(bot, snapshot): (usize, &Option<Snapshot>)| {
            let differs = behaviours.get(&bot) == Some(&Behaviour::Changed);
            Some((bot, snapshot.as_ref()?.disturbance(runner.runs_side_by_side(bot), differs)?))
        };
        let disturbed: BTreeMap<usize, String> = snapshots.iter().enumerate().filter_map(cause).collect();
        let is_disturbed = |bot: &usize| disturbed.contains_key(bot);
        for (&bot, cause) in &disturbed {
            let name = &self.bots[bot].label;
            output::note(printable(&format!(
                "note: {name} {cause}; its games are played again, one at a time"
            )));
            runner.isolate(bot, WorkingFolder::Private);
        }
        settings.restate_code(self.settings()?.bots);
        if disturbed.is_empty() {
            return file.restate(&settings);
        }
        file.start_again(&settings, |game| (!game.bots.iter().any(is_disturbed)).then_some(game))?;
        let log = file.open(&settings)?;
        play_out(&runner, file, &mut settings, log, self.deadline, &mut origins.played)
    }

    /// What the records will say, if this can be played at all.
    pub(super) fn settings(&self) -> Result<Settings<G>> {
        let mut settings = Settings {
            bots: self.bots.iter().map(Bot::entrant).collect::<Result<_>>()?,
            pairings: self.pairings.clone(),
            chosen_lineups: Vec::new(),
            games: self.games,
            is_adaptive: self.finds_best,
            boards: self.game.clone(),
            block: 1,
            limits: self.limits,
            shard: self.shard,
            test: self.test,
        };
        settings.seat_bots(&[]);
        settings.check().map_err(Error::msg)?;
        if self.finds_best {
            settings.block = best::BLOCK;
        } else if settings.lineups().len() > MOST_LINEUPS_IN_STEP && self.test.is_none() {
            settings.block = self.game.given_boards().unwrap_or(BLOCK);
        }
        Ok(settings)
    }

    /// The folder without `--out`: the same for the same tournament, and for a longer run of it.
    pub(super) fn own_folder(&self, experiment: &str) -> Result<PathBuf> {
        let bots = self.bots.iter().map(Bot::identity).collect::<Result<_>>()?;
        let settings = Settings { bots, ..self.settings()? };
        let folder = |games| -> Result<PathBuf> {
            let identity = serde_json::to_vec(&(self.seed, Settings { games, ..settings.clone() }))?;
            Ok(default_folder(experiment, Some(Digest::of(identity))))
        };
        let usual = folder(0)?;
        match GameReader::<G>::open(&Folder::records_in(&usual, GAMES)) {
            Ok(earlier) if earlier.header.settings.games > settings.games => folder(settings.games),
            _ => Ok(usual),
        }
    }
}
