//! The games that a tournament plans, and which of them have been played: a byte a game.
//!
//! In a *round*, each pairing plays one board from both seats: a *pair* of games. Rounds come in order, so a
//! tournament that is cut short is still balanced.
//!
//! ```text
//! round 0                     round 1
//! A-B B-A  A-C C-A  B-C C-B   A-B B-A  ...
//! ```
//!
//! In a small field, round `n` is on board `n`. A large field would then meet few boards in its many games.
//! So there the boards come in blocks, and each pairing starts at another place in the block. At the end
//! of each block, all pairings have met the same boards.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::game::Game;
use super::record::GameRecord;
use super::settings::Settings;
use super::shard::Shard;
use crate::stats::strength::{PairCounts, SequentialTest, Verdict};

/// A duel on given boards ends once it has gone through them this often with nothing new.
const MOST_IDLE_PASSES: usize = 10;

/// One game of the schedule.
#[derive(Clone, Copy)]
pub struct Fixture {
    pub board: usize,
    /// By seat.
    pub bots: [usize; 2],
}

/// A pair of which both games have been played.
#[derive(Clone, Copy)]
pub struct Pair {
    pub board: usize,
    pub pairing: usize,
    /// Of the pairing's first bot, out of 4.
    pub half_points: u8,
}

pub struct Schedule {
    pub pairings: Vec<[usize; 2]>,
    /// For each bot in the first seat and each in the second, their game's place within a round.
    places: Vec<Vec<Option<usize>>>,
    block: usize,
    given_boards: Option<usize>,
    shard: Option<Shard>,
    /// For each game, the half-points of its pairing's first bot plus one; 0 until it is played.
    results: Vec<u8>,
    /// A digest of each game, if given boards come up more than once.
    digests: Vec<u32>,
    pub duel: Option<Sequence>,
}

/// A duel so far. It takes pairs in their scheduled order, since the first to end are the short ones.
pub struct Sequence {
    pub test: SequentialTest,
    pub counts: PairCounts,
    /// The log-likelihood ratio after each pair that counts, up to the verdict.
    pub path: Vec<f64>,
    /// How many pairs have been looked at, those that do not count included.
    pub examined: usize,
    variety: Variety,
}

impl Sequence {
    pub fn llr(&self) -> f64 {
        self.path.last().copied().unwrap_or(0.0)
    }

    pub fn verdict(&self) -> Verdict {
        self.test.verdict(self.llr())
    }
}

/// How many different pairs one pairing has played on each given board.
///
/// Bots that use no randomness repeat their games, and a repeat is no new evidence. So on each board only as
/// many pairs count as there are different ones on the board that has the most. They are the first so many,
/// and not the different ones, which would overrate whatever is rare.
#[derive(Default)]
struct Variety {
    seen: HashSet<(usize, [u32; 2])>,
    different: HashMap<usize, usize>,
    most: usize,
}

impl Variety {
    fn add(&mut self, board: usize, digests: [u32; 2]) {
        let different = self.different.entry(board).or_default();
        *different += usize::from(self.seen.insert((board, digests)));
        self.most = self.most.max(*different);
    }
}

impl Schedule {
    /// `settings` must have passed their check.
    pub fn new<G: Game>(settings: &Settings<G>) -> Self {
        let pairings = settings.pairings.among(settings.bots.len());
        let mut places = vec![vec![None; settings.bots.len()]; settings.bots.len()];
        for (pairing, &[a, b]) in pairings.iter().enumerate() {
            (places[a][b], places[b][a]) = (Some(2 * pairing), Some(2 * pairing + 1));
        }
        let duel = settings.test.map(|test| Sequence {
            test,
            counts: PairCounts::default(),
            path: Vec::new(),
            examined: 0,
            variety: Variety::default(),
        });
        let (games, given_boards) =
            (settings.games as usize, settings.boards.given_boards().map(|boards| boards.max(1)));
        let results = vec![0; games * pairings.len()];
        let digests =
            vec![0; if given_boards.is_some_and(|boards| games > 2 * boards) { results.len() } else { 0 }];
        Self {
            pairings,
            places,
            block: settings.block,
            given_boards,
            shard: settings.shard,
            results,
            digests,
            duel,
        }
    }

    /// A game's place in the schedule, if it has one. Playing more games moves none.
    pub fn place<D>(&self, game: &GameRecord<D>) -> Option<usize> {
        let &[first, second] = &game.bots[..] else { return None };
        let in_round = (*self.places.get(first)?.get(second)?)?;
        let round = self.shift(game.board, self.block - in_round / 2 % self.block)?;
        let place = round.checked_mul(2 * self.pairings.len())?.checked_add(in_round)?;
        (place < self.results.len()).then_some(place)
    }

    /// The round and the pairing of the game at `place`.
    pub fn locate(&self, place: usize) -> (usize, usize) {
        (place / 2 / self.pairings.len(), place / 2 % self.pairings.len())
    }

    /// Notes the game at `place`, and says whether it is new.
    pub fn enter<D: std::hash::Hash>(&mut self, place: usize, game: &GameRecord<D>) -> bool {
        let is_new = self.results[place] == 0;
        if is_new {
            self.results[place] = game.half_points(place % 2) + 1;
            self.digests.get_mut(place).into_iter().for_each(|digest| *digest = game.digest());
            self.duel = self.duel.take().map(|duel| self.advance(duel));
        }
        is_new
    }

    /// The games of this file's shard that are yet to be played, from place `from` on, with their places.
    pub fn unplayed(&self, from: usize) -> impl Iterator<Item = (usize, Fixture)> {
        let end =
            if self.duel.as_ref().is_some_and(|duel| self.is_over(duel)) { 0 } else { self.results.len() };
        (from..end).filter(|&place| self.results[place] == 0).filter_map(|place| {
            let (round, pairing) = self.locate(place);
            let [a, b] = self.pairings[pairing];
            let fixture =
                Fixture { board: self.board(place), bots: if place % 2 == 0 { [a, b] } else { [b, a] } };
            self.shard.is_none_or(|shard| shard.owner(round, pairing) == shard).then_some((place, fixture))
        })
    }

    /// The shards, of the same split as `any`, that have games yet to be played, and how many.
    pub fn lacking(&self, any: Shard) -> Vec<(Shard, usize)> {
        let mut counts = BTreeMap::new();
        for (place, _) in self.unplayed(0) {
            let (round, pairing) = self.locate(place);
            *counts.entry(any.owner(round, pairing)).or_default() += 1;
        }
        counts.into_iter().collect()
    }

    /// Hands `count` each pair that is evidence, and gives the number of those that only repeat others.
    pub fn count_pairs(&self, mut count: impl FnMut(Pair)) -> u64 {
        let end = self.duel.as_ref().map_or(self.results.len(), |duel| 2 * duel.examined);
        let mut repeats = 0;
        for pairing in 0..self.pairings.len() {
            let places = (2 * pairing..end).step_by(2 * self.pairings.len());
            let pairs = places.filter_map(|place| Some((place, self.pair(place)?)));
            let (mut variety, mut taken) = (Variety::default(), HashMap::new());
            pairs.clone().for_each(|(place, _)| self.note_variety(&mut variety, place));
            for (place, pair) in pairs {
                let is_evidence = match &self.duel {
                    Some(duel) => place < 2 * duel.path.len(),
                    None if self.digests.is_empty() => true,
                    None => {
                        *taken.entry(self.distinct(pair.board)).and_modify(|pairs| *pairs += 1).or_insert(1)
                            <= variety.most
                    }
                };
                if is_evidence { count(pair) } else { repeats += 1 }
            }
        }
        repeats
    }

    /// The same number for a given board each time that it comes up.
    pub fn distinct(&self, board: usize) -> usize {
        self.given_boards.map_or(board, |boards| board % boards)
    }

    fn board(&self, place: usize) -> usize {
        let (round, pairing) = self.locate(place);
        self.shift(round, pairing % self.block).expect("rounds are far below the largest number")
    }

    /// The number that is `by` further on than `number`, going round within its block.
    fn shift(&self, number: usize, by: usize) -> Option<usize> {
        (number - number % self.block).checked_add((number % self.block + by) % self.block)
    }

    /// The pair whose first game is at `place`, if it is whole.
    fn pair(&self, place: usize) -> Option<Pair> {
        let &[one, other] = self.results.get(place..place + 2)? else { return None };
        let half_points = one.checked_sub(1)? + other.checked_sub(1)?;
        Some(Pair { board: self.board(place), pairing: self.locate(place).1, half_points })
    }

    fn note_variety(&self, variety: &mut Variety, place: usize) {
        if let Some(&[one, other]) = self.digests.get(place..place + 2) {
            variety.add(self.distinct(self.board(place)), [one, other]);
        }
    }

    /// How many of a duel's first pairs are evidence.
    fn evidence(&self, duel: &Sequence) -> usize {
        let repeating = self.given_boards.filter(|_| !self.digests.is_empty());
        repeating.map_or(duel.examined, |boards| duel.examined.min(duel.variety.most * boards))
    }

    fn is_over(&self, duel: &Sequence) -> bool {
        let idle = duel.examined - self.evidence(duel);
        duel.verdict() != Verdict::Undecided
            || self.given_boards.is_some_and(|boards| idle >= MOST_IDLE_PASSES * boards)
    }

    fn advance(&self, mut duel: Sequence) -> Sequence {
        while !self.is_over(&duel) {
            if duel.path.len() < self.evidence(&duel) {
                let pair = self.pair(2 * duel.path.len()).expect("it has been examined");
                duel.counts.0[usize::from(pair.half_points)] += 1;
                duel.path.push(duel.test.llr(duel.counts));
            } else if self.pair(2 * duel.examined).is_some() {
                self.note_variety(&mut duel.variety, 2 * duel.examined);
                duel.examined += 1;
            } else {
                break;
            }
        }
        duel
    }
}
