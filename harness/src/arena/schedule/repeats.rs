//! Games that only repeat others. Bots that use no randomness play one game from each start, and playing it again
//! is no new evidence.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Schedule;
use crate::arena::game::Game;

/// A duel or a search gives up on a lineup that has gone through the given boards this often with nothing new.
const MOST_IDLE_PASSES: usize = 10;
/// The same for a referee's boards, in rounds. A short game may well go the same way a few times by chance.
const MOST_IDLE_ROUNDS: usize = 30;

/// How a board can come up twice.
#[derive(Clone, Copy)]
pub enum Recurrence {
    /// So many given boards are used in turn.
    Given(usize),
    /// A referee may make the same start of every seed. Its boards count as one until its games differ.
    Unseen,
}

impl Recurrence {
    /// That of `game`, if it has any in so many `rounds`.
    pub fn of<G: Game>(game: &G, rounds: usize) -> Option<Self> {
        let given = game.given_boards().map(|boards| Self::Given(boards.max(1)));
        given.or(game.may_repeat_unseen().then_some(Self::Unseen)).filter(|it| rounds > it.boards())
    }

    /// Boards whose numbers differ by a multiple of this may be the same.
    pub fn boards(self) -> usize {
        if let Self::Given(boards) = self { boards } else { 1 }
    }
}

/// How many different sets one lineup has played on each board.
#[derive(Default)]
pub struct Variety {
    seen: HashSet<(usize, Vec<u32>)>,
    different: HashMap<usize, usize>,
    /// For each order of the bots in the seats, the digest of its first game.
    first_games: HashMap<Vec<usize>, u32>,
    /// Only the first so many sets count on each board: the most different sets that any board has. To count the
    /// different ones instead would overrate whatever is rare.
    pub counted: usize,
}

impl Schedule {
    /// Takes the games at `places`, which are all on one board, into `variety`.
    pub(super) fn note_variety(&self, variety: &mut Variety, places: Range<usize>) {
        let Some(recurrence) = self.recurrence.filter(|_| variety.counted < usize::MAX) else { return };
        let mut is_new = |place: usize| {
            let digest = self.digests[place];
            *variety.first_games.entry(self.fixture(place).bots).or_insert(digest) != digest
        };
        if matches!(recurrence, Recurrence::Unseen) && places.clone().any(&mut is_new) {
            variety.counted = usize::MAX;
            return;
        }
        let board = self.board(places.start) % recurrence.boards();
        let mut digests = self.digests[places].to_vec();
        digests.sort_unstable();
        let different = variety.different.entry(board).or_default();
        *different += usize::from(variety.seen.insert((board, digests)));
        variety.counted = variety.counted.max(*different);
    }

    /// Whether a lineup that has played so many `repeats` of its sets is not worth playing on.
    pub(super) fn is_exhausted(&self, repeats: usize) -> bool {
        match self.recurrence {
            None => false,
            Some(Recurrence::Given(boards)) => repeats >= MOST_IDLE_PASSES * boards,
            Some(Recurrence::Unseen) => repeats >= MOST_IDLE_ROUNDS,
        }
    }
}
