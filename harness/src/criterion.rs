//! Criterion benchmarks of every rival, on each named workload at its usual size.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use tiltyard_core::{Problem, Visitor};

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
            let case = workload.case(workload.usual, 0);
            // Lazy, so that a filtered run prepares and solves only what it times.
            let expected = LazyCell::new(|| rivals[0].solve(&case));
            let mut group = self.0.benchmark_group(format!("{}/{}", P::NAME, workload.name));
            group.sampling_mode(SamplingMode::Flat);
            group.throughput(Throughput::Elements(P::operations(&case) as u64));
            for rival in &rivals {
                let mut checked = LazyCell::new(|| {
                    let mut prepared = rival.prepare(&case);
                    let is_right = P::judge().accepts(&case, &expected, &prepared.solve());
                    assert!(is_right, "{} is wrong on {}", rival.name, workload.name);
                    prepared
                });
                group.bench_function(rival.name, |bencher| {
                    let prepared = &mut *checked;
                    bencher.iter(|| prepared.solve());
                });
                if rival.prepares() {
                    group.bench_function(format!("{} (preparation)", rival.name), |bencher| {
                        bencher.iter(|| rival.prepare(&case));
                    });
                }
            }
        }
    }
}
