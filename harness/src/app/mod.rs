//! The command line: which problems, game and commands it has, and how it is run.

mod list;
mod part;
mod render;
mod report;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{ArgMatches, Args, FromArgMatches};
use tiltyard_core::text::printable;
use tiltyard_core::{Problem, Visitor};

pub use self::part::{ReportOptions, ReportPart};
use self::render::Pages;
use crate::arena::commands::{duel, games, merge, replay, tournament, tune};
use crate::arena::{self, BuiltinBot, GamePages, Referee};
use crate::command::{Common, Status};
use crate::interrupt::Interrupted;
use crate::problem::{AnyProblem, Illustrate, Problems, Typed};
use crate::process::{SUPERVISOR_COMMAND, supervise};
use crate::worker::WORKER_COMMAND;
use crate::{bench, check, output, study};

type Run = Box<dyn FnOnce(&ArgMatches, &Common) -> Result<Status>>;

/// A command line. It goes by the name of the program that runs it.
///
/// Call [`App::run`] first thing in `main`: rivals and other programs are run from further copies of this
/// program, so whatever `main` does before is done again in each.
pub struct App {
    problems: Problems,
    commands: Vec<(clap::Command, Run)>,
    /// The game's name and its built-in bots.
    bots: Option<list::Bots>,
    pages: Pages,
}

/// Runs a command line with `P` as the only problem.
pub fn main_for<P: Problem>() -> ExitCode {
    let mut app = App::new();
    app.visit::<P>();
    app.run()
}

/// Adds each problem that it visits.
impl Visitor for App {
    fn visit<P: Problem>(&mut self) {
        self.problems.0.push(Box::new(Typed::<P>::new(None)));
    }
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}

impl App {
    /// With every generic command, and as yet no problem. Games need `--referee` or `--relay`.
    pub fn new() -> Self {
        let mut app = Self {
            problems: Problems::default(),
            commands: Vec::new(),
            bots: None,
            pages: Pages {
                games: arena::commands::draft::<Referee>,
                for_author: arena::commands::for_author::<Referee>,
                parts: Vec::new(),
            },
        };
        app.command("check", check::command::run);
        app.command("bench", bench::command::run);
        app.command("study", study::command::run);
        app.arena::<Referee>();
        app
    }

    /// Draws the failing cases of `P`, which must have been added, in its own way.
    pub fn illustrate<P: Problem>(&mut self, illustrate: Illustrate) {
        for problem in self.problems.0.iter_mut().filter(|problem| problem.name() == P::NAME) {
            *problem = Box::new(Typed::<P>::new(Some(illustrate)));
        }
    }

    /// Makes `G` the game that is played when no referee is given. A command line has one such game at most.
    pub fn game<G: GamePages>(&mut self) {
        self.arena::<G>();
        self.bots = Some((G::NAME, G::builtins as fn() -> Vec<BuiltinBot>));
        self.pages.games = arena::commands::draft::<G>;
        self.pages.for_author = arena::commands::for_author::<G>;
    }

    fn arena<G: GamePages>(&mut self) {
        self.command("tournament", tournament::run::<G>);
        self.command("duel", duel::run::<G>);
        self.command("tune", tune::run::<G>);
        self.command("merge", merge::run::<G>);
        self.command("games", games::run::<G>);
        self.command("replay", replay::run::<G>);
    }

    /// Adds an experiment to `report`, after the checks and the timings.
    pub fn report_part(&mut self, part: ReportPart) {
        self.pages.parts.push(part);
    }

    /// Adds or replaces a command, whose help is the documentation of `A`. In the text that follows its options, `{name}`
    /// stands for the program and `{problem}` for its first problem.
    pub fn command<A: Args>(
        &mut self,
        name: &'static str,
        run: impl FnOnce(A, &Common) -> Result<Status> + 'static,
    ) {
        let run: Run = Box::new(|matches, common| run(A::from_arg_matches(matches)?, common));
        self.commands.retain(|(command, _)| command.get_name() != name);
        self.commands.push((A::augment_args(clap::Command::new(name)), run));
    }

    /// Does what the program's arguments ask.
    pub fn run(self) -> ExitCode {
        match self.dispatch() {
            Ok(status) => ExitCode::from(status as u8),
            Err(error) if error.is::<Interrupted>() => ExitCode::from(Interrupted::STATUS),
            Err(error) => {
                let lines: Vec<String> = format!("{error:#}").split('\n').map(printable).collect();
                output::note(format_args!("error: {}", lines.join("\n")));
                ExitCode::from(2)
            }
        }
    }

    fn dispatch(mut self) -> Result<Status> {
        match &Vec::from_iter(std::env::args_os().skip(1))[..] {
            [first, files] if first == SUPERVISOR_COMMAND => supervise(files.into())?,
            [first, job, problem, status] if first == WORKER_COMMAND => {
                work(
                    &job.to_string_lossy(),
                    self.problems.find(&problem.to_string_lossy())?,
                    Path::new(status),
                )?;
            }
            _ => {
                let (bots, for_report, for_render) = (self.bots, self.pages.clone(), self.pages.clone());
                self.command("report", move |args, common| report::run(args, common, &for_report));
                self.command("render", move |args, common| render::run(args, common, &for_render));
                self.command("list", move |args, common| list::run(args, common, bots));
                return self.run_command();
            }
        }
        Ok(Status::Done)
    }

    fn run_command(self) -> Result<Status> {
        let (name, problem) =
            (output::command_name(), self.problems.all().next().map_or("PROBLEM", |problem| problem.name()));
        let (commands, mut runs): (Vec<_>, Vec<Run>) = self.commands.into_iter().unzip();
        let cli = Common::augment_args(clap::Command::new(name.clone()))
            .about("Cross-checks, races and rates rival programs: which is wrong, which is faster, which is stronger")
            .version(env!("CARGO_PKG_VERSION"))
            .after_help("Example:\n  {name} report")
            .subcommand_required(true)
            .arg_required_else_help(true)
            .subcommands(commands)
            .subcommand(Completions::augment_args(clap::Command::new("completions")));
        let mut cli = with_names(cli, &name, problem);
        let matches = cli.get_matches_mut();
        let (chosen, arguments) = matches.subcommand().expect("a command is required");
        if chosen == "completions" {
            let mut script = Vec::new();
            clap_complete::generate(
                Completions::from_arg_matches(arguments)?.shell,
                &mut cli,
                name,
                &mut script,
            );
            output::print(String::from_utf8(script)?)?;
            return Ok(Status::Done);
        }
        let common = Common { problems: self.problems, ..Common::from_arg_matches(&matches)? };
        // Without `--jobs` the pool starts on first use, so a quick command pays for no thread.
        if let Some(jobs) = common.jobs {
            rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global()?;
        }
        let index = cli.get_subcommands().position(|command| command.get_name() == chosen);
        runs.swap_remove(index.expect("it was parsed"))(arguments, &common)
    }
}

/// Print a script that completes this program's commands in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <({name} completions bash)")]
struct Completions {
    shell: clap_complete::Shell,
}

fn with_names(command: clap::Command, name: &str, problem: &str) -> clap::Command {
    let help = command
        .get_after_help()
        .map(|help| help.to_string().replace("{name}", name).replace("{problem}", problem));
    command.after_help(help.unwrap_or_default()).mut_subcommands(|inner| with_names(inner, name, problem))
}

/// The part of a command that runs in a [worker](crate::worker).
fn work(job: &str, problem: &dyn AnyProblem, status: &Path) -> Result<()> {
    match job {
        check::work::JOB => check::work::serve(problem, status),
        bench::rivals::JOB => bench::rivals::serve(problem, status),
        study::search::JOB => study::search::serve(problem, status),
        _ => bail!("there is no job named {job}"),
    }
}
