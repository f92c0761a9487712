//! The `games` command.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use tiltyard_core::text::printable;

use super::replay::records_of;
use super::results::extend;
use crate::arena::findings::versus;
use crate::arena::log::is_refereed;
use crate::arena::page::Linked;
use crate::arena::settings::find_bot;
use crate::arena::{GAMES, GamePages, GameReader, GameRecord, GameView, Referee};
use crate::command::{Common, Status};
use crate::output;

/// List recorded games, with the numbers that `replay` takes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {name} games ranking --bot mia --lost")]
pub struct Args {
    /// The folder of a tournament, a duel or a report
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only this bot's games
    #[arg(long, value_name = "LABEL")]
    bot: Option<String>,
    /// Only games in which --bot, or else anyone, ended behind another bot
    #[arg(long)]
    lost: bool,
    /// Only games that --bot, or else anyone, forfeited
    #[arg(long)]
    forfeited: bool,
    /// Which record file to look in, where a report has several
    #[arg(long, value_name = "NAME", default_value = GAMES)]
    set: String,
}

pub fn run<Own: GamePages>(args: Args, common: &Common) -> Result<Status> {
    let records = records_of(&args.folder, &args.set)?;
    if is_refereed(&records) {
        list(GameReader::<Referee>::open(&records)?, &args, common)
    } else {
        list(GameReader::<Own>::open(&records)?, &args, common)
    }
}

fn list<G: GamePages>(mut games: GameReader<G>, args: &Args, common: &Common) -> Result<Status> {
    let entrants = games.header.settings.bots.clone();
    let chosen = args.bot.as_ref().map(|label| find_bot(&entrants, label)).transpose()?;
    let is_wanted = |game: &GameRecord<G::Details>| {
        game.bots.iter().filter(|&&bot| chosen.is_none_or(|chosen| chosen == bot)).any(|&bot| {
            (!args.lost || game.is_lost_by(bot))
                && (!args.forfeited || game.offenders().any(|it| it.0 == bot))
        })
    };
    let mut lines = BTreeMap::new();
    while let Some((place, game)) = games.read()? {
        if is_wanted(&game) {
            let linked = Linked::<G>::new(&entrants, place + 1, game);
            lines.insert(place, if common.json { as_json(&linked)?.to_string() } else { as_text(&linked)? });
        }
    }
    let lines: Vec<String> = lines.into_values().collect();
    match (common.json, lines.is_empty()) {
        (true, _) => output::print(format_args!("[{}]", lines.join(",")))?,
        (false, true) => output::note("no game fits"),
        (false, false) => output::print(lines.join("\n"))?,
    }
    Ok(Status::Done)
}

fn as_text<G: GamePages>(linked: &Linked<G>) -> Result<String> {
    let (number, names) = (linked.number, versus(&linked.names));
    Ok(printable(&format!("{number:>5}  {names}: {}", linked.view()?.result())))
}

fn as_json<G: GamePages>(Linked { number, game, names }: &Linked<G>) -> Result<Value> {
    let mut document = G::decoded(game)?;
    let fields = json!({
        "game": number, "bots": names, "score": game.score, "winner": game.winner(), "turns": game.turns,
        "forfeits": Vec::from_iter(game.forfeits()),
    });
    extend(&mut document, fields);
    Ok(document)
}
