//! Waiting times, some of which were cut short by a budget.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

/// How long a trial lasted, and whether it ended in a find or was censored.
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    /// In cases or in seconds.
    pub length: f64,
    /// False if the budget ran out first.
    pub found: bool,
}

/// The Kaplan-Meier estimate: at each length at which something was found, the share still waiting.
pub fn curve(waits: &[Wait]) -> Vec<(f64, f64)> {
    let mut waits = waits.to_vec();
    waits.sort_by(|a, b| a.length.total_cmp(&b.length));
    let (mut at_risk, mut waiting, mut steps) = (waits.len(), 1.0, Vec::new());
    for together in waits.chunk_by(|a, b| a.length == b.length) {
        let found = together.iter().filter(|wait| wait.found).count();
        if found > 0 {
            waiting *= 1.0 - found as f64 / at_risk as f64;
            steps.push((together[0].length, waiting));
        }
        at_risk -= together.len();
    }
    steps
}

/// Where the [`curve`] falls to a half, if it does.
pub fn median(waits: &[Wait]) -> Option<f64> {
    curve(waits).into_iter().find(|&(_, waiting)| waiting <= 0.5 + 1e-12).map(|(length, _)| length)
}

/// Whether one method finds sooner than another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// Vargha and Delaney's A: the chance that a trial of the first ends sooner, a tie counting half.
    pub sooner: f64,
    /// Two-sided, from the Mann-Whitney U test: normal approximation, corrected for ties and continuity.
    pub p: f64,
}

/// A trial that found nothing ranks after every find, level with the other such trials.
pub fn compare(first: &[Wait], second: &[Wait]) -> Option<Comparison> {
    let rank_by = |wait: &Wait| if wait.found { wait.length } else { f64::MAX };
    let mut all: Vec<(f64, bool)> = first
        .iter()
        .map(|wait| (rank_by(wait), true))
        .chain(second.iter().map(|wait| (rank_by(wait), false)))
        .collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut wins, mut firsts_before, mut ties) = (0.0, 0.0, 0.0);
    for level in all.chunk_by(|a, b| a.0 == b.0) {
        let (size, firsts) =
            (level.len() as f64, level.iter().filter(|(_, is_first)| *is_first).count() as f64);
        wins += (size - firsts) * (firsts_before + firsts / 2.0);
        firsts_before += firsts;
        ties += size.powi(3) - size;
    }
    let (pairs, count) = (first.len() as f64 * second.len() as f64, all.len() as f64);
    let variance = pairs / 12.0 * (count + 1.0 - ties / (count * (count - 1.0)));
    let z = if variance > 1e-9 { ((wins - pairs / 2.0).abs() - 0.5).max(0.0) / variance.sqrt() } else { 0.0 };
    (pairs > 0.0).then(|| Comparison { sooner: wins / pairs, p: 2.0 * Normal::standard().sf(z) })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A negative length stands for a censored trial.
    fn waits(lengths: &[i32]) -> Vec<Wait> {
        lengths.iter().map(|&length| Wait { length: length.abs().into(), found: length > 0 }).collect()
    }

    #[test]
    fn a_censored_trial_counts_while_it_lasts() {
        let waits = waits(&[1, -2, 3, 3, -3, 5, -9, -9]);
        let expected = [(1.0, 7.0 / 8.0), (3.0, 7.0 / 12.0), (5.0, 7.0 / 18.0)];
        assert_eq!(curve(&waits).len(), 3);
        assert!(curve(&waits).iter().zip(expected).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-12));
        assert_eq!(median(&waits), Some(5.0));
        assert_eq!(median(&self::waits(&[1, -2, -2])), None);
    }

    #[test]
    fn the_rank_test_agrees_with_scipy() {
        let comparison = compare(&waits(&[1, 2, 2, 4, 7, -9]), &waits(&[2, 5, 8, -3, -9, -9, -9])).unwrap();
        assert!((comparison.sooner - 33.0 / 42.0).abs() < 1e-12);
        assert!((comparison.p - 0.0891588).abs() < 1e-6);
    }

    #[test]
    fn trials_that_all_found_nothing_are_level() {
        assert_eq!(compare(&waits(&[-1, -2]), &waits(&[-3])), Some(Comparison { sooner: 0.5, p: 1.0 }));
        assert_eq!(compare(&[], &waits(&[1])), None);
    }
}
