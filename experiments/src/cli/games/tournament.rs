//! `tiltyard tournament`.

use std::path::PathBuf;

use anyhow::Result;

use super::flags::{BoardFlags, ClockFlags};
use super::results;
use crate::arena::{self, Boards, Bot, Contest, GAMES, Pairings, Shard};
use crate::cli::flags::Common;
use crate::interrupt::Interrupted;
use crate::output;
use crate::records::Folder;

/// Rate bots in a round robin; the same command resumes it
#[derive(clap::Args)]
#[command(after_help = super::after_help(
    "tiltyard tournament random voronoi mine=./mybot --games 200\n\
     tiltyard tournament class/* --out ranking"
))]
pub struct Args {
    /// Two bots or more
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// Games for each pair of bots, every board from both seats; raise it to extend a finished run
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Play only the first bot against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Play only part I of N, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    venue: Venue,
}

/// Where and how a tournament or a duel is played.
#[derive(clap::Args)]
pub struct Venue {
    /// The folder for the records and the report [default: one of its own in `results`]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    clock: ClockFlags,
}

pub fn run(args: Args, common: &Common) -> Result<()> {
    let mut contest = Contest::new(Bot::parse_all(&args.bots)?, args.games, common.seed);
    contest.pairings = if args.gauntlet { Pairings::Gauntlet } else { Pairings::RoundRobin };
    contest.shard = args.shard;
    args.venue.host("tournament", contest, args.games, common)
}

impl Venue {
    /// Plays `contest`, for which the user asked `games`, and reports on it.
    pub fn host(self, experiment: &str, mut contest: Contest, games: u64, common: &Common) -> Result<()> {
        (contest.boards, contest.clock) = (self.boards.boards()?, self.clock.clock());
        let settings = contest.settings()?;
        if settings.games != games {
            output::note(format_args!(
                "each board is played from both seats, so {games} becomes {}",
                settings.games
            ));
        }
        if matches!(&settings.boards, Boards::Fixed(boards) if settings.games > 2 * boards.len() as u64) {
            output::note(
                "warning: boards will repeat. Bots that use no randomness then repeat their games, and the \
                 intervals say nothing of other boards",
            );
        }
        let path = self.out.map_or_else(|| arena::own_folder(experiment, common.seed, &settings), Ok)?;
        let mut folder = Folder::resume(&path, experiment)?;
        match contest.play_with(&settings, &folder, GAMES) {
            Ok(()) => results::conclude(&mut folder, common),
            Err(error) => {
                if error.is::<Interrupted>() {
                    results::conclude(&mut folder, common)?;
                    output::note("interrupted; the same command resumes");
                }
                Err(error)
            }
        }
    }
}
