//! A notation for a problem's input. One description makes cases, reads them and shrinks them.
//!
//! ```
//! use tiltyard_core::Dice;
//! use tiltyard_core::format::{Format, Shape};
//!
//! let format: Format = "n:1..100\na[n]:-50..50".parse()?;
//! let case = format.generate(&mut Dice::seeded(1), Shape::up_to(10))?;
//! assert_eq!(format.read(&case.text)?.text, case.text);
//!
//! let mut smallest = String::new();
//! let mut fails = |text: String| text.contains('-').then(|| smallest = text).is_some();
//! format.shrink("4\n7 -30 12 5\n", &mut fails, &mut || true)?;
//! assert_eq!(smallest, "1\n-1\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod big;
mod expression;
mod fault;
mod generate;
mod graph;
mod parse;
mod pattern;
mod read;
mod record;
mod shrink;
mod sizes;
mod supplier;
mod syntax;
mod walk;

use std::str::FromStr;

use self::generate::Vocabulary;
pub use self::generate::{LARGEST_SIZE, Recipe, Recipes, Shape, Style};
use self::record::Record;
use self::shrink::Shrinker;
use self::sizes::Sizes;
use self::syntax::{Item, Variable};
use crate::Dice;
use crate::text::ParseError;

/// The shape and the limits of a problem's input.
#[derive(Clone, Debug)]
pub struct Format {
    items: Vec<Item>,
    variables: Vec<Variable>,
    sizes: Sizes,
    /// Whether reading may have to guess a hidden value, an alternative, or where a text ends.
    is_ambiguous: bool,
    vocabulary: Vocabulary,
}

/// A mistake in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct FormatError {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// What is wrong, and what would be right.
    pub cause: String,
}

/// An input that fits its format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// With one space between words, and a line feed after each line.
    pub text: String,
    /// The name and the highest value of each count, such as `n`.
    pub counts: Vec<(String, i128)>,
    /// How many values, lines or characters its longest list has, over all the times that the list comes.
    pub size: usize,
    /// Whether a count stopped short of its limit because of [`LARGEST_SIZE`].
    pub is_capped: bool,
}

impl FromStr for Format {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        parse::parse(text)
    }
}

impl Format {
    fn new(items: Vec<Item>, variables: Vec<Variable>, is_ambiguous: bool) -> Self {
        Self {
            sizes: Sizes::of(&items, &variables),
            items,
            variables,
            is_ambiguous,
            vocabulary: Vocabulary::default(),
        }
    }

    /// Lets the numbers and words of `sample` turn up in generated cases.
    pub fn learn(&mut self, sample: &str) {
        self.vocabulary.add(sample);
    }

    /// A valid case, as near to `shape` as the format allows. The error names a line that nothing seems to fit.
    pub fn generate(&self, dice: &mut Dice, shape: Shape) -> Result<Case, FormatError> {
        generate::generate(self, dice, shape, None)
    }

    /// The valid case that comes nearest to `recipe` at this `size`.
    pub fn follow(&self, recipe: &Recipe, size: usize) -> Result<Case, FormatError> {
        generate::generate(
            self,
            &mut Dice::seeded(recipe.seed),
            Shape::full(Some(recipe.style), size),
            Some(recipe),
        )
    }

    /// Tests `text` against every rule. Blank lines, extra spaces and the kind of line ending do not matter.
    pub fn read(&self, text: &str) -> Result<Case, ParseError> {
        Ok(read::read(self, text, None)?.0)
    }

    /// Offers ever smaller valid cases to `fails`, going on from each for which it holds, while `go_on` does.
    pub fn shrink(
        &self,
        text: &str,
        fails: &mut dyn FnMut(String) -> bool,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), ParseError> {
        let best = read::read(self, text, Some(Record::default()))?.1.unwrap_or_default();
        Shrinker { format: self, best, fails, go_on }.run();
        Ok(())
    }

    /// A `let` can hide more than the reader can guess, and a case that cannot be read cannot be run again.
    fn reads_back(&self, valid: &str) -> bool {
        !self.is_ambiguous || self.read(valid).is_ok_and(|again| again.text == valid)
    }
}

/// For fuzzers: if `text` is a format, panics unless its cases read back and shrink to valid ones.
pub fn exercise(text: &str) {
    let Ok(format) = text.parse::<Format>() else { return };
    let _ = format.read(text);
    // Large cases are slow, and no different.
    if format.variables.iter().any(|variable| {
        matches!(variable.kind, syntax::Kind::Internal)
            && variable.most > 200
            && variable.high.names().is_empty()
    }) {
        return;
    }
    let Ok(case) = format.generate(&mut Dice::seeded(text.len() as u64), Shape::up_to(6)) else { return };
    let is_valid = |text: &str| assert_eq!(format.read(text).as_ref().map(|case| &*case.text), Ok(text));
    is_valid(&case.text);
    let mut steps = 0..30;
    let mut fails = |text: String| {
        is_valid(&text);
        text.len().is_multiple_of(2)
    };
    format.shrink(&case.text, &mut fails, &mut || steps.next().is_some()).expect("it has been read");
}
