use super::*;
use crate::bench::samples::{Process, Samples};
use crate::problem::Named;

/// The inputs differ from sample to sample, which must cancel in every ratio.
fn samples(name: &str, seconds: f64) -> Samples {
    Samples {
        name: name.into(),
        solve: (1..=7).map(|input| seconds * f64::from(input) / 4.0).collect(),
        ..Samples::default()
    }
}

fn race(sizes: &[f64], rivals: impl Fn(f64) -> Vec<Samples>) -> Race {
    let timed = |&size: &f64| Timed {
        size: size as u64,
        usual: Some(&size) == sizes.last(),
        operations: 1,
        rivals: rivals(size),
        ..Timed::default()
    };
    let named = rivals(sizes[0]).into_iter().map(|samples| Named { name: samples.name, idea: String::new() });
    Race::of(
        &About { rivals: named.collect(), ..About::default() },
        &Vec::from_iter(sizes.iter().map(timed)),
        Some(2.0),
    )
}

fn names(ranking: &[Ranked]) -> Vec<&str> {
    ranking.iter().map(|ranked| &*ranked.name).collect()
}

fn near(a: f64, b: f64) -> bool {
    (a / b - 1.0).abs() < 1e-3
}

#[test]
fn known_costs_give_their_exponents_crossover_and_ranking() {
    let Race { ranking, workloads, .. } = race(&[10.0, 100.0, 1000.0], |n| {
        vec![samples("square", n * n), samples("line", 50.0 * n), samples("same", 50.0 * n)]
    });
    let [square, line, _] = &workloads[0].rivals[..] else { panic!() };
    assert!(near(square.exponent.unwrap().low, 2.0) && near(line.exponent.unwrap().high, 1.0));
    assert!(near(line.seconds.unwrap().value, 50_000.0));
    let crossovers =
        Vec::from_iter(workloads[0].crossovers.iter().map(|c| (&*c.faster, &*c.slower, c.size.round())));
    assert_eq!(crossovers, [("line", "square", 50.0), ("same", "square", 50.0)]);

    assert_eq!(names(&ranking), ["line", "same", "square"]);
    assert!(near(ranking[0].speedup.low, 20.0) && near(ranking[0].speedup.high, 20.0));
    assert!(!is_clear(ranking[0].lead.unwrap()) && is_clear(ranking[1].lead.unwrap()));
    // Only a ranked rival, which is right everywhere, can be said to be faster.
    assert_eq!(workloads[0].clearly_faster_than("square", &ranking[1..]).unwrap().0, "same");
    assert!(!is_clear(Range { value: 1.015, low: 1.013, high: 1.018 }));
}

#[test]
fn an_index_wins_only_once_it_is_repaid() {
    let race = race(&[100.0], |_| {
        let indexed =
            Samples { prepare: vec![90.0], whole: samples("", 91.0).solve, ..samples("index", 1.0) };
        vec![samples("slow", 50.0), samples("scan", 10.0), indexed]
    });
    assert_eq!(names(&race.ranking), ["index", "scan", "slow"]);
    assert_eq!(names(&race.ranking_with_preparation), ["scan", "slow", "index"]);
    assert_eq!(race.workloads[0].rivals[2].repaid_after, Some((10.0, "scan".to_owned())));
}

#[test]
fn programs_are_ranked_where_both_finish_and_grow_without_their_start_up() {
    let program = |name: &str, start_up: f64, rest: f64| Samples {
        name: name.into(),
        solve: vec![start_up + rest; 6],
        process: Some(Process { start_up: Some(start_up), peak_bytes: 1, is_peak_a_bound: false }),
        ..Samples::default()
    };
    let race = race(&[1e1, 1e2, 1e3, 1e4, 1e5, 1e6], |n| {
        let square = (n <= 1e4).then(|| program("square", 0.001, n * n * 1e-9));
        square
            .into_iter()
            .chain([program("quick start", 0.001, n * 2e-6), program("slow start", 0.2, n * 1e-6)])
            .collect()
    });
    assert_eq!(names(&race.ranking), ["slow start", "quick start", "square"]);
    assert_eq!(race.ranking[2].unfinished.len(), 1);
    for (curve, exponent, limit) in [(0, 2.0, 44_710.0), (2, 1.0, 1.8e6)] {
        let curve = &race.workloads[0].rivals[curve];
        assert!(near(curve.exponent.unwrap().value, exponent));
        assert!(near(curve.program.as_ref().unwrap().size_at_time_limit.unwrap(), limit));
    }
}
