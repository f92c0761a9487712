//! `tiltyard replay`

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tiltyard_algos::territory::Seat;
use tiltyard_algos::text::{printable, quote};
use tiltyard_reports::Page;

use crate::arena::{GAMES, GameReader};
use crate::cli::Status;
use crate::cli::flags::Common;
use crate::output;
use crate::pages::{self, Linked, Numbering};
use crate::records::Folder;

/// Show one recorded game in the terminal, and write a page that plays it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tiltyard replay results 17\n  tiltyard replay results 3 --set parts")]
pub struct Args {
    /// The folder of a tournament, a duel or a report
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game's number, from 1, as the report gives it
    #[arg(value_name = "GAME")]
    number: usize,
    /// Which record file to look in. A report also has terrain, effort and parts
    #[arg(long, value_name = "NAME", default_value = GAMES)]
    set: String,
    /// The folder for the page [default: DIR]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let records = Folder::records_in(&args.folder, &args.set);
    ensure!(args.folder.is_dir(), "there is no folder {}", args.folder.display());
    ensure!(records.is_file(), "{} holds no set of games named {}", args.folder.display(), quote(&args.set));
    let mut games = GameReader::open(&records)?;
    let (numbering, mut highest) = (Numbering::new(&games.header.settings), 0);
    let game = loop {
        let Some(game) = games.next().transpose()? else {
            let (records, number) = (records.display(), args.number);
            bail!("{records} has no game {number}; numbers start at 1, and the highest there is {highest}");
        };
        match numbering.number(&game) {
            number if number == args.number => break game,
            number => highest = highest.max(number),
        }
    };
    let linked = Linked::new(&games.header.settings, args.number, game);
    let shown = linked.shown()?;
    let html = Page { reproduce: pages::credits(&games.header), ..linked.page()? }.html();
    let page = save(args.out.as_ref().unwrap_or(&args.folder), args.number, html.as_bytes())?;
    let page = page.display().to_string();

    let outcome = &shown.outcome;
    if common.json {
        output::print_json(&json!({
            "game": args.number,
            "bots": shown.names,
            "score": outcome.scores(),
            "winner": outcome.winner().map(Seat::index),
            "turns": outcome.game.turns().len(),
            "page": page,
        }))?;
    } else {
        let (board, [first, second]) = (pages::terminal_board(&outcome.game), &shown.names);
        let lines = [format!("0 is {first}, 1 is {second}."), shown.result(), format!("Replay: {page}")];
        output::print(format_args!("{board}\n{}", lines.map(|line| printable(&line)).join("\n")))?;
    }
    Ok(Status::Done)
}

/// Writes `game-N.html`, or takes the next free name if a different file has that one.
fn save(folder: &Path, number: usize, bytes: &[u8]) -> Result<PathBuf> {
    let cannot = || format!("cannot write in {}; choose another folder with --out", folder.display());
    std::fs::create_dir_all(folder).with_context(cannot)?;
    let mut path = folder.join(format!("game-{number}.html"));
    for copy in 2.. {
        match std::fs::File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                if path.is_file() && std::fs::read(&path).is_ok_and(|there| there == bytes) {
                    break;
                }
                path = folder.join(format!("game-{number}-{copy}.html"));
            }
            file => {
                return file.and_then(|mut file| file.write_all(bytes)).map(|()| path).with_context(cannot);
            }
        }
    }
    Ok(path)
}
