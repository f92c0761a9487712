//! The games that a tournament plans, and how those that were played ended: a byte a seat.
//!
//! In a *round*, each [lineup](super::lineups) plays a *set*: one board, once for each of its bots, with the
//! bots moved on by a seat each time. So every bot gets every seat. With two bots, a set is a pair of games.
//! Rounds come in order, so a tournament that is cut short is still balanced.
//!
//! ```text
//! round 0                     round 1         3 seats      3 seats, 2 bots
//! A-B B-A  A-C C-A  B-C C-B   A-B B-A  ...    ABC BCA CAB  ABA BAB
//! ```
//!
//! In a small field, round `n` is on board `n`. A large field would then meet few boards in its many games.
//! So there the boards come in blocks, and each lineup starts at another place in the block. At the end
//! of each block, all lineups have met the same boards.
//!
//! A lineup's boards and seats follow from its bots' names alone, so its games stay the same whoever else
//! joins or leaves. Only their *places*, which number the games, move.

mod duel;
mod evidence;
mod repeats;

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use rand::seq::SliceRandom;
use tiltyard_core::{derive_seed, random};

use self::duel::Sequence;
use self::repeats::Recurrence;
use super::game::Game;
use super::lineups::{Lineup, members};
use super::record::{Finish, GameRecord};
use super::settings::Settings;
use super::shard::Shard;
use crate::records::Digest;

/// One game of the schedule.
#[derive(Clone)]
pub struct Fixture {
    pub board: usize,
    /// By seat.
    pub bots: Vec<usize>,
}

pub struct Schedule {
    /// With more than two bots in each, they are in the order of their names.
    pub lineups: Vec<Lineup>,
    /// Each two bots that share a lineup. With two bots in a lineup, these are the lineups.
    pub pairings: Vec<[usize; 2]>,
    pub seats: usize,
    /// The bots in a lineup, which is also the games in a set.
    pub set_size: usize,
    /// For each lineup's [`members`], its place in `lineups`.
    lineup_numbers: HashMap<Lineup, usize>,
    /// For each pairing, the lineups in which it meets.
    hosts: Vec<Vec<usize>>,
    block: usize,
    /// For each lineup, where in each block it starts.
    offsets: Vec<usize>,
    /// For each lineup, the rounds that it is to play.
    rounds: Vec<usize>,
    /// The most of those.
    last_round: usize,
    /// None if no board can come up twice.
    recurrence: Option<Recurrence>,
    shard: Option<Shard>,
    /// For each game and seat; none until it is played.
    finishes: Vec<Option<Finish>>,
    /// A digest of each game, if boards can come up twice.
    digests: Vec<u32>,
    pub duel: Option<Sequence>,
}

impl Schedule {
    /// `settings` must have passed their check.
    pub fn new<G: Game>(settings: &Settings<G>) -> Self {
        let (mut lineups, seats) = (settings.lineups(), settings.boards.seats());
        let set_size = lineups[0].len();
        let keys: Vec<u64> = settings.bots.iter().map(|bot| Digest::of(bot.first_label()).0).collect();
        if set_size > 2 {
            lineups.iter_mut().for_each(|lineup| lineup.sort_by_key(|&bot| keys[bot]));
        }
        let offset = |lineup: &Lineup| {
            let key = lineup.iter().fold(0_u64, |sum, &bot| sum.wrapping_add(keys[bot]));
            (derive_seed(0, key) % settings.block as u64) as usize
        };
        let (mut pairings, mut hosts, mut numbers) = (Vec::new(), Vec::<Vec<usize>>::new(), HashMap::new());
        for (number, lineup) in lineups.iter().enumerate() {
            let bots = if set_size > 2 { &members(lineup) } else { lineup };
            for pairing in (0..set_size).flat_map(|a| (a + 1..set_size).map(move |b| [bots[a], bots[b]])) {
                let at = *numbers.entry(pairing).or_insert_with(|| {
                    pairings.push(pairing);
                    hosts.push(Vec::new());
                    pairings.len() - 1
                });
                hosts[at].push(number);
            }
        }
        let (rounds, games) = (settings.games as usize / set_size, settings.games as usize * lineups.len());
        let recurrence = Recurrence::of(&settings.boards, rounds);
        let mut schedule = Self {
            pairings,
            seats,
            set_size,
            lineup_numbers: lineups.iter().map(|lineup| members(lineup)).zip(0..).collect(),
            hosts,
            block: settings.block,
            offsets: lineups.iter().map(offset).collect(),
            rounds: vec![if settings.is_adaptive { 0 } else { rounds }; lineups.len()],
            last_round: if settings.is_adaptive { 0 } else { rounds },
            recurrence,
            shard: settings.shard,
            finishes: vec![None; games * seats],
            digests: vec![0; if recurrence.is_some() { games } else { 0 }],
            duel: None,
            lineups,
        };
        schedule.duel = settings.test.map(|test| Sequence::new(test, &schedule));
        schedule
    }

    /// A game's place in the schedule, if it has one. Playing more games moves none.
    pub fn place<D>(&self, game: &GameRecord<D>) -> Option<usize> {
        let lineup = self.lineup_of(&game.bots)?;
        let round = self.shift(game.board, self.block - self.offsets[lineup])?;
        let set = (round < self.most_rounds()).then(|| round * self.lineups.len() + lineup)?;
        self.places(set).find(|&place| self.fixture(place).bots == game.bots)
    }

    /// The round and the lineup of the game at `place`.
    pub fn locate(&self, place: usize) -> (usize, usize) {
        (place / self.set_size / self.lineups.len(), place / self.set_size % self.lineups.len())
    }

    /// The game that is planned at `place`.
    pub fn fixture(&self, place: usize) -> Fixture {
        let (board, mut order) = (self.board(place), self.lineups[self.locate(place).1].clone());
        if self.set_size > 2 {
            // Or each bot would always move just after the same other one.
            order.shuffle(&mut random(derive_seed(0, board as u64)));
        }
        Fixture { board, bots: (0..self.seats).map(|seat| order[(seat + place) % self.set_size]).collect() }
    }

    /// Notes the game at `place`, and says whether it is new.
    pub fn enter<D: Hash>(&mut self, place: usize, game: &GameRecord<D>) -> bool {
        let is_new = !self.is_played(place);
        if is_new {
            for seat in 0..self.seats {
                self.finishes[place * self.seats + seat] = Some(game.finish(seat));
            }
            let (round, lineup) = self.locate(place);
            self.plan(lineup, round + 1);
            self.digests.get_mut(place).into_iter().for_each(|digest| *digest = game.digest());
            self.duel = self.duel.take().map(|duel| self.advance(duel));
        }
        is_new
    }

    /// Has `lineup` play at least so many `rounds`, as far as the settings' number of games allows. An adaptive
    /// schedule plans only these, and whatever leads up to a game that it holds.
    fn plan(&mut self, lineup: usize, rounds: usize) {
        self.rounds[lineup] = self.rounds[lineup].max(rounds.min(self.most_rounds()));
        self.last_round = self.last_round.max(self.rounds[lineup]);
    }

    /// Plans one more round for each of these `lineups`, unless it only repeats its games.
    pub fn plan_more(&mut self, lineups: &[Lineup]) {
        let repeats = self.evidence().repeats;
        for lineup in Vec::from_iter(lineups.iter().filter_map(|bots| self.lineup_of(bots))) {
            if !self.is_exhausted(repeats[lineup]) {
                self.plan(lineup, self.rounds[lineup] + 1);
            }
        }
    }

    /// The place in `lineups` of these `bots`, in any order.
    pub fn lineup_of(&self, bots: &[usize]) -> Option<usize> {
        self.lineup_numbers.get(&members(bots)).copied()
    }

    /// The places, from `from` on, of the games of this file's shard that are yet to be played.
    pub fn unplayed(&self, from: usize) -> impl Iterator<Item = usize> {
        let is_over = self.duel.as_ref().is_some_and(|duel| self.is_over(duel));
        (from..if is_over { 0 } else { self.last_round * self.lineups.len() * self.set_size }).filter(
            |&place| {
                let (round, lineup) = self.locate(place);
                !self.is_played(place)
                    && round < self.rounds[lineup]
                    && self.shard.is_none_or(|shard| shard.owner(round, lineup) == shard)
            },
        )
    }

    /// The shards, of the same split as `any`, that have games yet to be played, and how many.
    pub fn lacking(&self, any: Shard) -> Vec<(Shard, usize)> {
        let mut counts = BTreeMap::new();
        for (round, lineup) in self.unplayed(0).map(|place| self.locate(place)) {
            *counts.entry(any.owner(round, lineup)).or_default() += 1;
        }
        counts.into_iter().collect()
    }

    fn most_rounds(&self) -> usize {
        self.finishes.len() / self.seats / self.set_size / self.lineups.len()
    }

    fn places(&self, set: usize) -> std::ops::Range<usize> {
        set * self.set_size..(set + 1) * self.set_size
    }

    fn is_played(&self, place: usize) -> bool {
        self.finishes.get(place * self.seats).is_some_and(Option::is_some)
    }

    fn is_whole(&self, set: usize) -> bool {
        self.places(set).all(|place| self.is_played(place))
    }

    fn board(&self, place: usize) -> usize {
        let (round, lineup) = self.locate(place);
        self.shift(round, self.offsets[lineup]).expect("rounds are far below the largest number")
    }

    /// The number that is `by` further on than `number`, going round within its block.
    fn shift(&self, number: usize, by: usize) -> Option<usize> {
        (number - number % self.block).checked_add((number % self.block + by) % self.block)
    }
}
