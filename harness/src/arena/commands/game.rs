//! Which game a command is about: the command line's own, or a referee's.
//!
//! A command is written once for any [`GamePages`], and called for whichever of the two was chosen.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use serde::Deserialize;
use serde_json::Value;

use super::league::Given;
use crate::arena::log::is_refereed;
use crate::arena::referee::{Kind, Rules};
use crate::arena::{BotLimits, GamePages, Referee, Summary, page, tune};
use crate::draft::Draft;
use crate::records::Folder;

/// The options that choose a game. `Own` is played when no referee is given.
#[derive(clap::Args)]
#[command(next_help_heading = "Other games")]
pub struct GameOptions<Own: GamePages> {
    /// A command that plays one game and prints its result; {SEED}, {P1} to {P8} and {PLAYERS} in it are replaced
    #[arg(long, value_name = "COMMAND", group = "other_game", conflicts_with_all = <Own::Options as clap::Args>::group_id())]
    referee: Option<String>,
    /// A program that knows the rules, and leaves the bots and their clocks to us
    #[arg(long, value_name = "PROGRAM", group = "other_game", conflicts_with_all = <Own::Options as clap::Args>::group_id())]
    relay: Option<String>,
    /// The seats in a game [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=8))]
    players: Option<u8>,
    /// Send the relay no ###Seed line
    #[arg(long, requires = "relay", conflicts_with = "referee")]
    no_seed: bool,
    /// A referee's time for a game [default: 60], or a relay's between two moves [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=86_400))]
    referee_seconds: Option<u64>,
    #[command(flatten)]
    own: Own::Options,
}

/// The game that the options ask for.
pub enum Chosen<Own> {
    Own(Own),
    Referee(Referee),
}

impl<Own: GamePages> GameOptions<Own> {
    /// Finds and builds the referee, if there is one. It runs under the `limits` of the bots.
    pub fn choose(&self, limits: BotLimits) -> Result<Chosen<Own>> {
        let (kind, command) = match (&self.referee, &self.relay) {
            (Some(command), _) => (Kind::Referee, command.clone()),
            (_, Some(program)) => (Kind::Relay, program.clone()),
            (None, None) => {
                let game = Own::new(&self.own)?;
                let fits = self.players.is_none_or(|players| usize::from(players) == game.seats());
                anyhow::ensure!(fits, "{} has {} seats; give --referee or --relay", Own::NAME, game.seats());
                return Ok(Chosen::Own(game));
            }
        };
        let rules = Rules { kind, command, seats: self.players.unwrap_or(2).into(), has_seed: !self.no_seed };
        self.prepare(rules, limits)
    }

    /// The same, but the game is `recorded`, as it heads earlier records, unless one is `given`.
    pub(super) fn choose_again(
        &self,
        recorded: &Value,
        given: &Given,
        limits: BotLimits,
    ) -> Result<Chosen<Own>> {
        let has_boards = <Own::Options as clap::Args>::group_id().is_some_and(|id| given.has(id.as_str()));
        match Referee::deserialize(recorded) {
            _ if has_boards || given.has("other_game") => self.choose(limits),
            Ok(Referee { rules, .. }) => {
                self.prepare(Rules { seats: self.players.map_or(rules.seats, usize::from), ..rules }, limits)
            }
            Err(_) => Ok(Chosen::Own(Own::deserialize(recorded)?)),
        }
    }

    fn prepare(&self, rules: Rules, limits: BotLimits) -> Result<Chosen<Own>> {
        Referee::prepare(rules, self.referee_seconds.map(Duration::from_secs), limits).map(Chosen::Referee)
    }
}

/// The page on a record file of games, or of a search.
pub fn draft<Own: GamePages>(records: &Path) -> Result<Draft> {
    fn of<G: GamePages>(records: &Path) -> Result<Draft> {
        match records.parent().filter(|folder| Folder::records_in(folder, tune::TUNING) == records) {
            Some(folder) => Ok(tune::draft(&tune::Summary::read::<G>(folder)?)),
            None => page::draft::<G>(&Summary::read::<G>(records)?, records),
        }
    }
    if is_refereed(records) { of::<Referee>(records) } else { of::<Own>(records) }
}

/// The page on one bot's games in `records`, for its author.
pub fn for_author<Own: GamePages>(records: &Path, label: &str) -> Result<tiltyard_reports::Page> {
    (if is_refereed(records) { page::for_author::<Referee> } else { page::for_author::<Own> })(records, label)
}
