//! The rules that a case can break, and the words for each.

use super::Format;
use super::expression::{Id, Number};

/// A broken rule, and the line of the format that states it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault<'f> {
    pub line: usize,
    pub cause: Cause<'f>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause<'f> {
    Outside(Id, Number, Number),
    /// The variable, and words that follow its name.
    Value(Id, &'static str),
    Literal(&'f str),
    /// A whole sentence.
    Other(&'static str),
    TooLarge,
}

pub type Walked<'f, T = ()> = Result<T, Fault<'f>>;

pub const UNDEFINED: Cause =
    Cause::Other("an expression overflows, divides by zero or has an index outside its list");

pub fn require(holds: bool, line: usize, cause: Cause) -> Walked {
    if holds { Ok(()) } else { Err(Fault { line, cause }) }
}

impl Fault<'_> {
    pub fn describe(&self, format: &Format) -> String {
        let name = |id: Id| match &*format.variables[id].name {
            "" => "the count".to_owned(),
            name => format!("`{name}`"),
        };
        match self.cause {
            Cause::Outside(id, low, high) if low.units > high.units => {
                format!("{} has the empty range {low}..{high}", name(id))
            }
            Cause::Outside(id, low, high) if low.places == 0 => {
                format!("{} must be an integer from {low} to {high}", name(id))
            }
            Cause::Outside(id, low, high) => {
                format!("{} must be from {low} to {high}, with no more places than those", name(id))
            }
            Cause::Value(id, words) => format!("{} {words}", name(id)),
            Cause::Literal(text) => format!("{} must come here", crate::text::quote(text)),
            Cause::Other(sentence) => sentence.to_owned(),
            Cause::TooLarge => {
                "a case may hold at most 30,000,000 values, characters and lines, in 120 MB".to_owned()
            }
        }
    }
}
