//! A program that helps to check others: a reference, a generator, a validator or a checker.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use tiltyard_core::{Finding, Verdict};

use crate::failure_text;
use crate::process::{Limits, MEGABYTE, Outcome, Role, Run, Runner, WorkingFolder};
use crate::program::{Program, split_label};

const MEMORY: u64 = 4096 * MEGABYTE;
const OUTPUT: usize = 128 << 20;
const LARGEST_SOURCE: u64 = 1 << 20;

/// The failure of a tool. It is an error, so that no one can take it for a verdict on the program being checked.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{} is at fault: it {}\n{}", .0.culprit, failure_text::deed(.0.verdict), failure_text::of_tool(.0))]
pub struct ToolFault(pub Box<Finding>);

pub struct Tool {
    /// Such as "the reference `brute.py`".
    pub title: String,
    runner: Runner,
    /// The arguments from the first that holds `{seed}` or `{size}`. The runner does not have them.
    pub template: Vec<String>,
}

impl Tool {
    pub fn new(role: &str, text: &str) -> Result<Self> {
        let (label, text) = split_label(text, |_| false)?;
        let mut program = Program::named(text).with_context(|| format!("the {role} cannot be run"))?;
        let is_template =
            |word: &OsString| ["{seed}", "{size}"].iter().any(|it| word.to_string_lossy().contains(it));
        let fixed = program.arguments.iter().position(is_template).unwrap_or(program.arguments.len());
        let template =
            program.arguments.drain(fixed..).map(|word| word.to_string_lossy().into_owned()).collect();
        Ok(Self {
            title: format!("the {role} `{}`", label.unwrap_or(text)),
            runner: Runner::new(program, Role::Tool),
            template,
        })
    }

    /// What stands between quotes in its source, a line each. A word that matters to a problem is often there.
    pub fn quoted_texts(&self) -> String {
        let is_small = |path: &&PathBuf| path.metadata().is_ok_and(|it| it.len() <= LARGEST_SOURCE);
        let sources = self.runner.program().own_files().iter().filter(is_small);
        let sources = Vec::from_iter(sources.filter_map(|path| fs::read_to_string(path).ok()));
        let lines = sources.iter().flat_map(|source| source.lines());
        let quoted = lines.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
        Vec::from_iter(BTreeSet::from_iter(quoted)).join("\n")
    }

    /// What a validator or a checker complains of, if anything. A run of which `read` makes nothing is a crash.
    /// A fork's complaint is repeated in a fresh process if it `needs_confirming`.
    pub fn complaint(
        &self,
        arguments: &[OsString],
        input: &str,
        time: Duration,
        needs_confirming: bool,
        read: impl Fn(&Outcome) -> Option<Option<String>>,
    ) -> Result<Result<Option<String>, ToolFault>> {
        let run = run(arguments, input, time);
        let judge = |outcome| match self.read(run, &outcome, &read) {
            Ok(complaint) if complaint.is_none() || !needs_confirming => Ok(Ok(complaint)),
            other => Ok(Err(other)),
        };
        Ok(self.runner.judge(run, judge)?.map_or_else(|failure| failure, Ok))
    }

    /// What it prints, if it exits with status 0.
    pub fn output(
        &self,
        arguments: &[OsString],
        input: &str,
        time: Duration,
    ) -> Result<Result<String, ToolFault>> {
        let run = run(arguments, input, time);
        self.runner.judge(run, |outcome| Ok(self.read(run, &outcome, printed)))
    }

    /// What a fresh process prints, if that is not the `earlier` output.
    pub fn correction(&self, input: &str, time: Duration, earlier: &str) -> Result<Option<String>> {
        let run = run(&[], input, time);
        let outcome = self.runner.correction(run, earlier.as_bytes())?;
        Ok(outcome.map(|outcome| self.read(run, &outcome, printed)).transpose()?)
    }

    /// What `read` makes of a run that kept within its limits.
    fn read<T>(
        &self,
        run: Run,
        outcome: &Outcome,
        read: impl Fn(&Outcome) -> Option<T>,
    ) -> Result<T, ToolFault> {
        outcome.exceeded.is_none().then(|| read(outcome)).flatten().ok_or_else(|| {
            let ending = || (Verdict::Crash, "It exited with status 0, which is no verdict.".to_owned());
            let (verdict, detail) = failure_text::of_run(outcome, run.limits).unwrap_or_else(ending);
            self.fault(
                verdict,
                &String::from_utf8_lossy(run.input),
                failure_text::with_errors(detail, outcome),
            )
        })
    }

    pub fn fault(&self, verdict: Verdict, input: &str, detail: String) -> ToolFault {
        let (expected, got, stages) = Default::default();
        let input = input.strip_suffix('\n').unwrap_or(input).to_owned();
        ToolFault(Box::new(Finding {
            culprit: self.title.clone(),
            verdict,
            input,
            expected,
            got,
            detail,
            stages,
        }))
    }
}

fn run<'a>(arguments: &'a [OsString], input: &'a str, time: Duration) -> Run<'a> {
    let limits = Limits { time, memory: MEMORY, output: OUTPUT };
    Run { arguments, input: input.as_bytes(), limits, folder: WorkingFolder::Private }
}

fn printed(outcome: &Outcome) -> Option<String> {
    (status(outcome)? == 0).then(|| String::from_utf8_lossy(&outcome.output).into_owned())
}

/// None after a signal.
pub fn status(outcome: &Outcome) -> Option<i32> {
    outcome.ended.exit?.0.code()
}

/// The time that a validator or a checker has for so many bytes.
pub fn time_for(bytes: usize) -> Duration {
    Duration::from_secs(3) + Duration::from_micros(5 * bytes as u64)
}
