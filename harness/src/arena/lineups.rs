//! Which bots sit down together. A *lineup* is the bots of one game, in no particular order.
//!
//! With two seats, the lineups are the pairings. With more there are too many to play them all, such as 27,405
//! fours among 30 bots. So lineups are chosen one by one until every pairing meets in one.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};

/// Up to this many lineups, all are played.
const MOST_EXHAUSTED: usize = 35;
/// More bots than this always have more lineups than that.
const MOST_BOTS_EXHAUSTED: usize = 10;

/// Places in the list of bots.
pub type Lineup = Vec<usize>;

/// Who plays whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pairings {
    /// Each bot against each other.
    RoundRobin,
    /// The first bot against each of the others.
    Gauntlet,
    /// Just these lineups, as places in the list of bots. They are all of one size.
    Listed(Vec<Lineup>),
}

impl Pairings {
    /// Those of a duel among so many `bots`: the first two against each other or, if there are more, against those.
    pub(super) fn of_duel(bots: usize) -> Vec<Lineup> {
        if bots == 2 {
            vec![vec![0, 1]]
        } else {
            (2..bots).flat_map(|it| [vec![0, it], vec![1, it]]).collect()
        }
    }

    /// The lineups of `size` among so many `bots`. Those of `kept` that fit are among them.
    pub(super) fn lineups(&self, bots: usize, size: usize, kept: &[Lineup]) -> Vec<Lineup> {
        let hosts = match self {
            Self::RoundRobin => bots,
            Self::Gauntlet => 1,
            Self::Listed(lineups) => return lineups.clone(),
        };
        let wanted = (0..hosts).flat_map(|a| (a + 1..bots).map(move |b| vec![a, b]));
        if size <= 2 {
            return wanted.collect();
        }
        let fits = |lineup: &Lineup| lineup.len() == size && lineup.iter().any(|&bot| bot < hosts);
        if bots <= MOST_BOTS_EXHAUSTED {
            let members = |set: usize| (0..bots).filter(|bot| set >> bot & 1 == 1).collect();
            let all: Vec<Lineup> = (0..1 << bots).map(members).filter(fits).collect();
            if all.len() <= MOST_EXHAUSTED {
                return all;
            }
        }
        let mut cover =
            Cover { lineups: Vec::new(), met: vec![vec![false; bots]; bots], turns: vec![0; bots] };
        kept.iter().filter(|lineup| fits(lineup)).for_each(|lineup| cover.add(lineup.clone()));
        for pairing in wanted {
            if !cover.met[pairing[0]][pairing[1]] {
                cover.add(cover.filled(pairing, size, hosts));
            }
        }
        cover.lineups
    }
}

/// Lineups that are being chosen.
struct Cover {
    lineups: Vec<Lineup>,
    met: Vec<Vec<bool>>,
    /// For each bot, the lineups that it is in.
    turns: Vec<usize>,
}

impl Cover {
    fn add(&mut self, mut lineup: Lineup) {
        lineup.sort_unstable();
        for &bot in &lineup {
            self.turns[bot] += 1;
            lineup.iter().for_each(|&other| self.met[bot][other] = true);
        }
        self.lineups.push(lineup);
    }

    /// Gives each free seat to the bot that brings the most new pairings with one of the first `hosts` bots in them.
    fn filled(&self, mut lineup: Lineup, size: usize, hosts: usize) -> Lineup {
        while lineup.len() < size {
            let new =
                |bot: usize| lineup.iter().filter(|&&it| it.min(bot) < hosts && !self.met[it][bot]).count();
            let others = (0..self.turns.len()).filter(|bot| !lineup.contains(bot));
            let best = others.min_by_key(|&bot| (std::cmp::Reverse(new(bot)), self.turns[bot]));
            lineup.push(best.expect("a lineup is no larger than the field"));
        }
        lineup
    }
}

/// The different bots among those in some seats, in rising order.
pub fn members(seats: &[usize]) -> Lineup {
    let mut bots = seats.to_vec();
    bots.sort_unstable();
    bots.dedup();
    bots
}

/// Whether `lineups` are of one size, all different, and each of different bots out of so many.
pub fn are_sound(lineups: &[Lineup], bots: usize, seats: usize) -> bool {
    let (size, mut seen) = (lineups.first().map_or(0, Vec::len), HashSet::new());
    let is_sound = |lineup: &Lineup| {
        let members = members(lineup);
        [lineup.len(), members.len()] == [size; 2] && members[size - 1] < bots && seen.insert(members)
    };
    (2..=seats).contains(&size) && lineups.iter().all(is_sound)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pairing_meets_and_a_new_bot_is_in_every_new_lineup() {
        for (bots, size) in [(3, 3), (5, 4), (9, 8), (12, 3), (30, 4), (30, 8)] {
            let lineups = Pairings::RoundRobin.lineups(bots, size, &[]);
            assert!(are_sound(&lineups, bots, size));
            let meet = |pairing: &Lineup| lineups.iter().any(|it| pairing.iter().all(|bot| it.contains(bot)));
            assert!(Pairings::RoundRobin.lineups(bots, 2, &[]).iter().all(meet));
            let grown = Pairings::RoundRobin.lineups(bots + 1, size, &lineups);
            assert!(lineups.iter().all(|it| grown.contains(it)));
            assert!(grown.iter().all(|it| lineups.contains(it) != it.contains(&bots)));
        }
        assert!(Pairings::RoundRobin.lineups(30, 4, &[]).len() < 110);
        assert_eq!(Pairings::Gauntlet.lineups(31, 4, &[]).len(), 10);
    }
}
