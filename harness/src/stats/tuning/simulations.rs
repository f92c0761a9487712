//! Bots whose strength is a known function of their values, to see how near the search comes to the best.
//!
//! `cargo test --release --lib tuning::simulations -- --ignored --nocapture` runs the long form.

use rand::RngExt;
use tiltyard_core::{Random, derive_seed, random};

use super::*;

/// The Elo that is lost at a signed distance from the best value, up to a factor. The span is 2.
type Shape = fn(f64) -> f64;

const QUADRATIC: Shape = |x| x * x;
/// The search's settings were chosen on these, with 12 real parameters and no draws, and on [`MIXED`] with
/// coupling and without.
const CHOSEN_ON: [(&str, Shape); 4] = [
    ("quadratic", QUADRATIC),
    ("sides 16 to 1", |x| if x > 0.0 { 16.0 * x * x } else { x * x }),
    ("exponential 3", |x| (3.0 * x).exp() - 3.0 * x - 1.0),
    ("exponential 5", |x| (5.0 * x).exp() - 5.0 * x - 1.0),
];
const BELL: Shape = |x| 1.0 - (-x * x).exp();
const SIDES_6_TO_1: Shape = |x| if x > 0.0 { 6.0 * x * x } else { x * x };
/// A constant that acts by its ratio to the best value, as most weights do.
const LOGARITHMIC: Shape = |x| (1.0 + x / 0.8).max(0.05).ln().powi(2);
const CUBIC_WALL: Shape = |x| x * x + 8.0 * x.max(0.0).powi(3);
/// A sharp top, with straight sides.
const CONE: Shape = f64::abs;
/// A flat top, with steep sides.
const QUARTIC: Shape = |x| x.powi(4);
/// A narrow hill on a plain, where a value that is far off shows little of the way.
const NARROW_HILL: Shape = |x| x * x / (0.25 + x * x);
/// Gains that level off against a cost that grows evenly, as with the depth of a search.
const DIMINISHING: Shape = |x| x - 0.5 * (1.0 - (-2.0 * x).exp());
/// Ripples make the slope uneven, and in places lead the wrong way.
const RIPPLED: Shape = |x| x * x + 0.02 * (1.0 - (25.0 * x).cos());

/// A round top, with straight sides.
const HYPERBOLA: Shape = |x| (0.09 + x * x).sqrt() - 0.3;
/// A slope on one side, and on the other a fall to a plain.
const LEDGE: Shape = |x| if x > 0.0 { 1.0 - (-4.0 * x * x).exp() } else { 0.5 * x * x };

#[derive(Clone, Copy)]
struct Kind {
    shape: Shape,
    /// The share of games between equals that are drawn.
    draws: f64,
    /// Whether every other parameter is an integer, with 2, 5, 11 or 101 values.
    integers: bool,
    /// How much of its neighbour's distance from the best is added to each parameter's.
    coupling: f64,
    /// The Elo that the start values are below the best.
    deficit: f64,
}

const PLAIN: Kind = Kind { shape: QUADRATIC, draws: 0.0, integers: false, coupling: 0.0, deficit: 150.0 };

struct Landscape {
    kind: Kind,
    domains: Vec<Domain>,
    best: Vec<f64>,
    /// For each parameter that matters, its weight, and 1 or -1 for the way that its shape faces.
    terms: Vec<(f64, f64)>,
}

impl Landscape {
    /// The last third of the parameters do nothing.
    fn new(kind: Kind, parameters: usize, random: &mut Random) -> Self {
        let (mut domains, mut best) = (Vec::new(), Vec::new());
        for index in 0..parameters {
            let integer = kind.integers && index % 2 == 1;
            let high = if integer { [1.0, 4.0, 10.0, 100.0][random.random_range(0..4)] } else { 1.0 };
            let domain = Domain { low: 0.0, high, start: 0.0, integer };
            let top: f64 = random.random_range(0.2..0.8);
            let start = top + (0.5 - top).signum() * random.random_range(0.15..0.4);
            best.push(domain.nearest(top * high));
            domains.push(Domain { start: domain.nearest(start * high), ..domain });
        }
        let term = |_| (random.random_range(0.5..2.0), if random.random() { 1.0 } else { -1.0 });
        let terms = (0..parameters - parameters / 3).map(term).collect();
        let mut landscape = Self { kind, domains, best, terms };
        let start: Vec<f64> = landscape.domains.iter().map(|domain| domain.start).collect();
        let scale = kind.deficit / landscape.missing(&start);
        landscape.terms.iter_mut().for_each(|(weight, _)| *weight *= scale);
        landscape
    }

    /// The Elo by which `values` fall short of the best.
    fn missing(&self, values: &[f64]) -> f64 {
        let off = |index: usize| 2.0 * (values[index] - self.best[index]) / self.domains[index].span();
        let loss = |(index, &(weight, facing)): (usize, &(f64, f64))| {
            let neighbour = index.checked_sub(1).map_or(0.0, off);
            weight * (self.kind.shape)(facing * (off(index) + self.kind.coupling * neighbour))
        };
        self.terms.iter().enumerate().map(loss).sum()
    }

    fn play(&self, values: [Vec<f64>; 2], random: &mut Random) -> Trial {
        let score = 1.0 / (1.0 + 10_f64.powf((self.missing(&values[0]) - self.missing(&values[1])) / 400.0));
        let draw = 2.0 * self.kind.draws * score.min(1.0 - score);
        let mut game = || match random.random::<f64>() {
            luck if luck < draw => 0.0,
            luck if luck < score + draw / 2.0 => 0.5,
            _ => -0.5,
        };
        Trial { lead: game() + game(), values }
    }

    fn search(&self, games: usize, random: &mut Random) -> (Search, Vec<Trial>) {
        let mut search = Search::new(&self.domains, random.random());
        let play = |number| {
            let trial = self.play(search.propose(number), random);
            search.learn(&trial);
            trial
        };
        let trials = (0..games / 2).map(play).collect();
        (search, trials)
    }
}

/// The median Elo that is still missing after each number of `games`.
fn missing<const N: usize>(
    kind: Kind,
    parameters: usize,
    games: [usize; N],
    runs: u64,
    seed: u64,
) -> [f64; N] {
    let run = |index| {
        let random = &mut random(derive_seed(seed, index));
        let landscape = Landscape::new(kind, parameters, random);
        let (search, _) = landscape.search(games[N - 1], random);
        games.map(|games| landscape.missing(&search.values_after(games / 2)))
    };
    let runs: Vec<[f64; N]> = (0..runs).map(run).collect();
    std::array::from_fn(|at| {
        let mut values: Vec<f64> = runs.iter().map(|run| run[at]).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    })
}

/// How often any parameter that does nothing is said to matter, and the share of the others that are.
fn said_to_matter(kind: Kind, parameters: usize, games: usize, runs: u64) -> [f64; 2] {
    let (mut wrong, mut found) = (0.0, 0.0);
    for index in 0..runs {
        let random = &mut random(derive_seed(3, index));
        let landscape = Landscape::new(kind, parameters, random);
        let effects = Effect::of_each(&landscape.domains, &landscape.search(games, random).1);
        let (real, idle) = effects.split_at(if kind.deficit > 0.0 { landscape.terms.len() } else { 0 });
        wrong += f64::from(idle.iter().any(|effect| effect.is_shown()));
        found += real.iter().filter(|effect| effect.is_shown()).count() as f64 / real.len().max(1) as f64;
    }
    [wrong, found].map(|sum| sum / runs as f64)
}

/// What the search makes of one parameter, if the side with the greater `strength` always wins.
fn found(domain: Domain, strength: impl Fn(f64) -> f64) -> f64 {
    let mut search = Search::new(&[domain], 0);
    for number in 0..500 {
        let values = search.propose(number);
        assert!(values.iter().all(|side| side[0] == domain.nearest(side[0])), "{values:?}");
        let [one, other] = values.each_ref().map(|side| strength(side[0]));
        search.learn(&Trial { values, lead: f64::from(one > other) - f64::from(one < other) });
    }
    search.values_after(500)[0]
}

const MIXED: Kind = Kind { draws: 0.3, integers: true, ..PLAIN };

#[test]
fn the_search_comes_near_the_best() {
    let [smooth] = missing(MIXED, 6, [1000], 20, 2);
    let [skewed] = missing(Kind { shape: LOGARITHMIC, ..MIXED }, 6, [1000], 20, 2);
    assert!(smooth < 10.0 && skewed < 25.0, "{smooth} and {skewed}");
}

#[test]
fn a_value_that_depends_on_a_switch_suits_the_better_setting_of_it() {
    let domains = [true, false].map(|integer| Domain { low: 0.0, high: 1.0, start: 0.0, integer });
    let loss = |values: &[f64]| 0.3 * (1.0 - values[0]) + (values[1] - 0.2 - 0.6 * values[0]).powi(2);
    let mut search = Search::new(&domains, 0);
    for number in 0..4000 {
        let values = search.propose(number);
        search.learn(&Trial { lead: loss(&values[1]) - loss(&values[0]), values });
    }
    // Trying both settings alike would give 0.5.
    let best = search.values_after(4000);
    assert!(best[0] == 1.0 && best[1] > 0.65, "{best:?}");
}

#[test]
fn every_value_of_a_small_integer_is_found_from_every_start() {
    for high in 1..5 {
        for (start, best) in (0..=high).flat_map(|start| (0..=high).map(move |best| (start, best))) {
            let domain = Domain { low: 0.0, high: high.into(), start: start.into(), integer: true };
            assert_eq!(
                found(domain, |value| -(value - f64::from(best)).abs()),
                f64::from(best),
                "{domain:?}"
            );
        }
    }
}

#[test]
fn the_search_reaches_a_bound_and_stops_short_of_a_cliff() {
    let domain = Domain { low: 0.0, high: 100.0, start: 0.0, integer: false };
    assert_eq!(found(domain, |value| value), 100.0);
    let below_cliff = found(domain, |value| if value < 70.0 { value } else { -1.0 });
    assert!((50.0..70.0).contains(&below_cliff), "{below_cliff}");
}

#[test]
fn only_parameters_that_matter_are_said_to() {
    let [wrong, found] = said_to_matter(MIXED, 3, 1000, 100);
    assert!(wrong < 0.06 && found > 0.6, "{wrong} and {found}");
}

#[test]
#[ignore = "takes a minute in a release build"]
fn the_long_form() {
    let chosen_on = CHOSEN_ON.map(|(name, shape)| (name, Kind { shape, ..PLAIN }));
    let others = [
        ("quadratic, draws and integers", MIXED),
        ("quadratic, 60% draws", Kind { draws: 0.6, ..PLAIN }),
        ("coupled, draws and integers", Kind { coupling: 0.5, ..MIXED }),
        ("bell, draws and integers", Kind { shape: BELL, ..MIXED }),
        ("sides 6 to 1, draws and integers", Kind { shape: SIDES_6_TO_1, ..MIXED }),
        ("logarithmic, draws and integers", Kind { shape: LOGARITHMIC, ..MIXED }),
        ("cubic wall, draws and integers", Kind { shape: CUBIC_WALL, ..MIXED }),
        ("cubic wall", Kind { shape: CUBIC_WALL, ..PLAIN }),
        ("cone, draws and integers", Kind { shape: CONE, ..MIXED }),
        ("quartic, draws and integers", Kind { shape: QUARTIC, ..MIXED }),
        ("narrow hill, draws and integers", Kind { shape: NARROW_HILL, ..MIXED }),
        ("diminishing, draws and integers", Kind { shape: DIMINISHING, ..MIXED }),
        ("hyperbola, draws and integers", Kind { shape: HYPERBOLA, ..MIXED }),
        ("ledge, draws and integers", Kind { shape: LEDGE, ..MIXED }),
        ("bell, coupled the other way", Kind { shape: BELL, coupling: -0.4, ..MIXED }),
        ("rippled, draws and integers", Kind { shape: RIPPLED, ..MIXED }),
    ];
    for (name, kind) in chosen_on.into_iter().chain(others) {
        let medians = [2, 6, 12].map(|parameters| missing(kind, parameters, [1000, 4000, 16_000], 200, 4));
        println!("{name}: Elo missing with 2, 6 and 12 parameters {medians:.1?}");
    }
    for (parameters, games) in [(1, 1000), (3, 1000), (6, 1000), (6, 4000), (12, 4000), (12, 16_000)] {
        let runs = 4_000_000 / games as u64;
        let [all_idle, _] = said_to_matter(Kind { deficit: 0.0, ..MIXED }, parameters, games, runs);
        let [some_idle, found] = said_to_matter(MIXED, parameters, games, runs);
        println!(
            "{parameters} parameters, {games} games: wrong in {all_idle:.3} and {some_idle:.3}, found {found:.2}"
        );
        assert!(all_idle.max(some_idle) < 0.07);
    }
}
