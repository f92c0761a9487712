//! What `tournament` and `duel` share: their options, and the way from those to a result.

use std::path::PathBuf;

use anyhow::Result;
use tiltyard_core::text::quote;

use super::results;
use crate::arena::tournament::Origins;
use crate::arena::{Bot, BotLimits, GAMES, GamePages, Tournament};
use crate::command::{Common, Status};
use crate::interrupt::{self, Interrupted};
use crate::output;
use crate::program::prepare_all;
use crate::records::Folder;

#[derive(clap::Args)]
pub struct RunOptions<G: GamePages> {
    /// The folder for the records and the report [default: one of its own in `results`]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub game: G::Options,
    #[command(flatten)]
    limits: BotLimits,
}

impl<G: GamePages> RunOptions<G> {
    /// Reads and builds the bots, and sees that each program starts.
    pub fn bots(&self, game: &G, texts: &[String], skips_broken: bool) -> Result<Vec<Bot<G>>> {
        let (opening, limits) = (game.opening(), self.limits);
        let mut entries = prepare_all(texts, |text| Bot::parse(text))?;
        interrupt::defer();
        let starts = prepare_all(&entries, |entry| {
            let external = entry.as_ref().ok().and_then(Bot::<G>::external);
            external.map_or(Ok(()), |external| external.check_start(&opening, limits))
        })?;
        interrupt::check()?;
        for (entry, start) in entries.iter_mut().zip(starts) {
            if let (Ok(bot), Err(fault)) = (&entry, start) {
                *entry = Err(fault.context(format!("the bot {} cannot start", quote(&bot.label))));
            }
        }
        Bot::gather(entries, skips_broken)
    }

    /// Plays `tournament`, for which the user asked `games`, and reports on it.
    pub fn run(
        self,
        experiment: &str,
        mut tournament: Tournament<G>,
        games: u64,
        common: &Common,
    ) -> Result<Status> {
        tournament.limits = self.limits;
        let planned = tournament.settings()?.games;
        if planned != games {
            output::note(format_args!("each board is played from both seats, so {games} becomes {planned}"));
        }
        let path = self.out.map_or_else(|| tournament.own_folder(experiment), Ok)?;
        let (mut folder, mut origins) = (Folder::resume(&path, experiment)?, Origins::default());
        let played = tournament.play_noting(&folder, GAMES, &mut origins);
        let is_interrupted = played.as_ref().is_err_and(|error| error.is::<Interrupted>());
        if played.is_ok() || (is_interrupted && origins.played + origins.reused > 0) {
            results::conclude::<G>(&mut folder, &origins, common)?;
        }
        if is_interrupted {
            output::note("interrupted; the same command resumes");
        }
        played.map(|()| Status::Done)
    }
}
