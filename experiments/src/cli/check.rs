//! `tiltyard check`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::json;
use tiltyard_algos::Finding;
use tiltyard_algos::text::printable;
use tiltyard_reports::number::{count, counted};

use super::Status;
use super::flags::Common;
use crate::checking::{Cases, Checked, Contestant, Plan, SHRINK_SECONDS, Suspect};
use crate::input::Input;
use crate::output::shown;
use crate::process::{Limits, Program};
use crate::records::{Digest, default_folder};
use crate::{output, pages};

const MOST_EXPORTED: u64 = 10_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltyard check
  tiltyard check marbles --contest -- python3 solution.py
  tiltyard check marbles --export tests --cases 50")]
pub struct Args {
    /// A problem from `tiltyard list` [default: all]
    problem: Option<String>,
    /// Your program, which reads one case and prints its answer [default: our implementations]
    #[arg(last = true, requires = "problem")]
    command: Vec<String>,
    /// How many cases [default: 5000; 2000 for a program; 50 to export]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    cases: Option<u64>,
    /// Run only this case, in its text form
    #[arg(long, value_name = "FILE", requires = "problem", conflicts_with = "cases")]
    case: Option<PathBuf>,
    /// Run only this input of the problem's fuzz target
    #[arg(long, value_name = "FILE", requires = "problem", conflicts_with_all = ["cases", "case"])]
    artifact: Option<PathBuf>,
    /// Check a deliberately wrong implementation, from `tiltyard list --planted`
    #[arg(long, value_name = "NAME", requires = "problem", conflicts_with = "command")]
    planted: Option<String>,
    /// Write cases and answers here as .in and .out files, instead of checking
    #[arg(long, value_name = "DIR", requires = "problem", conflicts_with_all = ["command", "case", "artifact", "planted"])]
    export: Option<PathBuf>,
    /// The time for making a failing case smaller
    #[arg(long, value_name = "N", default_value_t = SHRINK_SECONDS)]
    shrink_seconds: u64,
    /// Where a failing case is saved [default: results/cases]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Hold your program to the contest's limits: 1 s and 32 MB
    #[arg(long, requires = "command")]
    contest: bool,
    /// Your program's time for a case [default: 2000]
    #[arg(long, value_name = "N", requires = "command", value_parser = value_parser!(u64).range(1..=3_600_000))]
    time_ms: Option<u64>,
    /// Your program's memory [default: 1024]
    #[arg(long, value_name = "N", requires = "command", value_parser = value_parser!(u64).range(8..=1_000_000))]
    memory_mb: Option<u64>,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let problems = common.problems.select(args.problem.as_deref())?;
    if let Some(folder) = &args.export {
        let cases = args.cases.unwrap_or(50);
        ensure!(cases <= MOST_EXPORTED, "at most {} cases can be exported", count(MOST_EXPORTED));
        (problems[0].export)(folder, cases, common.seed)?;
        match common.json {
            true => output::print_json(&json!({ "cases": cases, "disagreement": null }))?,
            false => output::note(format!("wrote {} to {}", counted(cases, "case"), shown(folder))),
        }
        return Ok(Status::Done);
    }

    let plan = args.plan(common.seed)?;
    let mut results = Vec::new();
    for problem in problems {
        let checked = (problem.check)(&plan)?;
        if !common.json {
            output::print(describe(&checked, &plan))?;
        }
        if let Some(finding) = &checked.disagreement {
            // The finding stands, even if it cannot be saved.
            output::note(
                args.save(&checked, finding)
                    .unwrap_or_else(|error| printable(&format!("not saved: {error:#}"))),
            );
        }
        results.push(checked);
    }
    if common.json {
        let cases: u64 = results.iter().map(|checked| checked.cases).sum();
        let disagreement = results.iter().find_map(|checked| checked.disagreement.as_ref());
        output::print_json(&json!({ "cases": cases, "disagreement": disagreement, "problems": results }))?;
    }
    Ok(if results.iter().all(Checked::passed) { Status::Done } else { Status::FoundFault })
}

impl Args {
    fn plan(&self, seed: u64) -> Result<Plan> {
        let suspect = match &self.planted {
            Some(name) => Suspect::Planted(name.clone()),
            None if self.command.is_empty() => Suspect::Rivals,
            None => {
                let (time_ms, memory_mb) = if self.contest { (1000, 32) } else { (2000, 1024) };
                let limits = Limits {
                    time: Duration::from_millis(self.time_ms.unwrap_or(time_ms)),
                    // The contest's "32,000 ko".
                    memory: self.memory_mb.unwrap_or(memory_mb) * 1000 * 1024,
                    output: 1 << 22,
                };
                let name = shlex::try_join(self.command.iter().map(String::as_str))?;
                Suspect::Program(Contestant { name, program: Program::resolve(&self.command)?, limits })
            }
        };
        let cases = match (&self.case, &self.artifact) {
            (Some(path), _) => Cases::Text(Input::read(Some(path))?),
            (_, Some(path)) => Cases::Artifact(Input::read(Some(path))?),
            _ => Cases::Generated {
                count: self.cases.unwrap_or(if self.command.is_empty() { 5000 } else { 2000 }),
                seed,
            },
        };
        Ok(Plan { suspect, cases, shrink_time: Duration::from_secs(self.shrink_seconds) })
    }

    /// Saves the case and a page that shows it, each named after its contents. Says where.
    fn save(&self, checked: &Checked, finding: &Finding) -> Result<String> {
        let folder = self.out.clone().unwrap_or_else(|| default_folder("cases", None));
        let file = |extension: &str, contents: String| {
            let name = format!("{}-{:08x}.{extension}", checked.problem.name, Digest::of(&contents).0 >> 32);
            (folder.join(name), contents)
        };
        let case = file("txt", format!("{}\n", finding.input));
        let command = self.replay_command(&checked.problem.name, &case.0)?;
        let page = file("html", pages::disagreement_page(&checked.problem, finding, &command));
        let saved = format!("\nSee it:       {}\nRun it again: {}", shown(&page.0), printable(&command));
        output::save_new(&[case, page])?;
        Ok(saved)
    }

    fn replay_command(&self, problem: &str, case: &Path) -> Result<String> {
        let mut words: Vec<String> =
            ["tiltyard", "check", problem, "--case", &case.to_string_lossy()].map(String::from).into();
        let number = |value: Option<u64>| value.map(|value| value.to_string());
        let options = [
            ("--planted", self.planted.clone()),
            ("--time-ms", number(self.time_ms)),
            ("--memory-mb", number(self.memory_mb)),
        ];
        words.extend(
            options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten(),
        );
        words.extend(self.contest.then(|| "--contest".to_owned()));
        words.extend((!self.command.is_empty()).then(|| "--".to_owned()));
        Ok(shlex::try_join(words.iter().chain(&self.command).map(String::as_str))?)
    }
}

fn describe(checked: &Checked, plan: &Plan) -> String {
    let Checked { problem, cases, useful, disagreement } = checked;
    let tried = format!("{} ({} not trivial)", counted(*cases, "case"), count(*useful));
    let outcome = match (disagreement, &plan.suspect) {
        (Some(finding), _) => format!("case {} failed\n\n{finding}", count(*cases)),
        _ if !checked.passed() => format!("FAILED: {tried} tested nothing; ask for more with --cases"),
        (_, Suspect::Rivals) => {
            format!("{} agree on {tried}", counted(problem.rivals.len() as u64, "implementation"))
        }
        (_, Suspect::Planted(name) | Suspect::Program(Contestant { name, .. })) => {
            format!("{} is right on {tried}", printable(name))
        }
    };
    format!("{}: {outcome}", problem.name)
}
