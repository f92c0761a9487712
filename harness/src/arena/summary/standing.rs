//! The results of one bot, and of two bots against each other.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::arena::record::ForfeitRecord;
use crate::stats::Range;
use crate::stats::strength::Estimate;

/// Counts of results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// One bot's results.
#[derive(Clone, Debug)]
pub struct Standing {
    /// Its place in the list of bots.
    pub bot: usize,
    /// The user's own text: escape it wherever it is shown.
    pub name: String,
    /// Against a bot that would take half the points from the whole field.
    pub elo: Range,
    /// The games that it was in.
    pub games: u64,
    /// Its results: in each game, one against each seat of another bot.
    pub tally: Tally,
    /// Its time.
    pub thinking: Thinking,
    /// One for each reason that came up.
    pub(in crate::arena) forfeits: Vec<Forfeits>,
}

/// One bot's forfeits for one reason.
#[derive(Clone, Debug)]
pub struct Forfeits {
    pub count: u64,
    /// The earliest in the schedule, with its number and the arguments that play it again.
    pub first: ForfeitRecord,
    pub number: usize,
    pub arguments: Option<Vec<String>>,
}

/// The time that a bot took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thinking {
    moves: u64,
    total_us: u64,
    slowest_us: u64,
}

/// Two bots' games, as the first of them sees it.
#[derive(Clone, Debug, Default)]
pub struct Matchup {
    /// Places in the list of bots.
    pub bots: [usize; 2],
    /// All their games.
    pub tally: Tally,
    /// The boards that are evidence, counted by its share of the points on each, from none to all. With two seats
    /// there are five counts.
    pub counts: Vec<u64>,
    /// How many scored games ended with each [margin](crate::arena::Game::margin).
    pub margins: BTreeMap<i8, u64>,
}

impl Tally {
    /// All three together.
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

    pub(super) fn add(&mut self, half_points: u8) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half_points)] += 1;
    }
}

impl Standing {
    /// Its rating. With every point or none, the outer end of the interval comes from the prior and not from the
    /// games, and is here infinite.
    pub fn open_elo(&self) -> Range {
        let Tally { wins, losses, .. } = self.tally;
        self.elo.opened([losses, wins].map(|results| results == self.tally.games()))
    }

    /// The games that it forfeited, for any reason.
    pub fn forfeited(&self) -> u64 {
        self.forfeits.iter().map(|forfeits| forfeits.count).sum()
    }
}

impl Thinking {
    pub(super) fn add(&mut self, moves: u64, total_us: u64, slowest_us: u64) {
        self.moves += moves;
        self.total_us = self.total_us.saturating_add(total_us);
        self.slowest_us = self.slowest_us.max(slowest_us);
    }

    /// Whether any move was timed.
    pub fn is_known(self) -> bool {
        self.moves > 0
    }

    /// Seconds for a move, a program's start-up included.
    pub fn mean_seconds(self) -> f64 {
        self.total_us as f64 / 1e6 / self.moves.max(1) as f64
    }

    /// Seconds for its slowest move, a program's first left out.
    pub fn slowest_seconds(self) -> f64 {
        self.slowest_us as f64 / 1e6
    }
}

impl Matchup {
    /// How much stronger the first bot is.
    pub fn estimate(&self) -> Estimate {
        Estimate::new(&self.counts)
    }

    /// How many boards are evidence.
    pub fn boards(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The same games as the other bot sees them.
    pub fn reversed(&self) -> Self {
        Self {
            bots: [self.bots[1], self.bots[0]],
            tally: Tally { wins: self.tally.losses, losses: self.tally.wins, ..self.tally },
            counts: self.counts.iter().rev().copied().collect(),
            margins: self.margins.iter().map(|(lead, &games)| (-lead, games)).collect(),
        }
    }
}
