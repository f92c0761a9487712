//! Decides which games of an earlier run still stand.

use std::collections::BTreeSet;

use anyhow::Result;
use tiltyard_core::text::printable;
use tiltyard_reports::number::counted;

use super::bot::Bot;
use super::game::Game;
use super::log::GameFile;
use super::runner::MatchRunner;
use super::settings::Settings;
use super::verify::{Behaviour, Sample, verify};
use crate::output;
use crate::words::list;

/// Leaves in `file` only the games that stand, and makes `settings` plan them all. Gives the labels of the
/// programs whose games are reused though they could not be verified.
pub fn resume<G: Game>(
    runner: &MatchRunner<G>,
    file: GameFile,
    settings: &mut Settings<G>,
) -> Result<Vec<String>> {
    let Some(earlier) = file.earlier_settings(settings)? else { return Ok(Vec::new()) };
    let bots = || runner.bots.iter().zip(&earlier.bots).enumerate();
    for (index, (_, entrant)) in bots().filter(|(_, (bot, _))| bot.external().is_none()) {
        entrant.change(&settings.bots[index]).map_or(Ok(()), |change| file.refuse(&change))?;
    }
    let path = output::shown(file.folder.path());
    let has_programs = runner.bots.iter().any(|bot| bot.external().is_some());
    let (mut games, mut doubtful) = (file.read::<G>()?, 0);
    for game in games.by_ref().take(if has_programs { usize::MAX } else { 0 }) {
        doubtful += u64::from(game?.may_be_the_machines());
    }
    let is_decided =
        games.schedule.duel.as_ref().is_some_and(|duel| 2 * duel.examined < earlier.games as usize);
    if has_programs
        && games.schedule.unplayed(0).next().is_none()
        && (settings.games <= earlier.games || is_decided)
    {
        output::note(format_args!(
            "{path} holds a finished run; its programs may have changed, so it is played again"
        ));
        file.start_again(settings, |_| false)?;
        return Ok(Vec::new());
    }

    if settings.games < earlier.games {
        output::note(format_args!(
            "{path} was planned with {} games a pairing, and keeps to that",
            earlier.games
        ));
    }
    (settings.games, settings.block) = (settings.games.max(earlier.games), earlier.block);
    if !has_programs {
        return Ok(Vec::new());
    }
    let behaviours = verify(
        runner,
        || Ok(file.read::<G>()?.with_places()),
        &(0..runner.bots.len()).collect(),
        Sample::Wide,
    )?;
    // Only now that the programs have run is it known which of their files they write themselves.
    settings.bots = runner.bots.iter().map(Bot::entrant).collect::<Result<_>>()?;
    let mut changed = BTreeSet::new();
    for (index, (bot, entrant)) in bots() {
        let in_play =
            || format!("the bot `{}` has changed: it no longer plays its recorded games", bot.label);
        let change = entrant.change(&settings.bots[index]);
        if let Some(change) =
            change.or_else(|| (behaviours.get(&index) == Some(&Behaviour::Changed)).then(in_play))
        {
            output::note(printable(&format!("{change}, so its games are played again")));
            changed.insert(index);
        }
    }
    if doubtful > 0 {
        output::note(format_args!(
            "the machine may have caused {}, to be played again",
            counted(doubtful, "forfeit")
        ));
    }
    if doubtful > 0 || !changed.is_empty() {
        file.start_again(settings, |game| {
            !game.may_be_the_machines() && !game.bots.iter().any(|bot| changed.contains(bot))
        })?;
    }
    let unknown = behaviours
        .iter()
        .filter(|(bot, behaviour)| **behaviour == Behaviour::Unknown && !changed.contains(bot));
    let unknown: Vec<String> = unknown.map(|(&bot, _)| runner.bots[bot].label.clone()).collect();
    if !unknown.is_empty() {
        output::note(printable(&format!(
            "warning: the games of {} do not repeat, so a change cannot be ruled out, and they are reused unverified; \
             after a change, give a new --out",
            list(&unknown)
        )));
    }
    Ok(unknown)
}
