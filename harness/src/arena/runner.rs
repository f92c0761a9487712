//! Plays single games of a tournament, side by side, and makes sure that a forfeit is the bot's own doing.
//!
//! A program's first forfeit of each kind is played again with no other game running. If it repeats, it and the
//! later ones stand. If not, copies of the program may disturb each other, as through a file with a fixed path.
//! It is then *isolated*: its games are played one at a time, and however they end, they stand.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use anyhow::Result;
use tiltyard_core::derive_seed;
use tiltyard_core::game::{Forfeit, Reason};
use tiltyard_core::text::printable;

use super::bot::Bot;
use super::game::{Game, Outcome};
use super::limits::BotLimits;
use super::players::{PlayerStats, Players};
use super::record::{ForfeitRecord, GameRecord};
use super::schedule::Fixture;
use crate::interrupt;
use crate::process::WorkingFolder;

/// The seed of board number `board` in a tournament with `seed`.
pub fn board_seed(seed: u64, board: usize) -> u64 {
    derive_seed(seed, board as u64)
}

pub struct MatchRunner<'a, G: Game> {
    game: &'a G,
    pub bots: &'a [Bot<G>],
    limits: BotLimits,
    seed: u64,
    /// Held for reading by each game of a program, and for writing by one that must be alone.
    machine: Arc<RwLock<()>>,
    /// Held by each game of an isolated bot.
    isolation: Arc<Mutex<()>>,
    /// The isolated bots, and where each runs.
    isolated: Arc<Mutex<HashMap<usize, WorkingFolder>>>,
    /// Each bot and reason for which a forfeit has repeated.
    confirmed: Arc<Mutex<HashSet<(usize, Reason)>>>,
}

impl<'a, G: Game> MatchRunner<'a, G> {
    pub fn new(game: &'a G, bots: &'a [Bot<G>], limits: BotLimits, seed: u64) -> Self {
        let (machine, isolation, isolated, confirmed) = Default::default();
        Self { game, bots, limits, seed, machine, isolation, isolated, confirmed }
    }

    /// The same runner for other `bots`. Each counts as the bot whose place it takes, as when it is isolated.
    pub fn with_bots<'b>(&'b self, bots: &'b [Bot<G>]) -> MatchRunner<'b, G> {
        let (machine, isolation) = (self.machine.clone(), self.isolation.clone());
        let (isolated, confirmed) = (self.isolated.clone(), self.confirmed.clone());
        MatchRunner {
            game: self.game,
            bots,
            limits: self.limits,
            seed: self.seed,
            machine,
            isolation,
            isolated,
            confirmed,
        }
    }

    /// Has the games of `bot` played one at a time in `folder`, unless it is isolated already.
    pub fn isolate(&self, bot: usize, folder: WorkingFolder) {
        self.isolated.lock().unwrap().entry(bot).or_insert(folder);
    }

    /// Whether copies of `bot` may run at the same time.
    pub fn runs_side_by_side(&self, bot: usize) -> bool {
        rayon::current_num_threads() > 1 && !self.is_isolated(bot)
    }

    fn is_isolated(&self, bot: usize) -> bool {
        self.isolated_in(bot).is_some()
    }

    pub fn isolated_in(&self, bot: usize) -> Option<WorkingFolder> {
        self.isolated.lock().unwrap().get(&bot).copied()
    }

    /// The game that counts for `fixture`. `tell` hears of a bot that has been isolated.
    pub fn play_fairly(&self, fixture: &Fixture, tell: impl Fn(String)) -> Result<GameRecord<G::Details>> {
        if fixture.bots.iter().all(|&bot| self.bots[bot].external().is_none()) {
            return self.play(fixture, None);
        }
        let were_isolated: Vec<bool> = fixture.bots.iter().map(|&bot| self.is_isolated(bot)).collect();
        let game = {
            let _one_at_a_time = were_isolated.contains(&true).then(|| self.isolation.lock().unwrap());
            let _among_others = self.machine.read().unwrap();
            self.play(fixture, None)?
        };
        let is_doubtful = |&(offender, forfeit): &(usize, &ForfeitRecord)| {
            !were_isolated[forfeit.player]
                && self.bots[offender].external().is_some()
                && !self.confirmed.lock().unwrap().contains(&(offender, forfeit.reason))
        };
        if !game.offenders().any(|it| is_doubtful(&it)) {
            return Ok(game);
        }
        let _alone = self.machine.write().unwrap();
        for (offender, forfeit) in game.offenders().filter(is_doubtful) {
            if let Some(again) = self.overturn(fixture, offender, forfeit, &tell)? {
                return Ok(again);
            }
        }
        Ok(game)
    }

    /// Plays `fixture` again, which must now be alone. Gives the game that counts, unless the forfeit stands.
    fn overturn(
        &self,
        fixture: &Fixture,
        offender: usize,
        forfeit: &ForfeitRecord,
        tell: impl Fn(String),
    ) -> Result<Option<GameRecord<G::Details>>> {
        if self.is_isolated(offender) {
            return self.play(fixture, None).map(Some);
        }
        // Links are not quite files, so a program that fails in a private folder may play in the user's.
        let folders = [WorkingFolder::Private, WorkingFolder::Shared];
        for folder in folders.into_iter().take(if forfeit.reason == Reason::Time { 1 } else { 2 }) {
            let again = self.play(fixture, Some((offender, folder)))?;
            if again.offenders().all(|(bot, _)| bot != offender) {
                self.isolate(offender, folder);
                let (name, detail) = (&self.bots[offender].label, &forfeit.detail);
                tell(printable(&format!(
                    "note: {name} forfeited a game ({detail}), but not when that game was played again alone; its \
                     games are now played one at a time"
                )));
                return Ok(Some(again));
            }
        }
        self.confirmed.lock().unwrap().insert((offender, forfeit.reason));
        Ok(None)
    }

    /// Plays once. `moved` is a bot that is to run in another folder than it would.
    pub fn play(
        &self,
        &Fixture { board, ref bots }: &Fixture,
        moved: Option<(usize, WorkingFolder)>,
    ) -> Result<GameRecord<G::Details>> {
        // A referee's quick game may end before it is first looked at.
        interrupt::check()?;
        let folder = |bot: usize| match moved {
            Some((moved, folder)) if moved == bot => folder,
            _ if self.bots[bot].external().is_none() => WorkingFolder::Private,
            _ => self.isolated_in(bot).unwrap_or(WorkingFolder::Private),
        };
        let seed = board_seed(self.seed, board);
        let players =
            Players::new(bots.iter().map(|&bot| (&self.bots[bot].player, folder(bot))), self.limits, seed);
        let outcome = self.game.play(board, seed, &players)?;
        Ok(record(board, bots, outcome, &players.finish()?))
    }
}

/// The record of a game that `bots` played on `board`.
pub fn record<D>(board: usize, bots: &[usize], outcome: Outcome<D>, stats: &[PlayerStats]) -> GameRecord<D> {
    let Outcome { mut scores, mut forfeits, turns, details } = outcome;
    if let Some((seat, forfeit)) = PlayerStats::out_of_memory(stats) {
        // Of two players, the other has then won, whatever it did later.
        forfeits.retain(|&(offender, _)| offender != seat && bots.len() > 2);
        forfeits.push((seat, forfeit));
        scores.take_if(|_| bots.len() == 2);
    }
    let mut forfeits = forfeits.into_iter().map(|(player, Forfeit { reason, detail })| ForfeitRecord {
        player,
        reason,
        detail,
        stderr: stats[player].errors.clone(),
    });
    let micros = |time: Duration| time.as_micros() as u64;
    GameRecord {
        board,
        bots: bots.to_vec(),
        score: scores,
        forfeit: forfeits.next(),
        other_forfeits: forfeits.collect(),
        turns,
        think_us: stats.iter().map(|seat| micros(seat.thinking)).collect(),
        slowest_us: stats.iter().map(|seat| micros(seat.slowest)).collect(),
        details,
    }
}
