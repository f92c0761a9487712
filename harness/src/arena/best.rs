//! Plays an adaptive tournament: batch after batch of the lineups that tell most, until the best bot is known.

use std::time::Instant;

use anyhow::Result;

use super::dispatcher::play_missing;
use super::game::Game;
use super::lineups::members;
use super::log::{GameFile, GameLog};
use super::runner::MatchRunner;
use super::settings::Settings;
use crate::stats::strength::best::Matches;

/// So many boards that two lineups seldom share one, which makes their results independent.
pub const BLOCK: usize = 100_000;

/// The most games for each lineup, unless the user says. Two equal bots may need 4,000 to be called equal.
pub fn most_games(bots: usize) -> u64 {
    (8_000_000 / bots.max(2).pow(2) as u64).min(10_000)
}

/// Plays what `log` lacks and, if `settings` are adaptive, goes on until the best bot is known. Lineups that
/// this takes are added to `settings`.
pub fn play_out<G: Game>(
    runner: &MatchRunner<G>,
    file: GameFile,
    settings: &mut Settings<G>,
    mut log: GameLog,
    deadline: Option<Instant>,
    played: &mut usize,
) -> Result<()> {
    loop {
        let before = *played;
        play_missing(runner, &mut log, file.name, deadline, played)?;
        if !settings.is_adaptive || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Ok(());
        }
        log.earlier += *played - before;
        let batch = next_batch(&log.schedule.matches(settings.bots.len()), file.seed);
        // With two seats every pairing is a lineup already. With more, the batch may bring new ones.
        let known = settings.chosen_lineups.len();
        for lineup in batch.iter().filter(|_| known > 0).map(|bots| members(bots)) {
            if log.schedule.lineup_of(&lineup).is_none()
                && !settings.chosen_lineups[known..].contains(&lineup)
            {
                settings.chosen_lineups.push(lineup);
            }
        }
        if settings.check().is_err() {
            // There is no room for more lineups, so the search makes do with those that it has.
            settings.chosen_lineups.truncate(known);
        } else if settings.chosen_lineups.len() > known {
            log = file.open(settings)?;
        }
        log.schedule.plan_more(&batch);
        if log.schedule.unplayed(0).next().is_none() {
            return Ok(());
        }
    }
}

fn next_batch(matches: &Matches, seed: u64) -> Vec<Vec<usize>> {
    let opening = matches.opening(seed);
    if !opening.is_empty() {
        return opening;
    }
    let belief = matches.belief();
    if belief.leader().is_known() { Vec::new() } else { belief.batch(seed) }
}
