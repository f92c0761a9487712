//! `tiltyard territory bot`.

use anyhow::Result;
use tiltyard_algos::territory::bots::Spec;

use tiltyard_harness::arena::SEED_VARIABLE;
use tiltyard_harness::command::Common;

use crate::territory::protocol::serve;

/// Run a built-in bot on standard input and output, for any referee
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf '9\\n9\\n4\\n4\\nFINISH\\n' | tiltyard territory bot voronoi")]
pub struct Args {
    /// A built-in bot, with optional settings
    name: String,
}

pub fn run(args: Args, common: &Common) -> Result<()> {
    let spec: Spec = args.name.parse()?;
    // Under our own referee it thus plays exactly as the built-in bot would.
    let given = std::env::var(SEED_VARIABLE).ok().and_then(|seed| seed.parse().ok());
    serve(&spec, common.seed ^ given.unwrap_or(0), std::io::stdin().lock(), std::io::stdout().lock())
}
