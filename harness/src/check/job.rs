//! From the options that `check` and `report` share to problems, suspects and schedules.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use tiltyard_core::Finding;
use tiltyard_core::text::quote;

use super::plan::{Plan, RIVAL_TIME, Suspect};
use super::program::Solution;
use super::run::{Checked, check};
use super::schedule::{Cases, ENDLESS, Phase, Schedule};
use super::shrink::USUAL_TIME;
use crate::failure;
use crate::output::shown;
use crate::problem::{AnyProblem, Checkable, Custom, Options, Problems, SETTINGS, Source};
use crate::process::{Limits, MEGABYTE, Role, Runner};
use crate::program::{Program, prepare_all, split_label};

/// By default, a problem of the user's own is searched for so many cases or so long.
const CUSTOM_CASES: u64 = 20_000;
const CUSTOM_TIME: Duration = Duration::from_secs(25);
const TIME_FOR_EACH_PROGRAM: Duration = Duration::from_secs(4);

/// What to check.
#[derive(Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Request {
    /// A problem from `list`, or a folder with a problem.toml [default: all from `list`]
    pub problem: Option<String>,
    /// Your program, which reads one case and prints its answer [default: the problem's own implementations]
    #[arg(last = true)]
    pub command: Vec<String>,
    /// How many cases [default: 5000; 2000 for a program; for your own problem, 20000 or 25 s; 50 to export]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=ENDLESS))]
    pub cases: Option<u64>,
    /// Go on for about this long, or until --cases are done
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub seconds: Option<u64>,
    /// The time for making a failing case smaller [default: 20, or 20 time limits for a slow program]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=1_000_000))]
    pub shrink_seconds: Option<u64>,
    /// Hold your program to the built-in contest's limits: 1 s and 32 MB
    #[arg(long)]
    pub contest: bool,
    #[command(flatten)]
    pub options: Options,
}

/// A request with its files read and its programs built.
pub struct Job<'a> {
    pub request: &'a Request,
    /// The problems in Rust. There are none if there is one of the user's own.
    pub built_in: Vec<&'a dyn AnyProblem>,
    pub custom: Option<Custom>,
    pub plans: Vec<Plan>,
    /// The folder of the `problem.toml`.
    folder: Option<PathBuf>,
    seed: u64,
}

impl Request {
    fn folder(&self, problems: &Problems) -> Result<Option<PathBuf>> {
        let Some(name) = &self.problem else {
            let has_program = !self.options.programs.is_empty() || !self.command.is_empty();
            let is_here = has_program && self.options.own_words().is_empty() && Path::new(SETTINGS).exists();
            return Ok(is_here.then(|| ".".into()));
        };
        Ok(match Path::new(name) {
            _ if problems.find(name).is_ok() => None,
            file if file.ends_with(SETTINGS) => {
                Some(file.parent().filter(|it| *it != "").unwrap_or(Path::new(".")).to_owned())
            }
            folder if folder.join(SETTINGS).exists() => Some(folder.to_owned()),
            folder if folder.is_dir() => bail!("the folder {} has no {SETTINGS}", shown(folder)),
            file if file.is_file() => bail!(
                "{} is a file; a format is given with --format, and a program with --program",
                shown(file)
            ),
            _ => None,
        })
    }

    fn solutions(&self, options: &Options, is_custom: bool) -> Result<Vec<Solution>> {
        let (time_ms, memory_mb) = if self.contest { (1000, 32) } else { (2000, 1024) };
        let limits = Limits {
            time: Duration::from_millis(options.time_ms.unwrap_or(time_ms)),
            memory: options.memory_mb.unwrap_or(memory_mb) * MEGABYTE,
            output: if is_custom { 64 << 20 } else { 4 << 20 },
        };
        // A command after `--` takes the place of a folder's programs, as `--program` does.
        let listed = if self.command.is_empty() { &options.programs } else { &self.options.programs };
        let mut named = Vec::from_iter(listed.iter().map(|text| vec!["--program".to_owned(), text.clone()]));
        named.extend((!self.command.is_empty()).then(|| [&["--".to_owned()], &self.command[..]].concat()));
        let solutions = prepare_all(&named, |words| {
            let (name, program) = match &words[1..] {
                [text] => split_label(text, |_| false).and_then(|(label, text)| {
                    Ok((label.unwrap_or(text).to_owned(), Program::named(text)?))
                })?,
                command => (shlex::try_join(command.iter().map(String::as_str))?, Program::resolve(command)?),
            };
            Ok(Solution { name, words: words.clone(), runner: Runner::new(program, Role::Suspect), limits })
        });
        let solutions: Vec<Solution> = solutions?.into_iter().collect::<Result<_>>()?;
        let mut names = HashSet::new();
        match solutions.iter().find(|solution| !names.insert(&solution.name)) {
            Some(twin) => {
                bail!("two programs are called {}; give one a label, as in new=sol.cpp", quote(&twin.name))
            }
            None => Ok(solutions),
        }
    }
}

impl<'a> Job<'a> {
    pub fn new(request: &'a Request, problems: &'a Problems, seed: u64) -> Result<Self> {
        let folder = request.folder(problems)?;
        let options = folder
            .as_ref()
            .map_or_else(|| Ok(request.options.clone()), |it| request.options.over_folder(it))?;
        let own = options.own_words();
        let is_custom = folder.is_some() || !own.is_empty() && request.problem.is_none();
        let built_in = if is_custom { Vec::new() } else { problems.select(request.problem.as_deref())? };
        if let ([problem, ..], [flag, ..]) = (&built_in[..], &own[..]) {
            bail!("{flag} describes a problem of your own, so it cannot go with `{}`", problem.name());
        }
        let has_program = !options.programs.is_empty() || !request.command.is_empty();
        ensure!(
            is_custom || request.problem.is_some() || !has_program,
            "name the problem that the program solves, or describe it with --format and --reference"
        );
        ensure!(
            has_program || is_custom || !request.contest && options.memory_mb.is_none(),
            "--contest and --memory-mb are for a program; give one with --program"
        );

        let time = options.time_ms.map(Duration::from_millis);
        // The reference is no slower for being compared with a program.
        let rival_time =
            if has_program || is_custom { time.max(Some(RIVAL_TIME)) } else { time }.unwrap_or(RIVAL_TIME);
        let patience = request.seconds.map_or(rival_time, |seconds| {
            rival_time.min(Duration::from_secs(seconds / 4).max(time.unwrap_or(Duration::from_secs(2))))
        });
        let custom = is_custom.then(|| Custom::load(&options, folder.as_deref(), patience)).transpose()?;
        let suspects =
            request.solutions(&options, is_custom)?.into_iter().map(Box::new).map(Suspect::Program);
        let suspects = suspects.chain((!has_program).then_some(Suspect::Rivals));
        let plans = suspects.map(|suspect| Plan { suspect, rival_time }).collect();
        Ok(Self { request, built_in, custom, plans, folder, seed })
    }

    pub fn problems(&self) -> impl Iterator<Item = &dyn Checkable> {
        self.built_in
            .iter()
            .map(|&it| it as &dyn Checkable)
            .chain(self.custom.iter().map(|it| it as &dyn Checkable))
    }

    pub fn has_programs(&self) -> bool {
        self.plans[0].solution().is_some()
    }

    /// The phase of `count` generated cases for a problem in Rust.
    pub fn seeded(&self, count: u64, for_program: bool) -> Phase {
        let source = if for_program { Source::Contest } else { Source::Full };
        Phase { cases: Cases::Seeded { source, seed: self.seed }, count, until: 1.0 }
    }

    /// Checks one of its problems: on the `given` cases if there are any. `cases` replaces the usual number.
    pub fn check(
        &self,
        problem: &dyn Checkable,
        given: Option<Vec<Source>>,
        cases: Option<u64>,
    ) -> Result<Vec<Checked>> {
        let Request { seconds, shrink_seconds, .. } = *self.request;
        let asked = seconds.map(|seconds| Duration::from_secs(seconds) / self.problems().count() as u32);
        let cases = self.request.cases.or(asked.map(|_| ENDLESS)).or(cases);
        let usual = (problem.as_custom().is_some() && cases.is_none())
            .then(|| CUSTOM_TIME.max(TIME_FOR_EACH_PROGRAM * self.plans.len() as u32));
        let (search_time, total_time) =
            (asked.map(|it| it.mul_f64(0.85)).or(usual), asked.or(usual.map(|it| it + USUAL_TIME)));
        if let Some(custom) = problem.as_custom() {
            ensure!(
                self.has_programs(),
                "give the program to check with --program, or write cases with --export"
            );
            ensure!(
                custom.can_judge() || !custom.makes_cases() && given.is_none(),
                "give a trusted program with --reference, or a checker, to tell right answers from wrong"
            );
            ensure!(
                given.is_some() || custom.makes_cases() || !custom.samples().is_empty(),
                "give --format or --generator, to make cases"
            );
        }
        let phases =
            match (given, problem.as_custom()) {
                (Some(sources), _) => vec![Phase::given(sources)],
                (_, Some(custom)) => {
                    Phase::all_of(custom, cases.unwrap_or(CUSTOM_CASES), search_time.is_some(), self.seed)
                }
                _ => vec![self.seeded(
                    cases.unwrap_or(if self.has_programs() { 2000 } else { 5000 }),
                    self.has_programs(),
                )],
            };
        let shrink_time = shrink_seconds.map(Duration::from_secs);
        check(
            problem,
            &self.plans,
            &Schedule { phases, search_time, total_time, is_strict: asked.is_some(), shrink_time },
        )
    }

    /// Saves the case on which a suspect or a tool failed, with the options that show it again.
    pub fn save(&self, problem: &dyn Checkable, plan: &Plan, checked: &Checked, folder: Option<&Path>) {
        let Some(finding) = checked
            .disagreement
            .as_ref()
            .or(checked.tool_fault.as_ref())
            .filter(|it| !it.input.is_empty() || checked.disagreement.is_some())
        else {
            return;
        };
        self.save_finding(problem, plan, finding, folder);
    }

    pub fn save_finding(
        &self,
        problem: &dyn Checkable,
        plan: &Plan,
        finding: &Finding,
        folder: Option<&Path>,
    ) {
        let named = problem.as_custom().map_or_else(
            || Some(problem.name().to_owned()),
            |_| Some(self.folder.as_ref()?.to_string_lossy().into_owned()),
        );
        let mut options = self.request.options.words();
        options.extend(plan.planted().into_iter().flat_map(|name| ["--planted".to_owned(), name.to_owned()]));
        options.extend(self.request.contest.then(|| "--contest".to_owned()));
        options.extend(plan.solution().into_iter().flat_map(|solution| solution.words.clone()));
        failure::save(problem, finding, folder, named.as_deref(), &options);
    }
}
