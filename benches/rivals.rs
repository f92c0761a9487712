//! Every rival of every problem, on each named workload at its usual size.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use tiltyard_algos::{Problem, Visitor, visit_problems};

struct Race(Criterion);

impl Visitor for Race {
    fn visit<P: Problem>(&mut self) {
        let rivals = P::rivals();
        for workload in P::workloads() {
            let case = workload.case(workload.usual, 0);
            // Lazy, so that a filtered run prepares and solves only what it times.
            let expected = std::cell::LazyCell::new(|| rivals[0].solve(&case));
            let mut group = self.0.benchmark_group(format!("{}/{}", P::NAME, workload.name));
            group.sampling_mode(SamplingMode::Flat);
            group.throughput(Throughput::Elements(P::operations(&case) as u64));
            for rival in &rivals {
                let mut checked = std::cell::LazyCell::new(|| {
                    let mut prepared = rival.prepare(&case);
                    assert!(prepared.solve() == *expected, "{} is wrong on {}", rival.name, workload.name);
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

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .configure_from_args();
    let mut race = Race(criterion);
    visit_problems(&mut race);
    race.0.final_summary();
}
