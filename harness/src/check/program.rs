//! Judges a user's program as a contest would: one case on standard input, one answer on standard output.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use tiltyard_core::{Finding, Verdict};

use crate::failure;
use crate::output::shown;
use crate::problem::Answered;
use crate::process::{Limits, Outcome, Run, Runner, WorkingFolder};
use crate::program::Program;

/// How much of a flood of output is worth showing.
const SHOWN_BYTES: usize = 200;
/// What a finding expects when the reference gave no answer.
const UNKNOWN: &str = "(not known)";

/// A program that claims to solve the problem.
pub struct Solution {
    /// Its label, or its command line as the user would type it.
    pub name: String,
    /// How it is named on a command line.
    pub words: Vec<String>,
    pub runner: Runner,
    /// The output may also be twice as long as the case and its answer together.
    pub limits: Limits,
}

impl Solution {
    /// Runs it on one case. `objection` gives None for a right output, and for a wrong one what there is to say.
    pub fn judge(
        &self,
        answered: &Answered,
        time_cap: Duration,
        folder: WorkingFolder,
        mut objection: impl FnMut(&str) -> Result<Option<String>>,
    ) -> Result<Option<Finding>> {
        let output = self.limits.output.max(2 * (answered.input.len() + answered.expected.len()));
        let limits = Limits { time: self.limits.time.min(time_cap), output, ..self.limits };
        let input = answered.as_file();
        let run = Run { arguments: &[], input: input.as_bytes(), limits, folder };
        let judge =
            |outcome| Ok(self.finding(answered, limits, outcome, &mut objection)?.map_or(Ok(()), Err));
        Ok(self.runner.judge(run, judge)?.err())
    }

    fn finding(
        &self,
        Answered { input, expected, gap, .. }: &Answered,
        limits: Limits,
        mut outcome: Outcome,
        objection: impl FnOnce(&str) -> Result<Option<String>>,
    ) -> Result<Option<Finding>> {
        outcome.output.truncate(if outcome.exceeded.is_some() { SHOWN_BYTES } else { limits.output });
        let mut got = String::from_utf8_lossy(&outcome.output).into_owned();
        let (verdict, detail) = match failure::of_run(&outcome, limits) {
            Some(failure) => failure,
            None => match objection(&got)? {
                None => return Ok(None),
                Some(_) if ends_rightly(expected, &got) => (
                    Verdict::WrongAnswer,
                    "It ends with the right answer; print anything else to standard error.".to_owned(),
                ),
                Some(objection) => (Verdict::WrongAnswer, objection),
            },
        };
        // Its words may be longer than the expected ones, as with more decimals.
        let answer: usize =
            got.split_whitespace().zip(expected.split_whitespace()).map(|(word, _)| word.len() + 1).sum();
        got.truncate(got.floor_char_boundary(2 * expected.len().max(answer) + 10 * SHOWN_BYTES));
        let mut detail = failure::with_errors(detail, &outcome);
        detail.extend(folder_hint(self.runner.program(), &outcome.ended.errors));
        let (culprit, input) = (self.name.clone(), input.clone());
        let expected = if gap.is_some() { UNKNOWN } else { expected }.to_owned();
        Ok(Some(Finding { culprit, verdict, input, expected, got, detail, stages: Vec::new() }))
    }
}

/// Advice for a program whose `errors` say that it missed a file which lies beside it.
fn folder_hint(program: &Program, errors: &str) -> Option<String> {
    let folder = program.own_files().last()?.parent().filter(|_| program.working_folder().is_none())?;
    let complaints = errors.lines().filter(|line| line.to_lowercase().contains("no such file"));
    let name = complaints
        .flat_map(|line| line.split([' ', '\'', '"', ':']))
        .find(|word| word.contains('.') && folder.join(word).is_file() && !Path::new(word).exists())?;
    let folder =
        std::env::current_dir().ok().and_then(|here| folder.strip_prefix(here).ok()).unwrap_or(folder);
    Some(format!(
        "\nIt ran in the current folder, and `{name}` is in its own. To run it there, name that folder: --program {}",
        shown(folder)
    ))
}

fn ends_rightly(expected: &str, got: &str) -> bool {
    got.split_whitespace().next_back() == Some(expected.trim()) && got.trim() != expected.trim()
}
