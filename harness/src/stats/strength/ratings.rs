//! Ratings for many bots at once: a Bradley-Terry fit, with intervals from resampling whole boards.
//!
//! The fit uses only the points that each bot took from each other, so the order of games cannot
//! matter. For the intervals it is repeated with a random weight on each board (the Bayesian bootstrap).
//! The prior is weighted at random too, so that a perfect score is not taken for certainty.

use rand::RngExt;
use rand_distr::{Exp1, Gamma};
use rayon::prelude::*;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use tiltyard_core::{Random, derive_seed, random};

use super::laplacian::Laplacian;
use super::{Range, centre, expected_score, extremes, rounded_elo};

/// How often the fit is repeated: the most, unless that would weigh more than [`MOST_WORK`] pairings.
const RESAMPLES: [usize; 2] = [200, 1000];
const MOST_WORK: usize = 20_000_000;
/// Past this many, boards are resampled in groups, which bounds the time and the memory.
const MOST_GROUPS: usize = 1000;
/// Each bot is credited with this many wins and as many losses, shared among its opponents.
const PRIOR_GAMES: f64 = 0.5;

/// The points that each of a pairing's two bots took.
type Points = [f64; 2];

/// The outcome of every pair in a tournament.
pub struct Results {
    bots: usize,
    pairings: Vec<[usize; 2]>,
    /// For each board on which a pair was played, its place in `groups`.
    group_of_board: Vec<Option<u16>>,
    /// How many such boards there are.
    boards: usize,
    /// For each group of boards, the pairings that met there, in order, and each side's half-points.
    groups: Vec<Vec<(u32, [u32; 2])>>,
    /// For each pairing, its share of the prior.
    prior: Vec<f64>,
    /// How often points were added, and the half-points in all.
    meetings: u64,
    half_points: u64,
}

impl Results {
    /// No results yet, for `bots` bots that meet in `pairings`.
    pub fn new(bots: usize, pairings: &[[usize; 2]]) -> Self {
        let mut opponents = vec![0_u32; bots];
        pairings.iter().flatten().for_each(|&bot| opponents[bot] += 1);
        let share = |&[a, b]: &[usize; 2]| PRIOR_GAMES / f64::from(opponents[a].min(opponents[b]));
        Self {
            bots,
            pairings: pairings.to_vec(),
            group_of_board: Vec::new(),
            boards: 0,
            groups: Vec::new(),
            prior: pairings.iter().map(share).collect(),
            meetings: 0,
            half_points: 0,
        }
    }

    /// Adds a pair in which the first bot of `pairing` took `half_points` of the 4.
    #[cfg(test)]
    pub(super) fn add(&mut self, board: usize, pairing: usize, half_points: u8) {
        self.add_points(board, pairing, [half_points, 4 - half_points].map(u32::from));
    }

    /// Adds the `half_points` that each bot of `pairing` took from the other on `board`. All results on a board
    /// are resampled together, so they need not be independent.
    pub fn add_points(&mut self, board: usize, pairing: usize, half_points: [u32; 2]) {
        self.meetings += 1;
        self.half_points += u64::from(half_points[0] + half_points[1]);
        self.group_of_board.resize(self.group_of_board.len().max(board + 1), None);
        // Boards are counted as they come, because a shard has only some of the numbers.
        let group = *self.group_of_board[board].get_or_insert_with(|| {
            self.boards += 1;
            ((self.boards - 1) % MOST_GROUPS) as u16
        });
        self.groups.resize(self.boards.min(MOST_GROUPS), Vec::new());
        let (group, pairing) = (&mut self.groups[usize::from(group)], pairing as u32);
        let place = group.binary_search_by_key(&pairing, |entry| entry.0).unwrap_or_else(|place| {
            group.insert(place, (pairing, [0; 2]));
            place
        });
        let taken = &mut group[place].1;
        *taken = [taken[0] + half_points[0], taken[1] + half_points[1]];
    }

    /// Each bot's Elo, where 0 is the strength that would take half the points from the whole field.
    pub fn ratings(&self) -> Vec<Range> {
        let [fewest, most] = RESAMPLES;
        self.ratings_from((MOST_WORK / self.pairings.len().max(1)).clamp(fewest, most) as u64)
    }

    pub(super) fn ratings_from(&self, resamples: u64) -> Vec<Range> {
        let prior = self.prior.iter().map(|&games| [games; 2]).collect();
        let fitted = self.fit(&self.points(prior, || 1.0), vec![0.0; self.bots]);
        let refit = |index| self.fit(&self.resample(&mut random(derive_seed(0, index))), fitted.clone());
        let refits: Vec<Vec<f64>> = (0..resamples).into_par_iter().map(refit).collect();
        let tail = (self.tail() * (resamples - 1) as f64) as usize;
        let range = |(bot, &value): (usize, &f64)| {
            let mut values: Vec<f64> = refits.iter().map(|refit| refit[bot]).collect();
            values.sort_by(f64::total_cmp);
            let (low, high) = (values[tail].min(value), values[values.len() - 1 - tail].max(value));
            Range { value, low, high }.map(rounded_elo)
        };
        fitted.iter().enumerate().map(range).collect()
    }

    /// The share of resamples to leave out at each end. It is 2.5% for many boards. Few boards vary less
    /// among themselves than boards at large, and Student's t makes up for that.
    fn tail(&self) -> f64 {
        let boards = self.groups.len().max(2) as f64;
        let t =
            StudentsT::new(0.0, 1.0, boards - 1.0).expect("it has a degree of freedom").inverse_cdf(0.975);
        Normal::standard().cdf(-t * ((boards + 1.0) / (boards - 1.0)).sqrt()).max(0.005)
    }

    /// Between two bots whose pairs are all won or lost outright, this gives Jeffreys's interval.
    fn resample(&self, random: &mut Random) -> Vec<Points> {
        let mut draw = |shape: f64| {
            let games: f64 = random.sample(Gamma::new(shape, 2.0).expect("the shape is positive"));
            games.max(shape * 1e-4)
        };
        let prior = self.prior.iter().map(|&shape| [draw(shape), draw(shape)]).collect();
        self.points(prior, || random.sample(Exp1))
    }

    fn points(&self, mut points: Vec<Points>, mut weight: impl FnMut() -> f64) -> Vec<Points> {
        // With more seats, two bots have many results on a board, all from one board's luck. Against the prior,
        // which stands for luck that has not come up yet, those still count as one pair of games.
        let half_points_a_game = (self.half_points as f64 / (2 * self.meetings.max(1)) as f64).max(2.0);
        for group in &self.groups {
            let worth = weight() / half_points_a_game;
            for &(pairing, taken) in group {
                let sum = &mut points[pairing as usize];
                *sum = [sum[0] + worth * f64::from(taken[0]), sum[1] + worth * f64::from(taken[1])];
            }
        }
        points
    }

    /// The likeliest strengths in log-odds, by Newton's method.
    fn fit(&self, points: &[Points], mut strengths: Vec<f64>) -> Vec<f64> {
        let mut curvature = Laplacian { edges: &self.pairings, weights: vec![0.0; points.len()] };
        for _ in 0..100 {
            let mut gradient = vec![0.0; self.bots];
            for ((&[a, b], &[won, lost]), weight) in
                self.pairings.iter().zip(points).zip(&mut curvature.weights)
            {
                let expected = expected_score(strengths[a] - strengths[b]);
                let excess = won - (won + lost) * expected;
                gradient[a] += excess;
                gradient[b] -= excess;
                *weight = (won + lost) * expected * (1.0 - expected);
            }
            let step = curvature.solve(gradient);
            let [least, most] = extremes(&step);
            let spread = (most - least).max(1e-12);
            // The curvature changes by at most a factor e for each unit moved, so this cannot overshoot.
            let safe = spread.ln_1p() / spread;
            // In a field that spans thousands of Elo, far longer steps still raise the likelihood.
            let mut longer = std::iter::successors(Some(0.5), |share| Some(share / 2.0)).take(8);
            let share =
                longer.find(|&share| share > safe && self.is_rising(points, &strengths, &step, share));
            let share = share.unwrap_or(safe);
            strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += share * step);
            if spread < 1e-4 {
                break;
            }
        }
        let centre = centre(&strengths);
        strengths.iter().map(|strength| strength - centre).collect()
    }

    /// Whether the likelihood still rises along `step`, after `share` of it from `strengths`.
    fn is_rising(&self, points: &[Points], strengths: &[f64], step: &[f64], share: f64) -> bool {
        let slope = |(&[a, b], &[won, lost]): (&[usize; 2], &Points)| {
            let change = step[a] - step[b];
            change * (won - (won + lost) * expected_score(strengths[a] - strengths[b] + share * change))
        };
        self.pairings.iter().zip(points).map(slope).sum::<f64>() > 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::super::ELO_PER_LOGIT;
    use super::*;

    /// `boards` pairs for each pairing, all with the same half-points for its first bot.
    fn ratings(bots: usize, boards: usize, outcomes: &[([usize; 2], u8)]) -> Vec<Range> {
        let mut results = Results::new(bots, &outcomes.iter().map(|outcome| outcome.0).collect::<Vec<_>>());
        for (pairing, &(_, half_points)) in outcomes.iter().enumerate() {
            (0..boards).for_each(|board| results.add(board, pairing, half_points));
        }
        results.ratings_from(100)
    }

    #[test]
    fn three_points_in_four_is_a_lead_of_191() {
        let chain = ratings(3, 3000, &[([0, 1], 3), ([1, 2], 3)]);
        for (rating, expected) in chain.iter().zip([190.85, 0.0, -190.85]) {
            assert!((rating.value - expected).abs() < 0.1, "{chain:?}");
        }
    }

    #[test]
    fn perfect_scores_draws_and_no_games_stay_finite_and_uncertain() {
        for (boards, half_points) in [(0, 0), (1, 4), (50, 4), (50, 2), (2000, 0)] {
            let outcomes = [[0, 1], [0, 2], [1, 2]].map(|pairing| (pairing, half_points));
            for Range { value, low, high } in ratings(3, boards, &outcomes) {
                assert!(low > -1e4 && high < 1e4 && low < high && (low..=high).contains(&value));
            }
        }
    }

    #[test]
    fn boards_on_which_nothing_was_played_do_not_count() {
        let on_every = |stride: usize| {
            let mut results = Results::new(2, &[[0, 1]]);
            (0..).zip([4, 1, 3, 2]).for_each(|(board, taken)| results.add(board * stride, 0, taken));
            results.ratings()
        };
        assert_eq!([on_every(10), on_every(MOST_GROUPS)], [on_every(1), on_every(1)]);
    }

    #[test]
    fn a_gauntlet_of_500_gives_each_bot_its_own_lead() {
        let outcomes: Vec<_> = (1..500).map(|bot| ([bot, 0], (bot % 5) as u8)).collect();
        let field = ratings(500, 10, &outcomes);
        for &([bot, _], half_points) in &outcomes {
            let [won, lost] = [half_points, 4 - half_points].map(|it| 5.0 * f64::from(it) + PRIOR_GAMES);
            let lead = field[bot].value - field[0].value;
            assert!((lead - ELO_PER_LOGIT * (won / lost).ln()).abs() < 0.02, "{bot}: {lead}");
        }
    }

    #[test]
    fn a_bot_that_loses_everything_does_not_blur_the_others() {
        let field = ratings(3, 200, &[([0, 1], 3), ([0, 2], 4), ([1, 2], 4)]);
        assert!(field[0].low > field[1].high && field[0].high - field[0].low < 60.0, "{field:?}");
    }
}
