//! The schedule of a contest, and which of its games have been played: a byte a game.
//!
//! Games are scheduled board by board, so that a contest cut short is still balanced.
//!
//! ```text
//! board 0                     board 1
//! A-B B-A  A-C C-A  B-C C-B   A-B B-A  ...
//! ```

use std::collections::BTreeMap;

use super::{GameRecord, Settings, Shard};
use crate::stats::strength::{PairCounts, SequentialTest, Verdict};

/// One game of the schedule.
#[derive(Clone, Copy)]
pub struct Fixture {
    pub board: usize,
    /// By seat.
    pub bots: [usize; 2],
}

pub struct Ledger {
    pub pairings: Vec<[usize; 2]>,
    /// For each bot in the first seat and each in the second, their game's place within a board.
    places: Vec<Vec<Option<usize>>>,
    shard: Option<Shard>,
    /// For each game, the half-points of its pairing's first bot plus one; 0 until it is played.
    results: Vec<u8>,
    pub duel: Option<Sequence>,
}

/// A duel so far. It takes pairs in their scheduled order, since the first to end are the short ones.
pub struct Sequence {
    pub test: SequentialTest,
    pub counts: PairCounts,
    /// The log-likelihood ratio after each pair, up to the verdict.
    pub path: Vec<f64>,
}

impl Sequence {
    pub fn llr(&self) -> f64 {
        self.path.last().copied().unwrap_or(0.0)
    }

    pub fn verdict(&self) -> Verdict {
        self.test.verdict(self.llr())
    }
}

impl Ledger {
    /// `settings` must have passed their check.
    pub fn new(settings: &Settings) -> Self {
        let pairings = settings.pairings();
        let mut places = vec![vec![None; settings.bots.len()]; settings.bots.len()];
        for (pairing, &[a, b]) in pairings.iter().enumerate() {
            (places[a][b], places[b][a]) = (Some(2 * pairing), Some(2 * pairing + 1));
        }
        let duel =
            settings.test.map(|test| Sequence { test, counts: PairCounts::default(), path: Vec::new() });
        let results = vec![0; settings.games as usize * pairings.len()];
        Self { pairings, places, shard: settings.shard, results, duel }
    }

    /// The place of the pairing in which `bots` meet, and the seat of its first bot.
    pub fn pairing(&self, [first, second]: [usize; 2]) -> Option<(usize, usize)> {
        let place = (*self.places.get(first)?.get(second)?)?;
        Some((place / 2, place % 2))
    }

    /// Notes a game, and says whether it is new. None if it is not in the schedule.
    pub fn enter(&mut self, game: &GameRecord) -> Option<bool> {
        let (pairing, seat) = self.pairing(game.bots)?;
        let index = game.board.checked_mul(2 * self.pairings.len())?.checked_add(2 * pairing + seat)?;
        let result = self.results.get_mut(index)?;
        let is_new = *result == 0;
        if is_new {
            *result = game.half_points()[seat] + 1;
            self.advance_duel();
        }
        Some(is_new)
    }

    fn advance_duel(&mut self) {
        while let Some(duel) = self.duel.as_mut().filter(|duel| duel.verdict() == Verdict::Undecided)
            && let Some(half_points) = self.results.as_chunks().0.get(duel.path.len()).and_then(pair_result)
        {
            duel.counts.0[usize::from(half_points)] += 1;
            duel.path.push(duel.test.llr(duel.counts));
        }
    }

    fn is_decided(&self) -> bool {
        self.duel.as_ref().is_some_and(|duel| duel.verdict() != Verdict::Undecided)
    }

    /// The games of this file's shard that are yet to be played, from place `from` on, with their places.
    pub fn unplayed(&self, from: usize) -> impl Iterator<Item = (usize, Fixture)> {
        let end = if self.is_decided() { 0 } else { self.results.len() };
        (from..end).filter(|&index| self.results[index] == 0).filter_map(|index| {
            let (board, pairing) = self.locate(index / 2);
            let [a, b] = self.pairings[pairing];
            let fixture = Fixture { board, bots: if index % 2 == 0 { [a, b] } else { [b, a] } };
            self.shard.is_none_or(|shard| shard.owner(board, pairing) == shard).then_some((index, fixture))
        })
    }

    /// The shards, of the same split as `any`, that have games yet to be played, and how many.
    pub fn lacking(&self, any: Shard) -> Vec<(Shard, usize)> {
        let mut counts = BTreeMap::new();
        for (index, _) in self.unplayed(0) {
            let (board, pairing) = self.locate(index / 2);
            *counts.entry(any.owner(board, pairing)).or_default() += 1;
        }
        counts.into_iter().collect()
    }

    /// Each pair with both games played: its board, its pairing, and the first bot's half-points.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.results.as_chunks().0.iter().enumerate().filter_map(|(pair, results)| {
            let half_points = pair_result(results)?;
            let (board, pairing) = self.locate(pair);
            Some((board, pairing, half_points))
        })
    }

    fn locate(&self, pair: usize) -> (usize, usize) {
        (pair / self.pairings.len(), pair % self.pairings.len())
    }
}

fn pair_result(&[one, other]: &[u8; 2]) -> Option<u8> {
    Some(one.checked_sub(1)? + other.checked_sub(1)?)
}
