//! `cargo bench`

tiltyard_harness::bench_problem!(variance::Variance);
