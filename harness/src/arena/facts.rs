//! The results, split by the facts that a referee reports about each game, such as the size of its map.

use std::collections::BTreeMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::record::GameRecord;
use crate::stats::Range;
use crate::stats::strength::{Estimate, count_share};

/// Only so many facts are used: the first by name.
const MOST_FACTS: usize = 12;
/// Only each lineup's first so many boards are used, which bounds the memory.
const MOST_BOARDS: usize = 20_000;
/// A fact with up to so many values has a group for each.
const MOST_VALUES: usize = 6;
/// Numbers with more values are sorted into so many groups of about as many games.
const NUMERIC_GROUPS: usize = 3;
/// A share of the points on one board is rounded to one part in so many.
const SHARE_STEPS: usize = 840;

/// Something that is known of one game, or of one seat in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    /// The referee's own text, as is the value: escape both wherever they are shown.
    pub name: String,
    /// A number or a word.
    pub value: String,
    /// The seat that it is about, unless it is about the whole game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<usize>,
}

/// What the facts say.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub splits: Vec<Split>,
    /// For each number that is reported of seats, each bot's mean.
    pub means: Vec<(String, BTreeMap<usize, f64>)>,
}

/// The results by one fact about the whole game.
#[derive(Clone, Debug)]
pub struct Split {
    pub fact: String,
    pub groups: Vec<Group>,
}

/// The games in which a fact had certain values.
#[derive(Clone, Debug)]
pub struct Group {
    /// `desert`, or `10 to 14`.
    pub values: String,
    /// Each bot's share of the points.
    pub shares: BTreeMap<usize, Range>,
}

/// By bot and board, the half-points that the bot took and those that it gave away.
type Points = BTreeMap<(usize, usize), [u32; 2]>;

#[derive(Default)]
pub struct FactTally {
    /// By name and value.
    of_games: BTreeMap<String, BTreeMap<String, Points>>,
    /// By name and bot, a sum in millionths, which no order of adding changes, and a count.
    of_seats: BTreeMap<String, BTreeMap<usize, (i128, u64)>>,
}

impl FactTally {
    /// Takes in a `game` from that `round` of the schedule.
    pub fn add<D: Hash>(&mut self, round: usize, game: &GameRecord<D>, facts: &[Fact]) {
        for Fact { name, value, player } in facts {
            match (player, number(value)) {
                (None, _) if round < MOST_BOARDS => {
                    let points =
                        self.of_games.entry(name.clone()).or_default().entry(value.clone()).or_default();
                    for ([seat, _], taken) in game.results() {
                        add(points, (game.bots[seat], game.board), [taken, 2 - taken].map(u32::from));
                    }
                    keep_first(&mut self.of_games);
                }
                (&Some(seat), Some(value)) => {
                    let by_bot = self.of_seats.entry(name.clone()).or_default();
                    let (sum, count) = by_bot.entry(game.bots[seat]).or_default();
                    (*sum, *count) = (sum.saturating_add((value * 1e6).round() as i128), *count + 1);
                    keep_first(&mut self.of_seats);
                }
                _ => {}
            }
        }
    }

    pub fn finish(self) -> Facts {
        let mean = |(bot, (sum, count)): (usize, (i128, u64))| (bot, sum as f64 / 1e6 / count as f64);
        let splits =
            self.of_games.into_iter().map(|(fact, by_value)| Split { fact, groups: groups(by_value) });
        Facts {
            splits: splits.filter(|split| split.groups.len() > 1).collect(),
            means: (self.of_seats.into_iter())
                .map(|(name, by_bot)| (name, by_bot.into_iter().map(mean).collect()))
                .collect(),
        }
    }
}

impl Facts {
    /// For each split, the bot whose share changes most among those for which it clearly does, with its best
    /// group and its worst.
    pub fn clear_changes(&self) -> impl Iterator<Item = (&Split, usize, [(&Group, f64); 2])> {
        self.splits.iter().filter_map(|split| {
            let extremes = |&bot: &usize| {
                let shares = split.groups.iter().filter_map(|group| Some((group, *group.shares.get(&bot)?)));
                let best = shares.clone().max_by(|a, b| a.1.low.total_cmp(&b.1.low))?;
                let worst = shares.min_by(|a, b| a.1.high.total_cmp(&b.1.high))?;
                // Among many facts and bots some intervals are apart by luck, so they must be well apart.
                let doubt = best.1.value - best.1.low + worst.1.high - worst.1.value;
                let clearness = (best.1.value - worst.1.value) / doubt;
                (clearness > 1.3).then_some((
                    clearness,
                    bot,
                    [best, worst].map(|(it, share)| (it, share.value)),
                ))
            };
            let changes = split.groups[0].shares.keys().filter_map(extremes);
            changes
                .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
                .map(|(_, bot, ends)| (split, bot, ends))
        })
    }
}

fn keep_first<T>(facts: &mut BTreeMap<String, T>) {
    if facts.len() > MOST_FACTS {
        facts.pop_last();
    }
}

fn number(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}

fn add(points: &mut Points, key: (usize, usize), more: [u32; 2]) {
    let sum = points.entry(key).or_default();
    *sum = [sum[0] + more[0], sum[1] + more[1]];
}

/// Empty for words that are too many to tell anything, such as the name of each game's log.
fn groups(by_value: BTreeMap<String, Points>) -> Vec<Group> {
    let is_numeric = by_value.keys().all(|value| number(value).is_some());
    let mut values = Vec::from_iter(by_value);
    if is_numeric {
        values.sort_by(|a, b| number(&a.0).partial_cmp(&number(&b.0)).expect("both are finite"));
    }
    if values.len() <= MOST_VALUES {
        return values.chunks(1).map(group).collect();
    } else if !is_numeric {
        return Vec::new();
    }
    let (total, mut before) = (values.iter().map(|(_, points)| points.len()).sum::<usize>().max(1), 0);
    let mut parts = vec![Vec::new(); NUMERIC_GROUPS];
    for (value, points) in values {
        let middle = before + points.len() / 2;
        before += points.len();
        parts[(middle * NUMERIC_GROUPS / total).min(NUMERIC_GROUPS - 1)].push((value, points));
    }
    parts.iter().filter(|part| !part.is_empty()).map(|part| group(part)).collect()
}

/// Games on one board are not independent, so a board is the unit.
fn group(values: &[(String, Points)]) -> Group {
    let (mut points, mut counts) = (Points::new(), BTreeMap::new());
    values.iter().flat_map(|(_, more)| more).for_each(|(&key, &more)| add(&mut points, key, more));
    for ((bot, _), taken) in points {
        count_share(counts.entry(bot).or_insert_with(|| vec![0; SHARE_STEPS + 1]), taken);
    }
    let [first, last] = [0, values.len() - 1].map(|at| &values[at].0);
    Group {
        values: if first == last { first.clone() } else { format!("{first} to {last}") },
        shares: counts.into_iter().map(|(bot, counts)| (bot, Estimate::new(&counts).score)).collect(),
    }
}
