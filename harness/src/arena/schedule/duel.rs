//! Feeds a duel's games to its sequential test.

use super::Schedule;
use super::repeats::Variety;
use crate::stats::strength::{Differences, Estimate, SequentialTest, Verdict, count_share};

/// A duel so far. It takes rounds in their scheduled order, since the first to end are the short ones. A round is
/// one pair, or against others, a pair for each of the two bots and each opponent.
pub struct Sequence {
    pub test: SequentialTest,
    /// How many pairs brought the first bot each share of the points, from none to all.
    counts: Vec<u64>,
    /// In place of those, in a duel against others.
    differences: Option<Differences>,
    /// The log-likelihood ratio after each round that counts, up to the verdict.
    pub path: Vec<f64>,
    /// How many rounds have been looked at, those that do not count included.
    pub examined: usize,
    variety: Variety,
}

impl Sequence {
    pub(super) fn new(test: SequentialTest, schedule: &Schedule) -> Self {
        let (opponents, most) = (schedule.lineups.len() / 2, schedule.most_half_points(0));
        Self {
            test,
            counts: vec![0; most + 1],
            differences: (opponents > 0).then(|| Differences::new(opponents, most as u32)),
            path: Vec::new(),
            examined: 0,
            variety: Variety::default(),
        }
    }

    pub fn estimate(&self) -> Estimate {
        self.differences.as_ref().map_or_else(|| Estimate::new(&self.counts), Differences::estimate)
    }

    pub fn llr(&self) -> f64 {
        self.path.last().copied().unwrap_or(0.0)
    }

    pub fn verdict(&self) -> Verdict {
        self.test.verdict(self.llr())
    }
}

impl Schedule {
    pub(super) fn is_over(&self, duel: &Sequence) -> bool {
        duel.verdict() != Verdict::Undecided || self.is_exhausted(duel.examined - self.counted_rounds(duel))
    }

    /// Takes in each next round that is whole, up to the verdict.
    pub(super) fn advance(&self, mut duel: Sequence) -> Sequence {
        while !self.is_over(&duel) {
            let games = self.lineups.len() * self.set_size;
            let next = duel.examined * games..(duel.examined + 1) * games;
            if duel.path.len() < self.counted_rounds(&duel) {
                self.count_round(&mut duel);
            } else if next.clone().all(|place| self.is_played(place)) {
                self.note_variety(&mut duel.variety, next);
                duel.examined += 1;
            } else {
                break;
            }
        }
        duel
    }

    /// How many of a duel's first rounds are evidence.
    fn counted_rounds(&self, duel: &Sequence) -> usize {
        let most = self.recurrence.map(|it| duel.variety.counted.saturating_mul(it.boards()));
        duel.examined.min(most.unwrap_or(usize::MAX))
    }

    fn count_round(&self, duel: &mut Sequence) {
        let first = duel.path.len() * self.lineups.len();
        let Some(differences) = &mut duel.differences else {
            count_share(&mut duel.counts, self.half_points(first, 0));
            return duel.path.push(duel.test.llr(&duel.counts));
        };
        // Seats that a forfeit left uncompared count as level.
        let taken = |lineup: usize| {
            let [own, other] = self.half_points(first + lineup, lineup);
            (self.most_half_points(lineup) as u32 + own - other) / 2
        };
        differences
            .add(&Vec::from_iter((0..self.lineups.len()).step_by(2).map(|new| [new, new + 1].map(taken))));
        duel.path.push(differences.llr(duel.test));
    }
}
