//! The search for the best bot, beside a round robin that stops by the same rule.

use rand::seq::SliceRandom;
use rand_distr::{Gumbel, StandardNormal};

use super::*;
use crate::stats::strength::best::{Matches, NEAR_ENOUGH};

/// The Elo of bot number so-and-so, given a standard normal number.
type Field = fn(usize, f64) -> f64;

/// With more than two seats, a game ranks the bots by strength plus Gumbel noise, so that any two keep their odds.
fn play(matches: &mut Matches, board: usize, elos: &[f64], bots: &[usize], random: &mut Random) {
    if let &[a, b] = bots {
        return matches.add(board, [([a, b], f64::from(play_pair(score(elos[a] - elos[b]), random)) / 4.0)]);
    }
    let noise = Gumbel::new(0.0, ELO_PER_LOGIT).unwrap();
    let game = |_| Vec::from_iter(bots.iter().map(|&bot| elos[bot] + random.sample(noise)));
    let games: Vec<Vec<f64>> = bots.iter().map(game).collect();
    let share =
        |a: usize, b: usize| games.iter().filter(|it| it[a] > it[b]).count() as f64 / games.len() as f64;
    matches.add(board, (0..bots.len()).flat_map(|b| (0..b).map(move |a| ([bots[a], bots[b]], share(a, b)))));
}

/// Matches in which all bots play equally often: with two seats, each pairing once.
fn round(bots: usize, seats: usize, random: &mut Random) -> Vec<Vec<usize>> {
    if seats == 2 {
        return (0..bots).flat_map(|b| (0..b).map(move |a| vec![a, b])).collect();
    }
    let mut order = Vec::from_iter(0..bots);
    order.shuffle(random);
    (0..bots).map(|first| (first..first + seats).map(|place| order[place % bots]).collect()).collect()
}

#[derive(Debug)]
struct Figures {
    median_games: usize,
    /// How often the bot that was named is near enough to the best.
    right: f64,
    /// How often the intervals hold the truth: all of them, and the named bot's.
    coverage: [f64; 2],
}

fn simulate(field: Field, bots: usize, seats: usize, is_adaptive: bool, runs: u64) -> Figures {
    let run = |index| {
        let random = &mut random(derive_seed(2, index));
        let elos: Vec<f64> = (0..bots).map(|bot| field(bot, random.sample(StandardNormal))).collect();
        let (mut matches, mut games) = (Matches::new(bots, seats), 0);
        let mut batch = if is_adaptive { matches.opening(index) } else { round(bots, seats, random) };
        let (belief, leader) = loop {
            batch.drain(..).for_each(|bots| {
                play(&mut matches, games, &elos, &bots, random);
                games += seats;
            });
            let belief = matches.belief();
            let leader = belief.leader();
            if leader.is_known() {
                break (belief, leader.bot);
            } else if is_adaptive {
                batch = belief.batch(index);
            }
            // The round robin looks at its results about as often.
            while !is_adaptive && 10 * seats * batch.len() < games {
                batch.extend(round(bots, seats, random));
            }
        };
        let zero = ELO_PER_LOGIT * centre(&Vec::from_iter(elos.iter().map(|elo| elo / ELO_PER_LOGIT)));
        let held: Vec<f64> =
            belief.ratings().iter().zip(&elos).map(|(&it, elo)| covers(it, elo - zero)).collect();
        let is_right = elos.iter().all(|elo| elo - elos[leader] <= NEAR_ENOUGH);
        (games, [f64::from(is_right), held.iter().sum::<f64>() / bots as f64, held[leader]])
    };
    let mut runs: Vec<_> = (0..runs).into_par_iter().map(run).collect();
    runs.sort_by_key(|run| run.0);
    let mean = |at: usize| runs.iter().map(|run| run.1[at]).sum::<f64>() / runs.len() as f64;
    Figures { median_games: runs[runs.len() / 2].0, right: mean(0), coverage: [mean(1), mean(2)] }
}

#[test]
fn the_best_bot_is_found_in_fewer_games_and_intervals_cover_the_truth() {
    for seats in [2, 4] {
        let field: Field = |bot, _| 60.0 * bot as f64;
        let [search, all] = [true, false].map(|is_adaptive| simulate(field, 8, seats, is_adaptive, 16));
        assert!(search.right > 0.85 && search.coverage[0] > 0.88, "{search:?}");
        assert!(search.median_games < all.median_games, "{search:?} and {all:?}");
    }
}

#[test]
#[ignore = "takes minutes in a release build"]
fn the_long_form() {
    let fields: [(&str, Field, usize, usize); 9] = [
        ("deviation 150", |_, normal| 150.0 * normal, 30, 2),
        ("deviation 37", |_, normal| 37.0 * normal, 30, 2),
        ("deviation 150", |_, normal| 150.0 * normal, 30, 4),
        ("deviation 37", |_, normal| 37.0 * normal, 30, 4),
        ("deviation 100", |_, normal| 100.0 * normal, 5, 2),
        ("deviation 37, three far behind", |bot, normal| if bot < 3 { -500.0 } else { 37.0 * normal }, 30, 2),
        ("two groups, 400 apart", |bot, normal| 400.0 * (bot % 2) as f64 + 37.0 * normal, 30, 2),
        ("one 30 ahead of equals", |bot, _| if bot == 0 { 30.0 } else { 0.0 }, 30, 2),
        ("steps of 20", |bot, _| 20.0 * bot as f64, 30, 2),
    ];
    for (index, (name, field, bots, seats)) in fields.into_iter().enumerate() {
        let search = simulate(field, bots, seats, true, if index < 4 { 200 } else { 100 });
        println!("{bots} bots, {seats} seats, {name}: {search:.3?}");
        if index < 4 {
            let all = simulate(field, bots, seats, false, 100);
            println!("  round robin: {all:.3?}");
            assert!(
                search.right > 0.93
                    && search.coverage[0] > 0.93
                    && 4 * search.median_games <= all.median_games
            );
        }
    }
}
