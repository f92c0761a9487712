//! How an answer is compared with the reference's.

use std::str::FromStr;

use crate::Problem;

type Accepts<P> = fn(&<P as Problem>::Case, &<P as Problem>::Answer, &<P as Problem>::Answer) -> bool;
type Read<P> = fn(&str) -> Option<<P as Problem>::Answer>;

/// Decides whether an answer is right, given the case and the reference's answer.
pub struct Judge<P: Problem> {
    accepts: Accepts<P>,
    /// Turns a program's output into an answer. Without it, outputs are compared word by word.
    read: Option<Read<P>>,
}

impl<P: Problem> Judge<P> {
    /// An answer is right if it equals the reference's.
    pub fn exact() -> Self {
        Self { accepts: |_, expected, got| expected == got, read: None }
    }

    /// An answer is right if `accepts(case, expected, got)`: for a tolerance, or where several answers
    /// are right. Another program's output is trimmed and parsed, and then judged the same way.
    pub fn by(accepts: Accepts<P>) -> Self
    where
        P::Answer: FromStr,
    {
        Self { accepts, read: Some(|output| output.trim().parse().ok()) }
    }

    /// Whether `got` is a right answer to `case`, to which the reference answered `expected`.
    pub fn accepts(&self, case: &P::Case, expected: &P::Answer, got: &P::Answer) -> bool {
        (self.accepts)(case, expected, got)
    }

    /// The same for what a program printed.
    pub fn accepts_output(&self, case: &P::Case, expected: &P::Answer, output: &str) -> bool {
        match self.read {
            Some(read) => read(output).is_some_and(|got| self.accepts(case, expected, &got)),
            None => output.split_whitespace().eq(P::program_answer(expected).split_whitespace()),
        }
    }
}
