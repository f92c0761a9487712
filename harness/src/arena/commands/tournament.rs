//! The `tournament` command.

use anyhow::Result;

use super::options::RunOptions;
use crate::arena::shard::Shard;
use crate::arena::{GamePages, Pairings, Tournament};
use crate::command::{Common, Status};

const USUAL_GAMES: u64 = 100;

/// Rate bots in a round robin; the same command resumes it
#[derive(clap::Args)]
#[command(after_help = super::after_help(
    "{name} tournament old.py new.py other=./mybot --games 200\n\
     {name} tournament class/* --skip-broken --out ranking"
))]
pub struct Args<G: GamePages> {
    /// Two bots or more
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// Games for each pair of bots, every board from both seats; raise it to extend a finished run
    /// [default: 100, or enough for every given board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Play only the first bot against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Go on without the bots that do not build or start
    #[arg(long)]
    skip_broken: bool,
    /// Play only part I of N, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    options: RunOptions<G>,
}

pub fn run<G: GamePages>(args: Args<G>, common: &Common) -> Result<Status> {
    let game = G::new(&args.options.game)?;
    let games = args.games.unwrap_or(USUAL_GAMES.max(2 * game.given_boards().unwrap_or(0) as u64));
    if args.gauntlet && args.skip_broken {
        // Without its first bot, a gauntlet would be about another.
        args.options.bots(&game, &args.bots[..1], false)?;
    }
    let bots = args.options.bots(&game, &args.bots, args.skip_broken)?;
    let mut tournament = Tournament::new(game, bots, games, common.seed);
    tournament.pairings = if args.gauntlet { Pairings::Gauntlet } else { Pairings::RoundRobin };
    tournament.shard = args.shard;
    args.options.run("tournament", tournament, games, common)
}
