//! Hands the games of a schedule to the threads, in order, and records each as it ends.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Error, Result};
use indicatif::ProgressBar;
use tiltyard_core::text::printable;

use super::game::Game;
use super::log::GameLog;
use super::record::GameRecord;
use super::runner::MatchRunner;
use super::schedule::Fixture;
use crate::output;
use crate::records::Line;

/// Plays whatever `log` lacks, and adds the number of those games to `played`. No game starts after `deadline`.
/// After an error or Ctrl-C, the log holds every game that ended.
pub fn play_missing<G: Game>(
    runner: &MatchRunner<G>,
    log: &mut GameLog,
    title: &str,
    deadline: Option<Instant>,
    played: &mut usize,
) -> Result<()> {
    let total = log.earlier + log.schedule.unplayed(0).count();
    let progress = output::progress(title, total as u64).with_position(log.earlier as u64);
    let dispatcher =
        Mutex::new(Dispatcher { log, next: 0, deadline, played, offenders: HashSet::new(), failure: None });
    rayon::broadcast(|_| {
        let mut assigned = dispatcher.lock().unwrap().assign();
        while let Some((place, fixture)) = assigned {
            let game = runner.play_fairly(&fixture, |note| progress.suspend(|| output::note(note)));
            let encoded = game.and_then(|game| Ok((Line::new(&game)?, game)));
            let mut dispatcher = dispatcher.lock().unwrap();
            let recorded =
                encoded.and_then(|(line, game)| dispatcher.record(place, &line, &game, runner, &progress));
            dispatcher.failure = dispatcher.failure.take().or(recorded.err());
            assigned = dispatcher.assign();
        }
    });
    dispatcher.into_inner().unwrap().failure.map_or(Ok(()), Err)
}

/// What the threads share.
struct Dispatcher<'a> {
    log: &'a mut GameLog,
    next: usize,
    deadline: Option<Instant>,
    played: &'a mut usize,
    /// The bots that have forfeited in this run.
    offenders: HashSet<usize>,
    failure: Option<Error>,
}

impl Dispatcher<'_> {
    fn assign(&mut self) -> Option<(usize, Fixture)> {
        let goes_on =
            self.failure.is_none() && self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let place = self.log.schedule.unplayed(self.next).next().filter(|_| goes_on)?;
        self.next = place + 1;
        Some((place, self.log.schedule.fixture(place)))
    }

    fn record<G: Game>(
        &mut self,
        place: usize,
        line: &Line,
        game: &GameRecord<G::Details>,
        runner: &MatchRunner<G>,
        progress: &ProgressBar,
    ) -> Result<()> {
        self.log.appender.append_line(line)?;
        self.log.schedule.enter(place, game);
        *self.played += 1;
        progress.inc(1);
        // A broken bot can waste hours, so its author hears of it now.
        for (offender, forfeit) in game.offenders().filter(|&(offender, _)| self.offenders.insert(offender)) {
            let note = format!("{} has forfeited a game: {}", runner.bots[offender].label, forfeit.detail);
            progress.suspend(|| output::note(printable(&note)));
        }
        if let Some(duel) = self.log.schedule.duel.as_ref().filter(|_| !progress.is_hidden()) {
            let ([lower, upper], elo) = (duel.test.bounds(), duel.estimate().elo.value);
            progress.set_message(format!("LLR {:.2} ({lower:.1}, {upper:.1}), Elo {elo:+.0}", duel.llr()));
        }
        Ok(())
    }
}
