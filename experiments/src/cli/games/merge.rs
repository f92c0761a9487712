//! `tiltyard merge`.

use std::path::PathBuf;

use anyhow::Result;

use super::results;
use crate::arena::Parts;
use crate::cli::flags::Common;
use crate::output;
use crate::records::Folder;

/// Join the shards of a tournament into one result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tiltyard merge shard-1 shard-2 shard-3 --out whole")]
pub struct Args {
    /// The shards' folders
    #[arg(value_name = "DIR", required = true)]
    parts: Vec<PathBuf>,
    /// The folder for the whole; merging into it again adds what is new
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args, common: &Common) -> Result<()> {
    let parts = Parts::open(&args.parts)?;
    let mut folder = Folder::resume(&args.out, "tournament")?;
    let merged = parts.merge_into(&folder)?;
    results::conclude(&mut folder, common)?;
    if merged.repeats > 0 {
        output::note(format_args!("{} games were there twice, and are counted once", merged.repeats));
    }
    for (shard, games) in merged.lacking {
        output::note(format_args!(
            "warning: shard {shard} is missing {games} games; run it, then merge again"
        ));
    }
    Ok(())
}
