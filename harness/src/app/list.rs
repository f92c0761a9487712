//! The `list` command.

use anyhow::Result;
use serde_json::json;

use crate::arena::{BuiltinBot, BuiltinSetting};
use crate::command::{Common, Status};
use crate::output;
use crate::problem::{About, Named};

/// A game's name, and the way to list its built-in bots.
pub type Bots = (&'static str, fn() -> Vec<BuiltinBot>);

/// List the problems, their implementations and any built-in bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {name} list --planted")]
pub struct Args {
    /// List the deliberately wrong implementations instead
    #[arg(long)]
    planted: bool,
}

pub fn run(args: Args, common: &Common, bots: Option<Bots>) -> Result<Status> {
    let problems: Vec<About> = common.problems.all().map(|problem| problem.about()).collect();
    let listed = |problem: &About| -> Vec<Named> {
        if args.planted { [&problem.planted[..], &problem.deep].concat() } else { problem.rivals.clone() }
    };
    let (game, bots) = bots.filter(|_| !args.planted).map(|(game, bots)| (game, bots())).unwrap_or_default();
    if common.json {
        let problem = |problem: &About| {
            let names: Vec<String> = listed(problem).into_iter().map(|algo| algo.name).collect();
            json!({ "name": problem.name, "summary": problem.summary, "algos": names })
        };
        let problems = Vec::from_iter(problems.iter().map(problem));
        output::print_json(&json!({ "problems": problems, "bots": bots }))?;
        return Ok(Status::Done);
    }
    let mut sections = Vec::new();
    for problem in &problems {
        let rows: Vec<_> =
            listed(problem).into_iter().map(|algo| vec![format!("  {}", algo.name), algo.idea]).collect();
        sections.push(format!("{}: {}\n{}", problem.name, problem.summary, output::columns(&rows, 2)));
    }
    if !bots.is_empty() {
        let rows = bots.iter().flat_map(|bot| {
            let settings =
                bot.settings.iter().map(|BuiltinSetting { name, default, help, range: [least, most] }| {
                    vec![format!("    {name}={default}"), format!("{help} ({least} to {most})")]
                });
            std::iter::once(vec![format!("  {}", bot.name), bot.idea.to_owned()]).chain(settings)
        });
        sections
            .push(format!("{game} bots, with their settings\n{}", output::columns(&Vec::from_iter(rows), 2)));
    }
    output::print(sections.join("\n\n"))?;
    Ok(Status::Done)
}
