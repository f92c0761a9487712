//! Who is clearly ahead of whom.

use std::collections::HashMap;

use super::summary::{Matchup, Standing, Summary};

/// The standings, with the matchups at hand from either side.
pub struct Ranking<'a> {
    /// The bots that have played, best first.
    pub ranked: Vec<&'a Standing>,
    pub seats: usize,
    matchups: HashMap<[usize; 2], &'a Matchup>,
}

impl<'a> Ranking<'a> {
    pub fn new(summary: &'a Summary) -> Self {
        let played = summary.matchups.iter().filter(|matchup| matchup.tally.games() > 0);
        Self {
            ranked: summary.standings.iter().filter(|standing| standing.tally.games() > 0).collect(),
            seats: summary.seats,
            matchups: played.map(|matchup| (matchup.bots, matchup)).collect(),
        }
    }

    /// The games of `bot` against `opponent` as `bot` sees them, if there were any.
    pub fn matchup(&self, bot: &Standing, opponent: &Standing) -> Option<Matchup> {
        let find = |bots| self.matchups.get(&bots).copied();
        find([bot.bot, opponent.bot])
            .cloned()
            .or_else(|| find([opponent.bot, bot.bot]).map(Matchup::reversed))
    }

    /// Each pairing that has played, as its higher-rated bot sees it, from the top of the table down.
    pub fn pairings(&self) -> impl Iterator<Item = ([&'a Standing; 2], Matchup)> {
        self.ranked.iter().enumerate().flat_map(move |(rank, &upper)| {
            let below = self.ranked[rank + 1..].iter();
            below.filter_map(move |&lower| Some(([upper, lower], self.matchup(upper, lower)?)))
        })
    }

    /// Whether the two bots' own games say so. Failing that, whether their ratings' intervals are apart,
    /// unless their own games say the opposite.
    pub fn is_ahead(&self, upper: &Standing, lower: &Standing) -> bool {
        match self.matchup(upper, lower).map(|matchup| matchup.estimate().score) {
            Some(score) if score.low > 0.5 || score.high < 0.5 => score.low > 0.5,
            _ => upper.elo.low > lower.elo.high,
        }
    }

    /// Each bot that clearly beat a higher-rated one, that one, and the share of the points that it took.
    pub fn upsets(&self) -> impl Iterator<Item = ([&'a Standing; 2], f64)> {
        // Among many pairings some would pass a 95% test by luck, so the 5% is shared out between them.
        let doubt = 0.025 / self.matchups.len() as f64;
        self.pairings().filter_map(move |([upper, lower], matchup)| {
            let estimate = matchup.reversed().estimate();
            (estimate.score.low > 0.5 && 1.0 - estimate.superiority < doubt)
                .then_some(([lower, upper], estimate.score.value))
        })
    }
}
