//! Fits the weights by which the default tilt engine is chosen, and prints them for `marbles/costs.rs`.
//!
//! Every engine but the reference is timed on random jobs, each over many boards in turn, with preparation. Half
//! the jobs are fitted, and the other half show how well the old and the new weights choose. Run it on a quiet machine.

use std::hint::black_box;
use std::time::Instant;

use rand::RngExt;
use tiltyard_algos::marbles::costs::{self, Work};
use tiltyard_algos::marbles::{Board, Cell, Direction, ENGINES, Engine};
use tiltyard_algos::{Random, random};

const JOBS: usize = 600;
/// A job has boards of so many cells between them, which is more than a processor can learn.
const CELLS_IN_TURN: usize = 100_000;
/// The most cells times tilts, over a job's boards.
const MOST_WORK: usize = 10_000_000;

struct Timed {
    work: Work,
    /// By engine.
    nanoseconds: Vec<f64>,
}

fn main() {
    let (engines, mut random) =
        (&ENGINES[1..], random(std::env::args().nth(1).map_or(0, |seed| seed.parse().expect("a seed"))));
    let jobs = Vec::from_iter((0..JOBS).map(|_| time_a_job(engines, &mut random)));
    let (fitted, held_out) = jobs.split_at(JOBS / 2);
    let weights =
        Vec::from_iter(engines.iter().enumerate().map(|(index, engine)| (engine.name, fit(fitted, index))));
    for (name, weights) in &weights {
        let rounded = weights.map(|weight| format!("{weight:.2e}").parse::<f64>().expect("it was a number"));
        println!("    ({name:?}, {rounded:?}),");
    }
    for (title, weights) in [("old", &costs::FITTED[..]), ("new", &weights)] {
        let loss = |job: &Timed| {
            let chosen = engines.iter().position(|engine| engine.name == costs::cheapest(weights, &job.work));
            job.nanoseconds[chosen.expect("it is an engine")]
                / job.nanoseconds.iter().copied().fold(f64::MAX, f64::min)
        };
        let (near, worst) = (
            held_out.iter().filter(|job| loss(job) <= 1.3).count(),
            held_out.iter().map(loss).fold(1.0, f64::max),
        );
        println!(
            "{title} weights: within 1.3x of the best engine on {near} of {} other jobs; at worst {worst:.2}x",
            held_out.len()
        );
    }
}

fn time_a_job(engines: &[Engine], random: &mut Random) -> Timed {
    let mut any_magnitude = |low: usize, high: usize| {
        random.random_range((low as f64).ln()..=(high as f64).ln()).exp().round() as usize
    };
    let rows = any_magnitude(3, 1000);
    let columns = if any_magnitude(1, 4) > 2 { rows } else { any_magnitude(3, 1000) };
    let (cells, boards) = (rows * columns, CELLS_IN_TURN.div_ceil(rows * columns).min(500));
    let (marbles, walls) = (any_magnitude(1, cells / 3), any_magnitude(1, 100).min(36) - 1);
    let tilts = any_magnitude(1, 2000.min(MOST_WORK / cells / boards));
    let mut maze = |_| {
        let mut places = vec![Cell::Free; cells];
        places
            .iter_mut()
            .filter(|_| random.random_ratio(walls as u32, 100))
            .for_each(|cell| *cell = Cell::Wall);
        (0..marbles).for_each(|_| places[random.random_range(0..cells)] = Cell::Marble);
        let crosswise = (0..tilts).map(|index| Direction::ALL[index % 2 * 2 + random.random_range(0..2)]);
        (
            Board::from_fn(rows, columns, |row, column| places[row * columns + column]),
            Vec::from_iter(crosswise),
        )
    };
    let mazes = Vec::from_iter((0..boards).map(&mut maze));
    let time = |engine: &Engine| {
        let start = Instant::now();
        for (board, tilts) in &mazes {
            let mut simulation = engine.start(board);
            simulation.tilt(tilts);
            black_box(simulation.board());
        }
        start.elapsed().as_nanos() as f64 / boards as f64
    };
    let nanoseconds =
        engines.iter().map(|engine| (0..3).map(|_| time(engine)).fold(f64::MAX, f64::min)).collect();
    Timed { work: costs::work(&mazes[0].0, tilts), nanoseconds }
}

/// The weights, none below zero, with the least squared relative error. Each in turn is set to its best value.
fn fit(jobs: &[Timed], engine: usize) -> Work {
    let rows = Vec::from_iter(jobs.iter().map(|job| job.work.map(|amount| amount / job.nanoseconds[engine])));
    let mut weights = Work::default();
    for kind in (0..weights.len()).cycle().take(50_000) {
        let slope: f64 = rows.iter().map(|row| row[kind] * (1.0 - costs::estimate(&weights, row))).sum();
        weights[kind] =
            (weights[kind] + slope / rows.iter().map(|row| row[kind].powi(2)).sum::<f64>()).max(0.0);
    }
    weights
}
