//! Everything that is reported about a contest, computed from its records alone.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use tiltyard_algos::territory::Reason;

use super::ledger::Ledger;
use super::{GameReader, GameRecord, Settings};
use crate::records::Header;
use crate::stats::strength::{Estimate, PairCounts, Range, Results, SequentialTest, Verdict};

/// The same records give the same summary, in whatever order they stand.
#[derive(Clone, Debug)]
pub struct Summary {
    pub header: Header<Settings>,
    /// In a duel, games that ended after the verdict are not counted, here or below.
    pub games: u64,
    /// Games that are planned and not yet played.
    pub missing: u64,
    /// Best first.
    pub standings: Vec<Standing>,
    /// One for each pairing.
    pub matchups: Vec<Matchup>,
    pub duel: Option<Duel>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Clone, Debug)]
pub struct Standing {
    /// Its place in the settings' list of bots.
    pub bot: usize,
    /// The user's own text: escape it wherever it is shown.
    pub name: String,
    /// Against a bot that would take half the points from the whole field.
    pub elo: Range,
    pub tally: Tally,
    /// One for each reason that came up, in the order of [`Reason::ALL`].
    pub forfeits: Vec<Forfeits>,
    pub thinking: Thinking,
}

#[derive(Clone, Debug)]
pub struct Forfeits {
    pub reason: Reason,
    pub count: u64,
    /// The earliest in the schedule.
    pub example: GameRecord,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Thinking {
    pub moves: u64,
    pub total_us: u64,
    pub slowest_us: u64,
}

/// Two bots' games, as the first of them sees it.
#[derive(Clone, Debug, Default)]
pub struct Matchup {
    /// Places in the settings' list of bots.
    pub bots: [usize; 2],
    pub tally: Tally,
    pub pairs: PairCounts,
    /// How many scored games ended with each lead, in whole percent of the board's cells.
    pub margins: BTreeMap<i8, u64>,
}

#[derive(Clone, Debug)]
pub struct Duel {
    pub test: SequentialTest,
    pub verdict: Verdict,
    pub llr: f64,
    /// The log-likelihood ratio after each pair.
    pub path: Vec<f64>,
    /// NEW, the first bot, against OLD.
    pub estimate: Estimate,
}

impl Summary {
    /// Reads a record file of games. Its memory is about a byte a game.
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_source(|| GameReader::open(path))
    }

    pub(super) fn from_source<R: BufRead>(open: impl Fn() -> Result<GameReader<R>>) -> Result<Self> {
        let mut games = open()?;
        let mut boards = usize::MAX;
        if games.ledger.duel.is_some() {
            // Only a first pass can tell where the verdict fell.
            games.try_for_each(|game| game.map(drop))?;
            boards = games.ledger.duel.map_or(0, |duel| duel.path.len());
            games = open()?;
        }
        let mut summary = Self::empty(&games);
        while let Some(game) = games.next().transpose()? {
            if game.board < boards {
                summary.add(game, &games.ledger);
            }
        }
        Ok(summary.rate(games.ledger, boards))
    }

    /// The games of `bot` against `opponent`, as `bot` sees them, if they are paired.
    pub fn matchup(&self, bot: usize, opponent: usize) -> Option<Matchup> {
        let find = |bots| self.matchups.iter().find(|matchup| matchup.bots == bots);
        find([bot, opponent]).cloned().or_else(|| find([opponent, bot]).map(Matchup::reversed))
    }

    pub fn name(&self, bot: usize) -> &str {
        &self.header.settings.bots[bot].label
    }

    fn empty<R>(games: &GameReader<R>) -> Self {
        let standings = games.header.settings.bots.iter().enumerate().map(|(bot, entrant)| Standing {
            bot,
            name: entrant.label.clone(),
            elo: Range { value: 0.0, low: 0.0, high: 0.0 },
            tally: Tally::default(),
            forfeits: Vec::new(),
            thinking: Thinking::default(),
        });
        Self {
            header: games.header.clone(),
            games: 0,
            missing: 0,
            standings: standings.collect(),
            matchups: games
                .ledger
                .pairings
                .iter()
                .map(|&bots| Matchup { bots, ..Matchup::default() })
                .collect(),
            duel: None,
        }
    }

    fn add(&mut self, game: GameRecord, ledger: &Ledger) {
        let half_points = game.half_points();
        self.games += 1;
        let (pairing, seat) = ledger.pairing(game.bots).expect("the reader has found it in the schedule");
        let matchup = &mut self.matchups[pairing];
        matchup.tally.add(half_points[seat]);
        if let Some(scores) = game.score.map(|scores| scores.map(f64::from)) {
            let lead = 100.0 * (scores[seat] - scores[1 - seat]) / (game.size[0] * game.size[1]) as f64;
            *matchup.margins.entry(lead.round() as i8).or_default() += 1;
        }
        let asked = u64::from(game.turns) + u64::from(game.forfeit.is_some());
        for (seat, moves) in [asked.div_ceil(2), asked / 2].into_iter().enumerate() {
            let Standing { tally, thinking, .. } = &mut self.standings[game.bots[seat]];
            tally.add(half_points[seat]);
            thinking.moves += moves;
            thinking.total_us = thinking.total_us.saturating_add(game.think_us[seat]);
            thinking.slowest_us = thinking.slowest_us.max(game.slowest_us[seat]);
        }
        if let Some((offender, reason)) =
            game.forfeit.as_ref().map(|lost| (game.bots[lost.player], lost.reason))
        {
            self.standings[offender].add_forfeit(reason, game);
        }
    }

    fn rate(mut self, ledger: Ledger, boards: usize) -> Self {
        let mut results = Results::new(self.standings.len(), &ledger.pairings);
        for (board, pairing, half_points) in ledger.pairs().take_while(|pair| pair.0 < boards) {
            results.add(board, pairing, half_points);
            self.matchups[pairing].pairs.0[usize::from(half_points)] += 1;
        }
        self.standings.iter_mut().zip(results.ratings()).for_each(|(standing, elo)| standing.elo = elo);
        self.standings.sort_by(|a, b| b.elo.value.total_cmp(&a.elo.value));
        self.missing = ledger.unplayed(0).count() as u64;
        self.duel = ledger.duel.map(|duel| Duel {
            test: duel.test,
            verdict: duel.verdict(),
            llr: duel.llr(),
            estimate: duel.counts.estimate(),
            path: duel.path,
        });
        self
    }
}

impl Tally {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1; a half if there were no games.
    pub fn score(self) -> f64 {
        if self.games() == 0 { 0.5 } else { (2 * self.wins + self.draws) as f64 / (2 * self.games()) as f64 }
    }

    /// Whether it took every point or none. Its rating is then a bound: the true one may be further out.
    pub fn is_extreme(self) -> bool {
        self.wins == self.games() || self.losses == self.games()
    }

    fn add(&mut self, half_points: u8) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half_points)] += 1;
    }
}

impl Standing {
    /// The games that it forfeited, for any reason.
    pub fn forfeited(&self) -> u64 {
        self.forfeits.iter().map(|forfeits| forfeits.count).sum()
    }

    fn add_forfeit(&mut self, reason: Reason, game: GameRecord) {
        match self.forfeits.binary_search_by_key(&(reason as u8), |forfeits| forfeits.reason as u8) {
            Err(place) => self.forfeits.insert(place, Forfeits { reason, count: 1, example: game }),
            Ok(place) => {
                let Forfeits { count, example, .. } = &mut self.forfeits[place];
                *count += 1;
                if (game.board, game.bots) < (example.board, example.bots) {
                    *example = game;
                }
            }
        }
    }
}

impl Thinking {
    /// Milliseconds a move, a program's start-up included.
    pub fn mean_ms(self) -> f64 {
        self.total_us as f64 / 1000.0 / self.moves.max(1) as f64
    }

    pub fn slowest_ms(self) -> f64 {
        self.slowest_us as f64 / 1000.0
    }
}

impl Matchup {
    pub fn estimate(&self) -> Estimate {
        self.pairs.estimate()
    }

    /// The same games as the other bot sees them.
    pub fn reversed(&self) -> Self {
        Self {
            bots: [self.bots[1], self.bots[0]],
            tally: Tally { wins: self.tally.losses, losses: self.tally.wins, ..self.tally },
            pairs: self.pairs.reversed(),
            margins: self.margins.iter().map(|(lead, &games)| (-lead, games)).collect(),
        }
    }
}
