//! Judges a user's program as a contest would: one case on standard input, one answer on standard output.

use std::time::Duration;

use anyhow::Result;
use tiltyard_core::{Finding, Verdict};
use tiltyard_reports::number::{bytes, seconds};

use crate::problem::Answered;
use crate::process::{Limit, Limits, Outcome, Run, Runner, WorkingFolder};

/// How much of a flood of output is worth showing.
const SHOWN_BYTES: usize = 200;

/// A program that claims to solve the problem.
pub struct Solution {
    /// Its label, or its command line as the user would type it.
    pub name: String,
    pub runner: Runner,
    pub limits: Limits,
}

impl Solution {
    /// Runs it on one case. An output that is not word for word the expected one goes to `ask_judge`.
    pub fn judge(
        &self,
        answered: &Answered,
        time_cap: Duration,
        folder: WorkingFolder,
        mut ask_judge: impl FnMut(&str) -> Result<Option<Answered>>,
    ) -> Result<Option<Finding>> {
        let limits = Limits { time: self.limits.time.min(time_cap), ..self.limits };
        let input = format!("{}\n", answered.input);
        let run = Run { arguments: &[], input: input.as_bytes(), limits, folder };
        let judge =
            |outcome| Ok(self.finding(answered, limits, outcome, &mut ask_judge)?.map_or(Ok(()), Err));
        Ok(self.runner.judge(run, judge)?.err())
    }

    fn finding(
        &self,
        Answered { input, expected, .. }: &Answered,
        limits: Limits,
        Outcome { exceeded, mut output, ended }: Outcome,
        ask_judge: impl FnOnce(&str) -> Result<Option<Answered>>,
    ) -> Result<Option<Finding>> {
        output.truncate(if exceeded.is_some() { SHOWN_BYTES } else { limits.output });
        let mut got = String::from_utf8_lossy(&output).into_owned();
        let (verdict, mut detail) = match (exceeded, ended.exit) {
            (Some(Limit::Time), _) => {
                (Verdict::Time, format!("It had not finished after {}.", seconds(limits.time.as_secs_f64())))
            }
            (Some(Limit::Memory), _) => {
                (Verdict::Memory, format!("It used more than {}.", bytes(limits.memory as f64)))
            }
            (Some(Limit::Output), _) => {
                (Verdict::TooMuchOutput, format!("It printed more than {}.", bytes(limits.output as f64)))
            }
            (None, Some(exit)) if !exit.0.success() => (Verdict::Crash, format!("It {exit}.")),
            _ if got.split_whitespace().eq(expected.split_whitespace()) => return Ok(None),
            _ => match ask_judge(&got)? {
                Some(judged) if judged.is_accepted => return Ok(None),
                judged => (Verdict::WrongAnswer, hint(expected, &got, judged.and_then(|it| it.in_full))),
            },
        };
        got.truncate(got.floor_char_boundary(2 * expected.len() + 10 * SHOWN_BYTES));
        if !ended.errors.trim().is_empty() {
            detail = format!("{detail}\nThe end of its standard error:\n{}", ended.errors).trim().to_owned();
        }
        let (culprit, input, expected) = (self.name.clone(), input.clone(), expected.clone());
        Ok(Some(Finding { culprit, verdict, input, expected, got, detail, stages: Vec::new() }))
    }
}

fn hint(expected: &str, got: &str, in_full: Option<String>) -> String {
    if got.split_whitespace().next_back() == Some(expected.trim()) {
        return "It ends with the right answer; print anything else to standard error.".to_owned();
    }
    in_full.map(|answer| format!("The right answer in full:\n{answer}")).unwrap_or_default()
}
