//! The `merge` command.

use std::path::PathBuf;

use anyhow::Result;

use super::results;
use crate::arena::log::is_refereed;
use crate::arena::merge::Parts;
use crate::arena::tournament::Origins;
use crate::arena::{GAMES, GamePages, Referee};
use crate::command::{Common, Status};
use crate::output;
use crate::records::Folder;

/// Join the shards of a tournament into one result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {name} merge shard-1 shard-2 shard-3 --out whole")]
pub struct Args {
    /// The shards' folders
    #[arg(value_name = "DIR", required = true)]
    parts: Vec<PathBuf>,
    /// The folder for the whole; merging into it again adds what is new
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run<Own: GamePages>(args: Args, common: &Common) -> Result<Status> {
    let is_refereed = |part: &PathBuf| is_refereed(&Folder::records_in(part, GAMES));
    if args.parts.iter().any(is_refereed) {
        merge::<Referee>(args, common)
    } else {
        merge::<Own>(args, common)
    }
}

fn merge<G: GamePages>(args: Args, common: &Common) -> Result<Status> {
    let parts = Parts::<G>::open(&args.parts)?;
    let mut folder = Folder::resume(&args.out, "tournament")?;
    let merged = parts.merge_into(&folder)?;
    results::conclude::<G>(&mut folder, &Origins::default(), common)?;
    if merged.repeats > 0 {
        output::note(format_args!("{} games were there twice, and are counted once", merged.repeats));
    }
    for (shard, games) in merged.lacking {
        output::note(format_args!(
            "warning: shard {shard} is missing {games} games; run it, then merge again"
        ));
    }
    Ok(Status::Done)
}
