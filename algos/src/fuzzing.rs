//! The oracles behind the fuzz targets. `cargo test` runs the same ones on seeded bytes.

use crate::crosscheck::{Agreed, Oracle};
use crate::{Dice, Finding, Problem, Scope, Visitor, visit_problems};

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

/// Hands `text` to every problem's parser, and says how many took it.
///
/// # Panics
/// If a parser does, names a line that is not there, or takes a case whose own text reads differently.
pub fn parse_everything(text: &str) -> usize {
    struct Reader<'a>(&'a str, usize);
    impl Visitor for Reader<'_> {
        fn visit<P: Problem>(&mut self) {
            match self.0.parse::<P::Case>() {
                Ok(case) => {
                    let written = case.to_string();
                    let again = written.parse::<P::Case>().map(|case| case.to_string());
                    assert_eq!(again.as_ref(), Ok(&written), "a case of {} does not read back", P::NAME);
                    self.1 += 1;
                }
                Err(error) => {
                    let lines = self.0.split(['\n', '\r']).count();
                    assert!((1..=lines + 1).contains(&error.line), "{}, of {lines} lines: {error}", P::NAME);
                }
            }
        }
    }
    crate::scrabble::run_parsers(text);
    let mut reader = Reader(text, 0);
    visit_problems(&mut reader);
    reader.1
}
