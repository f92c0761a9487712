//! The cross-check as a `#[test]`.

use tiltyard_core::crosscheck::Agreed;
use tiltyard_core::{Problem, derive_seed};

use crate::problem::{AnyProblem, Checkable, Source, Typed};

const CASES: u64 = 1000;
const SHRINKING_STEPS: u32 = 10_000;

/// Cross-checks the rivals of `P` on the first 1,000 cases of `check`, in this process.
///
/// # Panics
/// With the shrunk case, if a rival fails. Also if every case is trivial.
#[track_caller]
pub fn assert_rivals_agree<P: Problem>() {
    let (problem, mut useful) = (Typed::<P>::new(None), 0);
    let cross_check = |source: &Source| Some(problem.case(source).ok()?.cross_check(&|_| {}));
    for source in (0..CASES).map(|index| Source::Full(derive_seed(0, index))) {
        let checked = cross_check(&source);
        useful += u64::from(checked == Some(Ok(Agreed::Usefully)));
        let Some(Err(mut smallest)) = checked else { continue };
        let mut fails_alike = |text| {
            let again = cross_check(&Source::Text(text)).and_then(Result::err);
            again.filter(|again| again.is_like(&smallest)).map(|again| smallest = again).is_some()
        };
        let mut steps = 0..SHRINKING_STEPS;
        problem
            .shrink(&source, false, &mut fails_alike, &mut || steps.next().is_some())
            .expect("it was generated");
        panic!("{smallest}");
    }
    assert!(useful > 0, "every case of {} was trivial", P::NAME);
}
