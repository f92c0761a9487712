//! The record file of a search: a line for each trial, with its values and its games.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tiltyard_core::derive_seed;

use super::parameter::Parameter;
use super::tunable::MOST_PARAMETERS;
use crate::arena::settings::{Entrant, differ};
use crate::arena::{BotLimits, Game, GameRecord};
use crate::records::{Header, Reader};
use crate::stats::tuning::{Domain, Search, Trial};

/// The kind of this record file, and its name.
pub const TUNING: &str = "tuning";
pub const MOST_GAMES: u64 = 2_000_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings<G> {
    /// With `{NAME}` for each value.
    pub bot: Entrant,
    pub parameters: Vec<Parameter>,
    /// For the search, two to a trial. The file may hold more from a longer run, and those do not count.
    pub games: u64,
    pub boards: G,
    #[serde(rename = "clock")]
    pub limits: BotLimits,
}

/// In its games, bots 0 and 1 are the two sides.
#[derive(Clone, Serialize, Deserialize)]
pub struct TrialRecord<Details> {
    /// From 0. It is also the board's number.
    pub trial: usize,
    pub values: [Vec<f64>; 2],
    pub games: [GameRecord<Details>; 2],
}

impl<G: Game> Settings<G> {
    pub fn trials(&self) -> usize {
        (self.games / 2) as usize
    }

    pub fn domains(&self) -> Vec<Domain> {
        self.parameters.iter().map(|parameter| parameter.domain).collect()
    }

    /// A search that has seen no trial. Its coins have nothing to do with the boards.
    pub fn search(&self, seed: u64) -> Search {
        Search::new(&self.domains(), derive_seed(seed, u64::MAX))
    }

    /// What makes `other` a different experiment, as "there" against "here".
    pub fn difference(&self, other: &Self) -> Option<String> {
        let parameters = |of: &Self| Vec::from_iter(of.parameters.iter().map(Parameter::to_string)).join(" ");
        let mut limits = self.limits.options().into_iter().zip(other.limits.options());
        differ("--param", parameters(self), parameters(other))
            .or_else(|| differ("the bot", format!("`{}`", self.bot.bot), format!("`{}`", other.bot.bot)))
            .or_else(|| differ(G::CHOICE, &self.boards, &other.boards))
            .or_else(|| limits.find_map(|((name, there), (_, here))| differ(name, there, here)))
    }
}

/// The seed of the games that measure the values found in so many `trials`. Each answer gets boards of its own.
pub fn measuring_seed(seed: u64, trials: usize) -> u64 {
    derive_seed(derive_seed(seed, u64::MAX - 1), trials as u64)
}

/// The sides in each seat of a trial's game 0 or 1.
pub fn sides(seats: usize, game: usize) -> Vec<usize> {
    (0..seats).map(|seat| (seat + game) % 2).collect()
}

impl<Details: std::hash::Hash> TrialRecord<Details> {
    pub fn result(&self) -> Trial {
        let of_first_side = |game: &GameRecord<Details>| {
            let results = game.results().filter(|&([seat, _], _)| game.bots[seat] == 0);
            Vec::from_iter(results.map(|(_, half_points)| f64::from(half_points) - 1.0))
        };
        let leads: Vec<f64> = self.games.iter().flat_map(of_first_side).collect();
        Trial { values: self.values.clone(), lead: leads.iter().sum::<f64>() / leads.len().max(1) as f64 }
    }

    pub fn may_be_the_machines(&self) -> bool {
        self.games.iter().any(GameRecord::may_be_the_machines)
    }
}

/// The header, and the trials in the order in which they ended. One that is there twice comes once.
#[expect(clippy::type_complexity, reason = "the iterator has no name")]
pub fn read<G: Game>(
    path: &Path,
) -> Result<(Header<Settings<G>>, impl Iterator<Item = Result<TrialRecord<G::Details>>> + use<G>)> {
    let (header, mut lines) = Reader::open::<Settings<G>>(path)?;
    let (domains, seats) = (header.settings.domains(), header.settings.boards.seats());
    ensure!(header.kind == TUNING, lines.error("these records are not of a tuning"));
    ensure!(
        (1..=MOST_PARAMETERS).contains(&domains.len())
            && header.settings.parameters.iter().all(|parameter| parameter.check().is_ok())
            && header.settings.games <= MOST_GAMES
            && (2..=crate::arena::game::MOST_SEATS).contains(&seats),
        lines.error("these settings are impossible")
    );
    let is_sound = move |TrialRecord { trial, values, games }: &TrialRecord<G::Details>| {
        let fits = |values: &Vec<f64>| {
            values.len() == domains.len()
                && values.iter().zip(&domains).all(|(it, of)| (of.low..=of.high).contains(it))
        };
        let is_played = |(index, game): (usize, &GameRecord<_>)| {
            game.board == *trial
                && game.bots == sides(seats, index)
                && game.is_well_formed()
                && G::is_sound(game)
        };
        values.iter().all(fits) && games.iter().enumerate().all(is_played)
    };
    let mut seen = HashSet::new();
    let mut next = move || {
        while let Some(record) = lines.read()? {
            ensure!(is_sound(&record), lines.error("this trial's values or games are impossible"));
            if seen.insert(record.trial) {
                return Ok(Some(record));
            }
        }
        Ok(None)
    };
    Ok((header, std::iter::from_fn(move || next().transpose())))
}
