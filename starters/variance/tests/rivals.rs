//! `cargo test`

#[test]
fn rivals_agree() {
    tiltyard_harness::assert_rivals_agree::<variance::Variance>();
}
