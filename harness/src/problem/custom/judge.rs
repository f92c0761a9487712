//! Decides whether an output is right.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};
use tiltyard_core::Verdict;

use super::tool::{Tool, ToolFault, status, time_for};
use crate::failure_text::FIRST_WRONG;
use crate::process::Outcome;

const LONGEST_MESSAGE: usize = 1000;
/// Answers that may be in an input by chance.
const FIXED_WORDS: [&str; 6] = ["yes", "no", "possible", "impossible", "true", "false"];

pub enum Judge {
    /// As in most contests, `YES` is as good as `yes`, unless the case must match or the answer [`repeats`] the input.
    Words { tolerance: Option<f64>, match_case: bool },
    /// `checker IN OUT ANS`.
    Testlib(Tool),
    /// `validator IN ANS FEEDBACK_DIR/ < OUT`.
    Kattis(Tool),
}

impl Judge {
    pub fn tool(&self) -> Option<&Tool> {
        if let Self::Testlib(tool) | Self::Kattis(tool) = self { Some(tool) } else { None }
    }

    /// None if `got` is right; otherwise what there is to say of it, which may be nothing.
    pub fn objection(&self, input: &str, expected: Option<&str>, got: &str) -> Result<Option<String>> {
        let (tolerance, match_case) = match self {
            Self::Words { tolerance, match_case } => (*tolerance, *match_case),
            Self::Testlib(tool) | Self::Kattis(tool) => {
                let Some(objection) = self.ask(tool, input, expected.unwrap_or(""), got)? else {
                    return Ok(None);
                };
                // A checker that dies of an exception has the same exit status as one that says "wrong".
                if let Some(expected) = expected
                    && let Some(complaint) = self.ask(tool, input, expected, expected)?
                {
                    let detail =
                        format!("It refuses the trusted answer, so one of the two is wrong.\n{complaint}");
                    return Err(tool.fault(Verdict::WrongAnswer, input, detail).into());
                }
                return Ok(Some(objection));
            }
        };
        let expected = expected.unwrap_or("");
        let capitals_matter = LazyCell::new(|| match_case || repeats(input, expected));
        let is_same = |a: &str, b: &str| {
            a == b || a.eq_ignore_ascii_case(b) && !*capitals_matter || is_close(a, b, tolerance)
        };
        let (mut expected, mut got) = (expected.split_whitespace(), got.split_whitespace());
        let (mut number, mut has_differed) = (0, false);
        loop {
            number += 1;
            match (expected.next(), got.next()) {
                (None, None) => return Ok(None),
                (Some(a), Some(b)) if is_same(a, b) => has_differed |= a != b,
                _ => {
                    return Ok(Some(if has_differed {
                        format!("{FIRST_WRONG}{number}.")
                    } else {
                        String::new()
                    }));
                }
            }
        }
    }

    fn ask(&self, tool: &Tool, input: &str, expected: &str, got: &str) -> Result<Option<String>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let file = |name: &str, text: &str| -> Result<OsString> {
            let path = folder.path().join(name);
            fs::write(&path, text).context("cannot write a temporary file")?;
            Ok(path.into())
        };
        let (input_file, answer_file) = (file("input", input)?, file("answer", expected)?);
        let (arguments, standard_input, right, wrong) = match self {
            Self::Kattis(_) => ([input_file, answer_file, folder.path().join("").into()], got, 42, &[43][..]),
            _ => ([input_file, file("output", got)?, answer_file], "", 0, &[1, 2, 4, 8][..]),
        };
        let read = |outcome: &Outcome| match status(outcome)? {
            status if status == right => Some(None),
            status if wrong.contains(&status) => {
                let feedback = fs::read(folder.path().join("judgemessage.txt")).unwrap_or_default();
                let said = [&feedback, &outcome.output, outcome.ended.errors.as_bytes()].concat();
                let said = String::from_utf8_lossy(&said[..said.len().min(LONGEST_MESSAGE)]);
                Some(Some(if said.trim().is_empty() {
                    String::new()
                } else {
                    format!("The checker says: {}", said.trim())
                }))
            }
            _ => None,
        };
        let judged =
            tool.complaint(&arguments, standard_input, time_for(input.len() + got.len()), true, read)?;
        judged.map_err(|ToolFault(fault)| {
            let ToolFault(mut fault) = tool.fault(fault.verdict, input, fault.detail);
            (fault.expected, fault.got) = (expected.to_owned(), got.to_owned());
            ToolFault(fault).into()
        })
    }
}

/// Whether a line of the answer is a word or a line of the input, capitals aside. They may then be the whole task.
fn repeats(input: &str, answer: &str) -> bool {
    let [input, answer] = [input, answer].map(str::to_ascii_lowercase);
    let parts: HashSet<&str> = input.lines().chain(input.split_whitespace()).collect();
    let is_text = |line: &&str| line.contains(char::is_alphabetic) && !FIXED_WORDS.contains(line);
    answer.lines().map(str::trim).filter(is_text).any(|line| parts.contains(line))
}

fn is_close(expected: &str, got: &str, tolerance: Option<f64>) -> bool {
    let number = |word: &str| word.parse::<f64>().ok().filter(|it| it.is_finite());
    let (Some(tolerance), Some(expected), Some(got)) = (tolerance, number(expected), number(got)) else {
        return false;
    };
    // Without the slack, 0.5 and 0.500001 would be more than 1e-6 apart.
    (expected - got).abs() <= (tolerance + 2.0 * f64::EPSILON) * expected.abs().max(1.0)
}
