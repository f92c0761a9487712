//! The `check` command.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgGroup, value_parser};
use serde_json::json;
use tiltyard_core::text::printable;
use tiltyard_reports::number::{count, counted};

use super::export::export;
use super::plan::{Cases, Plan, RIVAL_TIME, Suspect};
use super::program::Solution;
use super::run::{Checked, check};
use crate::command::{Common, Status};
use crate::input::Input;
use crate::output::shown;
use crate::problem::{AnyProblem, Source};
use crate::process::{Limits, MEGABYTE, Role, Runner};
use crate::program::{Program, split_label};
use crate::{failure, output};

const MOST_EXPORTED: u64 = 10_000;

/// Find a case on which an implementation, or your program, is wrong
#[derive(clap::Args)]
#[command(group = ArgGroup::new("solution").args(["command", "program"]), after_help = "Examples:
  {name} check
  {name} check {problem} --contest -- solution.py
  {name} check {problem} --export tests --cases 50")]
pub struct Args {
    /// A problem from `list` [default: all]
    problem: Option<String>,
    /// Your program, which reads one case and prints its answer [default: the problem's own implementations]
    #[arg(last = true, requires = "problem")]
    command: Vec<String>,
    /// The same in one argument: a source file, a folder, an executable or a command, after any LABEL=
    #[arg(long, value_name = "PROGRAM", requires = "problem")]
    program: Option<String>,
    /// How many cases [default: 5000; 2000 for a program; 50 to export]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    cases: Option<u64>,
    /// Run only this case, in its text form
    #[arg(long, value_name = "FILE", requires = "problem", conflicts_with = "cases")]
    case: Option<PathBuf>,
    /// Run only this input of the problem's fuzz target
    #[arg(long, value_name = "FILE", requires = "problem", conflicts_with_all = ["cases", "case"])]
    artifact: Option<PathBuf>,
    /// Check a deliberately wrong implementation, from `list --planted`
    #[arg(long, value_name = "NAME", requires = "problem", conflicts_with = "solution")]
    planted: Option<String>,
    /// Write cases and answers here as .in and .out files, instead of checking
    #[arg(long, value_name = "DIR", requires = "problem", conflicts_with_all = ["solution", "case", "artifact", "planted"])]
    export: Option<PathBuf>,
    /// The time for making a failing case smaller [default: 20, or 20 time limits for a slow program]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=1_000_000))]
    shrink_seconds: Option<u64>,
    /// Where a failing case is saved [default: results/cases]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Hold your program to the contest's limits: 1 s and 32 MB
    #[arg(long, requires = "solution")]
    contest: bool,
    /// The time for a case [default: 2000 for your program, 5000 for each implementation in Rust]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=3_600_000))]
    time_ms: Option<u64>,
    /// Your program's memory [default: 1024]
    #[arg(long, value_name = "N", requires = "solution", value_parser = value_parser!(u64).range(8..=1_000_000))]
    memory_mb: Option<u64>,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let problems = common.problems.select(args.problem.as_deref())?;
    if let Some(folder) = &args.export {
        let cases = args.cases.unwrap_or(50);
        ensure!(cases <= MOST_EXPORTED, "at most {} cases can be exported", count(MOST_EXPORTED));
        export(problems[0], &args.plan(problems[0], common.seed)?, folder, cases, common.seed)?;
        match common.json {
            true => output::print_json(&json!({ "cases": cases, "disagreement": null }))?,
            false => output::note(format!("wrote {} to {}", counted(cases, "case"), shown(folder))),
        }
        return Ok(Status::Done);
    }

    let plan = args.plan(problems[0], common.seed)?;
    let mut results = Vec::new();
    for problem in problems {
        let checked = check(problem, &plan)?;
        if !common.json {
            output::print(describe(&checked, &plan))?;
        }
        if let Some(finding) = &checked.disagreement {
            failure::save(problem, finding, args.out.as_deref(), &args.options_to_repeat());
        }
        results.push(checked);
    }
    if common.json {
        let cases: u64 = results.iter().map(|checked| checked.cases).sum();
        let disagreement = results.iter().find_map(|checked| checked.disagreement.as_ref());
        output::print_json(&json!({ "cases": cases, "disagreement": disagreement, "problems": results }))?;
    }
    Ok(Status::of_check(results.iter().all(Checked::passed)))
}

impl Args {
    /// An option that names a case or a bug also names `problem`.
    fn plan(&self, problem: &dyn AnyProblem, seed: u64) -> Result<Plan> {
        let cases = match (&self.case, &self.artifact) {
            (Some(path), _) => {
                let source = |text: &str| Source::Text(text.to_owned());
                Cases::One(
                    Input::read(Some(path))?
                        .parse(|text| problem.case(&source(text)).map(|_| source(text)))?,
                )
            }
            (_, Some(path)) => Cases::One(Source::Bytes(Input::read(Some(path))?.bytes)),
            _ => Cases::Generated {
                count: self.cases.unwrap_or(if self.has_solution() { 2000 } else { 5000 }),
                seed,
            },
        };
        let time = self.time_ms.map(Duration::from_millis);
        let (suspect, rival_time) = match &self.planted {
            Some(name) => (problem.with_planted(name).map(|_| Suspect::Planted(name.clone()))?, time),
            None if !self.has_solution() => (Suspect::Rivals, time),
            // The reference is no slower for being compared with a program.
            None => (Suspect::Program(self.solution()?), time.max(Some(RIVAL_TIME))),
        };
        let shrink_time = self.shrink_seconds.map(Duration::from_secs);
        Ok(Plan { suspect, cases, rival_time: rival_time.unwrap_or(RIVAL_TIME), shrink_time })
    }

    fn has_solution(&self) -> bool {
        self.program.is_some() || !self.command.is_empty()
    }

    fn solution(&self) -> Result<Solution> {
        let (time_ms, memory_mb) = if self.contest { (1000, 32) } else { (2000, 1024) };
        let limits = Limits {
            time: Duration::from_millis(self.time_ms.unwrap_or(time_ms)),
            memory: self.memory_mb.unwrap_or(memory_mb) * MEGABYTE,
            output: 1 << 22,
        };
        let (name, program) = match (&self.program, &self.command[..]) {
            (Some(text), _) | (None, [text]) => {
                let (label, text) = split_label(text, |_| false)?;
                (label.unwrap_or(text).to_owned(), Program::named(text)?)
            }
            (None, words) => (shlex::try_join(words.iter().map(String::as_str))?, Program::resolve(words)?),
        };
        Ok(Solution { name, runner: Runner::new(program, Role::Suspect), limits })
    }

    /// The options without which a saved case would be judged differently.
    fn options_to_repeat(&self) -> Vec<String> {
        let number = |value: Option<u64>| value.map(|value| value.to_string());
        let options = [
            ("--planted", self.planted.clone()),
            ("--program", self.program.clone()),
            ("--time-ms", number(self.time_ms)),
            ("--memory-mb", number(self.memory_mb)),
        ];
        let options = options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        let mut words: Vec<String> = options.flatten().collect();
        words.extend(self.contest.then(|| "--contest".to_owned()));
        words.extend((!self.command.is_empty()).then(|| "--".to_owned()));
        [words, self.command.clone()].concat()
    }
}

fn describe(checked: &Checked, plan: &Plan) -> String {
    let Checked { problem, cases, useful, disagreement, .. } = checked;
    let tried = format!("{} ({} not trivial)", counted(*cases, "case"), count(*useful));
    let outcome = match (disagreement, &plan.suspect) {
        (Some(finding), _) => format!("case {} failed\n\n{finding}", count(*cases)),
        _ if !checked.passed() => format!("FAILED: {tried} tested nothing; ask for more with --cases"),
        (_, Suspect::Rivals) => {
            format!("{} agree on {tried}", counted(problem.rivals.len() as u64, "implementation"))
        }
        (_, Suspect::Planted(name) | Suspect::Program(Solution { name, .. })) => {
            format!("{} is right on {tried}", printable(name))
        }
    };
    format!("{}: {outcome}", problem.name)
}
