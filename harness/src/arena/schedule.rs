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

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use rand::seq::SliceRandom;
use tiltyard_core::{derive_seed, random};

use super::game::Game;
use super::lineups::{Lineup, members};
use super::record::{Finish, GameRecord};
use super::settings::Settings;
use super::shard::Shard;
use crate::records::Digest;
use crate::stats::strength::best::Matches;
use crate::stats::strength::{Differences, Estimate, SequentialTest, Verdict, count_share};

/// A duel on given boards ends once it has gone through them this often with nothing new.
const MOST_IDLE_PASSES: usize = 10;

/// One game of the schedule.
#[derive(Clone)]
pub struct Fixture {
    pub board: usize,
    /// By seat.
    pub bots: Vec<usize>,
}

/// How two bots did against each other in the whole sets on one board. Results on a board are not
/// independent, so this is the unit of evidence.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub board: usize,
    pub pairing: usize,
    /// Of the pairing's first bot, and of its second.
    pub half_points: [u32; 2],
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
    given_boards: Option<usize>,
    shard: Option<Shard>,
    /// For each game and seat; none until it is played.
    finishes: Vec<Option<Finish>>,
    /// A digest of each game, if given boards come up more than once.
    digests: Vec<u32>,
    pub duel: Option<Sequence>,
}

/// A duel so far. It takes rounds in their scheduled order, since the first to end are the short ones. A round is
/// one pair, or against others, a pair for each of the two bots and each opponent.
pub struct Sequence {
    pub test: SequentialTest,
    /// How many pairs brought the first bot each share of the points, from none to all.
    pub counts: Vec<u64>,
    /// In place of those, in a duel against others.
    differences: Option<Differences>,
    /// The log-likelihood ratio after each round that counts, up to the verdict.
    pub path: Vec<f64>,
    /// How many rounds have been looked at, those that do not count included.
    pub examined: usize,
    variety: Variety,
}

impl Sequence {
    pub fn estimate(&self) -> Estimate {
        self.differences.as_ref().map_or_else(|| Estimate::new(&self.counts), Differences::estimate)
    }

    pub fn llr(&self) -> f64 {
        self.path.last().copied().unwrap_or(0.0)
    }

    pub fn verdict(&self) -> Verdict {
        self.test.verdict(self.llr())
    }
}

/// How many different sets one lineup has played on each given board.
///
/// Bots that use no randomness repeat their games, and a repeat is no new evidence. So on each board only as
/// many sets count as there are different ones on the board that has the most. They are the first so many,
/// and not the different ones, which would overrate whatever is rare.
#[derive(Default)]
struct Variety {
    seen: HashSet<(usize, Vec<u32>)>,
    different: HashMap<usize, usize>,
    most: usize,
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
        let given_boards = settings.boards.given_boards().map(|boards| boards.max(1));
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
            given_boards,
            shard: settings.shard,
            finishes: vec![None; games * seats],
            digests: vec![0; if given_boards.is_some_and(|boards| rounds > boards) { games } else { 0 }],
            duel: None,
            lineups,
        };
        schedule.duel = settings.test.map(|test| Sequence {
            test,
            counts: vec![0; schedule.most_half_points(0) + 1],
            differences: (schedule.lineups.len() > 1)
                .then(|| Differences::new(schedule.lineups.len() / 2, schedule.most_half_points(0) as u32)),
            path: Vec::new(),
            examined: 0,
            variety: Variety::default(),
        });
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
    pub fn plan(&mut self, lineup: usize, rounds: usize) {
        self.rounds[lineup] = self.rounds[lineup].max(rounds.min(self.most_rounds()));
        self.last_round = self.last_round.max(self.rounds[lineup]);
    }

    /// Has `lineup` play one more round.
    pub fn plan_another(&mut self, lineup: usize) {
        self.plan(lineup, self.rounds[lineup] + 1);
    }

    /// The place in `lineups` of these `bots`, in any order.
    pub fn lineup_of(&self, bots: &[usize]) -> Option<usize> {
        self.lineup_numbers.get(&members(bots)).copied()
    }

    /// Each set that is evidence, as a match among so many `bots`.
    pub fn matches(&self, bots: usize) -> Matches {
        let mut pairings = vec![Vec::new(); self.lineups.len()];
        for (pairing, hosts) in self.hosts.iter().enumerate() {
            hosts.iter().for_each(|&lineup| pairings[lineup].push(pairing));
        }
        let mut matches = Matches::new(bots, self.set_size);
        for (set, _) in self.evidence().0.iter().enumerate().filter(|(_, is_evidence)| **is_evidence) {
            matches.add(pairings[set % self.lineups.len()].iter().filter_map(|&pairing| {
                let [own, other] = self.half_points(set, pairing).map(f64::from);
                (own + other > 0.0).then(|| (self.pairings[pairing], own / (own + other)))
            }));
        }
        matches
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

    /// Hands `count` each meeting that is evidence, and gives the number of games that only repeat others.
    pub fn count_meetings(&self, mut count: impl FnMut(Meeting)) -> u64 {
        let (is_evidence, repeats) = self.evidence();
        let rounds = is_evidence.len() / self.lineups.len();
        let mut in_block: Vec<(usize, [u32; 2])> = Vec::new();
        for (pairing, hosts) in self.hosts.iter().enumerate() {
            for start in (0..rounds).step_by(self.block) {
                let sets = (start..rounds.min(start + self.block))
                    .flat_map(|round| hosts.iter().map(move |lineup| round * self.lineups.len() + lineup));
                let result = |set| (self.board(set * self.set_size), self.half_points(set, pairing));
                in_block.clear();
                in_block.extend(sets.filter(|&set| is_evidence[set]).map(result));
                in_block.sort_unstable();
                for on_board in in_block.chunk_by(|a, b| a.0 == b.0) {
                    let half_points = [0, 1].map(|side| on_board.iter().map(|(_, taken)| taken[side]).sum());
                    if half_points != [0, 0] {
                        count(Meeting { board: on_board[0].0, pairing, half_points });
                    }
                }
            }
        }
        repeats
    }

    /// The half-points that are at stake for `pairing` on one board.
    pub fn most_half_points(&self, pairing: usize) -> usize {
        let seats_of = |bot: usize| (self.seats - bot % self.set_size).div_ceil(self.set_size);
        let in_a_set: usize = (0..self.set_size).map(|bot| seats_of(bot) * seats_of(bot + 1)).sum();
        2 * in_a_set * self.hosts[pairing].len()
    }

    /// The same number for a given board each time that it comes up.
    pub fn distinct(&self, board: usize) -> usize {
        self.given_boards.map_or(board, |boards| board % boards)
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

    /// What each bot of `pairing` took from the other in a whole `set`.
    fn half_points(&self, set: usize, pairing: usize) -> [u32; 2] {
        let mut sum = [0; 2];
        for place in self.places(set) {
            let bots = self.fixture(place).bots;
            let finishes = |bot: usize| {
                let seats = bots.iter().zip(&self.finishes[place * self.seats..]);
                seats.filter_map(move |(&seated, finish)| finish.filter(|_| seated == bot))
            };
            let [first, second] = self.pairings[pairing];
            for taken in
                finishes(first).flat_map(|it| finishes(second).filter_map(move |other| it.against(other)))
            {
                sum = [sum[0] + u32::from(taken), sum[1] + u32::from(2 - taken)];
            }
        }
        sum
    }

    /// For each set whether it is evidence, and the number of games in those that only repeat others.
    fn evidence(&self) -> (Vec<bool>, u64) {
        let sets = self.duel.as_ref().map_or(self.last_round, |duel| duel.examined) * self.lineups.len();
        let (mut is_evidence, mut repeats) = (vec![false; sets], 0);
        for lineup in 0..self.lineups.len() {
            let whole = (lineup..sets).step_by(self.lineups.len()).filter(|&set| self.is_whole(set));
            let (mut variety, mut taken) = (Variety::default(), HashMap::new());
            whole.clone().for_each(|set| self.note_variety(&mut variety, self.places(set)));
            for set in whole {
                is_evidence[set] = match &self.duel {
                    Some(duel) => set / self.lineups.len() < duel.path.len(),
                    None if self.digests.is_empty() => true,
                    None => {
                        let board = self.distinct(self.board(set * self.set_size));
                        *taken.entry(board).and_modify(|sets| *sets += 1).or_insert(1) <= variety.most
                    }
                };
                repeats += u64::from(!is_evidence[set]) * self.set_size as u64;
            }
        }
        (is_evidence, repeats)
    }

    fn note_variety(&self, variety: &mut Variety, places: std::ops::Range<usize>) {
        if let Some(digests) = self.digests.get(places.clone()) {
            let (board, mut digests) = (self.distinct(self.board(places.start)), digests.to_vec());
            digests.sort_unstable();
            let different = variety.different.entry(board).or_default();
            *different += usize::from(variety.seen.insert((board, digests)));
            variety.most = variety.most.max(*different);
        }
    }

    /// How many of a duel's first pairs are evidence.
    fn counted_pairs(&self, duel: &Sequence) -> usize {
        let repeating = self.given_boards.filter(|_| !self.digests.is_empty());
        repeating.map_or(duel.examined, |boards| duel.examined.min(duel.variety.most * boards))
    }

    fn is_over(&self, duel: &Sequence) -> bool {
        let idle = duel.examined - self.counted_pairs(duel);
        duel.verdict() != Verdict::Undecided
            || self.given_boards.is_some_and(|boards| idle >= MOST_IDLE_PASSES * boards)
    }

    fn count_round(&self, duel: &mut Sequence) {
        let first = duel.path.len() * self.lineups.len();
        let Some(differences) = &mut duel.differences else {
            count_share(&mut duel.counts, self.half_points(first, 0));
            return duel.path.push(duel.test.llr(&duel.counts));
        };
        // Seats that a forfeit left uncompared count as level.
        let taken = |lineup: usize| {
            let [own, other] = self.half_points(first + lineup, lineup);
            (self.most_half_points(lineup) as u32 + own - other) / 2
        };
        differences
            .add(&Vec::from_iter((0..self.lineups.len()).step_by(2).map(|new| [new, new + 1].map(taken))));
        duel.path.push(differences.llr(duel.test));
    }

    fn advance(&self, mut duel: Sequence) -> Sequence {
        while !self.is_over(&duel) {
            let games = self.lineups.len() * self.set_size;
            let next = duel.examined * games..(duel.examined + 1) * games;
            if duel.path.len() < self.counted_pairs(&duel) {
                self.count_round(&mut duel);
            } else if next.clone().all(|place| self.is_played(place)) {
                self.note_variety(&mut duel.variety, next);
                duel.examined += 1;
            } else {
                break;
            }
        }
        duel
    }
}
