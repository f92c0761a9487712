//! Bots of known strength, to see that intervals and verdicts are wrong as seldom as they claim.
//!
//! `cargo test --release --lib simulations -- --ignored --nocapture` runs the long form.

mod best;
mod difference;

use rand::RngExt;
use rayon::prelude::*;
use tiltyard_core::{Random, derive_seed, random};

use super::*;

/// The first bot's half-points from one board. On a lopsided board the first seat wins both games,
/// on a quirky one both go the same way, and on the others the games are independent.
fn play_pair(score: f64, random: &mut Random) -> u8 {
    let lopsided = 0.6 * score.min(1.0 - score);
    let rest = (score - lopsided / 2.0) / (1.0 - lopsided);
    if random.random_bool(lopsided) {
        2
    } else if random.random_bool(0.3) {
        4 * u8::from(random.random_bool(rest))
    } else {
        2 * u8::from(random.random_bool(rest)) + 2 * u8::from(random.random_bool(rest))
    }
}

fn score(elo: f64) -> f64 {
    expected_score(elo / ELO_PER_LOGIT)
}

fn mean_of(trials: u64, trial: impl Fn(&mut Random) -> f64 + Sync) -> f64 {
    let run = |index| trial(&mut random(derive_seed(1, index)));
    (0..trials).into_par_iter().map(run).sum::<f64>() / trials as f64
}

fn covers(range: Range, truth: f64) -> f64 {
    f64::from((range.low..=range.high).contains(&truth))
}

fn pair_coverage(elo: f64, boards: usize, trials: u64) -> f64 {
    mean_of(trials, |random| {
        let mut counts = [0; 5];
        (0..boards).for_each(|_| counts[usize::from(play_pair(score(elo), random))] += 1);
        covers(Estimate::new(&counts).score, score(elo))
    })
}

/// `elos` must be symmetric about 0, which is then the centre of the field.
fn rating_coverage(elos: &[f64], boards: usize, trials: u64, resamples: u64) -> f64 {
    let pairings: Vec<_> = (0..elos.len()).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    mean_of(trials, |random| {
        let mut results = Results::new(elos.len(), &pairings);
        for (pairing, &[a, b]) in pairings.iter().enumerate() {
            (0..boards)
                .for_each(|board| results.add(board, pairing, play_pair(score(elos[a] - elos[b]), random)));
        }
        let ratings = results.ratings_from(resamples);
        ratings.iter().zip(elos).map(|(&range, &elo)| covers(range, elo)).sum::<f64>() / elos.len() as f64
    })
}

/// The verdict on a bot that leads by `elo`, and the games that it took.
fn duel(elo1: f64, elo: f64, random: &mut Random) -> (Verdict, u64) {
    let test = SequentialTest { elo0: 0.0, elo1, scale: Scale::Logistic, alpha: 0.05, beta: 0.05 };
    let mut counts = [0; 5];
    loop {
        counts[usize::from(play_pair(score(elo), random))] += 1;
        match test.verdict(test.llr(&counts)) {
            Verdict::Undecided => {}
            verdict => return (verdict, 2 * counts.iter().sum::<u64>()),
        }
    }
}

fn stronger_rate(elo1: f64, elo: f64, trials: u64) -> f64 {
    mean_of(trials, |random| f64::from(duel(elo1, elo, random).0 == Verdict::Stronger))
}

#[test]
fn intervals_between_two_bots_cover_the_truth() {
    for elo in [0.0, 150.0, 400.0] {
        let coverage = pair_coverage(elo, 50, 2000);
        assert!((0.92..0.99).contains(&coverage), "{coverage} at {elo}");
    }
}

#[test]
fn ratings_cover_the_truth() {
    let coverage = rating_coverage(&[-150.0, 0.0, 150.0], 30, 120, 120);
    assert!((0.92..0.99).contains(&coverage), "{coverage}");
}

#[test]
fn duels_keep_their_error_rates() {
    let errors = [stronger_rate(120.0, 0.0, 200), 1.0 - stronger_rate(120.0, 120.0, 200)];
    assert!(errors.iter().all(|rate| (0.005..0.08).contains(rate)), "{errors:?}");
}

#[test]
#[ignore = "takes minutes in a release build"]
fn the_long_form() {
    for boards in [10, 50, 500] {
        let pairs = [0.0, 150.0, 400.0].map(|elo| pair_coverage(elo, boards, 20_000));
        let fields = [&[-50.0, 50.0][..], &[-300.0, -100.0, -20.0, 20.0, 100.0, 300.0]];
        let ratings = fields.map(|elos| rating_coverage(elos, boards, 1000, 1000));
        println!("{boards} boards: two bots {pairs:.3?}, ratings {ratings:.3?}");
        assert!(pairs.iter().chain(&ratings).all(|&coverage| coverage > 0.93));
    }
    let class: Vec<f64> = (0..30).map(|bot| 40.0 * (f64::from(bot) - 14.5)).collect();
    let coverage = rating_coverage(&class, 10, 100, 1000);
    println!("10 boards: ratings of 30 bots {coverage:.3}");
    assert!(coverage > 0.93);
    for (elo, expected) in [(-20.0, 0.0), (0.0, 0.05), (10.0, 0.5), (20.0, 0.95), (50.0, 1.0), (200.0, 1.0)] {
        let (rate, games) = (stronger_rate(20.0, elo, 2000), mean_of(500, |r| duel(20.0, elo, r).1 as f64));
        println!("a lead of {elo}: stronger in {rate:.3} of duels, after {games:.0} games");
        assert!((rate - expected).abs() < 0.03);
    }
}
