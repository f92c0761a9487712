//! Who won, by how much, how sure that is, and what should make a reader careful.

use tiltyard_algos::territory::Reason;
use tiltyard_reports::number::{count, counted, percent, short, signed};
use tiltyard_reports::{Finding, Tone};

use super::Field;
use crate::arena::Standing;
use crate::pages::words::{clauses, interval, list, points};

/// The winner, the order of the rest, and any result that goes against that order.
pub(super) fn ranking(field: &Field) -> Vec<Finding> {
    let [first, second, ..] = field.ranked[..] else { return Vec::new() };
    let level: Vec<_> = field.ranked[1..].iter().filter(|other| !is_ahead(field, first, other)).collect();
    let headline = match (level.is_empty(), field.ranked.len()) {
        (true, 2) => format!("{} is stronger than {}.", first.name, second.name),
        (true, bots) => format!("{} is the strongest of the {bots} bots.", first.name),
        (false, _) => {
            format!("{} could not be told apart from {}.", first.name, list(level.iter().map(|it| &it.name)))
        }
    };
    let leaders = 1 + field.ranked[1..].iter().take_while(|other| !is_ahead(field, first, other)).count();
    let direct = field.matchup(first, second).filter(|matchup| matchup.pairs.pairs() > 0);
    let detail = match direct {
        Some(matchup) => {
            let (estimate, games) = (matchup.estimate(), counted(2 * matchup.pairs.pairs(), "game"));
            let lead = match (estimate.one_sided, estimate.score.low > 0.5) {
                (false, _) => {
                    format!(": {} Elo ({})", signed(estimate.elo.value), interval(estimate.elo, signed))
                }
                (true, true) => format!(": a lead of at least {} Elo", short(estimate.elo.low.floor())),
                (true, false) => String::new(),
            };
            format!("In {games} against {} it took {}{lead}.", second.name, points(estimate.score))
        }
        None => {
            let lead = short((first.elo.value - second.elo.value).round());
            format!("It is rated {lead} Elo above {}, with no pair of games between the two.", second.name)
        }
    };
    [Some(Finding::new(headline, detail)), order(field, leaders), upsets(field)]
        .into_iter()
        .flatten()
        .collect()
}

/// Whether the two ratings' intervals are apart, or the two bots' own games say so.
fn is_ahead(field: &Field, upper: &Standing, lower: &Standing) -> bool {
    upper.elo.low > lower.elo.high
        || field.matchup(upper, lower).is_some_and(|it| it.estimate().score.low > 0.5)
}

/// The bots below the `leaders`.
fn order(field: &Field, leaders: usize) -> Option<Finding> {
    let rest = field.ranked.get(leaders..).filter(|rest| rest.len() > 1)?;
    let ranked: Vec<(usize, &Standing)> = (leaders + 1..).zip(rest.iter().copied()).collect();
    let runs = ranked.chunk_by(|upper, lower| !is_ahead(field, upper.1, lower.1));
    let level = clauses(runs.filter_map(|run| match run {
        [(_, upper), (_, lower)] => Some(format!("{} and {}", upper.name, lower.name)),
        [(first, _), .., (last, _)] => Some(format!("each from the next in ranks {first} to {last}")),
        _ => None,
    }));
    let detail = match level.is_empty() {
        true => "Each is clearly ahead of the next.".to_owned(),
        false => format!("Neighbours that could not be told apart: {level}."),
    };
    Some(Finding::new(format!("Then come {}.", list(rest.iter().map(|it| &it.name))), detail))
}

fn upsets(field: &Field) -> Option<Finding> {
    // Among many pairings some would pass a 95% test by luck, so the 5% is shared out between them.
    let doubt = 0.025 / field.matchups.len() as f64;
    let upsets = field.pairings().filter_map(|([upper, lower], matchup)| {
        let estimate = matchup.reversed().estimate();
        let clear = estimate.score.low > 0.5 && 1.0 - estimate.superiority < doubt;
        clear.then(|| format!("{} took {} from {}", lower.name, percent(estimate.score.value), upper.name))
    });
    let upsets = clauses(upsets);
    let detail = format!("Against a higher-rated bot, {upsets}.");
    (!upsets.is_empty()).then(|| Finding::new("One rating does not tell the whole story.", detail))
}

/// Forfeits, losses on time, and games not yet played.
pub(super) fn cautions(field: &Field) -> Vec<Finding> {
    let summary = field.summary;
    let mut cautions = Vec::new();
    let mut offenders: Vec<_> = field.ranked.iter().filter(|standing| standing.forfeited() > 0).collect();
    offenders.sort_by_key(|standing| std::cmp::Reverse(standing.forfeited()));
    if !offenders.is_empty() {
        let total = offenders.iter().map(|standing| standing.forfeited()).sum();
        let each = offenders.iter().map(|standing| {
            let reasons = list(standing.forfeits.iter().map(|forfeits| forfeits.reason.word()));
            let (lost, games) = (count(standing.forfeited()), count(standing.tally.games()));
            format!("{} forfeited {lost} of its {games} ({reasons})", standing.name)
        });
        let mut detail = format!("{}. A forfeit counts as a loss.", clauses(each));
        if offenders.iter().flat_map(|standing| &standing.forfeits).any(|it| it.reason == Reason::Time) {
            detail += " Losses on time can come from a busy machine, and may not repeat.";
        }
        cautions.push(Finding::new(format!("{} ended in a forfeit.", counted(total, "game")), detail));
    }
    if summary.missing > 0 && summary.duel.is_none() {
        let (played, planned) = (count(summary.games), count(summary.games + summary.missing));
        let headline = format!("Only {played} of the {planned} games have been played.");
        cautions.push(Finding::new(headline, "The command at the foot of this page plays the rest."));
    }
    if let Some(shard) = summary.header.settings.shard {
        cautions.push(Finding::new(
            format!("This is shard {shard} alone."),
            "The command tiltyard merge joins the shards.",
        ));
    }
    cautions.into_iter().map(|finding| finding.toned(Tone::Caution)).collect()
}
