//! `tiltyard scrabble`.

mod moves;
mod score;
mod words;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use tiltyard_algos::scrabble::{Lexicon, Tiles, WordList, french};
use tiltyard_algos::text::printable;

use tiltyard_harness::command::Status;
use tiltyard_harness::command::{Common, choose};
use tiltyard_harness::input::Input;
use tiltyard_harness::{App, output};

pub fn register(app: &mut App) {
    app.command("scrabble", run);
}

/// Score a word, find words, or find the moves on a board
#[derive(clap::Args)]
#[command(
    arg_required_else_help = true,
    after_help = "Example:\n  tiltyard scrabble words --rack BAOLELN --at B:2"
)]
struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Score(score::Args),
    Words(words::Args),
    Moves(moves::Args),
}

fn run(Args { command }: Args, common: &Common) -> Result<Status> {
    match command {
        Command::Score(args) => score::run(args, common),
        Command::Words(args) => words::run(args, common),
        Command::Moves(args) => moves::run(args, common),
    }?;
    Ok(Status::Done)
}

#[derive(clap::Args)]
struct TilesFlag {
    /// Whose letter values count: french or english
    #[arg(long, value_name = "LANGUAGE", default_value_t)]
    tiles: Tiles,
}

#[derive(clap::Args)]
struct ListFlag {
    /// A file of the playable words [default: an embedded French list, not the tournament one]
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
}

impl ListFlag {
    /// Reads the list, and tells the user what was left out of it.
    fn read(&self, tiles: Tiles) -> Result<Arc<Lexicon>> {
        let Some(path) = &self.list else {
            if tiles != Tiles::French {
                output::note("note: the embedded list is French; give your own with --list");
            }
            return Ok(french());
        };
        let input = Input::read(Some(path))?;
        let list = input.parse(WordList::read)?;
        for remark in list.remarks() {
            output::note(format_args!("note: {}: {remark}", printable(&input.name)));
        }
        Ok(Arc::new(list.lexicon))
    }
}
