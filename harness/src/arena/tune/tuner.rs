//! Plays a search into its record file, from wherever an earlier run stopped, and then measures its answer.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use tiltyard_core::derive_seed;
use tiltyard_core::text::{printable, quote};
use tiltyard_reports::number::counted;

use super::log::{self, Settings, TUNING, TrialRecord, measuring_seed, sides};
use super::parameter::assignments;
use super::summary::Summary;
use super::tunable::Tunable;
use crate::arena::log::GameFile;
use crate::arena::runner::MatchRunner;
use crate::arena::schedule::Fixture;
use crate::arena::settings::{Entrant, differ};
use crate::arena::shared_files::Snapshot;
use crate::arena::tournament::Origins;
use crate::arena::verify::{Behaviour, Sample, verify, warn_unverified};
use crate::arena::{Bot, BotLimits, GAMES, Game, GameReader, Tournament};
use crate::output;
use crate::process::WorkingFolder;
use crate::records::{Appender, Digest, Folder, Line, default_folder};
use crate::stats::tuning::Search;

/// The gain is measured in a quarter as many games as the search played, but in no fewer than this, or than it.
const FEWEST_MEASURING_GAMES: usize = 200;
/// The share of a limited time that the search may take.
const SEARCH_TIME: f64 = 0.8;

pub struct Tuner<G: Game> {
    pub game: G,
    pub bot: Tunable<G>,
    pub games: u64,
    pub limits: BotLimits,
    pub seed: u64,
    /// No game starts after it.
    pub deadline: Option<Instant>,
}

impl<G: Game> Tuner<G> {
    /// The folder without `--out`: the same for the same search, however long.
    pub fn own_folder(&self) -> Result<PathBuf> {
        let identity = (self.seed, Settings { games: 0, ..self.settings(Bot::identity)? });
        Ok(default_folder("tune", Some(Digest::of(serde_json::to_vec(&identity)?))))
    }

    /// After an error or Ctrl-C, the records hold every trial that ended.
    pub fn play(&self, folder: &Folder, origins: &mut Origins) -> Result<()> {
        let runner = MatchRunner::new(&self.game, &[], self.limits, self.seed);
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(SEARCH_TIME));
        self.resume(&runner, folder, origins)?;
        let mut search = self.search(&runner, folder, deadline, origins)?;
        if origins.played > 0
            && let Some(cause) = self.disturbance(&runner, folder)?
        {
            output::note(printable(&format!(
                "note: the bot {cause}; the search starts again, one game at a time"
            )));
            (0..2).for_each(|side| runner.isolate(side, WorkingFolder::Private));
            self.start_again(folder, |_| false)?;
            search = self.search(&runner, folder, deadline, origins)?;
        }
        // Only now that the program has run is it known which of its files it writes itself.
        folder.restate(TUNING, TUNING, self.seed, &self.settings(Bot::entrant)?)?;
        if search.trials() > 0 { self.measure(&search, folder, origins) } else { Ok(()) }
    }

    fn settings(&self, entrant: fn(&Bot<G>) -> Result<Entrant>) -> Result<Settings<G>> {
        let mut bot = match &self.bot.program {
            Some(program) => entrant(program)?,
            None => entrant(&self.bot.with("", &self.bot.start())?)?,
        };
        (bot.label, bot.bot) = (self.bot.label.clone(), self.bot.text.clone());
        let (parameters, boards) = (self.bot.parameters.clone(), self.game.clone());
        Ok(Settings { bot, parameters, games: self.games, boards, limits: self.limits })
    }

    /// Leaves in the folder only the trials that still stand.
    fn resume(&self, runner: &MatchRunner<G>, folder: &Folder, origins: &mut Origins) -> Result<()> {
        let (path, settings) = (folder.records(TUNING), self.settings(Bot::entrant)?);
        if !path.exists() {
            return folder.create(TUNING, TUNING, self.seed, &settings).map(drop);
        }
        let (earlier, trials) = log::read::<G>(&path)?;
        let difference = (differ("--seed", earlier.seed, self.seed))
            .or_else(|| earlier.settings.difference(&settings))
            .or_else(|| earlier.settings.bot.change(&settings.bot).filter(|_| self.bot.program.is_none()));
        difference.map_or(Ok(()), |it| GameFile { folder, name: TUNING, seed: self.seed }.refuse(&it))?;
        if self.bot.program.is_some() {
            let summary = Summary::read::<G>(folder.path())?;
            let mut change = (summary.is_finished() && summary.games == self.games).then(|| {
                format!("{} holds a finished run; its program may have changed", output::shown(folder.path()))
            });
            let behaviour = if change.is_none() {
                self.behaviour(runner, folder, Sample::Wide)?
            } else {
                Behaviour::Same
            };
            change = change.or(earlier.settings.bot.change(&self.settings(Bot::entrant)?.bot));
            let name = quote(&self.bot.label);
            if behaviour == Behaviour::Changed {
                change.get_or_insert(format!(
                    "the bot {name} has changed: it no longer plays its recorded games"
                ));
            }
            if let Some(change) = change {
                output::note(printable(&format!("{change}, so the search starts again")));
                return self.start_again(folder, |_| false);
            } else if behaviour == Behaviour::Unknown {
                warn_unverified(&name);
                origins.unverified.push(self.bot.label.clone());
            }
        }
        let mut doubtful = 0;
        for trial in trials {
            doubtful += u64::from(trial?.may_be_the_machines());
        }
        if doubtful == 0 {
            return folder.restate(TUNING, TUNING, self.seed, &settings);
        }
        let doubtful = counted(doubtful, "trial");
        output::note(format_args!("the machine may have caused forfeits in {doubtful}, to be played again"));
        self.start_again(folder, |trial| !trial.may_be_the_machines())
    }

    /// Sets the records aside, and starts them again with the trials that `still_stands`.
    fn start_again(
        &self,
        folder: &Folder,
        still_stands: impl Fn(&TrialRecord<G::Details>) -> bool,
    ) -> Result<()> {
        let earlier = folder.set_aside(TUNING)?;
        if folder.records(GAMES).exists() {
            std::fs::rename(folder.records(GAMES), Folder::records_in(&earlier, GAMES))?;
        }
        output::note(format_args!("the earlier records are kept in {}", output::shown(&earlier)));
        let mut appender = folder.create(TUNING, TUNING, self.seed, &self.settings(Bot::entrant)?)?;
        for trial in log::read::<G>(&Folder::records_in(&earlier, TUNING))?.1 {
            Some(trial?).filter(&still_stands).map_or(Ok(()), |trial| appender.append(&trial))?;
        }
        Ok(())
    }

    /// How the program's copies may have disturbed each other, if playing alone shows any way.
    fn disturbance(&self, runner: &MatchRunner<G>, folder: &Folder) -> Result<Option<String>> {
        let Some(external) = self.bot.program.as_ref().and_then(Bot::external) else { return Ok(None) };
        let files = Snapshot::of(&external.program);
        let has_changed = self.behaviour(runner, folder, Sample::Alone)? == Behaviour::Changed;
        Ok(files.disturbance(runner.runs_side_by_side(0), has_changed))
    }

    /// Plays a few trials from all over the records again, with their own values.
    fn behaviour(&self, runner: &MatchRunner<G>, folder: &Folder, sample: Sample) -> Result<Behaviour> {
        let (mut chosen, mut forfeited) = (BTreeMap::new(), None);
        for trial in log::read::<G>(&folder.records(TUNING))?.1 {
            let Some(trial) = Some(trial?).filter(|trial| !trial.may_be_the_machines()) else { continue };
            let rank = derive_seed(0, trial.trial as u64);
            if forfeited.is_none() && trial.games.iter().any(|game| game.forfeit.is_some()) {
                forfeited = Some(trial);
            } else {
                chosen.insert(rank, trial);
            }
            if chosen.len() > if let Sample::Wide = sample { 12 } else { 2 } {
                chosen.pop_last();
            }
        }
        let (mut bots, mut games) = (Vec::new(), Vec::new());
        for trial in chosen.into_values().chain(forfeited) {
            for mut game in trial.games {
                game.bots.iter_mut().for_each(|side| *side += bots.len());
                games.push(game);
            }
            bots.extend(self.sides(&trial.values)?);
        }
        let copies = MatchRunner::new(&self.game, &bots, self.limits, self.seed);
        if let Some(folder) = (0..2).find_map(|side| runner.isolated_in(side)) {
            (0..bots.len()).for_each(|bot| copies.isolate(bot, folder));
        }
        let read = || Ok(games.iter().cloned().enumerate().map(Ok));
        let behaviours = verify(&copies, read, sample)?;
        let worst = [Behaviour::Changed, Behaviour::Unknown]
            .into_iter()
            .find(|it| behaviours.values().any(|of| of == it));
        Ok(worst.unwrap_or(Behaviour::Same))
    }

    fn sides(&self, values: &[Vec<f64>; 2]) -> Result<[Bot<G>; 2]> {
        Ok([self.bot.with(&self.bot.label, &values[0])?, self.bot.with(&self.bot.label, &values[1])?])
    }

    /// Plays the trials that the records lack, a batch at a time.
    fn search(
        &self,
        runner: &MatchRunner<G>,
        folder: &Folder,
        deadline: Option<Instant>,
        origins: &mut Origins,
    ) -> Result<Search> {
        let path = folder.records(TUNING);
        let (header, trials) = log::read::<G>(&path)?;
        let (mut search, planned) = (header.settings.search(self.seed), header.settings.trials());
        let mut results: HashMap<_, _> =
            trials.map(|it| it.map(|it| (it.trial, it.result()))).collect::<Result<_>>()?;
        origins.reused = 2 * results.keys().filter(|&&trial| trial < planned).count();
        if origins.reused > 0 {
            let (path, games) = (output::shown(folder.path()), origins.reused);
            output::note(format_args!("resuming: {path} already holds {games} games, which are reused"));
        }
        let progress = output::progress("tuning", self.games).with_position(origins.reused as u64);
        let tell = |note: String| progress.suspend(|| output::note(note));
        let (log, has_forfeited) =
            (Mutex::new((Appender::open(&path)?, &mut origins.played)), AtomicBool::new(false));
        let is_in_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
        loop {
            while let Some(trial) = results.remove(&search.trials()).filter(|_| search.trials() < planned) {
                search.learn(&trial);
            }
            if search.trials() == planned || !is_in_time() {
                return Ok(search);
            }
            progress.set_message(assignments(&self.bot.parameters, &search.values_after(search.trials())));
            let play = |number: usize| {
                let trial = self.play_trial(runner, number, search.propose(number), &tell)?;
                // A broken bot can waste hours, so its author hears of it now.
                let first = trial.games.iter().flat_map(|game| game.offenders()).next();
                if let Some((side, forfeit)) = first.filter(|_| !has_forfeited.swap(true, Relaxed)) {
                    let values = assignments(&self.bot.parameters, &trial.values[side]);
                    tell(printable(&format!(
                        "with {values}, the bot has forfeited a game: {}",
                        forfeit.detail
                    )));
                }
                let line = Line::new(&trial)?;
                let (appender, played) = &mut *log.lock().unwrap();
                appender.append_line(&line)?;
                **played += 2;
                progress.inc(2);
                Ok((number, trial.result()))
            };
            // They are handed out in order, so that few are left beyond a gap when time runs out.
            let missing = search.batch().filter(|number| *number < planned && !results.contains_key(number));
            let played: Vec<_> =
                missing.take_while(|_| is_in_time()).par_bridge().map(play).collect::<Result<_>>()?;
            results.extend(played);
        }
    }

    fn play_trial(
        &self,
        runner: &MatchRunner<G>,
        trial: usize,
        values: [Vec<f64>; 2],
        tell: &impl Fn(String),
    ) -> Result<TrialRecord<G::Details>> {
        let bots = self.sides(&values)?;
        let runner = runner.with_bots(&bots);
        let play =
            |game| runner.play_fairly(&Fixture { board: trial, bots: sides(self.game.seats(), game) }, tell);
        let games = [play(0)?, play(1)?];
        self.bot.check_unchanged().map(|()| TrialRecord { trial, values, games })
    }

    /// Plays the values that were found against the start values.
    fn measure(&self, search: &Search, folder: &Folder, origins: &mut Origins) -> Result<()> {
        let (trials, path) = (search.trials(), folder.records(GAMES));
        let seed = measuring_seed(self.seed, trials);
        if path.exists() && GameReader::<G>::open(&path)?.header.seed != seed {
            let earlier = output::shown(&folder.set_aside(GAMES)?);
            output::note(format_args!("the games that measured the earlier values are kept in {earlier}"));
        }
        let bots = [
            self.bot.with("tuned", &search.values_after(trials))?,
            self.bot.with("start", &self.bot.start())?,
        ];
        let games = (trials / 2).max(FEWEST_MEASURING_GAMES.min(2 * trials));
        let mut measurement = Tournament::new(self.game.clone(), bots.into(), games as u64, seed);
        (measurement.limits, measurement.deadline) = (self.limits, self.deadline);
        let mut its = Origins::default();
        let played = measurement.play_noting(folder, GAMES, &mut its);
        (origins.played, origins.reused) = (origins.played + its.played, origins.reused + its.reused);
        played.and_then(|()| self.bot.check_unchanged())
    }
}
