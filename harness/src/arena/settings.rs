//! What a tournament is: who plays whom, on which boards, under which limits. It heads the records.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use tiltyard_core::text::quote;

use super::limits::BotLimits;
use super::shard::Shard;
use crate::stats::strength::SequentialTest;

const MOST_BOTS: usize = 500;
/// In one record file, over all pairings.
const MOST_GAMES: u64 = 20_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings<G> {
    pub bots: Vec<Entrant>,
    pub pairings: Pairings,
    /// For each pairing; in a duel, the most. It is even, as each board is played from both seats.
    pub games: u64,
    pub boards: G,
    /// The pairings start at different places in each block of this many boards. See [`super::schedule`].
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
}

/// Who plays whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pairings {
    /// Each bot against each other.
    RoundRobin,
    /// The first bot against each of the others.
    Gauntlet,
    /// Places in the list of bots.
    Listed(Vec<[usize; 2]>),
}

impl Pairings {
    /// Each pairing among so many `bots`, as two places in their list.
    pub(super) fn among(&self, bots: usize) -> Vec<[usize; 2]> {
        match self {
            Self::RoundRobin => (0..bots).flat_map(|a| (a + 1..bots).map(move |b| [a, b])).collect(),
            Self::Gauntlet => (1..bots).map(|b| [0, b]).collect(),
            Self::Listed(pairings) => pairings.clone(),
        }
    }
}

impl<G: PartialEq + fmt::Display> Settings<G> {
    /// Why these settings cannot be played, if they cannot.
    pub(super) fn check(&self) -> Result<(), String> {
        let bots = self.bots.len();
        if !(2..=MOST_BOTS).contains(&bots) {
            return Err(format!("a tournament takes 2 to {MOST_BOTS} bots, not {bots}"));
        }
        let pairings = self.pairings.among(bots);
        let mut seen = std::collections::HashSet::new();
        let mut is_sound =
            |&[a, b]: &[usize; 2]| a != b && a.max(b) < bots && seen.insert([a.min(b), a.max(b)]);
        if pairings.is_empty() || !pairings.iter().all(&mut is_sound) || !self.games.is_multiple_of(2) {
            return Err(
                "each pairing is two different bots, listed once, with an even number of games".into()
            );
        }
        let games = u128::from(self.games) * pairings.len() as u128;
        if games > MOST_GAMES.into() {
            return Err(format!("that makes {games} games in all, and the limit is {MOST_GAMES}"));
        }
        if !(1..=MOST_GAMES as usize).contains(&self.block) {
            return Err(format!("a block cannot have {} boards", self.block));
        }
        match self.test {
            Some(_) if pairings != [[0, 1]] || self.shard.is_some() => {
                Err("a duel is one whole pairing".into())
            }
            Some(test) => test.check(),
            None => Ok(()),
        }
    }

    /// What makes `other` a different experiment, as "there" against "here". The number of games, the
    /// shard and the bots' code are for the caller to judge.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let labels = |settings: &Self| settings.bots.iter().map(|bot| quote(&bot.label)).collect::<Vec<_>>();
        let test = |settings: &Self| match settings.test {
            Some(SequentialTest { elo0, elo1, scale, alpha, beta }) => {
                format!("--elo0 {elo0} --elo1 {elo1} --alpha {alpha} --beta {beta} ({scale:?})")
            }
            None => "none".to_owned(),
        };
        let bot = |(there, here): (&Entrant, &Entrant)| {
            differ(
                &format!("the bot {}", quote(&there.label)),
                format!("`{}`", there.bot),
                format!("`{}`", here.bot),
            )
        };
        let mut limits = self.limits.options().into_iter().zip(other.limits.options());
        differ("the list of bots", labels(self).join(", "), labels(other).join(", "))
            .or_else(|| self.bots.iter().zip(&other.bots).find_map(bot))
            .or_else(|| differ("the kind of tournament", &self.pairings, &other.pairings))
            .or_else(|| differ("the choice of boards", &self.boards, &other.boards))
            .or_else(|| limits.find_map(|((name, there), (_, here))| differ(name, there, here)))
            .or_else(|| differ("the test", test(self), test(other)))
    }
}

pub(super) fn differ<T: PartialEq + fmt::Display>(what: &str, there: T, here: T) -> Option<String> {
    (there != here).then(|| format!("{what} is {there} there, and {here} here"))
}

impl Entrant {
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

impl fmt::Display for Pairings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::RoundRobin => "a round robin",
            Self::Gauntlet => "a gauntlet",
            Self::Listed(_) => "a list of pairings",
        })
    }
}
