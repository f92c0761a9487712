//! Plays a tournament or a duel into a record file, from wherever an earlier run stopped.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Error, Result, bail};
use indicatif::ProgressBar;
use tiltyard_algos::derive_seed;
use tiltyard_algos::text::printable;

use super::bot::with_distinct_labels;
use super::ledger::{Fixture, Ledger};
use super::settings::differ;
use super::{Boards, Bot, Clock, GameReader, GameRecord, Pairings, Settings, Shard, Table};
use crate::records::{Appender, Digest, Folder, Line, default_folder};
use crate::stats::strength::SequentialTest;
use crate::{interrupt, output};

/// The kind of a record file of games, and its name in the folder of a tournament or a duel.
pub const GAMES: &str = "games";

/// The seed with which `territory play` repeats a game on board number `board` of a contest.
pub fn board_seed(seed: u64, board: usize) -> u64 {
    derive_seed(seed, board as u64)
}

/// Games to be played. The public fields are as in [`Settings`].
pub struct Contest {
    bots: Vec<Bot>,
    seed: u64,
    games: u64,
    pub pairings: Pairings,
    pub boards: Boards,
    pub clock: Clock,
    pub shard: Option<Shard>,
    pub test: Option<SequentialTest>,
}

impl Contest {
    /// A round robin on the usual boards, with `games` (rounded up to even) for each pairing.
    pub fn new(bots: Vec<Bot>, games: u64, seed: u64) -> Self {
        Self {
            bots: with_distinct_labels(bots),
            seed,
            games: games.min(u64::MAX - 1).next_multiple_of(2),
            pairings: Pairings::RoundRobin,
            boards: Boards::default(),
            clock: Clock::default(),
            shard: None,
            test: None,
        }
    }

    /// What the records will say, if this can be played at all.
    pub fn settings(&self) -> Result<Settings> {
        let settings = Settings {
            bots: self.bots.iter().map(Bot::entrant).collect::<Result<_>>()?,
            pairings: self.pairings.clone(),
            games: self.games,
            boards: self.boards.clone(),
            clock: self.clock,
            shard: self.shard,
            test: self.test,
        };
        settings.check().map_err(Error::msg)?;
        Ok(settings)
    }

    /// Plays whatever the record file `name` still lacks. After Ctrl-C it holds every game that ended.
    pub fn play(&self, folder: &Folder, name: &str) -> Result<()> {
        self.play_with(&self.settings()?, folder, name)
    }

    /// The same for a caller that already has the [settings](Self::settings).
    pub fn play_with(&self, settings: &Settings, folder: &Folder, name: &str) -> Result<()> {
        let Book { ledger, appender, earlier } = Book::open(folder, name, self.seed, settings)?;
        let left = ledger.unplayed(0).count();
        let path = folder.path().display();
        match (earlier, left) {
            (0, _) => {}
            (_, 0) => {
                output::note(format_args!("{path} already holds these games; for new ones, change --seed"))
            }
            _ => output::note(format_args!("resuming: {path} already holds {earlier} games")),
        }
        interrupt::defer();
        let progress = output::progress(name, (earlier + left) as u64).with_position(earlier as u64);
        let desk = Mutex::new(Desk { ledger, appender, next: 0, offenders: HashSet::new(), failure: None });
        rayon::broadcast(|_| {
            let mut fixture = desk.lock().unwrap().assign();
            while let Some(current) = fixture {
                let played = self.play_fixture(current);
                let mut desk = desk.lock().unwrap();
                desk.file(played, &self.bots, &progress);
                fixture = desk.assign();
            }
        });
        desk.into_inner().unwrap().failure.map_or(Ok(()), Err)
    }

    fn play_fixture(&self, Fixture { board: number, bots }: Fixture) -> Result<(GameRecord, Line)> {
        let seed = board_seed(self.seed, number);
        let board = self.boards.board(number, seed);
        let table = Table { clock: self.clock, keeps_transcripts: false };
        let played = table.play(bots.map(|bot| &self.bots[bot]), &board, seed)?;
        let game = GameRecord::new(number, bots, &board, &played);
        let line = Line::new(&game)?;
        Ok((game, line))
    }
}

/// What the threads share: it hands out games in the order of the schedule, and files them as they end.
struct Desk {
    ledger: Ledger,
    appender: Appender,
    next: usize,
    /// The bots that have forfeited in this run.
    offenders: HashSet<usize>,
    failure: Option<Error>,
}

impl Desk {
    fn assign(&mut self) -> Option<Fixture> {
        let (place, fixture) = self.ledger.unplayed(self.next).next().filter(|_| self.failure.is_none())?;
        self.next = place + 1;
        Some(fixture)
    }

    fn file(&mut self, played: Result<(GameRecord, Line)>, bots: &[Bot], progress: &ProgressBar) {
        let filed = played.and_then(|(game, line)| {
            self.appender.append_line(&line)?;
            self.ledger.enter(&game);
            // A broken bot can waste hours, so its author hears of it now.
            if let Some(lost) = game.forfeit.filter(|lost| self.offenders.insert(game.bots[lost.player])) {
                let note =
                    format!("{} has forfeited a game: {}", bots[game.bots[lost.player]].label, lost.detail);
                progress.suspend(|| output::note(printable(&note)));
            }
            Ok(())
        });
        if let Err(failure) = filed {
            self.failure.get_or_insert(failure);
        }
        progress.inc(1);
        if let Some(duel) = self.ledger.duel.as_ref().filter(|_| !progress.is_hidden()) {
            let ([lower, upper], elo) = (duel.test.bounds(), duel.counts.estimate().elo);
            progress.set_message(format!(
                "LLR {:.2} ({lower:.1}, {upper:.1}), Elo {:+.0}",
                duel.llr(),
                elo.value
            ));
        }
    }
}

/// A record file that is open for more games.
pub(super) struct Book {
    pub ledger: Ledger,
    pub appender: Appender,
    /// The games that it held already.
    earlier: usize,
}

impl Book {
    /// Starts the file, or takes up one of the same contest. Its plan only ever grows.
    pub fn open(folder: &Folder, name: &str, seed: u64, settings: &Settings) -> Result<Self> {
        let path = folder.records(name);
        if !path.exists() {
            let appender = folder.create(name, GAMES, seed, settings)?;
            return Ok(Self { ledger: Ledger::new(settings), appender, earlier: 0 });
        }
        let mut games = GameReader::open(&path)?;
        let there = &games.header.settings;
        let shard = |shard: Option<Shard>| shard.map_or("not given".to_owned(), |shard| shard.to_string());
        let difference = (differ("--seed", games.header.seed, seed))
            .or_else(|| there.difference(settings))
            .or_else(|| differ("--shard", shard(there.shard), shard(settings.shard)));
        if let Some(difference) = difference {
            bail!(
                "{} holds a different experiment: {difference}; choose another folder with --out, or leave \
                 --out off",
                folder.path().display()
            );
        }
        if settings.games > there.games {
            let extended = Settings { games: settings.games, ..there.clone() };
            folder.restate(name, GAMES, seed, &extended)?;
            games = GameReader::open(&path)?;
        } else if settings.games < there.games {
            let (path, planned) = (folder.path().display(), there.games);
            output::note(format_args!(
                "{path} was planned with {planned} games a pairing, and keeps to that"
            ));
        }
        let earlier = games.try_fold(0, |count, game| game.map(|_| count + 1))?;
        Ok(Self { ledger: games.ledger, appender: Appender::open(&path)?, earlier })
    }
}

/// The folder without `--out`: the same for the same contest, and for a longer run of it.
pub fn own_folder(experiment: &str, seed: u64, settings: &Settings) -> Result<PathBuf> {
    let folder = |games| -> Result<PathBuf> {
        let identity = serde_json::to_vec(&(seed, Settings { games, ..settings.clone() }))?;
        Ok(default_folder(experiment, Some(Digest::of(identity))))
    };
    let usual = folder(0)?;
    match GameReader::open(&Folder::records_in(&usual, GAMES)) {
        Ok(earlier) if earlier.header.settings.games > settings.games => folder(settings.games),
        _ => Ok(usual),
    }
}
