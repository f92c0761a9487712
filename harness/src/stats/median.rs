//! A median with an interval that assumes nothing about the distribution, and a straight-line fit.

use statrs::distribution::{Binomial, DiscreteCDF};

use super::Range;

/// The fewest samples whose range holds the true median at least 95 times in 100.
pub const FEWEST_SAMPLES: usize = 6;

impl Range {
    /// The median of `samples`, or `None` if none is finite. The interval runs between two of them (the
    /// sign test), and is one of at least 95% from [`FEWEST_SAMPLES`] on.
    pub fn median_of(samples: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut samples: Vec<f64> = samples.into_iter().filter(|sample| sample.is_finite()).collect();
        samples.sort_by(f64::total_cmp);
        let last = samples.len().checked_sub(1)?;
        let below = Binomial::new(0.5, samples.len() as u64).ok()?;
        let dropped = (1..).take_while(|&dropped| below.cdf(dropped) <= 0.025).count();
        let value = samples[last / 2].midpoint(samples[last.div_ceil(2)]);
        Some(Self { value, low: samples[dropped], high: samples[last - dropped] })
    }
}

/// `None` of nothing.
pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logs: Vec<f64> = values.into_iter().map(f64::ln).collect();
    Some((logs.iter().sum::<f64>() / logs.len() as f64).exp()).filter(|mean| mean.is_finite())
}

/// The `k` of the power law `y = c x^k` that fits `points` best, by least squares on the logarithms.
pub fn exponent(points: &[(f64, f64)]) -> Option<f64> {
    let x_mean = geometric_mean(points.iter().map(|point| point.0))?;
    let sums = points.iter().map(|(x, y)| ((x / x_mean).ln(), y.ln()));
    let (xy, xx) = sums.fold((0.0, 0.0), |(xy, xx), (x, y)| (xy + x * y, xx + x * x));
    (xx > 1e-9).then_some(xy / xx)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_interval_uses_the_tabulated_ranks() {
        for (count, low, high) in [(1, 1, 1), (6, 1, 6), (9, 2, 8), (15, 4, 12), (100, 40, 61)] {
            let median = Range::median_of((1..=count).rev().map(f64::from)).unwrap();
            assert_eq!(
                median,
                Range { value: f64::from(count + 1) / 2.0, low: low.into(), high: high.into() }
            );
        }
        assert_eq!(Range::median_of([f64::NAN]), None);
    }

    #[test]
    fn the_interval_covers_a_skewed_median() {
        let mut random = tiltyard_core::random(0);
        for count in [FEWEST_SAMPLES, 7, 15] {
            let mut covers =
                || Range::median_of((0..count).map(|_| 1.0 / random.random::<f64>())).unwrap().holds(2.0);
            let covered = (0..2000).filter(|_| covers()).count();
            assert!((1900..1990).contains(&covered), "{covered} of 2000 with {count} samples");
        }
    }

    #[test]
    fn a_power_law_gives_its_exponent() {
        assert!((exponent(&[(1.0, 3.0), (4.0, 24.0), (100.0, 3000.0)]).unwrap() - 1.5).abs() < 1e-9);
        assert_eq!(exponent(&[(5.0, 1.0)]), None);
    }
}
