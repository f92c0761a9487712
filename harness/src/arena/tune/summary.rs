//! Everything that is reported about a search, computed from its records alone.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::log::{self, TUNING, measuring_seed};
use super::parameter::{Parameter, assignments};
use crate::arena::{self, ForfeitRecord, GAMES, Game, GameReader};
use crate::draft::credits;
use crate::records::Folder;
use crate::stats::strength::Estimate;
use crate::stats::tuning::{Effect, Trial};

/// More points than this would not show on a plot.
const MOST_POINTS: usize = 200;

pub struct Summary {
    /// The user's own text: escape it wherever it is shown.
    pub name: String,
    pub parameters: Vec<Tuned>,
    /// The search's games, up to the first trial that is missing.
    pub games: u64,
    pub planned: u64,
    /// The trials that did not end level.
    pub decided: usize,
    pub forfeits: Option<Forfeits>,
    /// The games of the tuned values, which are its first bot, against the start values.
    pub measurement: Option<arena::Summary>,
    pub has_given_boards: bool,
    /// The choice of boards, in words.
    pub boards: String,
    pub credits: Vec<(String, String)>,
}

/// What the search found of one parameter.
pub struct Tuned {
    pub parameter: Parameter,
    pub value: f64,
    pub effect: Effect,
    /// Numbers of games, and the value that the search would have given after each.
    pub path: Vec<(u64, f64)>,
}

/// The search's games that had a forfeit.
pub struct Forfeits {
    pub games: u64,
    pub first: ForfeitRecord,
    /// The offender's values then, as `a=1 b=0.5`.
    pub values: String,
}

impl Summary {
    pub fn read<G: Game>(folder: &Path) -> Result<Self> {
        let (header, records) = log::read::<G>(&Folder::records_in(folder, TUNING))?;
        let settings = &header.settings;
        let (mut results, mut forfeits) = (BTreeMap::new(), BTreeMap::new());
        for record in records {
            let record = record?;
            results.insert(record.trial, record.result());
            for (index, game) in record.games.iter().enumerate() {
                let first = game.offenders().next().map(|(side, forfeit)| (side, forfeit.clone()));
                forfeits.extend(first.map(|first| ((record.trial, index), first)));
            }
        }
        let trials: Vec<Trial> = (0..settings.trials()).map_while(|trial| results.remove(&trial)).collect();
        forfeits.retain(|&(trial, _), _| trial < trials.len());
        let mut search = settings.search(header.seed);
        trials.iter().for_each(|trial| search.learn(trial));

        let points = MOST_POINTS.min(trials.len());
        let stages = (0..=points).map(|point| point * trials.len() / points.max(1));
        let stages: Vec<_> = stages.map(|trials| (2 * trials as u64, search.values_after(trials))).collect();
        let tuned = |(index, effect): (usize, Effect)| Tuned {
            parameter: settings.parameters[index].clone(),
            value: stages[points].1[index],
            effect,
            path: stages.iter().map(|(games, values)| (*games, values[index])).collect(),
        };
        let games = Folder::records_in(folder, GAMES);
        let is_measured = games.exists()
            && GameReader::<G>::open(&games)?.header.seed == measuring_seed(header.seed, trials.len());
        Ok(Self {
            name: settings.bot.label.clone(),
            parameters: Effect::of_each(&settings.domains(), &trials)
                .into_iter()
                .enumerate()
                .map(tuned)
                .collect(),
            games: 2 * trials.len() as u64,
            planned: settings.games,
            decided: trials.iter().filter(|trial| trial.lead != 0.0).count(),
            forfeits: forfeits.first_key_value().map(|(&(trial, _), (side, first))| Forfeits {
                games: forfeits.len() as u64,
                first: first.clone(),
                values: assignments(&settings.parameters, &trials[trial].values[*side]),
            }),
            measurement: is_measured.then(|| arena::Summary::read::<G>(&games)).transpose()?,
            has_given_boards: settings.boards.given_boards().is_some(),
            boards: settings.boards.to_string(),
            credits: credits(&header),
        })
    }

    /// The lead of the tuned values over the start values, if it was measured on any board.
    pub fn gain(&self) -> Option<Estimate> {
        let matchup = self.measurement.as_ref()?.matchup(0, 1)?;
        (matchup.boards() > 0).then(|| matchup.estimate())
    }

    /// Whether the whole of the gain's interval is above 0.
    pub fn has_gained(&self) -> bool {
        self.gain().is_some_and(|gain| gain.score.low > 0.5)
    }

    pub fn measuring_games(&self) -> u64 {
        self.measurement.as_ref().map_or(0, |measurement| measurement.games)
    }

    pub fn is_finished(&self) -> bool {
        self.games == self.planned && self.measurement.as_ref().is_some_and(|it| it.missing == 0)
    }
}

impl Tuned {
    /// For a table.
    pub fn matters(&self) -> &'static str {
        if self.effect.is_shown() { "yes" } else { "not shown" }
    }
}
