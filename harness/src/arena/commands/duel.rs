//! The `duel` command.

use anyhow::Result;

use super::Chosen;
use super::options::RunOptions;
use crate::arena::{Bot, GamePages, Pairings, Tournament};
use crate::command::{Common, Status};
use crate::stats::strength::{Scale, SequentialTest};

/// Play until it is clear whether NEW is stronger than OLD
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = super::after_help(
    "{name} duel ./v2 ./v1\n\
     {name} duel ./v2 ./v1 --against rival.py --against ./champion\n\
     {name} duel ./tidied ./v1 --elo0 -20 --elo1 0    (is it no worse?)"
))]
pub struct Args<G: GamePages> {
    /// The BOT that may be stronger
    new: String,
    /// The BOT to beat
    old: String,
    /// Compare the two by their games against this bot, on the same boards; repeat it for several
    #[arg(long, value_name = "BOT", conflicts_with = "normalised")]
    against: Vec<String>,
    /// A lead that counts as not stronger
    #[arg(long, value_name = "ELO", default_value_t = 0.0)]
    elo0: f64,
    /// A lead that counts as stronger; half the gap takes four times the games [default: --elo0 + 20]
    #[arg(long, value_name = "ELO")]
    elo1: Option<f64>,
    /// Take --elo0 and --elo1 as normalised Elo, as chess engine testers do
    #[arg(long, alias = "normalized")]
    normalised: bool,
    /// The chance of "stronger" when the lead is only --elo0
    #[arg(long, value_name = "RATE", default_value_t = 0.05)]
    alpha: f64,
    /// The chance of "not stronger" when the lead is --elo1
    #[arg(long, value_name = "RATE", default_value_t = 0.05)]
    beta: f64,
    /// Stop undecided after this many games; raise it to go on
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(2..))]
    max_games: u64,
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
    let Args { elo0, alpha, beta, .. } = args;
    let scale = if args.normalised { Scale::Normalised } else { Scale::Logistic };
    let bots = args.options.bots(&game, &[vec![args.new, args.old], args.against].concat(), false)?;
    let game = game.apart_from(&Bot::names_of_files(&bots)?);
    let lineups = Pairings::of_duel(bots.len());
    let games = args.max_games / lineups.len() as u64;
    let mut duel = Tournament::new(game, bots, (games / 2 * 2).max(2), common.seed);
    // Against others the limit is shared out between the pairings, which is no news.
    let asked = (lineups.len() == 1).then_some(games);
    if lineups.len() > 1 {
        duel.pairings = Pairings::Listed(lineups);
    }
    duel.test = Some(SequentialTest { elo0, elo1: args.elo1.unwrap_or(elo0 + 20.0), scale, alpha, beta });
    args.options.run("duel", duel, asked, common)
}
