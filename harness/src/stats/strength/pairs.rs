//! One bot against another, from the counts of how their pairs ended.

use std::f64::consts::SQRT_2;

use serde::Serialize;
use statrs::function::erf::erfc;

use super::{ELO_PER_LOGIT, Range, Z_95};

/// Adds a unit, in which a bot and its opponent took these `points`, to counts by the bot's share from none to all.
pub fn count_share(counts: &mut [u64], points: [u32; 2]) {
    let [own, other] = points.map(f64::from);
    let share = if points == [0, 0] { 0.5 } else { own / (own + other) };
    counts[(share * (counts.len() - 1) as f64).round_ties_even() as usize] += 1;
}

/// How much stronger a bot is than its opponent. Every figure is finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// Its share of the points, from 0 to 1.
    pub score: Range,
    /// Its lead in Elo.
    pub elo: Range,
    /// The lead in units of a game's own noise, so that it compares across kinds of board.
    pub normalised_elo: Range,
    /// The likelihood that it is the stronger.
    pub superiority: f64,
    /// The score's interval reaches 0 or 1, so that end of `elo` is a cut-off and not a bound.
    pub one_sided: bool,
}

impl Estimate {
    /// From counts of units by score, worst first: three for single games, five for pairs.
    pub fn new(counts: &[u64]) -> Self {
        let steps = (counts.len() - 1) as f64;
        let units = counts.iter().sum::<u64>() as f64;
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let terms = (0..).zip(counts).map(|(step, &count)| count as f64 * value(f64::from(step) / steps));
            terms.sum::<f64>() / units.max(1.0)
        };
        let mean = if units == 0.0 { 0.5 } else { mean_of(&|score| score) };
        let variance = mean_of(&|score| (score - mean).powi(2));
        let margin = Z_95 * (variance / units.max(1.0)).sqrt();
        // An outcome this common may well not have come up yet. Where nearly every unit ended alike,
        // that is the larger doubt, and for a perfect score it gives the exact binomial bound.
        let unseen = 1.0 - 0.025_f64.powf(units.recip());
        let score = Range {
            value: mean,
            low: (mean - margin).min(mean - unseen * mean).max(0.0),
            high: (mean + margin).max(mean + unseen * (1.0 - mean)).min(1.0),
        };
        let games_a_unit = steps / 2.0;
        // A perfect score is read as if one more game had been a near miss.
        let edge = 0.25 / (units * games_a_unit + 1.0);
        let elo =
            score.map(|score| score.clamp(edge, 1.0 - edge)).map(|s| ELO_PER_LOGIT * (s / (1.0 - s)).ln());
        let error = if variance > 0.0 { margin } else { score.high - score.low } / Z_95;
        let noise = error * (units.max(1.0) * games_a_unit).sqrt();
        let lead = Range { value: mean, low: mean - Z_95 * error, high: mean + Z_95 * error };
        // The likelihood allows for an unseen outcome as the interval does, so that the two never disagree.
        let doubt = (0.5 / mean.max(1.0 - mean)).powf(units).min(0.5);
        Self {
            score,
            elo,
            normalised_elo: lead.map(|score| (score - 0.5) / noise * 2.0 * ELO_PER_LOGIT),
            superiority: (erfc((0.5 - mean) / error / SQRT_2) / 2.0).clamp(doubt, 1.0 - doubt),
            one_sided: score.low == 0.0 || score.high == 1.0,
        }
    }

    /// The lead as it is shown: an end that the games do not bound is infinite. With every point or none there is
    /// no best guess, and the bound stands in its place.
    pub fn open_elo(self) -> Range {
        let value = match self.score.value {
            1.0 => self.elo.low,
            0.0 => self.elo.high,
            _ => self.elo.value,
        };
        Range { value, ..self.elo }.opened([self.score.low == 0.0, self.score.high == 1.0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_agree_with_fastchess_and_fishtest() {
        let references: [(&[u64], [f64; 5]); 4] = [
            (&[96, 111, 136], [40.70, 30.43, 49.77, 36.77, 99.60]),
            (&[34, 54, 63, 64, 75], [55.58, 27.65, 57.94, 28.28, 100.0]),
            (&[332, 433, 498, 333, 334], [-8.64, 10.33, -9.17, 10.96, 5.05]),
            (&[7895, 8757, 5685, 568, 9999], [-21.04, 2.95, -19.01, 2.65, 0.0]),
        ];
        for (counts, expected) in references {
            let Estimate { elo, normalised_elo, superiority, .. } = Estimate::new(counts);
            let error = |range: Range| (range.high - range.low) / 2.0;
            let got =
                [elo.value, error(elo), normalised_elo.value, error(normalised_elo), 100.0 * superiority];
            assert!(
                got.iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 0.006),
                "{got:?}"
            );
        }
    }

    #[test]
    fn every_few_pairs_give_finite_figures_in_order() {
        for code in 0..4_usize.pow(5) {
            let mut counts: [u64; 5] = std::array::from_fn(|place| [0, 1, 2, 1000][code >> (2 * place) & 3]);
            let estimate = Estimate::new(&counts);
            for Range { value, low, high } in [estimate.score, estimate.elo, estimate.normalised_elo] {
                assert!(low.is_finite() && high.is_finite() && low < high, "{counts:?}");
                assert!((low..=high).contains(&value), "{counts:?}");
            }
            assert!((0.0..=1.0).contains(&estimate.superiority), "{counts:?}");
            assert!(estimate.score.low > 0.5 || estimate.superiority <= 0.975, "{counts:?}");
            counts.reverse();
            assert!((Estimate::new(&counts).elo.low + estimate.elo.high).abs() < 1e-6, "{counts:?}");
        }
    }

    #[test]
    fn a_perfect_score_gets_the_exact_binomial_bound() {
        let estimate = Estimate::new(&[0, 0, 0, 0, 10]);
        assert!((estimate.score.low - 0.6915).abs() < 1e-4 && estimate.one_sided);
    }
}
