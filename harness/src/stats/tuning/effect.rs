//! Whether a parameter matters: a score test of a line and a parabola through its values.
//!
//! A coin decides which side of a trial gets which value. If the parameter does nothing, then the result times
//! any difference between the sides averages zero, however the values were chosen and whatever the others do.

use super::{Domain, Trial};

/// The chance that any parameter which does nothing is said to matter.
const ERROR_RATE: f64 = 0.05;

/// The evidence that one parameter changes results.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// As a multiple of what it takes to be believed.
    pub evidence: f64,
}

impl Effect {
    /// For each of `domains`.
    pub fn of_each(domains: &[Domain], trials: &[Trial]) -> Vec<Self> {
        // Where chi-squared with two degrees of freedom leaves each parameter its share of the error rate.
        // Values follow results, which thickens the tail by about half, so that share is halved.
        let needed = -2.0 * (ERROR_RATE / (2 * domains.len()) as f64).ln();
        let effect = |(index, &domain)| Self { evidence: chi_squared(index, domain, trials) / needed };
        domains.iter().enumerate().map(effect).collect()
    }

    /// Whether the parameter has been shown to matter.
    pub fn is_shown(self) -> bool {
        self.evidence >= 1.0
    }
}

fn chi_squared(index: usize, domain: Domain, trials: &[Trial]) -> f64 {
    let terms = trials.iter().map(|Trial { values, lead }| {
        let [one, other] = values.each_ref().map(|side| (side[index] - domain.low) / domain.span());
        (lead * (one - other), lead * (one * one - other * other))
    });
    let sum =
        |term: &dyn Fn(f64, f64) -> f64| terms.clone().map(|(line, curve)| term(line, curve)).sum::<f64>();
    // The floor stands for a term that never varies, such as the parabola through only two values.
    let part =
        |term: &dyn Fn(f64, f64) -> f64| sum(term).powi(2) / sum(&|a, b| term(a, b).powi(2)).max(1e-18);
    let overlap = sum(&|line, curve| line * curve) / sum(&|line, _| line * line).max(1e-18);
    part(&|line, _| line) + part(&|line, curve| curve - overlap * line)
}
