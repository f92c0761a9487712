//! The `replay` command.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::json;
use tiltyard_core::text::{printable, quote};
use tiltyard_reports::Page;

use crate::arena::again::{Again, play_again};
use crate::arena::log::is_refereed;
use crate::arena::page::Linked;
use crate::arena::players::Words;
use crate::arena::{GAMES, GamePages, GameReader, GameView, Referee};
use crate::command::{Common, Status};
use crate::draft::{LinkedPage, credits};
use crate::output;
use crate::records::Folder;

/// Show one recorded game in the terminal, and write a page that plays it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {name} replay results 17\n  {name} replay ranking 17 --again")]
pub struct Args {
    /// The folder of a tournament, a duel or a report
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game's number, from 1, as the report gives it
    #[arg(value_name = "GAME")]
    number: usize,
    /// Run its bots and its referee once more, alone, and show their standard error turn by turn
    #[arg(long, conflicts_with = "out")]
    again: bool,
    /// Which record file to look in, where a report has several
    #[arg(long, value_name = "NAME", default_value = GAMES)]
    set: String,
    /// The folder for the page [default: DIR]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run<Own: GamePages>(args: Args, common: &Common) -> Result<Status> {
    let is_refereed = is_refereed(&Folder::records_in(&args.folder, &args.set));
    if is_refereed { show::<Referee>(args, common) } else { show::<Own>(args, common) }
}

/// The record file of the games called `set`, which must be in `folder`.
pub fn records_of(folder: &Path, set: &str) -> Result<PathBuf> {
    let records = Folder::records_in(folder, set);
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    ensure!(records.is_file(), "{} holds no set of games named {}", folder.display(), quote(set));
    Ok(records)
}

fn show<G: GamePages>(args: Args, common: &Common) -> Result<Status> {
    let records = records_of(&args.folder, &args.set)?;
    let (mut games, mut highest) = (GameReader::<G>::open(&records)?, 0);
    let game = loop {
        match games.read()? {
            Some((place, game)) if place + 1 == args.number => break game,
            Some((place, _)) => highest = highest.max(place + 1),
            None => {
                let (records, number) = (records.display(), args.number);
                bail!(
                    "{records} has no game {number}; numbers start at 1, and the highest there is {highest}"
                );
            }
        }
    };
    let linked = Linked::<G>::new(&games.header.settings.bots, args.number, game);
    if args.again {
        return show_again(&play_again(&args.folder, &games.header, &linked.game)?, &linked, common);
    }
    let html = Page { reproduce: credits(&games.header), ..linked.page()? }.html();
    let page = save(args.out.as_ref().unwrap_or(&args.folder), &format!("game-{}", args.number), html)?;
    let page = page.display().to_string();

    let Linked { game, names, .. } = &linked;
    if common.json {
        output::print_json(&json!({
            "game": args.number,
            "bots": names,
            "score": game.score,
            "winner": game.winner(),
            "turns": game.turns,
            "page": page,
        }))?;
    } else {
        let seats: Vec<String> =
            names.iter().enumerate().map(|(seat, name)| format!("{seat} is {name}")).collect();
        let view = linked.view()?;
        let lines = [seats.join(", ") + ".", view.result(), format!("Replay: {page}")];
        output::print(format_args!(
            "{}\n{}",
            view.position(),
            lines.map(|line| printable(&line)).join("\n")
        ))?;
    }
    Ok(Status::Done)
}

fn show_again<G: GamePages>(
    again: &Again<G::Details>,
    recorded: &Linked<G>,
    common: &Common,
) -> Result<Status> {
    let Again { game, words, divergence, changes } = again;
    if common.json {
        output::print_json(&json!({
            "game": recorded.number, "bots": recorded.names, "score": game.score, "winner": game.winner(),
            "turns": game.turns, "same": divergence.is_none(), "words": words,
        }))?;
    } else {
        let mut lines = Vec::new();
        for Words { turn, seat, output, stderr } in words {
            let (name, turn) = (&recorded.names[*seat], turn.map(|turn| format!(", turn {turn}")));
            let colon = if output.is_empty() { "" } else { ": " };
            let output = Vec::from_iter(output.lines()).join(" / ");
            lines
                .push(printable(&format!("{name} (seat {seat}){}{colon}{output}", turn.unwrap_or_default())));
            lines.extend((!stderr.trim().is_empty()).then(|| output::indented(stderr)));
        }
        lines.push(printable(&G::view(game, &recorded.names)?.result()));
        output::print(lines.join("\n"))?;
    }
    changes.iter().for_each(|change| output::note(format_args!("warning: {}", printable(change))));
    if let Some(divergence) = divergence {
        let place = divergence.seat.map(|seat| format!(" from move {}, by seat {seat}", divergence.turn + 1));
        output::note(format_args!(
            "warning: this game differs from the recorded one{}",
            place.unwrap_or_default()
        ));
    }
    Ok(Status::Done)
}

/// Writes `NAME.html`, or takes the next free name if a different file has that one.
pub fn save(folder: &Path, name: &str, html: String) -> Result<PathBuf> {
    let suffixes = std::iter::once(String::new()).chain((2..).map(|copy| format!("-{copy}")));
    let mut paths = suffixes.map(|suffix| folder.join(format!("{name}{suffix}.html")));
    let path = paths.find(|path| output::can_save(path, &html)).expect("the numbers do not run out");
    output::save_new(&[(path.clone(), html)])
        .map_err(|error| anyhow!("{error:#}; choose another folder with --out"))?;
    Ok(path)
}
