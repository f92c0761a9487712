//! The `check` command.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;
use tiltyard_core::text::printable;
use tiltyard_reports::number::{count, counted};

use super::export::export;
use super::job::{Job, Request};
use super::plan::{Plan, Suspect};
use super::run::Checked;
use crate::command::{Common, Status};
use crate::failure;
use crate::input::Input;
use crate::output::{self, shown};
use crate::problem::{Checkable, Source, ToolFault, files};

const MOST_EXPORTED: u64 = 10_000;

/// Find a case on which an implementation, or your program, is wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {name} check --format input.txt --reference brute.py --program fast.cpp
  {name} check
  {name} check {problem} --contest -- solution.py
  {name} check {problem} --export tests --cases 50")]
pub struct Args {
    /// Run only this case, or those in this folder. Repeatable
    #[arg(long, value_name = "FILE", conflicts_with = "cases")]
    case: Vec<PathBuf>,
    /// Run only this input of the problem's fuzz target
    #[arg(long, value_name = "FILE", requires = "problem", conflicts_with_all = ["cases", "case"])]
    artifact: Option<PathBuf>,
    /// Check a deliberately wrong implementation, from `list --planted`
    #[arg(long, value_name = "NAME", requires = "problem", conflicts_with_all = ["command", "programs"])]
    planted: Option<String>,
    /// Write cases and answers here as .in and .out files, instead of checking
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "programs", "case", "artifact", "planted", "seconds"])]
    export: Option<PathBuf>,
    /// Where a failing case is saved [default: results/cases]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    request: Request,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let mut job = Job::new(&args.request, &common.problems, common.seed)?;
    let is_named = args.request.problem.is_some() || job.custom.is_some();
    ensure!(
        is_named || args.case.is_empty() && args.export.is_none(),
        "name a problem, or describe one with --format"
    );
    ensure!(
        job.custom.is_none() || args.planted.is_none() && args.artifact.is_none(),
        "only a problem in Rust has planted bugs and a fuzz target"
    );
    if let Some(name) = &args.planted {
        job.built_in[0].with_planted(name)?;
        job.plans[0].suspect = Suspect::Planted(name.clone());
    }
    if let Some(folder) = &args.export {
        let cases = args.request.cases.unwrap_or(50);
        ensure!(cases <= MOST_EXPORTED, "at most {} cases can be exported", count(MOST_EXPORTED));
        job.problems().try_for_each(|problem| export(&job, problem, folder, cases, common.seed))?;
        match common.json {
            true => output::print_json(&json!({ "cases": cases, "disagreement": null }))?,
            false => output::note(format!("wrote {} to {}", counted(cases, "case"), shown(folder))),
        }
        return Ok(Status::Done);
    }

    let mut results = Vec::new();
    for problem in job.problems() {
        let checks = job.check(problem, args.given(problem)?, None)?;
        for (plan, checked) in job.plans.iter().zip(&checks) {
            if !common.json {
                output::print(
                    describe(checked, plan)
                        + if checks.len() > 1 && checked.disagreement.is_none() { "\n" } else { "" },
                )?;
            }
            job.save(problem, plan, checked, args.out.as_deref());
            if !common.json && checks.len() > 1 && checked.disagreement.is_some() {
                output::print("")?;
            }
        }
        if !common.json && checks.len() > 1 {
            output::print(table(&checks))?;
        }
        results.extend(checks);
    }
    if common.json {
        let cases: u64 = results.iter().map(|checked| checked.cases).sum();
        let disagreement = results.iter().find_map(|checked| checked.disagreement.as_ref());
        output::print_json(&json!({ "cases": cases, "disagreement": disagreement, "problems": results }))?;
    }
    match results.iter().find_map(|checked| checked.tool_fault.clone()) {
        Some(fault) => Err(ToolFault(fault.into()).into()),
        None => Ok(Status::of_check(results.iter().all(Checked::passed))),
    }
}

impl Args {
    /// The cases that the user has chosen, if any.
    fn given(&self, problem: &dyn Checkable) -> Result<Option<Vec<Source>>> {
        if let Some(path) = &self.artifact {
            return Ok(Some(vec![Source::Bytes(Input::read(Some(path))?.bytes)]));
        }
        let mut sources = Vec::new();
        for path in &self.case {
            let paths = if path.is_dir() { saved_cases(path, problem.name())? } else { vec![path.clone()] };
            for path in paths {
                sources.push(problem.read(&Input::read(Some(&path))?)?);
            }
        }
        Ok((!sources.is_empty()).then_some(sources))
    }
}

/// The cases in `folder`, but for those that were saved for other problems.
fn saved_cases(folder: &Path, problem: &str) -> Result<Vec<PathBuf>> {
    let mut paths = files(folder, &["txt", "in"])?;
    paths.retain(|path| failure::saved_for(path).is_none_or(|name| name == problem));
    ensure!(
        !paths.is_empty(),
        "{} holds no .txt or .in file with a case of {}",
        shown(folder),
        printable(problem)
    );
    Ok(paths)
}

fn describe(checked: &Checked, plan: &Plan) -> String {
    let Checked { problem, cases, useful, disagreement, coverage, .. } = checked;
    let tried = match coverage {
        Some(coverage) => coverage.compared(),
        None => format!("{} ({} not trivial)", counted(*cases, "case"), count(*useful)),
    };
    let name = checked.program.as_deref().or(plan.planted()).map(printable);
    let outcome = match (disagreement, &checked.tool_fault, name) {
        (Some(finding), ..) => format!("case {} failed\n\n{}", count(*cases), failure::for_terminal(finding)),
        (_, Some(fault), name) => format!(
            "no verdict on {}, because {} failed",
            name.unwrap_or_default(),
            printable(&fault.culprit)
        ),
        (.., name) if let Some(flaw) = checked.flaw() => {
            format!("FAILED to test {}: {flaw}", name.unwrap_or_default())
        }
        _ if !checked.passed() => format!("FAILED: {tried} tested nothing; ask for more with --cases"),
        (.., None) => format!("{} agree on {tried}", counted(problem.rivals.len() as u64, "implementation")),
        (.., Some(name)) => format!("{name} is right on {tried}"),
    };
    let gaps = coverage
        .iter()
        .filter(|_| disagreement.is_none() && checked.tool_fault.is_none())
        .flat_map(|it| it.gaps());
    gaps.fold(format!("{}: {outcome}", printable(&problem.name)), |text, gap| {
        format!("{text}\n{}", printable(&gap))
    })
}

fn table(checks: &[Checked]) -> String {
    let row = |checked: &Checked| {
        vec![checked.program.clone().unwrap_or_default(), checked.verdict().to_owned(), count(checked.cases)]
    };
    let head = ["Program", "Verdict", "Cases"].map(String::from).to_vec();
    output::columns(&Vec::from_iter([head].into_iter().chain(checks.iter().map(row))), 2)
}
