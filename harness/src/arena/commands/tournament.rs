//! The `tournament` command.

use anyhow::{Result, ensure};

use super::Chosen;
use super::league::{Given, League};
use super::options::RunOptions;
use crate::arena::shard::Shard;
use crate::arena::{Bot, GAMES, GamePages, Pairings, Tournament, best};
use crate::command::{Common, Status};
use crate::records::{Folder, Header};

const USUAL_GAMES: u64 = 100;

/// Rate bots in a round robin; the same command resumes it
#[derive(clap::Args)]
#[command(after_help = super::after_help(
    "{name} tournament old.py new.py other=./mybot --games 200\n\
     {name} tournament class/* --skip-broken --out ranking\n\
     {name} tournament --add v7=bot.cpp --out league\n\
     {name} tournament a.py b.py c.py --relay referee.py --players 3"
))]
pub struct Args<G: GamePages> {
    /// Two bots or more
    #[arg(value_name = "BOT", required_unless_present = "out")]
    bots: Vec<String>,
    /// Add a bot to those in --out, and keep a copy of its program there
    #[arg(long, value_name = "BOT", requires = "out")]
    add: Vec<String>,
    /// Take a bot out of those in --out
    #[arg(long, value_name = "LABEL", requires = "out")]
    drop: Vec<String>,
    /// Games for each lineup of bots, every board from every seat; raise it to extend a finished run
    /// [default: 100, or enough for every given board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Play only the first bot against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Pick the lineups that tell most, and stop once the best bot is known; --games is then the most for each
    #[arg(long, conflicts_with_all = ["gauntlet", "shard"])]
    find_best: bool,
    /// Go on without the bots that do not build or start
    #[arg(long)]
    skip_broken: bool,
    /// Play only part I of N, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    options: RunOptions<G>,
    #[command(flatten)]
    given: Given,
}

pub fn run<Own: GamePages>(mut args: Args<Own>, common: &Common) -> Result<Status> {
    let is_league = args.bots.is_empty() || !args.add.is_empty() || !args.drop.is_empty();
    let out = args.options.out.as_deref().filter(|_| is_league);
    if let Some(out) = out.filter(|_| args.add.is_empty()) {
        ensure!(
            Folder::records_in(out, GAMES).exists(),
            "{} holds no tournament; name the bots",
            out.display()
        );
    }
    let league = out.map(League::open).transpose()?;
    let (chosen, seed) = match league.as_ref().and_then(|league| league.header.as_ref()) {
        None => (args.options.game.choose(args.options.limits)?, common.seed),
        Some(Header { settings, seed, .. }) => {
            args.find_best |= settings.is_adaptive;
            args.games = args.games.or((args.find_best == settings.is_adaptive).then_some(settings.games));
            args.gauntlet |= settings.pairings == Pairings::Gauntlet;
            args.options.limits = args.options.limits.or(settings.limits, |name| args.given.has(name));
            let chosen =
                args.options.game.choose_again(&settings.boards, &args.given, args.options.limits)?;
            (chosen, if args.given.has("seed") { common.seed } else { *seed })
        }
    };
    match chosen {
        Chosen::Own(game) => play(game, seed, league, args, common),
        Chosen::Referee(game) => play(game, seed, league, args, common),
    }
}

fn play<G: GamePages>(
    game: G,
    seed: u64,
    league: Option<League>,
    args: Args<impl GamePages>,
    common: &Common,
) -> Result<Status> {
    let games =
        args.games.unwrap_or(USUAL_GAMES.max((game.seats() * game.given_boards().unwrap_or(0)) as u64));
    ensure!(
        !args.find_best || game.given_boards().is_none(),
        "--find-best needs fresh boards, and cannot use given ones"
    );
    let is_amended = league.is_some();
    let bots = match league {
        Some(league) => {
            let entries = league.entries(&args.bots, &args.add, &args.drop)?;
            args.options.starters(&game, entries, args.skip_broken)?
        }
        None => {
            if args.gauntlet && args.skip_broken {
                // Without its first bot, a gauntlet would be about another.
                args.options.bots(&game, &args.bots[..1], false)?;
            }
            args.options.bots(&game, &args.bots, args.skip_broken)?
        }
    };
    let games = if args.find_best { args.games.unwrap_or(best::most_games(bots.len())) } else { games };
    let game = game.apart_from(&Bot::names_of_files(&bots)?);
    let mut tournament = Tournament::new(game, bots, games, seed);
    tournament.finds_best = args.find_best;
    tournament.is_amended = is_amended;
    tournament.pairings = if args.gauntlet { Pairings::Gauntlet } else { Pairings::RoundRobin };
    tournament.shard = args.shard;
    args.options.run("tournament", tournament, args.games, common)
}
