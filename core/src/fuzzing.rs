//! The oracle behind a problem's fuzz target. `cargo test` runs the same one on seeded bytes.

use crate::crosscheck::{Agreed, Oracle};
use crate::{Dice, Finding, Problem, Scope};

/// The case that a fuzzer's input stands for.
pub fn case<P: Problem>(bytes: &[u8]) -> P::Case {
    P::generate(&mut Dice::new(bytes), Scope::Full)
}

/// Cross-checks the [`case`] of `bytes`, and shrinks a failure for as long as `go_on` allows.
pub fn cross_check<P: Problem>(
    oracle: &Oracle<P>,
    bytes: &[u8],
    go_on: impl FnMut() -> bool,
) -> Result<Agreed, Box<Finding>> {
    let case = case::<P>(bytes);
    oracle.check(&case).map_err(|finding| Box::new(oracle.shrink(&case, *finding, go_on)))
}
