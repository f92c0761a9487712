//! What a contest is: who plays whom, on which boards, under which clock. It heads the records.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tiltyard_algos::territory::{Board, MAX_SIDE};
use tiltyard_algos::text::quote;

use crate::stats::strength::SequentialTest;

const MOST_BOTS: usize = 500;
/// In one record file, over all pairings.
const MOST_GAMES: u64 = 20_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub bots: Vec<Entrant>,
    pub pairings: Pairings,
    /// For each pairing; in a duel, the most. It is even, as each board is played from both seats.
    pub games: u64,
    pub boards: Boards,
    pub clock: Clock,
    /// The part of the games that this file holds; none for all of them.
    pub shard: Option<Shard>,
    /// In a duel, what stops it.
    pub test: Option<SequentialTest>,
}

/// A bot as the records know it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// The user's own text: escape it wherever it is shown.
    pub label: String,
    /// A built-in bot with its settings, or a command line.
    pub bot: String,
    /// The digest of each file that it is made of.
    pub code: BTreeMap<String, String>,
}

/// Who plays whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pairings {
    RoundRobin,
    /// The first bot against each of the others.
    Gauntlet,
    /// Places in the list of bots.
    Listed(Vec<[usize; 2]>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Boards {
    /// Each side is drawn between its least and its most.
    Random { width: [usize; 2], height: [usize; 2], rock_percent: usize },
    /// These boards, in turn.
    Fixed(#[serde(with = "board_texts")] Vec<Board>),
}

/// How long programs may think, and how they are heard. Built-in bots have no deadline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub move_ms: u32,
    /// Added to the first move.
    pub start_ms: u32,
    /// Whether a program writes to a pipe, and so must flush, in place of a pseudo-terminal.
    pub pipes: bool,
}

/// Part `index` (from 1) of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Settings {
    /// Each pairing, as two places in the list of bots.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let bots = self.bots.len();
        match &self.pairings {
            Pairings::RoundRobin => (0..bots).flat_map(|a| (a + 1..bots).map(move |b| [a, b])).collect(),
            Pairings::Gauntlet => (1..bots).map(|b| [0, b]).collect(),
            Pairings::Listed(pairings) => pairings.clone(),
        }
    }

    /// Why these settings cannot be played, if they cannot.
    pub(super) fn check(&self) -> Result<(), String> {
        let bots = self.bots.len();
        if !(2..=MOST_BOTS).contains(&bots) {
            return Err(format!("a contest takes 2 to {MOST_BOTS} bots, not {bots}"));
        }
        let pairings = self.pairings();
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
        match self.test {
            Some(_) if pairings != [[0, 1]] || self.shard.is_some() => {
                Err("a duel is one whole pairing".into())
            }
            Some(test) => test.check(),
            None => Ok(()),
        }
    }

    /// What keeps these games from being mixed with those of `other`, as "there" against "here".
    /// The number of games and the shard are for the caller to judge.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let labels = |settings: &Self| settings.bots.iter().map(|bot| quote(&bot.label)).collect::<Vec<_>>();
        let test = |settings: &Self| match settings.test {
            Some(SequentialTest { elo0, elo1, scale, alpha, beta }) => {
                format!("--elo0 {elo0} --elo1 {elo1} --alpha {alpha} --beta {beta} ({scale:?})")
            }
            None => "none".to_owned(),
        };
        let clock = |settings: &Self, part: fn(Clock) -> String| part(settings.clock);
        let of_clock = |name, part| differ(name, clock(self, part), clock(other, part));
        differ("the list of bots", labels(self).join(", "), labels(other).join(", "))
            .or_else(|| self.bots.iter().zip(&other.bots).find_map(|(there, here)| there.difference(here)))
            .or_else(|| differ("the kind of tournament", &self.pairings, &other.pairings))
            .or_else(|| differ("the choice of boards", &self.boards, &other.boards))
            .or_else(|| of_clock("--move-ms", |clock| clock.move_ms.to_string()))
            .or_else(|| of_clock("--start-ms", |clock| clock.start_ms.to_string()))
            .or_else(|| of_clock("--pipes", |clock| if clock.pipes { "on" } else { "off" }.to_owned()))
            .or_else(|| differ("the test", test(self), test(other)))
    }
}

pub(super) fn differ<T: PartialEq + fmt::Display>(what: &str, there: T, here: T) -> Option<String> {
    (there != here).then(|| format!("{what} is {there} there, and {here} here"))
}

impl Entrant {
    fn difference(&self, other: &Self) -> Option<String> {
        let name = format!("the bot {}", quote(&self.label));
        if self.label != other.label || self.bot != other.bot {
            return Some(format!("{name} is `{}` there, and `{}` here", self.bot, other.bot));
        }
        // A file that only one side has is the bot's own output, such as a log.
        let has_changed =
            |(file, old): &(&String, &String)| other.code.get(*file).is_some_and(|new| new != *old);
        self.code.iter().find(has_changed).map(|(file, _)| format!("{name} has changed: {file} differs"))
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

impl Boards {
    /// Random boards whose sides are both between `least` and `most`.
    pub fn with_sides(least: usize, most: usize, rock_percent: usize) -> Self {
        assert!((2..=most).contains(&least) && most <= MAX_SIDE);
        Self::Random { width: [least, most], height: [least, most], rock_percent }
    }

    /// Board number `index`, whose own seed is `seed`.
    pub fn board(&self, index: usize, seed: u64) -> Board {
        match self {
            Self::Fixed(boards) => boards[index % boards.len()].clone(),
            Self::Random { width, height, rock_percent } => {
                let mut random = tiltyard_algos::random(seed);
                let [width, height] = [width, height].map(|&[least, most]| random.random_range(least..=most));
                Board::random_with(width, height, *rock_percent, &mut random)
            }
        }
    }
}

impl Default for Boards {
    /// As the contest's server makes them.
    fn default() -> Self {
        Self::with_sides(*Board::USUAL_SIDES.start(), *Board::USUAL_SIDES.end(), Board::USUAL_ROCK_PERCENT)
    }
}

impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = |&[least, most]: &[usize; 2]| {
            if least == most { least.to_string() } else { format!("{least}-{most}") }
        };
        match self {
            Self::Random { width, height, rock_percent } => {
                write!(f, "{} x {} with {rock_percent}% rocks", side(width), side(height))
            }
            Self::Fixed(boards) => {
                let digest =
                    crate::records::Digest::of(boards.iter().map(Board::to_string).collect::<String>());
                write!(f, "{} from files (digest {:08x})", boards.len(), digest.0 >> 32)
            }
        }
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self { move_ms: 500, start_ms: 2000, pipes: false }
    }
}

impl Shard {
    const MOST: usize = 10_000;

    /// The shard of the same split that plays this pair. Each gets an even share of every pairing.
    pub(super) fn owner(self, board: usize, pairing: usize) -> Self {
        Self { index: (board + pairing) % self.count + 1, ..self }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.trim().parse().ok()?, count.trim().parse().ok()?);
            ((1..=count).contains(&index) && count <= Self::MOST).then_some(Self { index, count })
        };
        parse().ok_or_else(|| {
            format!("a shard is I/N, such as 2/3, with I from 1 to N and N up to {}", Self::MOST)
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

mod board_texts {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use tiltyard_algos::territory::Board;

    pub fn serialize<S: Serializer>(boards: &[Board], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(boards.iter().map(Board::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Board>, D::Error> {
        Vec::<String>::deserialize(from)?.iter().map(|text| text.parse().map_err(D::Error::custom)).collect()
    }
}
