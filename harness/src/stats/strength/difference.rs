//! Two bots compared by how each does against the same opponents, on the same boards.
//!
//! The unit of evidence is a *round*: one board, on which both bots play each opponent from every seat. What the
//! board and the opponents' luck give to both cancels in the difference between their points.
//!
//! That difference becomes Elo by way of the two bots' mean score against each opponent. A lead shows most
//! against an equal, and not at all against an opponent that always loses.

use super::pairs::Estimate;
use super::sequential::SequentialTest;
use super::{ELO_PER_LOGIT, Range, bisect, expected_score};

/// The largest lead that is ever given, in log-odds.
const MOST_LEAD: f64 = 8.0;

/// The rounds so far.
#[derive(Clone, Debug)]
pub struct Differences {
    /// The most half-points that one bot can take from one opponent in a round.
    most: u32,
    /// How many rounds had each difference in half-points, from the worst for the first bot to the best.
    counts: Vec<u64>,
    /// For each opponent, the half-points that both bots together took from it.
    taken: Vec<u64>,
}

impl Differences {
    /// No rounds yet against so many `opponents`, from each of which a bot can take `most` half-points in one.
    pub fn new(opponents: usize, most: u32) -> Self {
        Self { most, counts: vec![0; 2 * opponents * most as usize + 1], taken: vec![0; opponents] }
    }

    /// Adds a round: for each opponent, the half-points that the first bot and the second took from it.
    pub fn add(&mut self, round: &[[u32; 2]]) {
        let mut difference = 0;
        for (&[first, second], taken) in round.iter().zip(&mut self.taken) {
            *taken += u64::from(first + second);
            difference += (self.most + first - second) as usize;
        }
        self.counts[difference] += 1;
    }

    /// The log-likelihood ratio of `test`, whose leads are in ordinary Elo.
    pub fn llr(&self, test: SequentialTest) -> f64 {
        // The plain test takes its mean scores as leads in Elo.
        let scores = [test.elo0, test.elo1].map(|elo| self.score_at(elo / ELO_PER_LOGIT));
        let [elo0, elo1] = scores.map(|score| ELO_PER_LOGIT * (score / (1.0 - score)).ln());
        SequentialTest { elo0, elo1, ..test }.llr(&self.counts)
    }

    /// The first bot's lead. Its `score` is the one that such a lead gives against the second bot itself.
    pub fn estimate(&self) -> Estimate {
        let plain = Estimate::new(&self.counts);
        let lead = plain.score.map(|score| bisect(-MOST_LEAD, MOST_LEAD, |lead| self.score_at(lead) - score));
        let has_end = |lead: f64| lead.abs() < MOST_LEAD - 1e-6;
        let score: Range = lead.map(|it| if has_end(it) { expected_score(it) } else { f64::from(it > 0.0) });
        let one_sided = !has_end(lead.low) || !has_end(lead.high);
        Estimate { score, elo: lead.map(|lead| lead * ELO_PER_LOGIT), one_sided, ..plain }
    }

    /// The mean difference that a `lead` in log-odds gives, on a scale from 0 to 1 on which 0.5 is level.
    fn score_at(&self, lead: f64) -> f64 {
        let rounds: u64 = self.counts.iter().sum();
        let gap = |&taken: &u64| {
            // Half a game won and half a game lost keep a perfect score off the edge.
            let mean = (taken as f64 + 1.0) / (2 * u64::from(self.most) * rounds + 2) as f64;
            // Two scores around `mean` whose odds have the ratio e^lead are this far apart.
            let (tilt, spread) = ((lead / 2.0).tanh(), 4.0 * mean * (1.0 - mean));
            tilt * spread / (1.0 + (1.0 - tilt * tilt * spread).sqrt())
        };
        0.5 + self.taken.iter().map(gap).sum::<f64>() / (2 * self.taken.len()) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opponent_that_always_loses_does_not_shrink_the_lead() {
        let mut rounds = Differences::new(2, 4);
        (0..5000).for_each(|_| rounds.add(&[[3, 2], [4, 4]]));
        assert!((rounds.estimate().elo.value - 190.85).abs() < 0.2, "{:?}", rounds.estimate());
    }

    #[test]
    fn two_perfect_scores_bound_nothing() {
        let mut rounds = Differences::new(1, 4);
        (0..5000).for_each(|_| rounds.add(&[[4, 4]]));
        let Estimate { score, one_sided, .. } = rounds.estimate();
        assert!(one_sided && (score.low, score.high) == (0.0, 1.0));
    }
}
