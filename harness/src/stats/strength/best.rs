//! Finding the best of many bots in few games: top-two Thompson sampling.
//!
//! A *match* is one board, played by some bots from every seat. What the matches so far say of the strengths is a
//! normal distribution around a Bradley-Terry fit. Each seat of the next match goes to the bot that is best in a
//! random draw from it, among those not yet seated. Only draws in which the leader is not the best are used, so games
//! go to the bots that may still overtake it, and to the leader as their next best.
//!
//! A bot that starts with bad luck then plays no more, and a plain fit would leave it too low, and with it the
//! field's centre. The cure is a prior that is fitted to the field: it draws each bot towards the others by as much
//! as luck explains. No prior suits every field, so each interval also allows for some bias in the centre.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;
use tiltyard_core::{Random, derive_seed, random};

use super::cholesky::Cholesky;
use super::{ELO_PER_LOGIT, Range, Z_95, centre, dot, expected_score, rounded_elo};

/// A bot that is within this many Elo of the best counts as the best.
pub const NEAR_ENOUGH: f64 = 10.0;
/// The search stops once the leader is this likely to be so near. It aims at 95%, and looks many times.
const CONFIDENCE: f64 = 0.96;
/// Before any is chosen, each bot plays this many matches against opponents taken at random.
const OPENING: usize = 4;
/// The share of matches in which the leader has a seat for sure. Without it, one that is little known stays so.
const LEADERS_SHARE: f64 = 0.3;
/// A batch has this many matches, or more once that is a small share of those played.
const SMALLEST_BATCH: usize = 8;
const BATCH_SHARE: usize = 10;
/// The prior's variance over the field's. Real fields are not normal, and a prior that is too narrow stops too soon.
const WIDENING: f64 = 1.3;
/// The bias that may be left in the field's centre, as a share of a bot's mean standard error.
const CENTRE_BIAS: f64 = 0.35;
/// The prior's scale is fitted as if there were one more bot, this far from the centre in log-odds.
const USUAL_SPREAD: f64 = 0.6;
/// The noise of results is fitted as if this many more boards had been as noisy as a board can be.
const CAUTIOUS_BOARDS: f64 = 4.0;
const DRAWS: usize = 1000;

/// The matches so far.
pub struct Matches {
    bots: usize,
    seats: usize,
    /// For each two bots that have met, in rising order: the first one's shares of their points, summed over
    /// their matches, and the number of those.
    pairings: BTreeMap<[usize; 2], (f64, f64)>,
    count: usize,
    /// For each bot, the matches that it was in.
    played: Vec<usize>,
    /// For each board, the shares of all its matches.
    boards: BTreeMap<usize, Vec<([usize; 2], f64)>>,
    /// Each board and bot that has played on it.
    visits: HashSet<(usize, usize)>,
}

/// What is known of the strengths, in log-odds.
pub struct Belief {
    seats: usize,
    matches: usize,
    have_all_played: bool,
    strengths: Vec<f64>,
    precision: Cholesky,
}

/// The bot that seems to be the best.
#[derive(Clone, Copy, Debug)]
pub struct Leader {
    /// Its place among the bots.
    pub bot: usize,
    /// The chance that no other is more than [`NEAR_ENOUGH`] ahead of it.
    pub chance: f64,
    /// Of a bot that has not played, the prior alone would speak.
    have_all_played: bool,
}

impl Leader {
    /// Whether the search is over.
    pub fn is_known(self) -> bool {
        self.have_all_played && self.chance >= CONFIDENCE
    }
}

impl Matches {
    /// None yet among so many `bots`, of which `seats` different ones play in a match.
    pub fn new(bots: usize, seats: usize) -> Self {
        let (pairings, boards, visits) = Default::default();
        Self { bots, seats, pairings, count: 0, played: vec![0; bots], boards, visits }
    }

    /// Adds a match on `board`: each two of its bots, with the first one's share of the points between them.
    pub fn add(&mut self, board: usize, shares: impl IntoIterator<Item = ([usize; 2], f64)>) {
        let ordered =
            |([a, b], share): ([usize; 2], f64)| if a < b { ([a, b], share) } else { ([b, a], 1.0 - share) };
        let shares: Vec<_> = shares.into_iter().map(ordered).collect();
        for &(pairing, share) in &shares {
            let (taken, met) = self.pairings.entry(pairing).or_default();
            (*taken, *met) = (*taken + share, *met + 1.0);
        }
        for bot in BTreeSet::from_iter(shares.iter().flat_map(|(pairing, _)| *pairing)) {
            self.played[bot] += 1;
            self.visits.insert((board, bot));
        }
        self.boards.entry(board).or_default().extend(shares);
        self.count += 1;
    }

    /// The matches that the bots which are new need first, against opponents taken at random.
    pub fn opening(&self, seed: u64) -> Vec<Vec<usize>> {
        let (random, mut order) = (&mut random(seed), Vec::from_iter(0..self.bots));
        let mut matches = Vec::new();
        for _ in 0..OPENING.div_ceil(self.seats) {
            order.shuffle(random);
            let from = |first| (first..first + self.seats).map(|place| order[place % self.bots]).collect();
            matches.extend((0..self.bots).map(from));
        }
        matches.retain(|bots: &Vec<usize>| bots.iter().any(|&bot| self.played[bot] < OPENING));
        matches
    }

    /// Fits the strengths, the prior and the noise in turn, until they agree.
    pub fn belief(&self) -> Belief {
        let (mut strengths, mut pull, mut noise) = (vec![0.0; self.bots], 1.0, self.most_noise());
        for round in 0.. {
            let (precision, gradient) = self.slopes(&strengths, pull, noise);
            let step = precision.backward(precision.forward(gradient));
            let longest = step.iter().fold(1e-12, |longest, step| step.abs().max(longest));
            // The curvature changes by at most a factor e for each unit moved, so this cannot overshoot.
            let share = (2.0 * longest).ln_1p() / (2.0 * longest);
            strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += share * step);
            if round > 2 && longest < 0.002 || round == 50 {
                let have_all_played = !self.played.contains(&0);
                return Belief {
                    seats: self.seats,
                    matches: self.count,
                    have_all_played,
                    strengths,
                    precision,
                };
            }
            let variances: f64 = precision.inverse_diagonal().iter().sum();
            noise = self.noise(&strengths, self.bots as f64 - pull * variances);
            let squares = dot(&strengths, &strengths) + variances + USUAL_SPREAD.powi(2);
            pull = (self.bots + 1) as f64 / (WIDENING * squares);
        }
        unreachable!("the last round returns")
    }

    /// The curvature and the gradient of the logarithm of the posterior. `pull` is the prior's precision.
    fn slopes(&self, strengths: &[f64], pull: f64, noise: f64) -> (Cholesky, Vec<f64>) {
        let mut curvature: Vec<Vec<f64>> = (0..self.bots).map(|bot| vec![0.0; bot + 1]).collect();
        let mut gradient: Vec<f64> = strengths.iter().map(|strength| -strength * pull).collect();
        curvature.iter_mut().enumerate().for_each(|(bot, row)| row[bot] = pull);
        for (&[a, b], &(taken, met)) in &self.pairings {
            let expected = expected_score(strengths[a] - strengths[b]);
            let (excess, weight) =
                ((taken - met * expected) / noise, met * expected * (1.0 - expected) / noise);
            gradient[a] += excess;
            gradient[b] -= excess;
            curvature[a][a] += weight;
            curvature[b][b] += weight;
            curvature[b][a] -= weight;
        }
        (Cholesky::new(&curvature), gradient)
    }

    /// How much a bot's points on a board vary, over what one independent game against each opponent would give.
    /// Draws and games from both seats lower it. A bot's results against the others in one game raise it. So do its
    /// matches on one board, as in a round robin that the search has taken up, if that board suits it.
    ///
    /// Strengths that were fitted to the results hide some of that variation: the share of `fitted` results.
    fn noise(&self, strengths: &[f64], fitted: f64) -> f64 {
        let matches_a_visit =
            self.played.iter().sum::<usize>().max(1) as f64 / self.visits.len().max(1) as f64;
        let cautious = CAUTIOUS_BOARDS * matches_a_visit * (self.seats * (self.seats - 1)) as f64 / 4.0;
        let (mut seen, mut independent) = (0.0, 0.0);
        let mut excess = vec![0.0; self.bots];
        for shares in self.boards.values() {
            for &([a, b], share) in shares {
                let expected = expected_score(strengths[a] - strengths[b]);
                excess[a] += share - expected;
                excess[b] -= share - expected;
                independent += 2.0 * expected * (1.0 - expected);
            }
            let bots = shares.iter().flat_map(|(pairing, _)| pairing);
            seen += bots.map(|&bot| std::mem::take(&mut excess[bot]).powi(2)).sum::<f64>();
        }
        let free = 1.0 - fitted / (self.visits.len() - self.boards.len()).max(self.bots) as f64;
        (seen + cautious * matches_a_visit * self.most_noise()) / (free * independent + cautious)
    }

    /// The noise if all games of a match end in the same random order.
    fn most_noise(&self) -> f64 {
        (self.seats + 1) as f64 / 3.0
    }
}

impl Belief {
    /// The bot with the highest rating.
    pub fn leader(&self) -> Leader {
        let bot = best(&self.strengths, &[]);
        let near = self.draws(&mut random(0)).filter(|draw| is_near(draw, bot)).count();
        Leader { bot, chance: near as f64 / DRAWS as f64, have_all_played: self.have_all_played }
    }

    /// The bots of each match to play next. They can be played side by side.
    pub fn batch(&self, seed: u64) -> Vec<Vec<usize>> {
        let random = &mut random(derive_seed(seed, self.matches as u64));
        let leader = best(&self.strengths, &[]);
        let mut doubts: Vec<Vec<f64>> = self.draws(random).filter(|draw| !is_near(draw, leader)).collect();
        if doubts.is_empty() {
            doubts.push(self.strengths.clone());
        }
        let mut batch = vec![Vec::new(); SMALLEST_BATCH.max(self.matches / BATCH_SHARE)];
        for seated in &mut batch {
            seated.extend(random.random_bool(LEADERS_SHARE).then_some(leader));
            while seated.len() < self.seats {
                let draw = &doubts[random.random_range(0..doubts.len())];
                seated.push(best(draw, seated));
            }
        }
        batch
    }

    /// Each bot's Elo, where 0 is the strength that would take half the points from the whole field.
    pub fn ratings(&self) -> Vec<Range> {
        let centred = |strengths: Vec<f64>| {
            let centre = centre(&strengths);
            Vec::from_iter(strengths.iter().map(|strength| strength - centre))
        };
        let draws: Vec<Vec<f64>> = self.draws(&mut random(0)).map(centred).collect();
        let doubt = self.precision.inverse_diagonal().iter().map(|it| it.sqrt()).sum::<f64>()
            / self.strengths.len() as f64;
        let range = |(bot, value): (usize, f64)| {
            let variance = draws.iter().map(|draw| (draw[bot] - value).powi(2)).sum::<f64>() / DRAWS as f64;
            let margin = Z_95 * variance.sqrt().hypot(CENTRE_BIAS * doubt);
            Range { value, low: value - margin, high: value + margin }.map(rounded_elo)
        };
        centred(self.strengths.clone()).into_iter().enumerate().map(range).collect()
    }

    fn draws(&self, random: &mut Random) -> impl Iterator<Item = Vec<f64>> {
        (0..DRAWS).map(|_| {
            let noise = self.strengths.iter().map(|_| random.sample(StandardNormal)).collect();
            self.precision
                .backward(noise)
                .iter()
                .zip(&self.strengths)
                .map(|(noise, mean)| mean + noise)
                .collect()
        })
    }
}

fn is_near(strengths: &[f64], bot: usize) -> bool {
    strengths.iter().all(|other| other - strengths[bot] <= NEAR_ENOUGH / ELO_PER_LOGIT)
}

/// The strongest bot that is not among `taken`.
fn best(strengths: &[f64], taken: &[usize]) -> usize {
    let free = (0..strengths.len()).filter(|bot| !taken.contains(bot));
    free.max_by(|&a, &b| strengths[a].total_cmp(&strengths[b])).expect("there are no fewer bots than seats")
}
