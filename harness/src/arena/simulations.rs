//! Bots of known strength in games of several seats, from the schedule through the records to the summary.
//!
//! `cargo test --release --lib simulations -- --ignored --nocapture` runs the long form.

use rand::RngExt;
use rand_distr::Gumbel;
use serde_json::{Value, json};
use tiltyard_core::{derive_seed, random};

use super::{GameReader, Referee, Summary};
use crate::stats::strength::Verdict;

/// Each seat scores its bot's strength plus Gumbel noise, so any two bots meet as their Elo says. On some boards
/// the luck goes with the seat, on some with the bot, and on the rest it is new in each game.
fn play(elos: &[f64], seats: usize, boards: usize, test: Value, seed: u64) -> String {
    let (bots, size) = (elos.len(), seats.min(elos.len()));
    let header = json!({
        "format": 2, "tiltyard": "", "experiment": "tournament", "kind": "games", "command": "", "seed": 0,
        "machine": {"os": "", "arch": "", "cpu": null, "cores": 1},
        "settings": {
            "bots": Value::from_iter((0..bots).map(|bot| json!({"label": bot.to_string(), "bot": "", "code": {}}))),
            "pairings": {"listed": super::Pairings::RoundRobin.lineups(bots, size, &[])},
            "games": boards * size, "clock": super::BotLimits::USUAL, "shard": null, "test": test,
            "boards": {"referee": {"kind": "referee", "command": "", "seats": seats, "seed": true}, "code": {}},
        },
    });
    let mut records = header.to_string();
    let schedule = GameReader::<Referee, _>::from_bytes(records.as_bytes()).unwrap().schedule;
    for place in schedule.unplayed(0) {
        let game = schedule.fixture(place);
        let board = derive_seed(seed, game.board as u64);
        let score = |(seat, &bot): (usize, &usize)| {
            let copy = game.bots[..seat].iter().filter(|&&other| other == bot).count();
            let source = [seat, bot * seats + copy, place * seats + seat][(board % 3) as usize];
            let luck: f64 = random(derive_seed(board, source as u64)).sample(Gumbel::new(0.0, 1.0).unwrap());
            (1e6 * (100.0 + luck + elos[bot] / 400.0 * std::f64::consts::LN_10)) as u64
        };
        let (scores, times) = (Vec::from_iter(game.bots.iter().enumerate().map(score)), vec![0; seats]);
        let (board, bots) = (game.board, &game.bots);
        records += &format!(
            "\n{{\"board\":{board},\"bots\":{bots:?},\"score\":{scores:?},\"turns\":0,\"think_us\":{times:?},\"slowest_us\":{times:?}}}"
        );
    }
    records
}

fn summary(records: &str) -> Summary {
    Summary::from_reader(|| GameReader::<Referee, _>::from_bytes(records.as_bytes())).unwrap()
}

/// How often the ratings' intervals hold the truth when a search for the best takes up a round robin of 15 bots.
fn coverage_of_a_search(boards: usize, trials: u64) -> f64 {
    let elos = Vec::from_iter((-7..=7).map(|step| 20.0 * f64::from(step)));
    let held = |trial| {
        let records = play(&elos, 2, boards, Value::Null, trial);
        let summary = summary(&records.replacen(r#""shard""#, r#""adaptive":true,"shard""#, 1));
        summary.standings.iter().filter(|it| it.elo.holds(elos[it.bot])).count()
    };
    (0..trials).map(held).sum::<usize>() as f64 / (trials as usize * elos.len()) as f64
}

/// How often the intervals of the ratings, and those of the pairings, hold the truth. `elos` is symmetric about 0.
fn coverage(elos: &[f64], seats: usize, boards: usize, trials: u64) -> [f64; 2] {
    let (mut ratings, mut pairings) = (Vec::new(), Vec::new());
    for trial in 0..trials {
        let summary = summary(&play(elos, seats, boards, Value::Null, trial));
        ratings.extend(summary.standings.iter().map(|it| it.elo.holds(elos[it.bot])));
        pairings.extend(
            summary.matchups.iter().map(|it| it.estimate().elo.holds(elos[it.bots[0]] - elos[it.bots[1]])),
        );
    }
    [ratings, pairings].map(|held| held.iter().filter(|&&held| held).count() as f64 / held.len() as f64)
}

const SIX: [f64; 6] = [-200.0, -80.0, -20.0, 20.0, 80.0, 200.0];

#[test]
fn intervals_cover_the_truth_with_four_seats() {
    let coverage = coverage(&SIX, 4, 30, 40);
    assert!(coverage.iter().all(|share| (0.9..1.0).contains(share)), "{coverage:?}");
}

#[test]
fn a_search_does_not_take_matches_on_one_board_for_independent() {
    let coverage = coverage_of_a_search(20, 6);
    assert!(coverage > 0.88, "{coverage}");
}

#[test]
#[ignore = "takes a minute in a release build"]
fn the_long_form() {
    for (elos, seats) in [(&SIX[..], 2), (&SIX, 4), (&[-50.0, 50.0], 4)] {
        let [few, many] = [10, 50].map(|boards| coverage(elos, seats, boards, 300));
        println!(
            "{} bots, {seats} seats: ratings and pairings {few:.3?} on 10 boards, {many:.3?} on 50",
            elos.len()
        );
        assert!(few.iter().chain(&many).all(|&share| share > 0.92));
    }
    let searches = [10, 50].map(|boards| coverage_of_a_search(boards, 200));
    println!("a search after a round robin on 10 and on 50 boards: {searches:.3?}");
    assert!(searches.iter().all(|&share| share > 0.92));
    let test = json!({"elo0": 0.0, "elo1": 80.0, "scale": "logistic", "alpha": 0.05, "beta": 0.05});
    for (lead, wrong) in [(0.0, Verdict::Stronger), (80.0, Verdict::NotStronger)] {
        let verdict = |trial| summary(&play(&[lead, 0.0], 4, 300, test.clone(), trial)).duel.unwrap().verdict;
        let errors = (0..300).filter(|&trial| verdict(trial) == wrong).count();
        println!("4 seats, a lead of {lead}: {errors} wrong verdicts in 300 duels");
        assert!(errors < 24);
    }
}
