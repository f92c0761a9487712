//! One game as a line of the records.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use tiltyard_core::game::Reason;

/// One game. Every list is by seat, and `Details` is what the game itself keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord<Details> {
    /// The board's number.
    pub board: usize,
    /// Places in the list of bots.
    pub bots: Vec<usize>,
    /// None after a forfeit.
    pub score: Option<Vec<u32>>,
    /// Who lost at once, if anyone did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<ForfeitRecord>,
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

impl<Details: Hash> GameRecord<Details> {
    /// What `seat` took from the others: 2 for each that it beat, and 1 for each that it drew with.
    pub fn half_points(&self, seat: usize) -> u8 {
        let result = |seat: usize| match (&self.score, &self.forfeit) {
            (Some(scores), _) => Some(scores[seat]),
            (None, forfeit) => forfeit.as_ref().is_none_or(|forfeit| forfeit.player != seat).then_some(0),
        };
        let others = (0..self.bots.len()).filter(|&other| other != seat).map(result);
        others.map(|other| u8::from(result(seat) >= other) + u8::from(result(seat) > other)).sum()
    }

    /// The bot that forfeited, and how.
    pub(super) fn offender(&self) -> Option<(usize, &ForfeitRecord)> {
        self.forfeit.as_ref().map(|forfeit| (self.bots[forfeit.player], forfeit))
    }

    /// Whether it was lost in a way that the machine may bring about: by being slow, or short of memory.
    pub(super) fn may_be_the_machines(&self) -> bool {
        let was_killed =
            |forfeit: &ForfeitRecord| forfeit.reason == Reason::Crash && forfeit.detail.contains("SIGKILL");
        self.forfeit.as_ref().is_some_and(|forfeit| forfeit.reason == Reason::Time || was_killed(forfeit))
    }

    /// The same for games that went alike, whatever their times.
    pub(super) fn digest(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        (&self.details, &self.score).hash(&mut hasher);
        hasher.finish() as u32
    }

    /// Whether it has one ending, and a value for each seat in each list.
    pub(super) fn is_well_formed(&self) -> bool {
        let seats = self.bots.len();
        let has_one_ending = match (&self.forfeit, &self.score) {
            (Some(forfeit), None) => forfeit.player < seats,
            (None, Some(scores)) => scores.len() == seats,
            _ => false,
        };
        has_one_ending && self.think_us.len() == seats && self.slowest_us.len() == seats
    }
}
