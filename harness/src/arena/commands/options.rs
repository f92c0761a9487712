//! What `tournament` and `duel` share: their options, and the way from those to a result.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tiltyard_core::text::quote;

use super::{GameOptions, results};
use crate::arena::tournament::Origins;
use crate::arena::{Bot, BotLimits, GAMES, GamePages, Tournament};
use crate::command::{Common, Status};
use crate::program::prepare_all;
use crate::records::Folder;
use crate::{interrupt, output};

#[derive(clap::Args)]
pub struct RunOptions<Own: GamePages> {
    /// The folder for the records and the report [default: one of its own in `results`]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Start no game after this long, such as 90s, 10m or 2h; the same command goes on from there
    #[arg(long = "for", value_name = "TIME", value_parser = deadline)]
    pub deadline: Option<Instant>,
    #[command(flatten)]
    pub game: GameOptions<Own>,
    #[command(flatten)]
    pub limits: BotLimits,
}

fn deadline(text: &str) -> Result<Instant> {
    let time: Duration = humantime::parse_duration(text)?;
    Instant::now().checked_add(time).filter(|_| !time.is_zero()).context("give a time such as 90s, 10m or 2h")
}

impl<Own: GamePages> RunOptions<Own> {
    /// Reads and builds the bots, and sees that each program starts.
    pub fn bots<G: GamePages>(&self, game: &G, texts: &[String], skips_broken: bool) -> Result<Vec<Bot<G>>> {
        self.starters(game, prepare_all(texts, |text| Bot::parse(text))?, skips_broken)
    }

    /// The bots among `entries`, once each program has been seen to start.
    pub fn starters<G: GamePages>(
        &self,
        game: &G,
        mut entries: Vec<Result<Bot<G>>>,
        skips_broken: bool,
    ) -> Result<Vec<Bot<G>>> {
        let limits = self.limits;
        interrupt::defer();
        let opening = game.opening(limits)?;
        let starts = prepare_all(&entries, |entry| {
            let external = entry.as_ref().ok().and_then(Bot::<G>::external);
            external
                .zip(opening.as_ref())
                .map_or(Ok(()), |(external, opening)| external.check_start(opening, limits))
        })?;
        interrupt::check()?;
        for (entry, start) in entries.iter_mut().zip(starts) {
            if let (Ok(bot), Err(fault)) = (&entry, start) {
                *entry = Err(fault.context(format!("the bot {} cannot start", quote(&bot.label))));
            }
        }
        Bot::gather(entries, skips_broken)
    }

    /// Plays `tournament`, for which the user may have asked so many `games`, and reports on it.
    pub fn run<G: GamePages>(
        self,
        experiment: &str,
        mut tournament: Tournament<G>,
        games: Option<u64>,
        common: &Common,
    ) -> Result<Status> {
        (tournament.limits, tournament.deadline) = (self.limits, self.deadline);
        let planned = tournament.settings()?.games;
        if let Some(games) = games.filter(|&games| games != planned) {
            output::note(format_args!("each board is played from every seat, so {games} becomes {planned}"));
        }
        let path = self.out.map_or_else(|| tournament.own_folder(experiment), Ok)?;
        let (mut folder, mut origins) = (Folder::resume(&path, experiment)?, Origins::default());
        let played = tournament.play_noting(&folder, GAMES, &mut origins);
        // Once a bot has been dropped, the same `--drop` would name nobody.
        let resumes = match tournament.is_amended && origins.played + origins.reused > 0 {
            true => format!("`tournament --out {}`", output::shown(&path)),
            false => "the same command".to_owned(),
        };
        results::finish(played, &origins, &resumes, || results::conclude::<G>(&mut folder, &origins, common))
    }
}
