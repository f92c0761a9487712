//! What the board does to each bot's results: its size, its rocks and where the players start.
//!
//! Games on one board are not independent, so each figure takes a whole board as its unit.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use tiltyard_harness::arena::{GameReader, Summary, share_of_points};
use tiltyard_harness::stats::Range;
use tiltyard_reports::number::{percent, short};
use tiltyard_reports::plot::Unit;

use crate::territory::game::Territory;
use crate::territory::record::Details;

/// The boards are sorted by a feature and split into this many equal groups.
pub const GROUPS: usize = 3;

pub struct Feature {
    pub name: &'static str,
    pub axis: &'static str,
    pub unit: Unit,
    pub show: fn(f64) -> String,
    /// What the first group has, and the last.
    pub ends: [&'static str; 2],
    measure: fn(&Details) -> f64,
}

static FEATURES: [Feature; 3] = [
    Feature {
        name: "board size",
        axis: "Cells",
        unit: Unit::Plain,
        show: short,
        ends: ["on small boards", "on large ones"],
        measure: |board| board.cells() as f64,
    },
    Feature {
        name: "rock density",
        axis: "Cells that are rocks",
        unit: Unit::Percent,
        show: percent,
        ends: ["among few rocks", "among many"],
        measure: |board| board.rocks() as f64 / board.cells() as f64,
    },
    Feature {
        name: "distance between the starts",
        axis: "Steps between the starts, as a share of width plus height",
        unit: Unit::Percent,
        show: percent,
        ends: ["from close starts", "from far ones"],
        measure: |board| {
            let [[x0, y0], [x1, y1]] = board.starts;
            f64::from(x0.abs_diff(x1) + y0.abs_diff(y1)) / (board.size[0] + board.size[1]) as f64
        },
    },
];

/// One bot's share of the points in each group of boards, with the group's mean of the feature.
pub struct Curve {
    pub name: String,
    pub groups: [(f64, Range); GROUPS],
}

impl Curve {
    /// Its shares in the first group and the last, if their intervals are apart.
    pub fn clear_change(&self) -> Option<[f64; 2]> {
        let [(_, first), .., (_, last)] = self.groups;
        (first.low > last.high || last.low > first.high).then_some([first.value, last.value])
    }
}

/// The figures of a round robin on varied boards.
pub struct Terrain {
    pub summary: Summary,
    /// For each feature, a curve for each bot, best first. Empty if there are too few boards.
    pub features: Vec<(&'static Feature, Vec<Curve>)>,
}

/// One board of the round robin.
struct Played {
    details: Details,
    /// For each bot.
    half_points: Vec<u32>,
}

impl Terrain {
    pub fn read(records: &Path) -> Result<Self> {
        let summary = Summary::read::<Territory>(records)?;
        let (bots, mut boards) = (summary.standings.len(), BTreeMap::new());
        for game in GameReader::<Territory>::open(records)? {
            let game = game?;
            let fresh = || Played { details: game.details.clone(), half_points: vec![0; bots] };
            let board = boards.entry(game.board).or_insert_with(fresh);
            (0..2).for_each(|seat| board.half_points[game.bots[seat]] += u32::from(game.half_points(seat)));
        }
        let is_whole =
            |board: &&Played| board.half_points.iter().sum::<u32>() as usize == 2 * bots * (bots - 1);
        let boards: Vec<&Played> = boards.values().filter(is_whole).collect();
        let features = FEATURES.iter().filter(|_| boards.len() >= GROUPS);
        let features = features.map(|feature| (feature, curves(&summary, boards.clone(), feature))).collect();
        Ok(Self { summary, features })
    }

    /// In how many groups, of all features, the overall leader took the most points.
    pub fn groups_led(&self) -> usize {
        let leads = |curves: &[Curve], group: usize| {
            curves.iter().all(|other| other.groups[group].1.value <= curves[0].groups[group].1.value)
        };
        self.features
            .iter()
            .map(|(_, curves)| (0..GROUPS).filter(|&group| leads(curves, group)).count())
            .sum()
    }
}

fn curves(summary: &Summary, mut boards: Vec<&Played>, feature: &Feature) -> Vec<Curve> {
    let measure = |board: &&Played| (feature.measure)(&board.details);
    boards.sort_by(|a, b| measure(a).total_cmp(&measure(b)));
    let most = 4 * (summary.standings.len() as u32 - 1);
    let point = |bot: usize, group: usize| {
        let boards = &boards[group * boards.len() / GROUPS..(group + 1) * boards.len() / GROUPS];
        let mean = boards.iter().map(measure).sum::<f64>() / boards.len() as f64;
        (mean, share_of_points(boards.iter().map(|board| board.half_points[bot]), most))
    };
    let curve = |bot, name: &String| Curve {
        name: name.clone(),
        groups: std::array::from_fn(|group| point(bot, group)),
    };
    summary.standings.iter().map(|standing| curve(standing.bot, &standing.name)).collect()
}
