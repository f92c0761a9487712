//! Decides which games of an earlier run still stand, whichever bots have joined, left or changed since.

use std::collections::BTreeSet;

use anyhow::Result;
use tiltyard_core::text::{printable, quote};
use tiltyard_reports::number::counted;

use super::bot::Bot;
use super::field::FieldChange;
use super::game::Game;
use super::log::GameFile;
use super::runner::MatchRunner;
use super::schedule::Schedule;
use super::settings::Settings;
use super::verify::{Behaviour, Sample, verify, warn_unverified};
use crate::output;
use crate::words::list;

/// Leaves in `file` only the games that stand, and makes `settings` plan them all. A finished run of the same
/// programs is played afresh, unless it is being `amended`. Gives the labels of the programs whose games are reused
/// though they could not be verified.
pub fn resume<G: Game>(
    runner: &MatchRunner<G>,
    file: GameFile,
    settings: &mut Settings<G>,
    amended: bool,
) -> Result<Vec<String>> {
    let Some(earlier) = file.earlier_settings(settings)? else { return Ok(Vec::new()) };
    let field = FieldChange::between(&earlier.bots, &settings.bots);
    let is_program = |bot: usize| runner.bots[bot].external().is_some();
    for (old, new) in field.staying().filter(|&(_, new)| !is_program(new)) {
        earlier.bots[old].change(&settings.bots[new]).map_or(Ok(()), |change| file.refuse(&change))?;
    }
    let has_programs = field.staying().any(|(_, new)| is_program(new));
    let is_same = |(old, new): (usize, usize)| earlier.bots[old].change(&settings.bots[new]).is_none();
    if has_programs
        && !amended
        && field.is_none()
        && field.staying().all(is_same)
        && is_finished(file, settings)?
    {
        let path = output::shown(file.folder.path());
        output::note(format_args!(
            "{path} holds a finished run; its programs may have changed, so it is played again"
        ));
        file.start_again(settings, |_| None)?;
        return Ok(Vec::new());
    }
    field.describe(&earlier.bots, &settings.bots).iter().for_each(|line| output::note(printable(line)));
    continue_plan(file, &earlier, &field, settings)?;
    if !has_programs && field.is_none() {
        return Ok(Vec::new());
    }

    // A bot whose own code has changed needs no playing to show it.
    let mut changed = BTreeSet::new();
    for (old, new) in field.staying() {
        note_change(&mut changed, new, earlier.bots[old].change(&runner.bots[new].identity()?));
    }
    let schedule = Schedule::new(settings);
    let standing = |game, changed: &BTreeSet<usize>| {
        let game = field.renumber(game).filter(|game| !game.bots.iter().any(|bot| changed.contains(bot)))?;
        Some((schedule.place(&game)?, game))
    };
    let read =
        || Ok(file.read::<G>()?.filter_map(|game| game.map(|game| standing(game, &changed)).transpose()));
    let behaviours = verify(runner, read, Sample::Wide)?;
    // Only now that the programs have run is it known which of their files they write themselves.
    settings.restate_code(runner.bots.iter().map(Bot::entrant).collect::<Result<_>>()?);
    for (old, new) in field.staying() {
        let in_play = (behaviours.get(&new) == Some(&Behaviour::Changed)).then(|| {
            format!("the recorded games of {} no longer go the same way", quote(&runner.bots[new].label))
        });
        note_change(&mut changed, new, earlier.bots[old].change(&settings.bots[new]).or(in_play));
    }

    let (mut lost, mut doubtful) = (0, 0);
    for game in file.read::<G>()? {
        match standing(game?, &changed) {
            Some((_, game)) => doubtful += u64::from(game.may_be_the_machines()),
            None => lost += 1,
        }
    }
    if doubtful > 0 {
        output::note(format_args!(
            "the machine may have caused {}, to be played again",
            counted(doubtful, "forfeit")
        ));
    }
    if lost + doubtful > 0 || field.staying().any(|(old, new)| old != new) {
        let kept =
            |game| standing(game, &changed).map(|(_, game)| game).filter(|game| !game.may_be_the_machines());
        file.start_again(settings, kept)?;
    }

    let unchanged = behaviours.iter().filter(|(bot, _)| !changed.contains(bot));
    let unknown = unchanged.filter(|(_, behaviour)| **behaviour == Behaviour::Unknown);
    let unverified: Vec<String> = unknown.map(|(&bot, _)| runner.bots[bot].label.clone()).collect();
    if !unverified.is_empty() {
        warn_unverified(&list(&unverified));
    }
    Ok(unverified)
}

/// Whether `file` holds all the games that `settings` would have its own bots play.
fn is_finished<G: Game>(file: GameFile, settings: &Settings<G>) -> Result<bool> {
    let mut games = file.read::<G>()?;
    games.try_for_each(|game| game.map(drop))?;
    if settings.is_adaptive {
        let Settings { bots, is_adaptive, .. } = &games.header.settings;
        return Ok(*is_adaptive && games.schedule.matches(bots.len()).belief().leader().is_known());
    }
    let planned = games.header.settings.games;
    let is_decided = games.schedule.duel.as_ref().is_some_and(|duel| 2 * duel.examined < planned as usize);
    Ok(games.schedule.unplayed(0).next().is_none() && (settings.games <= planned || is_decided))
}

/// Makes `settings` give the bots that stay the lineups, boards and seats that they had.
fn continue_plan<G: Game>(
    file: GameFile,
    earlier: &Settings<G>,
    field: &FieldChange,
    settings: &mut Settings<G>,
) -> Result<()> {
    if settings.games < earlier.games {
        let path = output::shown(file.folder.path());
        output::note(format_args!(
            "{path} was planned with {} games a pairing, and keeps to that",
            earlier.games
        ));
    }
    (settings.games, settings.block) = (settings.games.max(earlier.games), earlier.block);
    for (old, new) in field.staying() {
        let (first_label, bot) = (earlier.bots[old].first_label(), &mut settings.bots[new]);
        bot.formerly = (first_label != bot.label).then(|| first_label.to_owned());
    }
    settings.seat_bots(&Vec::from_iter(earlier.chosen_lineups.iter().filter_map(|bots| field.places(bots))));
    settings.check().map_err(anyhow::Error::msg)
}

fn note_change(changed: &mut BTreeSet<usize>, bot: usize, change: Option<String>) {
    if let Some(change) = change.filter(|_| changed.insert(bot)) {
        output::note(printable(&format!("{change}, so its games are played again")));
    }
}
