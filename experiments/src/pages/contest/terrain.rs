//! What the board does to the result: the first move, its size, its rocks and where the players start.
//!
//! Games on one board are not independent, so each figure takes a whole board as its unit.

use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::{counted, percent, short};
use tiltyard_reports::plot::{Axis, Curves, Plot, Series, Stroke, Unit};
use tiltyard_reports::{Cell, Finding, Section, Table};

use crate::arena::{Boards, GameReader, GameRecord, Settings, Summary};
use crate::pages::Draft;
use crate::pages::words::{cells, clauses, list, points};
use crate::stats::strength::{Estimate, Range};

/// The boards are sorted by a feature and split into this many equal groups.
const GROUPS: usize = 3;

struct Feature {
    name: &'static str,
    axis: &'static str,
    unit: Unit,
    show: fn(f64) -> String,
    /// What the first group has, and the last.
    ends: [&'static str; 2],
    measure: fn(&GameRecord) -> f64,
}

const FEATURES: [Feature; 3] = [
    Feature {
        name: "board size",
        axis: "Cells",
        unit: Unit::Plain,
        show: short,
        ends: ["on small boards", "on large ones"],
        measure: |game| (game.size[0] * game.size[1]) as f64,
    },
    Feature {
        name: "rock density",
        axis: "Cells that are rocks",
        unit: Unit::Percent,
        show: percent,
        ends: ["among few rocks", "among many"],
        measure: |game| game.rocks() as f64 / (game.size[0] * game.size[1]) as f64,
    },
    Feature {
        name: "distance between the starts",
        axis: "Steps between the starts, as a share of width plus height",
        unit: Unit::Percent,
        show: percent,
        ends: ["from close starts", "from far ones"],
        measure: |game| {
            let [[x0, y0], [x1, y1]] = game.starts;
            f64::from(x0.abs_diff(x1) + y0.abs_diff(y1)) / (game.size[0] + game.size[1]) as f64
        },
    },
];

/// For each board, its games so far and the half points that their first seats took.
pub struct ByBoard {
    games_a_board: u32,
    boards: Vec<[u32; 2]>,
}

impl ByBoard {
    pub fn new(settings: &Settings) -> Self {
        Self { games_a_board: 2 * settings.pairings().len() as u32, boards: Vec::new() }
    }

    pub fn add(&mut self, game: &GameRecord) {
        self.boards.resize(self.boards.len().max(game.board + 1), [0; 2]);
        let [games, half_points] = &mut self.boards[game.board];
        *games += 1;
        *half_points += u32::from(game.half_points()[0]);
    }
}

/// The share of the points taken on boards that gave these half points, out of `most` each.
fn share(half_points: impl IntoIterator<Item = u32>, most: u32) -> Range {
    let mut counts = vec![0; most as usize + 1];
    half_points.into_iter().for_each(|taken| counts[taken as usize] += 1);
    Estimate::new(&counts).score
}

/// Whether moving first helps. On given boards the first seat may just have the better start.
pub(super) fn first_mover(summary: &Summary, by_board: &ByBoard) -> Option<Finding> {
    const FEWEST_BOARDS: usize = 10;
    let whole = by_board.boards.iter().filter(|[games, _]| *games == by_board.games_a_board);
    let boards = whole.clone().count();
    if boards < FEWEST_BOARDS
        || summary.duel.is_some()
        || matches!(summary.header.settings.boards, Boards::Fixed(_))
    {
        return None;
    }
    let score = share(whole.map(|[_, half_points]| *half_points), 2 * by_board.games_a_board);
    let headline = match score {
        Range { low, .. } if low > 0.5 => "Moving first is an advantage.",
        Range { high, .. } if high < 0.5 => "Moving first is a handicap.",
        _ => "Moving first could not be told from moving second.",
    };
    let boards = counted(boards as u64, "board");
    Some(Finding::new(headline, format!("The first mover took {} on {boards}.", points(score))))
}

/// One board of a round robin.
#[derive(Clone)]
struct Played {
    features: [f64; FEATURES.len()],
    /// For each bot.
    half_points: Vec<u32>,
}

/// Adds each bot's strength by each feature, from the round robin in `records`.
pub fn add_terrain(draft: &mut Draft, records: &Path) -> Result<()> {
    let summary = Summary::read(records)?;
    let bots = summary.standings.len();
    let mut boards = std::collections::BTreeMap::new();
    for game in GameReader::open(records)? {
        let game = game?;
        let fresh =
            || Played { features: FEATURES.map(|it| (it.measure)(&game)), half_points: vec![0; bots] };
        let board = boards.entry(game.board).or_insert_with(fresh);
        (0..2).for_each(|seat| board.half_points[game.bots[seat]] += u32::from(game.half_points()[seat]));
    }
    let is_whole = |board: &Played| board.half_points.iter().sum::<u32>() as usize == 2 * bots * (bots - 1);
    let boards: Vec<Played> = boards.into_values().filter(is_whole).collect();
    if boards.len() < GROUPS {
        return Ok(());
    }

    let mut section = Section::new("Boards");
    section.introduction = format!(
        "A second round robin, of {} on boards of widely different sizes and rock densities. For each plot the \
         boards are sorted into {GROUPS} equal groups.",
        counted(summary.games, "game")
    );
    let (mut rows, mut leaders, mut changes) = (Vec::new(), Vec::new(), Vec::new());
    for (index, feature) in FEATURES.iter().enumerate() {
        let curves = by_group(&summary, boards.clone(), index);
        let best =
            |group: usize| curves.iter().max_by(|a, b| a.1[group].1.value.total_cmp(&b.1[group].1.value));
        leaders.extend((0..GROUPS).filter_map(best).map(|(name, _)| name.clone()));
        changes.push(trend(feature, &curves));
        for (name, groups) in &curves {
            let start = |x: f64| [Cell::text(feature.name), Cell::number(x, feature.show), Cell::name(name)];
            rows.extend(groups.iter().map(|&(x, score)| [start(x), cells(score, percent)].concat()));
        }
        let points = |groups: Vec<(f64, Range)>| groups.into_iter().map(|(x, y)| (x, y.into())).collect();
        let series = curves.into_iter().map(|(name, groups)| Series { name, points: points(groups) });
        let y = Axis::linear("Points against the others", Unit::Percent).including([0.0, 1.0]);
        let chart = Curves::new(Axis::linear(feature.axis, feature.unit), y, Stroke::Line, series);
        section.plots.push(
            Plot::new(feature.name, format!("Strength by {}", feature.name), chart)
                .captioned("Bands are 95% intervals."),
        );
    }
    let table =
        Table::new("terrain", "", &["Feature", "Mean of the group", "Bot", "Points", "Low", "High"], rows);
    section.parts.push(Section { tables: vec![table], ..Section::folded("Every figure") });
    draft.page.sections.push(section);

    let leader = &summary.standings[0].name;
    let led = leaders.iter().filter(|name| *name == leader).count();
    let headline = format!("{leader} took the most points on {led} of {} kinds of board.", leaders.len());
    let unclear = FEATURES.iter().zip(&changes).filter(|(_, change)| change.is_none());
    let unclear = list(unclear.map(|(feature, _)| feature.name));
    changes.push((!unclear.is_empty()).then(|| format!("No clear effect was seen for {unclear}.")));
    let detail = changes.into_iter().flatten().collect::<Vec<_>>().join(" ");
    draft.page.findings.push(Finding::new(headline, detail));
    Ok(())
}

/// A bot, and for each group of boards its mean feature and the bot's share of the points.
type Curve = (String, Vec<(f64, Range)>);

fn by_group(summary: &Summary, mut boards: Vec<Played>, feature: usize) -> Vec<Curve> {
    boards.sort_by(|a, b| a.features[feature].total_cmp(&b.features[feature]));
    let most = 4 * (summary.standings.len() as u32 - 1);
    let point = |bot: usize, group: usize| {
        let boards = &boards[group * boards.len() / GROUPS..(group + 1) * boards.len() / GROUPS];
        let mean = boards.iter().map(|board| board.features[feature]).sum::<f64>() / boards.len() as f64;
        (mean, share(boards.iter().map(|board| board.half_points[bot]), most))
    };
    let groups = |bot| (0..GROUPS).map(|group| point(bot, group)).collect();
    summary.standings.iter().map(|standing| (standing.name.clone(), groups(standing.bot))).collect()
}

/// A sentence on the bots whose intervals in the first and the last group are apart, if any are.
fn trend(feature: &Feature, curves: &[Curve]) -> Option<String> {
    let [first_end, last_end] = feature.ends;
    let changes = clauses(curves.iter().filter_map(|(name, groups)| {
        let (first, last) = (groups[0].1, groups[GROUPS - 1].1);
        let [from, to] = [first.value, last.value].map(percent);
        (first.low > last.high || last.low > first.high)
            .then(|| format!("{name} took {from} {first_end} and {to} {last_end}"))
    }));
    (!changes.is_empty()).then(|| format!("The {} matters: {changes}.", feature.name))
}
