//! A case on which an implementation failed, ready to show.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::printable;

/// The kind of a failure. Shrinking keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It answered, but not as the reference did.
    WrongAnswer,
    /// It panicked, was killed by a signal, or gave a status other than 0.
    Crash,
    /// It ran out of time.
    Time,
    /// It used too much memory.
    Memory,
    /// It printed too much.
    TooMuchOutput,
    /// All rivals agree, on an answer that breaks one of the problem's laws.
    BrokenLaw,
    /// It failed, but does not fail every time on the same case.
    Unstable,
}

impl Verdict {
    /// The verdict in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::Crash => "crash",
            Self::Time => "time",
            Self::Memory => "memory",
            Self::TooMuchOutput => "too much output",
            Self::BrokenLaw => "broken law",
            Self::Unstable => "unstable",
        }
    }
}

/// Who failed, how, and on what. Cases and answers are in their text forms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// The implementation at fault.
    pub culprit: String,
    /// The kind of failure.
    pub verdict: Verdict,
    /// The case.
    pub input: String,
    /// The reference's answer; empty if the reference is the one that crashed.
    pub expected: String,
    /// The culprit's answer; empty if it gave none.
    pub got: String,
    /// Anything more that helps: a panic's message, the law, a program's standard error.
    pub detail: String,
    /// The answers after each step of the case, if it has steps and was shrunk.
    pub stages: Vec<Stage>,
}

impl Finding {
    /// Whether the same implementation failed in the same way. Shrinking keeps this.
    pub fn is_like(&self, other: &Self) -> bool {
        self.culprit == other.culprit && self.verdict == other.verdict
    }
}

/// The answers part of the way through a case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    /// Such as "step 2".
    pub name: String,
    /// The reference's answer.
    pub expected: String,
    /// The culprit's, if it can be asked.
    pub got: Option<String>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let column = |title: &str, text: &str| -> Vec<String> {
            let text = if text.trim().is_empty() { "(nothing)" } else { text.trim_end() };
            std::iter::once(title)
                .chain(text.lines())
                .map(|line| printable(&line.replace('\t', " ")))
                .collect()
        };
        let (left, right) = (column("expected", &self.expected), column("got", &self.got));
        let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0);

        writeln!(
            f,
            "{}: {} on this case\n\n{}\n",
            printable(&self.culprit),
            self.verdict.name(),
            self.input.trim_end()
        )?;
        for row in 0..left.len().max(right.len()) {
            let [left, right] = [&left, &right].map(|lines| lines.get(row).map_or("", String::as_str));
            let differs = row > 0 && !left.split_whitespace().eq(right.split_whitespace());
            let line = format!("{left:width$} {} {right}", if differs { '!' } else { '|' });
            write!(f, "{}{}", if row > 0 { "\n" } else { "" }, line.trim_end())?;
        }
        let parted = |stage: &&Stage| stage.got.as_ref().is_some_and(|got| *got != stage.expected);
        if let Some(stage) = self.stages.iter().find(parted) {
            write!(f, "\n\nThey first part at {}.", stage.name)?;
        }
        if !self.detail.is_empty() {
            writeln!(f)?;
        }
        self.detail.lines().try_for_each(|line| write!(f, "\n{}", printable(line)))
    }
}
