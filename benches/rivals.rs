//! Every rival of every problem, on each named workload at its usual size.

fn main() {
    tiltyard_harness::criterion::run(tiltyard_algos::visit_problems);
}
