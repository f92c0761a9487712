//! Finds out whether each program still plays as its records say, by playing some of its games again.
//!
//! No digest of files can see all that a program loads, but its moves show it. A program that plays a game
//! differently, and then plays it in that new way again and again, has changed. One that plays differently each
//! time uses randomness or the clock, and nothing can be known of it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;
use tiltyard_core::derive_seed;

use super::game::{Divergence, Game};
use super::log::GameReader;
use super::record::GameRecord;
use super::runner::MatchRunner;
use super::schedule::Fixture;
use crate::output;

/// How often a game must repeat in its new form.
const REPEATS: usize = 3;
/// A program that seeds itself from the clock in seconds repeats its games until this much has passed.
const NEW_SECOND: Duration = Duration::from_millis(1100);

/// What playing again showed of a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Behaviour {
    Same,
    Changed,
    /// It, or each opponent that it met in these games, does not repeat itself.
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

/// The behaviour of each program that has a game in `games`.
pub fn verify<G: Game>(
    runner: &MatchRunner<G>,
    games: GameReader<G>,
    sample: Sample,
) -> Result<BTreeMap<usize, Behaviour>> {
    let chosen = choose(runner, games, if let Sample::Wide = sample { 8 } else { 2 })?;
    let progress = output::progress("confirming", chosen.len() as u64);
    let replay = |game: &GameRecord<G::Details>| {
        runner.play(Fixture { board: game.board, bots: [game.bots[0], game.bots[1]] }, None)
    };
    let counted = |game| replay(game).inspect(|_| progress.inc(1));
    let replays: Vec<_> = match sample {
        Sample::Wide => chosen.par_iter().map(counted).collect::<Result<_>>()?,
        Sample::Alone => chosen.iter().map(counted).collect::<Result<_>>()?,
    };
    let replayed = Instant::now();

    let (mut matched, mut differing) = (BTreeSet::new(), BTreeMap::new());
    for (game, again) in chosen.iter().zip(&replays) {
        let Some(divergence) = G::divergence(game, again) else {
            matched.extend(game.bots.iter().copied());
            continue;
        };
        let bot = game.bots[divergence.seat];
        if differing.contains_key(&bot) {
            continue;
        }
        std::thread::sleep(NEW_SECOND.saturating_sub(replayed.elapsed()));
        let mut behaviour = Behaviour::Changed;
        for _ in 0..REPEATS {
            let once_more = replay(game)?;
            // An opponent may stray later on, which says nothing of this bot.
            let matters = |other: Divergence| other.seat == divergence.seat || other.turn <= divergence.turn;
            if G::divergence(again, &once_more).is_some_and(matters) {
                behaviour = Behaviour::Unknown;
                break;
            }
        }
        differing.insert(bot, behaviour);
    }
    let programs =
        chosen.iter().flat_map(|game| &game.bots).filter(|&&bot| runner.bots[bot].external().is_some());
    let usual = |bot| if matched.contains(bot) { Behaviour::Same } else { Behaviour::Unknown };
    Ok(programs.map(|bot| (*bot, differing.get(bot).copied().unwrap_or_else(|| usual(bot)))).collect())
}

/// Up to `count` games of each program, from all over the schedule, and the first that it forfeited.
fn choose<G: Game>(
    runner: &MatchRunner<G>,
    mut games: GameReader<G>,
    count: usize,
) -> Result<Vec<GameRecord<G::Details>>> {
    // All programs rank the games alike, so that one game often serves two.
    let mut by_bot = vec![BTreeMap::new(); runner.bots.len()];
    let mut forfeits = BTreeMap::new();
    while let Some((place, game)) = games.read()? {
        if game.may_be_the_machines() {
            continue;
        }
        let rank = derive_seed(0, place as u64);
        for &bot in game.bots.iter().filter(|&&bot| runner.bots[bot].external().is_some()) {
            let kept: &mut BTreeMap<u64, _> = &mut by_bot[bot];
            if kept.len() < count || kept.last_key_value().is_some_and(|(&last, _)| rank < last) {
                kept.insert(rank, game.clone());
                if kept.len() > count {
                    kept.pop_last();
                }
            }
            if game.offender().is_some_and(|(offender, _)| offender == bot) {
                forfeits.entry(bot).or_insert_with(|| (rank, game.clone()));
            }
        }
    }
    let chosen: BTreeMap<u64, _> = by_bot.into_iter().flatten().chain(forfeits.into_values()).collect();
    Ok(chosen.into_values().collect())
}
