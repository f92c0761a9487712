//! The `tournament` command.

use anyhow::Result;

use super::Chosen;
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
    /// Games for each lineup of bots, every board from every seat; raise it to extend a finished run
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

pub fn run<Own: GamePages>(args: Args<Own>, common: &Common) -> Result<Status> {
    match args.options.game.choose(args.options.limits)? {
        Chosen::Own(game) => play(game, args, common),
        Chosen::Referee(game) => play(game, args, common),
    }
}

fn play<G: GamePages>(game: G, args: Args<impl GamePages>, common: &Common) -> Result<Status> {
    let games =
        args.games.unwrap_or(USUAL_GAMES.max((game.seats() * game.given_boards().unwrap_or(0)) as u64));
    if args.gauntlet && args.skip_broken {
        // Without its first bot, a gauntlet would be about another.
        args.options.bots(&game, &args.bots[..1], false)?;
    }
    let bots = args.options.bots(&game, &args.bots, args.skip_broken)?;
    let mut tournament = Tournament::new(game, bots, games, common.seed);
    tournament.pairings = if args.gauntlet { Pairings::Gauntlet } else { Pairings::RoundRobin };
    tournament.shard = args.shard;
    args.options.run("tournament", tournament, args.games, common)
}
