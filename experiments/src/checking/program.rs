//! Judges a user's program as a contest would: one case on standard input, one answer on standard output.

use std::collections::HashSet;
use std::time::Duration;

use tiltyard_algos::crosscheck::{Agreed, Oracle};
use tiltyard_algos::shrink::shrink;
use tiltyard_algos::{Finding, Problem, Verdict};
use tiltyard_reports::number;

use super::search::Judged;
use crate::process::{Limit, Limits, Outcome, Program};
use crate::records::Digest;

/// How much of a flood of output is worth showing.
const SHOWN_BYTES: usize = 200;

pub struct Contestant {
    /// The command line, as the user would type it.
    pub name: String,
    pub program: Program,
    pub limits: Limits,
}

impl Contestant {
    pub fn judge<P: Problem>(&self, oracle: &Oracle<P>, case: &P::Case) -> Judged {
        match self.run(oracle, case, self.limits)? {
            // A stall of the machine is not the program's fault, so it must be late twice.
            Err(finding) if finding.verdict == Verdict::Time => self.run(oracle, case, self.limits),
            judged => Ok(judged),
        }
    }

    /// The smallest case inside the contest's limits that gets the verdict of `finding`.
    pub fn shrink<P: Problem>(
        &self,
        oracle: &Oracle<P>,
        case: &P::Case,
        finding: Finding,
        go_on: impl FnMut() -> bool,
    ) -> Finding {
        // Waiting out an endless loop at every step would use up the time, so steps get a shorter
        // limit, and the case that they reach must still fail under the real one.
        let hasty = Limits { time: self.limits.time.min(Duration::from_millis(250)), ..self.limits };
        let limits = if finding.verdict == Verdict::Time { hasty } else { self.limits };
        let fails_alike = |case: &P::Case, limits| {
            let again = self.run(oracle, case, limits).ok()?.err()?;
            (again.verdict == finding.verdict && again.culprit == finding.culprit).then_some(*again)
        };
        // Steps often repeat, and starting an interpreter is the slow part.
        let mut tried = HashSet::new();
        let step = |step: &P::Case| {
            let is_allowed = P::fits_contest(step) || !P::fits_contest(case);
            (is_allowed && tried.insert(Digest::of(step.to_string()).0)).then(|| fails_alike(step, limits))?
        };
        let confirmed = shrink::<P, _>(case, step, go_on)
            .and_then(|(small, _)| Some((fails_alike(&small, self.limits)?, small)));
        let (finding, case) = confirmed.unwrap_or_else(|| (finding, case.clone()));
        Finding { stages: oracle.stages(&case, ""), ..finding }
    }

    fn run<P: Problem>(&self, oracle: &Oracle<P>, case: &P::Case, limits: Limits) -> Judged {
        let answer = match oracle.expected(case) {
            Ok(answer) => answer,
            Err(finding) => return Ok(Err(finding)),
        };
        let (input, expected) = (case.to_string(), P::program_answer(&answer));
        let Outcome { exceeded, mut output, ended, .. } =
            self.program.run(format!("{input}\n").as_bytes(), limits)?;
        output.truncate(if exceeded.is_some() { SHOWN_BYTES } else { limits.output });
        let mut got = String::from_utf8_lossy(&output).into_owned();
        let (verdict, mut detail) = match (exceeded, ended.exit) {
            (Some(Limit::Time), _) => (
                Verdict::Time,
                format!("It had not finished after {}.", number::seconds(limits.time.as_secs_f64())),
            ),
            (Some(Limit::Memory), _) => {
                (Verdict::Memory, format!("It used more than {}.", number::bytes(limits.memory as f64)))
            }
            (Some(Limit::Output), _) => (
                Verdict::TooMuchOutput,
                format!("It printed more than {}.", number::bytes(limits.output as f64)),
            ),
            (None, Some(exit)) if !exit.0.success() => (Verdict::Crash, format!("It {exit}.")),
            _ if got.split_whitespace().eq(expected.split_whitespace()) => {
                return Ok(Ok(Agreed::on::<P>(case, &answer)));
            }
            _ if got.split_whitespace().collect::<Vec<_>>().ends_with(&[expected.trim()]) => (
                Verdict::WrongAnswer,
                "It ends with the right answer; print anything else to standard error.".to_owned(),
            ),
            _ if answer.to_string() != expected => {
                (Verdict::WrongAnswer, format!("The right answer in full:\n{answer}"))
            }
            _ => (Verdict::WrongAnswer, String::new()),
        };
        got.truncate(got.floor_char_boundary(2 * expected.len() + 10 * SHOWN_BYTES));
        if !ended.errors.trim().is_empty() {
            detail = format!("{detail}\nThe end of its standard error:\n{}", ended.errors).trim().to_owned();
        }
        Ok(Err(Box::new(Finding {
            culprit: self.name.clone(),
            verdict,
            input,
            expected,
            got,
            detail,
            stages: Vec::new(),
        })))
    }
}
