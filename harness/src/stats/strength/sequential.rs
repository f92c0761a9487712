//! The generalised sequential probability ratio test, on pairs (Van den Bergh).
//!
//! Each hypothesis fixes a bot's lead and nothing else. Under each, take the distribution over the
//! outcomes that explains the counts best; the test is the log of the ratio of their likelihoods.

use serde::{Deserialize, Serialize};

use super::{ELO_PER_LOGIT, bisect, expected_score};

/// Stands for a count of zero, so that every outcome stays possible.
const NEVER_SEEN: f64 = 0.001;

/// The unit of the two hypotheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// Ordinary Elo.
    Logistic,
    /// Normalised Elo: the lead in units of a game's own noise.
    Normalised,
}

/// Decides between "the lead is `elo0` or less" and "the lead is `elo1` or more".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SequentialTest {
    /// The lead under the null hypothesis.
    pub elo0: f64,
    /// The lead under the alternative.
    pub elo1: f64,
    /// The unit of both leads.
    pub scale: Scale,
    /// The chance of "stronger" when the lead is `elo0`.
    pub alpha: f64,
    /// The chance of "not stronger" when the lead is `elo1`.
    pub beta: f64,
}

/// What a [`SequentialTest`] has decided so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The test accepted `elo1`.
    Stronger,
    /// The test accepted `elo0`.
    NotStronger,
    /// It needs more games.
    Undecided,
}

impl SequentialTest {
    /// Why this is no test, if it is not.
    pub fn check(&self) -> Result<(), String> {
        let most = if self.scale == Scale::Logistic { 800.0 } else { 200.0 };
        if ![self.elo0, self.elo1].iter().all(|elo| elo.abs() <= most) {
            Err(format!("--elo0 and --elo1 must be between -{most} and {most}"))
        } else if self.elo0 >= self.elo1 {
            Err(format!("--elo1 ({}) must be above --elo0 ({})", self.elo1, self.elo0))
        } else if ![self.alpha, self.beta].iter().all(|rate| (1e-9..0.5).contains(rate)) {
            Err("--alpha and --beta are error rates, above 0 and below 0.5".to_owned())
        } else {
            Ok(())
        }
    }

    /// The log-likelihood ratios at which it stops: not stronger, and stronger.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// What the log-likelihood ratio `llr` decides.
    pub fn verdict(&self, llr: f64) -> Verdict {
        match self.bounds() {
            [lower, _] if llr <= lower => Verdict::NotStronger,
            [_, upper] if llr >= upper => Verdict::Stronger,
            _ => Verdict::Undecided,
        }
    }

    /// The log-likelihood ratio of `elo1` against `elo0`, from counts of units by score, worst first: five for pairs.
    pub fn llr(&self, counts: &[u64]) -> f64 {
        let counts: Vec<f64> = counts.iter().map(|&count| (count as f64).max(NEVER_SEEN)).collect();
        let (total, steps) = (counts.iter().sum::<f64>(), (counts.len() - 1) as f64);
        let seen = map(&counts, |count| count / total);
        let scores: Vec<f64> = (0..counts.len()).map(|step| step as f64 / steps).collect();
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| match self.scale {
            Scale::Logistic => {
                likeliest(&seen, &map(&scores, |score| score - expected_score(elo / ELO_PER_LOGIT)))
            }
            Scale::Normalised => {
                likeliest_normalised(&seen, &scores, elo * (steps / 2.0).sqrt() / (2.0 * ELO_PER_LOGIT))
            }
        });
        (0..counts.len()).map(|outcome| counts[outcome] * (alternative[outcome] / null[outcome]).ln()).sum()
    }
}

fn map(values: &[f64], change: impl Fn(f64) -> f64) -> Vec<f64> {
    values.iter().copied().map(change).collect()
}

fn mean(chances: impl IntoIterator<Item = f64>, values: &[f64]) -> f64 {
    chances.into_iter().zip(values).map(|(chance, value)| chance * value).sum()
}

/// The distribution likeliest to have given `seen`, among those under which `excess` averages zero.
fn likeliest(seen: &[f64], excess: &[f64]) -> Vec<f64> {
    let tilted = |multiplier: f64| {
        seen.iter().zip(excess).map(move |(seen, excess)| seen / (1.0 + multiplier * excess))
    };
    let most = excess.iter().copied().fold(1e-9, f64::max);
    let least = excess.iter().copied().fold(-1e-9, f64::min);
    tilted(bisect(-most.recip(), -least.recip(), |multiplier| -mean(tilted(multiplier), excess))).collect()
}

/// The same among those whose mean is `lead` deviations above a half. That condition is not linear,
/// so it is solved as a series of linear ones.
fn likeliest_normalised(seen: &[f64], scores: &[f64], lead: f64) -> Vec<f64> {
    (0..10).fold(map(seen, |_| 1.0 / seen.len() as f64), |guess, _| {
        let centre = mean(guess.iter().copied(), scores);
        let variance = mean(guess, &map(scores, |score| (score - centre).powi(2)));
        let deviation = |score: f64| (variance + (score - centre).powi(2)) / (2.0 * variance.sqrt());
        likeliest(seen, &map(scores, |score| score - 0.5 - lead * deviation(score)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn test(elo0: f64, elo1: f64, scale: Scale) -> SequentialTest {
        SequentialTest { elo0, elo1, scale, alpha: 0.05, beta: 0.05 }
    }

    #[test]
    fn ratios_agree_with_fastchess_and_fishtest() {
        for (counts, test, expected, tolerance) in [
            ([365, 16618, 36229, 16974, 390], test(0.0, 2.0, Scale::Normalised), 2.250368, 1e-5),
            ([127, 4883, 10712, 5150, 104], test(-1.75, 0.25, Scale::Normalised), 3.010154, 1e-5),
            ([0, 0, 0, 0, 5550], test(0.0, 5.0, Scale::Normalised), 111.80, 0.03),
            ([223, 9863, 21279, 10037, 246], test(0.5, 2.5, Scale::Logistic), -3.074126, 1e-5),
            ([871, 26175, 55983, 26678, 821], test(0.0, 2.0, Scale::Logistic), -4.978673, 1e-5),
        ] {
            let llr = test.llr(&counts);
            assert!((llr - expected).abs() < tolerance, "{counts:?} gave {llr}");
            assert!(test.bounds().iter().all(|bound| (bound.abs() - 2.944).abs() < 1e-3));
        }
    }

    #[test]
    fn the_widest_hypotheses_give_finite_ratios() {
        for test in [test(-800.0, 800.0, Scale::Logistic), test(-200.0, 200.0, Scale::Normalised)] {
            assert_eq!(test.check(), Ok(()));
            for code in 0..3_u32.pow(5) {
                let count = |place| [0, 1, 5_000_000][(code / 3_u32.pow(place as u32) % 3) as usize];
                let counts: [u64; 5] = std::array::from_fn(count);
                assert!(test.llr(&counts).is_finite(), "{counts:?}");
            }
        }
    }
}
