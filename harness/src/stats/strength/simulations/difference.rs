//! Two bots against the same opponents.

use super::*;

/// Adds a round in which the first bot leads the second by `elo`. On half the boards both have the same luck.
fn play_round(rounds: &mut Differences, opponents: &[f64], elo: f64, source: &mut Random) {
    let against = |opponent: &f64| {
        let (luck, is_shared) = (source.random(), source.random());
        let seeds = [luck, if is_shared { luck } else { source.random() }];
        [0, 1].map(|bot| play_pair(score([elo, 0.0][bot] - opponent), &mut random(seeds[bot])).into())
    };
    rounds.add(&Vec::from_iter(opponents.iter().map(against)));
}

fn stronger_rate(opponents: &[f64], [elo0, elo1]: [f64; 2], elo: f64, trials: u64) -> f64 {
    let test = SequentialTest { elo0, elo1, scale: Scale::Logistic, alpha: 0.05, beta: 0.05 };
    mean_of(trials, |random| {
        let mut rounds = Differences::new(opponents.len(), 4);
        loop {
            play_round(&mut rounds, opponents, elo, random);
            match test.verdict(rounds.llr(test)) {
                Verdict::Undecided => {}
                verdict => return f64::from(verdict == Verdict::Stronger),
            }
        }
    })
}

fn errors(opponents: &[f64], elos: [f64; 2], trials: u64) -> [f64; 2] {
    let [at_null, at_alternative] = elos.map(|elo| stronger_rate(opponents, elos, elo, trials));
    [at_null, 1.0 - at_alternative]
}

fn coverage(opponents: &[f64], elo: f64, boards: usize, trials: u64) -> f64 {
    mean_of(trials, |random| {
        let mut rounds = Differences::new(opponents.len(), 4);
        (0..boards).for_each(|_| play_round(&mut rounds, opponents, elo, random));
        covers(rounds.estimate().elo, elo)
    })
}

#[test]
fn the_test_keeps_its_error_rates_and_its_interval_covers_the_truth() {
    let errors = errors(&[-200.0, 100.0], [0.0, 60.0], 150);
    assert!(errors.iter().all(|rate| (0.005..0.08).contains(rate)), "{errors:?}");
    let coverage = coverage(&[-200.0, 100.0], 80.0, 100, 300);
    assert!((0.92..0.99).contains(&coverage), "{coverage}");
}

#[test]
#[ignore = "takes a minute in a release build"]
fn the_long_form() {
    for opponents in [&[0.0][..], &[300.0], &[-800.0, -100.0, 200.0]] {
        let errors = [[0.0, 20.0], [-40.0, 0.0]].map(|elos| errors(opponents, elos, 1500));
        let coverage = [0.0, 150.0].map(|elo| [50, 500].map(|boards| coverage(opponents, elo, boards, 2000)));
        println!("against {opponents:?}: errors {errors:.3?}, coverage {coverage:.3?}");
        assert!(errors.as_flattened().iter().all(|&rate| rate < 0.07));
        assert!(coverage.as_flattened().iter().all(|&share| share > 0.93));
    }
}
