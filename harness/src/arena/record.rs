//! One game as a line of the records.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};
use tiltyard_core::game::Reason;

/// One game. Every list is by seat, and `Details` is what the game itself keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord<Details> {
    /// The board's number.
    pub board: usize,
    /// Places in the list of bots.
    pub bots: Vec<usize>,
    /// The highest wins. None if a forfeit ended the game.
    pub score: Option<Vec<u64>>,
    /// The first to forfeit, if anyone did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<ForfeitRecord>,
    /// Any others that did. See [`Self::forfeits`] for them all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_forfeits: Vec<ForfeitRecord>,
    /// The legal moves played.
    pub turns: u32,
    /// Microseconds spent on all moves.
    pub think_us: Vec<u64>,
    /// Microseconds spent on the slowest move. A program's first move, with its start-up, is left out.
    pub slowest_us: Vec<u64>,
    /// The board and the moves.
    #[serde(flatten)]
    pub details: Details,
}

/// How a game was lost at once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ForfeitRecord {
    /// The offender's seat.
    pub player: usize,
    /// The kind of fault.
    pub reason: Reason,
    /// What happened, in words.
    pub detail: String,
    /// The end of the offender's standard error: escape it wherever it is shown.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

/// How one seat ended a game, in a byte. Higher is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finish(NonZeroU8);

impl Finish {
    const FORFEITED: Self = Self(NonZeroU8::MIN);
    /// It was still playing when another's forfeit ended the game.
    const UNRANKED: Self = Self(NonZeroU8::MAX);

    /// 2 for a win over `other`, 1 for a draw and 0 for a loss. None if the game did not tell them apart.
    pub fn against(self, other: Self) -> Option<u8> {
        ([self, other] != [Self::UNRANKED; 2]).then(|| u8::from(self >= other) + u8::from(self > other))
    }
}

impl<Details: Hash> GameRecord<Details> {
    /// Every seat's forfeit.
    pub fn forfeits(&self) -> impl Iterator<Item = &ForfeitRecord> + Clone {
        self.forfeit.iter().chain(&self.other_forfeits)
    }

    /// What `seat` took from the others: 2 for each that it beat, and 1 for each that it drew with or that the
    /// game ended too early to compare it with.
    pub fn half_points(&self, seat: usize) -> u8 {
        let others = (0..self.bots.len()).filter(|&other| other != seat);
        others.map(|other| self.finish(seat).against(self.finish(other)).unwrap_or(1)).sum()
    }

    /// The seat that beat all others, if one did.
    pub fn winner(&self) -> Option<usize> {
        (0..self.bots.len()).find(|&seat| usize::from(self.half_points(seat)) == 2 * (self.bots.len() - 1))
    }

    /// Whether `bot` ended behind another bot.
    pub(super) fn is_lost_by(&self, bot: usize) -> bool {
        self.results().any(|([seat, _], half_points)| self.bots[seat] == bot && half_points == 0)
    }

    /// Each result of a seat against another bot's, from both sides: the two seats, and the first's half-points.
    pub(super) fn results(&self) -> impl Iterator<Item = ([usize; 2], u8)> {
        let seats = 0..self.bots.len();
        let pairs = seats.clone().flat_map(move |seat| seats.clone().map(move |other| [seat, other]));
        let pairs = pairs.filter(|&[seat, other]| self.bots[seat] != self.bots[other]);
        pairs
            .filter_map(|[seat, other]| Some(([seat, other], self.finish(seat).against(self.finish(other))?)))
    }

    pub(super) fn finish(&self, seat: usize) -> Finish {
        match &self.score {
            _ if self.forfeits().any(|forfeit| forfeit.player == seat) => Finish::FORFEITED,
            None => Finish::UNRANKED,
            Some(scores) => {
                let outscored = scores.iter().filter(|&&other| other < scores[seat]).count();
                Finish(Finish::FORFEITED.0.saturating_add(1 + outscored as u8))
            }
        }
    }

    /// Each bot that forfeited, and how.
    pub(super) fn offenders(&self) -> impl Iterator<Item = (usize, &ForfeitRecord)> {
        self.forfeits().map(|forfeit| (self.bots[forfeit.player], forfeit))
    }

    /// Whether it was lost in a way that the machine may bring about: by being slow, or short of memory.
    pub(super) fn may_be_the_machines(&self) -> bool {
        let was_killed =
            |forfeit: &ForfeitRecord| forfeit.reason == Reason::Crash && forfeit.detail.contains("SIGKILL");
        self.forfeits().any(|forfeit| forfeit.reason == Reason::Time || was_killed(forfeit))
    }

    /// The same for games that went alike, whatever their times.
    pub(super) fn digest(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        (&self.bots, &self.details, &self.score).hash(&mut hasher);
        self.forfeits().for_each(|forfeit| forfeit.player.hash(&mut hasher));
        hasher.finish() as u32
    }

    /// Whether it has an ending, and a value for each seat in each list.
    pub(super) fn is_well_formed(&self) -> bool {
        let seats = self.bots.len();
        let is_once =
            |forfeit: &ForfeitRecord| self.forfeits().filter(|it| it.player == forfeit.player).count() == 1;
        self.score.as_ref().map_or(self.forfeit.is_some(), |scores| scores.len() == seats)
            && (self.forfeit.is_some() || self.other_forfeits.is_empty())
            && self.forfeits().all(|forfeit| forfeit.player < seats && is_once(forfeit))
            && [self.think_us.len(), self.slowest_us.len()] == [seats; 2]
    }
}
