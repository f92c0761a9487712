//! Everything that is reported about a tournament, computed from its records alone.

mod standing;

use std::collections::{HashMap, HashSet};
use std::io::BufRead;
use std::path::Path;

use anyhow::Result;
use tiltyard_core::game::Reason;

pub use self::standing::{Forfeits, Matchup, Standing, Tally, Thinking};
use super::facts::{FactTally, Facts};
use super::game::Game;
use super::log::GameReader;
use super::record::{ForfeitRecord, GameRecord};
use super::runner::board_seed;
use super::schedule::Schedule;
use super::settings::{Entrant, Settings};
use super::shard::Shard;
use crate::draft::credits;
use crate::records::Header;
use crate::stats::Range;
use crate::stats::strength::best::{Belief, Leader};
use crate::stats::strength::{Estimate, Results, SequentialTest, Verdict, count_share};

/// Resampling fewer boards than this says little of how boards vary.
pub const FEW_BOARDS: usize = 10;

/// The figures of a tournament or a duel. The same records give the same summary, in whatever order.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The games played. In a duel, those that ended after the verdict are not counted, here or below.
    pub games: u64,
    /// The games that are planned for each lineup, which with two seats is a pairing.
    pub games_a_pairing: u64,
    /// The players in a game.
    pub seats: usize,
    /// The bots in a lineup, which is also its games on each board.
    pub(super) set_size: usize,
    /// Best first.
    pub standings: Vec<Standing>,
    /// One for each pairing.
    pub matchups: Vec<Matchup>,
    /// The sequential test, if this is a duel.
    pub duel: Option<Duel>,
    /// In an adaptive tournament, the bot that seems to be the best.
    pub(super) leader: Option<Leader>,
    /// Games that are planned and not yet played.
    pub(super) missing: u64,
    /// Games in which anyone forfeited, and those in which anyone did on time.
    pub(super) forfeited: u64,
    pub(super) late: u64,
    /// Games that only repeat others move for move, and so are left out of the ratings and their intervals.
    pub(super) repeats: u64,
    /// How many different boards have a whole set of games.
    pub(super) boards_met: usize,
    /// Whether the results were the same on every seed, under a referee that shows no moves by which to tell a repeat.
    pub(super) is_monotonous: bool,
    /// The results, split by what the referee said of each game.
    pub(super) facts: Facts,
    pub(super) given_boards: Option<usize>,
    /// The choice of boards, in words.
    pub(super) boards: String,
    /// The first seat's share of the points, on so many random boards that every lineup has played.
    pub(super) first_mover: Option<(Range, usize)>,
    pub(super) entrants: Vec<Entrant>,
    pub(super) shard: Option<Shard>,
    /// What reproduces the records.
    pub(super) credits: Vec<(String, String)>,
}

/// A duel so far.
#[derive(Clone, Debug)]
pub struct Duel {
    /// What it asks.
    pub test: SequentialTest,
    /// What it has decided.
    pub verdict: Verdict,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The log-likelihood ratio after each round.
    pub path: Vec<f64>,
    /// Two, or in a duel against others, four for each of those.
    pub games_a_round: usize,
    /// NEW, the first bot, against OLD.
    pub estimate: Estimate,
}

impl Summary {
    /// Reads a record file of games. Its memory is a few bytes a game.
    pub fn read<G: Game>(path: &Path) -> Result<Self> {
        Self::from_reader(|| GameReader::<G>::open(path))
    }

    /// The same for records that `open` can read more than once.
    pub fn from_reader<G: Game, R: BufRead>(open: impl Fn() -> Result<GameReader<G, R>>) -> Result<Self> {
        let (mut games, mut end) = (open()?, usize::MAX);
        if games.schedule.duel.is_some() {
            // Only a first pass can tell where the verdict fell.
            games.try_for_each(|game| game.map(drop))?;
            end = games.schedule.duel.map_or(0, |duel| 2 * games.schedule.lineups.len() * duel.path.len());
            games = open()?;
        }
        let mut summary = Self::empty(&games.header, &games.schedule);
        let pairings: HashMap<[usize; 2], usize> = games.schedule.pairings.iter().copied().zip(0..).collect();
        let games_a_round = games.schedule.set_size * games.schedule.lineups.len();
        // For each board, its games and the half-points that their first seats took.
        let mut by_board: Vec<[u32; 2]> = Vec::new();
        let (mut facts, mut different) = (FactTally::default(), HashMap::new());
        summary.is_monotonous = summary.given_boards.is_none();
        while let Some((place, game)) = games.read()? {
            if place < end {
                by_board.resize(by_board.len().max(game.board + 1), [0; 2]);
                let [count, half_points] = by_board[game.board];
                by_board[game.board] = [count + 1, half_points + u32::from(game.half_points(0))];
                summary.is_monotonous = summary.is_monotonous
                    && *different.entry(game.bots.clone()).or_insert(game.digest()) == game.digest();
                facts.add(games.schedule.locate(place).0, &game, G::facts(&game.details));
                summary.add(&games.header, place, &pairings, game);
            }
        }
        summary.is_monotonous &= summary.games as usize >= 2 * different.len().max(FEW_BOARDS);
        summary.facts = facts.finish();
        summary.first_mover = summary.first_mover(&by_board, games_a_round as u32);
        Ok(summary.rate(games.schedule, games.header.settings.is_adaptive))
    }

    /// The games of `bot` against `opponent`, as `bot` sees them, if they are paired.
    pub fn matchup(&self, bot: usize, opponent: usize) -> Option<Matchup> {
        let find = |bots| self.matchups.iter().find(|matchup| matchup.bots == bots);
        find([bot, opponent]).cloned().or_else(|| find([opponent, bot]).map(Matchup::reversed))
    }

    /// Whether the game at `place` in the schedule counts. Those after a duel's verdict do not.
    pub(super) fn counts(&self, place: usize) -> bool {
        self.duel.as_ref().is_none_or(|duel| place < duel.games_a_round * duel.path.len())
    }

    /// Whether we kept the bots' clocks, and not a referee.
    pub fn is_timed(&self) -> bool {
        self.standings.iter().any(|standing| standing.thinking.is_known())
    }

    /// The label of the bot at this place in the list.
    pub fn name(&self, bot: usize) -> &str {
        &self.entrants[bot].label
    }

    fn empty<G: Game>(header: &Header<Settings<G>>, schedule: &Schedule) -> Self {
        let settings = &header.settings;
        let standings = settings.bots.iter().enumerate().map(|(bot, entrant)| Standing {
            bot,
            name: entrant.label.clone(),
            elo: Range { value: 0.0, low: 0.0, high: 0.0 },
            games: 0,
            tally: Tally::default(),
            forfeits: Vec::new(),
            thinking: Thinking::default(),
        });
        let matchup = |(pairing, &bots)| Matchup {
            bots,
            counts: vec![0; schedule.most_half_points(pairing) + 1],
            ..Matchup::default()
        };
        Self {
            games: 0,
            games_a_pairing: settings.games,
            seats: schedule.seats,
            set_size: schedule.set_size,
            standings: standings.collect(),
            matchups: schedule.pairings.iter().enumerate().map(matchup).collect(),
            missing: 0,
            forfeited: 0,
            late: 0,
            repeats: 0,
            boards_met: 0,
            is_monotonous: false,
            facts: Facts::default(),
            given_boards: settings.boards.given_boards(),
            boards: settings.boards.to_string(),
            first_mover: None,
            duel: None,
            leader: None,
            entrants: settings.bots.clone(),
            shard: settings.shard,
            credits: credits(header),
        }
    }

    fn add<G: Game>(
        &mut self,
        header: &Header<Settings<G>>,
        place: usize,
        pairings: &HashMap<[usize; 2], usize>,
        game: GameRecord<G::Details>,
    ) {
        self.games += 1;
        for (seats, half_points) in game.results() {
            let bots = seats.map(|seat| game.bots[seat]);
            self.standings[bots[0]].tally.add(half_points);
            if let Some(matchup) = pairings.get(&bots).map(|&pairing| &mut self.matchups[pairing]) {
                matchup.tally.add(half_points);
                if let Some(margin) = G::margin(&game, seats[0]) {
                    *matchup.margins.entry(margin).or_default() += 1;
                }
            }
        }
        for (seat, &bot) in game.bots.iter().enumerate() {
            let Standing { games, thinking, .. } = &mut self.standings[bot];
            *games += u64::from(!game.bots[..seat].contains(&bot));
            thinking.add(G::moves(&game, seat), game.think_us[seat], game.slowest_us[seat]);
        }
        self.forfeited += u64::from(game.forfeit.is_some());
        self.late += u64::from(game.forfeits().any(|forfeit| forfeit.reason == Reason::Time));
        // A bot in several seats forfeits a game once.
        let mut offenders = HashSet::new();
        for (_, forfeit) in game.offenders().filter(|&(offender, _)| offenders.insert(offender)) {
            self.add_forfeit(header, place, &game, forfeit);
        }
    }

    fn add_forfeit<G: Game>(
        &mut self,
        header: &Header<Settings<G>>,
        place: usize,
        game: &GameRecord<G::Details>,
        forfeit: &ForfeitRecord,
    ) {
        let example = |count| {
            let Settings { bots, boards, limits, .. } = &header.settings;
            let bots: Vec<&str> = game.bots.iter().map(|&bot| bots[bot].bot.as_str()).collect();
            let arguments = boards.play_arguments(&bots, board_seed(header.seed, game.board));
            let arguments =
                arguments.map(|arguments| arguments.into_iter().chain(limits.arguments()).collect());
            Forfeits { count, first: forfeit.clone(), number: place + 1, arguments }
        };
        let forfeits = &mut self.standings[game.bots[forfeit.player]].forfeits;
        match forfeits.binary_search_by_key(&forfeit.reason, |forfeits| forfeits.first.reason) {
            Err(at) => forfeits.insert(at, example(1)),
            Ok(at) if place < forfeits[at].number => forfeits[at] = example(forfeits[at].count + 1),
            Ok(at) => forfeits[at].count += 1,
        }
    }

    /// Games on one board are not independent, so a whole board is the unit. On given boards the first seat
    /// may just have the better start.
    fn first_mover(&self, by_board: &[[u32; 2]], games_a_board: u32) -> Option<(Range, usize)> {
        let whole =
            by_board.iter().filter(|[games, _]| *games == games_a_board).map(|[_, half_points]| *half_points);
        let boards = whole.clone().count();
        (boards >= FEW_BOARDS && self.given_boards.is_none())
            .then(|| (share_of_points(whole, 2 * (self.seats as u32 - 1) * games_a_board), boards))
    }

    fn rate(mut self, schedule: Schedule, is_adaptive: bool) -> Self {
        let (mut results, mut boards) =
            (Results::new(self.standings.len(), &schedule.pairings), HashSet::new());
        self.repeats = schedule.count_meetings(|meeting| {
            results.add_points(meeting.board, meeting.pairing, meeting.half_points);
            count_share(&mut self.matchups[meeting.pairing].counts, meeting.half_points);
            boards.insert(self.given_boards.map_or(meeting.board, |given| meeting.board % given.max(1)));
        });
        self.boards_met = boards.len();
        self.first_mover.take_if(|_| self.repeats > 0);
        self.is_monotonous &= self.repeats == 0;
        let belief = is_adaptive.then(|| schedule.matches(self.standings.len()).belief());
        self.leader = belief.as_ref().map(Belief::leader);
        let ratings = belief.map_or_else(|| results.ratings(), |belief| belief.ratings());
        self.standings.iter_mut().zip(ratings).for_each(|(standing, elo)| standing.elo = elo);
        self.standings.sort_by(|a, b| b.elo.value.total_cmp(&a.elo.value));
        self.missing = schedule.unplayed(0).count() as u64;
        self.duel = schedule.duel.map(|duel| Duel {
            test: duel.test,
            verdict: duel.verdict(),
            llr: duel.llr(),
            estimate: duel.estimate(),
            games_a_round: 2 * schedule.lineups.len(),
            path: duel.path,
        });
        self
    }
}

/// The share of the points taken on boards that each gave these half-points, out of `most`.
pub fn share_of_points(half_points: impl IntoIterator<Item = u32>, most: u32) -> Range {
    let mut counts = vec![0; most as usize + 1];
    half_points.into_iter().for_each(|taken| counts[taken as usize] += 1);
    Estimate::new(&counts).score
}
