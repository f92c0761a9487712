//! Finds out whether each program still plays as its records say, by playing some of its games again.
//!
//! No digest of files can see all that a program loads, but its moves show it. A program that plays a game
//! differently, and then plays it in that new way again and again, has changed. One that plays differently each
//! time uses randomness or the clock, and nothing can be known of it.
//!
//! A referee may tell only the result, or itself be the first to differ. Results repeat by chance far more easily
//! than moves, so they must repeat far more often. The change is then put down to the bots that were in the most
//! such games, and the others are verified afresh without them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;
use tiltyard_core::derive_seed;
use tiltyard_core::text::printable;

use super::game::{Divergence, Game};
use super::record::GameRecord;
use super::runner::MatchRunner;
use super::schedule::Fixture;
use crate::output;

/// How often a game must repeat in its new form.
const REPEATS: usize = 3;
/// The same, over all the games that differ in no known bot's move.
const REPEATS_OF_RESULTS: usize = 40;
/// A program that seeds itself from the clock in seconds repeats its games until this much has passed.
const NEW_SECOND: Duration = Duration::from_millis(1100);

/// What playing again showed of a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Behaviour {
    Same,
    Changed,
    /// It, the referee, or each opponent that it met in these games, does not repeat itself.
    Unknown,
}

/// How thoroughly to verify.
#[derive(Clone, Copy)]
pub enum Sample {
    /// Before old games are reused: enough to notice a small change, side by side to save time.
    Wide,
    /// After a run: a little, with no other game running, to notice copies that disturbed each other.
    Alone,
}

/// Games by a number that scatters them over the schedule.
type Games<G> = BTreeMap<u64, GameRecord<<G as Game>::Details>>;

/// The behaviour of each program that has a game among those that `read` gives.
pub fn verify<G: Game, I: Iterator<Item = Result<(usize, GameRecord<G::Details>)>>>(
    runner: &MatchRunner<G>,
    read: impl Fn() -> Result<I>,
    sample: Sample,
) -> Result<BTreeMap<usize, Behaviour>> {
    let programs = (0..runner.bots.len()).filter(|&bot| runner.bots[bot].external().is_some()).collect();
    let mut verifier = Verifier {
        runner,
        sample,
        replays: Games::<G>::new(),
        replayed: Instant::now(),
        behaviours: BTreeMap::new(),
        do_results_repeat: None,
    };
    let mut suspects = BTreeSet::new();
    loop {
        let is_wanted = |game: &GameRecord<_>| !game.bots.iter().any(|bot| suspects.contains(bot));
        let games = read()?.filter(|game| game.as_ref().map_or(true, |(_, game)| is_wanted(game)));
        let chosen = choose::<G>(games, &programs, if let Sample::Wide = sample { 8 } else { 2 })?;
        let more = verifier.judge(&chosen)?;
        if more.is_empty() {
            verifier.behaviours.extend(suspects.into_iter().map(|bot| (bot, Behaviour::Changed)));
            verifier.behaviours.retain(|bot, _| runner.bots[*bot].external().is_some());
            return Ok(verifier.behaviours);
        }
        suspects.extend(more);
    }
}

/// Says that the games of the bots with these `names` are reused, though their behaviour is unknown.
pub fn warn_unverified(names: &str) {
    output::note(printable(&format!(
        "warning: the games of {names} do not repeat, so a change cannot be ruled out, and they are reused unverified; \
         after a change, give a new --out"
    )));
}

struct Verifier<'a, G: Game> {
    runner: &'a MatchRunner<'a, G>,
    sample: Sample,
    replays: Games<G>,
    /// When the last of those ended.
    replayed: Instant,
    behaviours: BTreeMap<usize, Behaviour>,
    do_results_repeat: Option<bool>,
}

impl<G: Game> Verifier<'_, G> {
    /// Notes what `games` show of each bot. Gives the bots to which a change in no known bot's move is put down.
    fn judge(&mut self, games: &Games<G>) -> Result<Vec<usize>> {
        self.replay_all(games)?;
        let (mut matched, mut differing, mut unexplained) = (BTreeSet::new(), BTreeMap::new(), Vec::new());
        for (key, game) in games {
            let again = &self.replays[key];
            match G::divergence(game, again) {
                None => matched.extend(game.bots.iter().copied()),
                Some(Divergence { seat: None, .. }) => unexplained.push(again),
                Some(Divergence { seat: Some(seat), .. }) if differing.contains_key(&game.bots[seat]) => {}
                Some(first @ Divergence { seat: Some(seat), .. }) => {
                    // An opponent may stray later on, which says nothing of this bot.
                    let matters = |other: Divergence| other.seat == first.seat || other.turn <= first.turn;
                    // A few moves repeat by chance as easily as a result does.
                    let moves = G::moves(again, seat).max(1) as usize;
                    let times = if again.forfeit.is_some() { 0 } else { REPEATS_OF_RESULTS / moves };
                    let has_changed = self.repeat(&[again], times.max(REPEATS), matters)?;
                    differing.insert(
                        game.bots[seat],
                        if has_changed { Behaviour::Changed } else { Behaviour::Unknown },
                    );
                }
            }
        }
        if !unexplained.is_empty() && self.do_results_repeat.is_none() {
            self.do_results_repeat = Some(self.repeat(&unexplained, REPEATS_OF_RESULTS, |_| true)?);
        }
        // Where results do not repeat, one that matched did so by chance.
        let is_chance = self.do_results_repeat == Some(false);
        for &bot in games.values().flat_map(|game| &game.bots) {
            let usual =
                if matched.contains(&bot) && !is_chance { Behaviour::Same } else { Behaviour::Unknown };
            let behaviour = self.behaviours.entry(bot).or_insert(usual);
            if *behaviour != Behaviour::Changed {
                *behaviour = differing.get(&bot).copied().unwrap_or(usual);
            }
        }
        let mut counts = BTreeMap::new();
        for game in unexplained.iter().filter(|_| !is_chance) {
            BTreeSet::from_iter(&game.bots).into_iter().for_each(|&bot| *counts.entry(bot).or_insert(0) += 1);
        }
        let most = counts.values().copied().max();
        Ok(counts.into_iter().filter(|&(_, count)| Some(count) == most).map(|(bot, _)| bot).collect())
    }

    fn replay(&self, game: &GameRecord<G::Details>) -> Result<GameRecord<G::Details>> {
        self.runner.play(&Fixture { board: game.board, bots: game.bots.clone() }, None)
    }

    fn replay_all(&mut self, games: &Games<G>) -> Result<()> {
        let new: Vec<_> = games.iter().filter(|(key, _)| !self.replays.contains_key(key)).collect();
        let progress = output::progress("confirming", new.len() as u64);
        let replay = |&(&key, game): &(&u64, _)| Ok((key, self.replay(game).inspect(|_| progress.inc(1))?));
        let replays: Games<G> = match self.sample {
            Sample::Wide => new.par_iter().map(replay).collect::<Result<_>>()?,
            Sample::Alone => new.iter().map(replay).collect::<Result<_>>()?,
        };
        self.replays.extend(replays);
        self.replayed = Instant::now();
        Ok(())
    }

    /// Whether `games`, played in turn so many `times` in all, never differ in a way that `matters`.
    fn repeat(
        &self,
        games: &[&GameRecord<G::Details>],
        times: usize,
        matters: impl Fn(Divergence) -> bool,
    ) -> Result<bool> {
        for (time, game) in games.iter().cycle().take(times).enumerate() {
            if time + REPEATS == times {
                std::thread::sleep(NEW_SECOND.saturating_sub(self.replayed.elapsed()));
            }
            if G::divergence(game, &self.replay(game)?).is_some_and(&matters) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Up to `count` games of each of `programs`, from all over the schedule, and the first that it forfeited.
fn choose<G: Game>(
    games: impl Iterator<Item = Result<(usize, GameRecord<G::Details>)>>,
    programs: &BTreeSet<usize>,
    count: usize,
) -> Result<Games<G>> {
    // All programs rank the games alike, so that one game often serves two.
    let (mut by_bot, mut forfeits) = (BTreeMap::<usize, Games<G>>::new(), BTreeMap::new());
    for game in games {
        let (place, game) = game?;
        let rank = derive_seed(0, place as u64);
        for &bot in game.bots.iter().filter(|bot| programs.contains(bot) && !game.may_be_the_machines()) {
            let kept = by_bot.entry(bot).or_default();
            if kept.len() < count || kept.last_key_value().is_some_and(|(&last, _)| rank < last) {
                kept.insert(rank, game.clone());
                if kept.len() > count {
                    kept.pop_last();
                }
            }
            if game.offenders().any(|(offender, _)| offender == bot) {
                forfeits.entry(bot).or_insert_with(|| (rank, game.clone()));
            }
        }
    }
    Ok(by_bot.into_values().flatten().chain(forfeits.into_values()).collect())
}
