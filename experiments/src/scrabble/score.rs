//! `tiltyard scrabble score`.

use anyhow::{Error, Result};
use serde_json::json;
use tiltyard_algos::Problem;
use tiltyard_algos::scrabble::score::{Case, Entry, Score};

use super::{Common, TilesFlag, choose};
use tiltyard_harness::output;

/// Print a word's score
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tiltyard scrabble score JEU --bonus 1,3,1")]
pub struct Args {
    /// The word, in any letter case; `?` is a blank
    word: String,
    /// A multiplier for each letter
    #[arg(long, value_name = "N,N,...", allow_hyphen_values = true)]
    bonus: Option<String>,
    #[command(flatten)]
    tiles: TilesFlag,
    /// The implementation; `tiltyard list` names them
    #[arg(long, value_name = "NAME", default_value = "table")]
    algo: String,
}

pub fn run(args: Args, common: &Common) -> Result<()> {
    let rival = choose(Score::rivals(), |rival| rival.name, &args.algo)?;
    let entry = Entry::new(&args.word, &args.bonus.unwrap_or_default()).map_err(Error::msg)?;
    let case = Case { tiles: args.tiles.tiles, entries: vec![entry] };
    let score = rival.solve(&case).0[0];
    if common.json {
        return Ok(output::print_json(&json!({ "word": case.entries[0].word(), "score": score }))?);
    }
    Ok(output::print(score)?)
}
