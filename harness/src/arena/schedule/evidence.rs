//! What the games of a schedule say of the bots' strengths, in the units that the statistics take.

use std::collections::HashMap;

use super::Schedule;
use super::repeats::Variety;
use crate::stats::strength::best::Matches;

/// How two bots did against each other in the whole sets on one board. Results on a board are not
/// independent, so this is the unit of evidence.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub board: usize,
    pub pairing: usize,
    /// Of the pairing's first bot, and of its second.
    pub half_points: [u32; 2],
}

pub(super) struct Evidence {
    /// For each set, whether it is whole and no repeat.
    is_evidence: Vec<bool>,
    /// For each lineup, its whole sets that only repeat others.
    pub repeats: Vec<usize>,
}

impl Schedule {
    /// Each set that is evidence, as a match among so many `bots`.
    pub fn matches(&self, bots: usize) -> Matches {
        let mut pairings = vec![Vec::new(); self.lineups.len()];
        for (pairing, hosts) in self.hosts.iter().enumerate() {
            hosts.iter().for_each(|&lineup| pairings[lineup].push(pairing));
        }
        let mut matches = Matches::new(bots, self.set_size);
        for (set, _) in self.evidence().is_evidence.iter().enumerate().filter(|(_, counts)| **counts) {
            let shares = pairings[set % self.lineups.len()].iter().filter_map(|&pairing| {
                let [own, other] = self.half_points(set, pairing).map(f64::from);
                (own + other > 0.0).then(|| (self.pairings[pairing], own / (own + other)))
            });
            matches.add(self.board(set * self.set_size), shares);
        }
        matches
    }

    /// Hands `count` each meeting that is evidence, and gives the number of games that only repeat others.
    pub fn count_meetings(&self, mut count: impl FnMut(Meeting)) -> u64 {
        let Evidence { is_evidence, repeats } = self.evidence();
        let rounds = is_evidence.len() / self.lineups.len();
        let mut in_block: Vec<(usize, [u32; 2])> = Vec::new();
        for (pairing, hosts) in self.hosts.iter().enumerate() {
            for start in (0..rounds).step_by(self.block) {
                let sets = (start..rounds.min(start + self.block))
                    .flat_map(|round| hosts.iter().map(move |lineup| round * self.lineups.len() + lineup));
                let result = |set| (self.board(set * self.set_size), self.half_points(set, pairing));
                in_block.clear();
                in_block.extend(sets.filter(|&set| is_evidence[set]).map(result));
                in_block.sort_unstable();
                for on_board in in_block.chunk_by(|a, b| a.0 == b.0) {
                    let half_points = [0, 1].map(|side| on_board.iter().map(|(_, taken)| taken[side]).sum());
                    if half_points != [0, 0] {
                        count(Meeting { board: on_board[0].0, pairing, half_points });
                    }
                }
            }
        }
        (repeats.iter().sum::<usize>() * self.set_size) as u64
    }

    /// The half-points that are at stake for `pairing` on one board.
    pub fn most_half_points(&self, pairing: usize) -> usize {
        let seats_of = |bot: usize| (self.seats - bot % self.set_size).div_ceil(self.set_size);
        let in_a_set: usize = (0..self.set_size).map(|bot| seats_of(bot) * seats_of(bot + 1)).sum();
        2 * in_a_set * self.hosts[pairing].len()
    }

    /// What each bot of `pairing` took from the other in a whole `set`.
    pub(super) fn half_points(&self, set: usize, pairing: usize) -> [u32; 2] {
        let mut sum = [0; 2];
        for place in self.places(set) {
            let bots = self.fixture(place).bots;
            let finishes = |bot: usize| {
                let seats = bots.iter().zip(&self.finishes[place * self.seats..]);
                seats.filter_map(move |(&seated, finish)| finish.filter(|_| seated == bot))
            };
            let [first, second] = self.pairings[pairing];
            for taken in
                finishes(first).flat_map(|it| finishes(second).filter_map(move |other| it.against(other)))
            {
                sum = [sum[0] + u32::from(taken), sum[1] + u32::from(2 - taken)];
            }
        }
        sum
    }

    pub(super) fn evidence(&self) -> Evidence {
        let lineups = self.lineups.len();
        let sets = self.duel.as_ref().map_or(self.last_round, |duel| duel.examined) * lineups;
        let (mut is_evidence, mut repeats) = (vec![false; sets], vec![0; lineups]);
        for (lineup, repeats) in repeats.iter_mut().enumerate() {
            let whole = (lineup..sets).step_by(lineups).filter(|&set| self.is_whole(set));
            let (mut variety, mut taken) = (Variety::default(), HashMap::new());
            whole.clone().for_each(|set| self.note_variety(&mut variety, self.places(set)));
            for set in whole {
                is_evidence[set] = match (&self.duel, self.recurrence) {
                    (Some(duel), _) => set / lineups < duel.path.len(),
                    (None, None) => true,
                    (None, Some(recurrence)) => {
                        let board = self.board(set * self.set_size) % recurrence.boards();
                        *taken.entry(board).and_modify(|sets| *sets += 1).or_insert(1) <= variety.counted
                    }
                };
                *repeats += usize::from(!is_evidence[set]);
            }
        }
        Evidence { is_evidence, repeats }
    }
}
