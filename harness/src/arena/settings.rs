//! What a tournament is: who plays whom, on which boards, under which limits. It heads the records.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tiltyard_core::text::{quote, unknown};

use super::game::{Game, MOST_SEATS};
use super::limits::BotLimits;
use super::lineups::{self, Lineup, Pairings};
use super::shard::Shard;
use crate::program::ProgramCopy;
use crate::stats::strength::SequentialTest;

const MOST_BOTS: usize = 500;
/// In one record file, over all lineups.
const MOST_GAMES: u64 = 20_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings<G> {
    pub bots: Vec<Entrant>,
    pub pairings: Pairings,
    /// The lineups that were chosen for `pairings`, if they hold more than two bots.
    #[serde(default, rename = "lineups", skip_serializing_if = "Vec::is_empty")]
    pub chosen_lineups: Vec<Lineup>,
    /// For each lineup, in whole sets. In a duel, or if `is_adaptive`, the most.
    pub games: u64,
    /// Whether each lineup plays only as many games as it is given while the tournament runs.
    #[serde(default, rename = "adaptive", skip_serializing_if = "std::ops::Not::not")]
    pub is_adaptive: bool,
    pub boards: G,
    /// The lineups start at different places in each block of this many boards. See [`super::schedule`].
    #[serde(default = "one")]
    pub block: usize,
    #[serde(rename = "clock")]
    pub limits: BotLimits,
    /// The part of the games that this file holds; none for all of them.
    pub shard: Option<Shard>,
    /// In a duel, what stops it.
    pub test: Option<SequentialTest>,
}

fn one() -> usize {
    1
}

/// A bot as the records know it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// The user's own text: escape it wherever it is shown.
    pub label: String,
    /// A built-in bot with its settings, or a command line.
    pub bot: String,
    /// The digest of each file that it is made of, or that its arguments name.
    pub code: BTreeMap<String, String>,
    /// The name and the value of each environment variable that it was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<(String, String)>,
    /// The label under which it first played, if it has another now. Its boards and seats follow from that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formerly: Option<String>,
    /// The copy of its program that is run in place of `bot`, if one was kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copy: Option<ProgramCopy>,
}

impl<G: Game> Settings<G> {
    pub(super) fn lineups(&self) -> Vec<Lineup> {
        match &self.chosen_lineups[..] {
            [] => self.pairings.lineups(self.bots.len(), 2, &[]),
            chosen => chosen.to_vec(),
        }
    }

    /// Chooses the lineups, with those of `kept` that fit, and rounds the games up to whole sets.
    pub(super) fn seat_bots(&mut self, kept: &[Lineup]) {
        let (bots, mut size) = (self.bots.len(), self.boards.seats().min(self.bots.len()).max(2));
        self.chosen_lineups.clear();
        if let Pairings::Listed(lineups) = &self.pairings {
            size = lineups.first().map_or(size, |lineup| lineup.len().max(2));
        } else if size > 2 && bots <= MOST_BOTS {
            self.chosen_lineups = self.pairings.lineups(bots, size, kept);
        }
        self.games = self.games.checked_next_multiple_of(size as u64).unwrap_or(self.games);
    }

    /// Why these settings cannot be played, if they cannot.
    pub(super) fn check(&self) -> Result<(), String> {
        let (bots, seats) = (self.bots.len(), self.boards.seats());
        if !(2..=MOST_BOTS).contains(&bots) {
            return Err(format!("a tournament takes 2 to {MOST_BOTS} bots, not {bots}"));
        }
        if !(2..=MOST_SEATS).contains(&seats) {
            return Err(format!("a game has 2 to {MOST_SEATS} seats, not {seats}"));
        }
        let lineups = self.lineups();
        if !lineups::are_sound(&lineups, bots, seats) {
            return Err("each lineup is as many different bots, and is listed once".into());
        }
        let games = u128::from(self.games) * lineups.len() as u128;
        if games > MOST_GAMES.into() {
            return Err(format!("that makes {games} games in all, and the limit is {MOST_GAMES}"));
        }
        if !self.games.is_multiple_of(lineups[0].len() as u64) {
            return Err(format!("{} games do not give every bot every seat", self.games));
        }
        if !(1..=MOST_GAMES as usize).contains(&self.block) {
            return Err(format!("a block cannot have {} boards", self.block));
        }
        match self.test {
            Some(_) if lineups != Pairings::of_duel(bots) || self.is_adaptive || self.shard.is_some() => {
                Err("a duel is one whole pairing".into())
            }
            Some(test) => test.check(),
            None => Ok(()),
        }
    }

    /// Takes the digests of `bots`, which are the same bots as its own.
    pub(super) fn restate_code(&mut self, bots: Vec<Entrant>) {
        self.bots.iter_mut().zip(bots).for_each(|(bot, now)| bot.code = now.code);
    }

    /// How the bots of `other` differ, as "there" against "here", their code aside.
    pub(super) fn field_difference(&self, other: &Self) -> Option<String> {
        let labels = |settings: &Self| settings.bots.iter().map(|bot| quote(&bot.label)).collect::<Vec<_>>();
        let bot = |(there, here): (&Entrant, &Entrant)| {
            differ(
                &format!("the bot {}", quote(&there.label)),
                format!("`{}`", there.bot),
                format!("`{}`", here.bot),
            )
        };
        differ("the list of bots", labels(self).join(", "), labels(other).join(", "))
            .or_else(|| self.bots.iter().zip(&other.bots).find_map(bot))
    }

    /// What makes `other` a different experiment, as "there" against "here". The number of games, the
    /// shard and the bots' code are for the caller to judge. The bots of a whole tournament may come and go.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let is_league =
            self.test.is_none() && self.shard.is_none() && !matches!(self.pairings, Pairings::Listed(_));
        let test = |settings: &Self| match settings.test {
            Some(SequentialTest { elo0, elo1, scale, alpha, beta }) => {
                format!("--elo0 {elo0} --elo1 {elo1} --alpha {alpha} --beta {beta} ({scale:?})")
            }
            None => "none".to_owned(),
        };
        let mut limits = self.limits.options().into_iter().zip(other.limits.options());
        self.field_difference(other)
            .filter(|_| !is_league)
            .or_else(|| differ("the kind of tournament", &self.pairings, &other.pairings))
            .or_else(|| differ("--find-best", self.is_adaptive, self.is_adaptive && other.is_adaptive))
            .or_else(|| differ(G::CHOICE, &self.boards, &other.boards))
            .or_else(|| limits.find_map(|((name, there), (_, here))| differ(name, there, here)))
            .or_else(|| differ("the test", test(self), test(other)))
    }
}

pub(super) fn differ<T: PartialEq + fmt::Display>(what: &str, there: T, here: T) -> Option<String> {
    (there != here).then(|| format!("{what} is {there} there, and {here} here"))
}

/// The place of the bot with this label.
pub(super) fn find_bot(entrants: &[Entrant], label: &str) -> Result<usize> {
    let labels = || entrants.iter().map(|entrant| entrant.label.as_str());
    labels().position(|it| it == label).with_context(|| unknown("bot", label, labels()))
}

impl Entrant {
    pub(super) fn first_label(&self) -> &str {
        self.formerly.as_ref().unwrap_or(&self.label)
    }

    /// The files of `other` whose digests differ. One that only one side has is left out: it is the bot's
    /// own output, or its absence shows in play.
    pub(super) fn changed_files<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let has_changed =
            |(file, old): &(&String, &String)| other.code.get(*file).is_some_and(|new| new != *old);
        self.code.iter().filter(has_changed).map(|(file, _)| file.as_str())
    }

    /// The first of those, in words.
    pub(super) fn change(&self, other: &Self) -> Option<String> {
        let file = self.changed_files(other).next()?;
        Some(format!("the bot {} has changed: {file} differs", quote(&self.label)))
    }
}
