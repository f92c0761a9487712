//! `tiltyard list`

use anyhow::Result;
use serde_json::json;
use tiltyard_algos::territory::bots::{BUILTINS, Builtin, Setting};

use super::Status;
use super::flags::Common;
use crate::catalogue::{About, Named};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tiltyard list --planted")]
pub struct Args {
    /// List the deliberately wrong implementations instead
    #[arg(long)]
    planted: bool,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let problems: Vec<About> = common.problems.entries.iter().map(|problem| (problem.about)()).collect();
    let listed = |problem: &About| -> Vec<Named> {
        if args.planted { &problem.planted } else { &problem.rivals }.clone()
    };
    let bots = if common.problems.is_built_in && !args.planted { BUILTINS } else { &[] };
    if common.json {
        let problem = |problem: &About| {
            let names: Vec<String> = listed(problem).into_iter().map(|algo| algo.name).collect();
            json!({ "name": problem.name, "summary": problem.summary, "algos": names })
        };
        let setting = |setting: &Setting| json!({ "name": setting.name, "default": setting.default, "help": setting.help });
        let bot = |bot: &Builtin| json!({ "name": bot.name, "idea": bot.idea, "settings": Vec::from_iter(bot.settings.iter().map(setting)) });
        let (problems, bots) =
            (Vec::from_iter(problems.iter().map(problem)), Vec::from_iter(bots.iter().map(bot)));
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
            let settings = bot.settings.iter().map(|Setting { name, default, help, range, .. }| {
                vec![
                    format!("    {name}={default}"),
                    format!("{help} ({} to {})", range.start(), range.end()),
                ]
            });
            std::iter::once(vec![format!("  {}", bot.name), bot.idea.to_owned()]).chain(settings)
        });
        sections.push(format!(
            "Territory bots, with their settings\n{}",
            output::columns(&Vec::from_iter(rows), 2)
        ));
    }
    output::print(sections.join("\n\n"))?;
    Ok(Status::Done)
}
