//! Criterion benchmarks of every rival, on each named workload at its usual size, with many inputs in turn.

use std::cell::LazyCell;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use tiltyard_core::{Prepared, Problem, Visitor};

use crate::bench::rotation::{self, input_seed};

/// The time for making a workload's inputs, and for each rival to prepare and answer them.
const SETTING_UP: f64 = 0.4;

/// The `main` of a benchmark of these problems. Its target needs `harness = false`.
#[macro_export]
macro_rules! bench_problem {
    ($($problem:ty),+) => {
        fn main() {
            $crate::criterion::run(|benches| { $($crate::Visitor::visit::<$problem>(benches);)+ });
        }
    };
}

/// Benchmarks each problem that it visits.
pub struct Benches(Criterion);

/// Benchmarks the problems that `visit` shows to its argument, with the options that `cargo bench` was given.
pub fn run(visit: impl FnOnce(&mut Benches)) {
    let criterion = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .configure_from_args();
    let mut benches = Benches(criterion);
    visit(&mut benches);
    benches.0.final_summary();
}

impl Visitor for Benches {
    fn visit<P: Problem>(&mut self) {
        let rivals = P::rivals();
        for workload in P::workloads() {
            // Lazy, so that a filtered run spends little on what it does not time.
            let cases = LazyCell::new(|| {
                rotation::inputs(SETTING_UP, |place| workload.case(workload.usual, input_seed(0, place)))
            });
            let expected = LazyCell::new(|| in_time(&cases, |case| rivals[0].solve(case)));
            let mut group = self.0.benchmark_group(format!("{}/{}", P::NAME, workload.name));
            group.sampling_mode(SamplingMode::Flat);
            group.throughput(Throughput::Elements(P::operations(
                &workload.case(workload.usual, input_seed(0, 0)),
            ) as u64));
            for rival in &rivals {
                let mut checked: LazyCell<Vec<Prepared<P>>, _> = LazyCell::new(|| {
                    let mut answers = expected.iter();
                    in_time(&cases, |case| {
                        let mut prepared = rival.prepare(case);
                        let got = prepared.solve();
                        let is_right =
                            answers.next().is_none_or(|expected| P::judge().accepts(case, expected, &got));
                        assert!(is_right, "{} is wrong on {}", rival.name, workload.name);
                        prepared
                    })
                });
                // The turn goes on from one of criterion's samples to the next.
                let mut turns = 0..;
                let mut next = |count: usize| turns.next().unwrap_or(0) % count;
                group.bench_function(rival.name, |bencher| {
                    let prepared = &mut **checked;
                    bencher.iter(|| prepared[next(prepared.len())].solve());
                });
                if rival.prepares() {
                    group.bench_function(format!("{} (preparation)", rival.name), |bencher| {
                        let cases = &**cases;
                        bencher.iter(|| rival.prepare(&cases[next(cases.len())]));
                    });
                    group.bench_function(format!("{} (with preparation)", rival.name), |bencher| {
                        let cases = &**cases;
                        bencher.iter(|| rival.solve(&cases[next(cases.len())]));
                    });
                }
            }
        }
    }
}

/// The results of `work` on as many of `cases` as there is time for.
fn in_time<'a, Case, T>(cases: &'a [Case], mut work: impl FnMut(&'a Case) -> T) -> Vec<T> {
    let start = Instant::now();
    let cases = cases
        .iter()
        .enumerate()
        .take_while(|&(place, _)| rotation::goes_on(place, start.elapsed().as_secs_f64(), SETTING_UP));
    cases.map(|(_, case)| work(case)).collect()
}
