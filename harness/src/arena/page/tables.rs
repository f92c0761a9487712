//! The tables of a tournament.

use tiltyard_reports::number::{percent, seconds, signed};
use tiltyard_reports::{Cell, Listing, Table};

use crate::arena::ranking::Ranking;
use crate::arena::summary::{Summary, Tally};
use crate::stats::strength::Estimate;
use crate::words::cells;

/// Each is a few kilobytes. The replays of the forfeits have the rest.
const MOST_LISTINGS: usize = 60;

pub(super) fn standings(ranking: &Ranking) -> Table {
    let timed = if ranking.ranked.iter().any(|bot| bot.thinking.is_known()) { 2 } else { 0 };
    let rows = (1..).zip(&ranking.ranked).map(|(rank, bot)| {
        let times = [bot.thinking.mean_seconds(), bot.thinking.slowest_seconds()];
        [
            &[Cell::count(rank), Cell::name(&bot.name)][..],
            &cells(bot.open_elo(), signed),
            &[Cell::number(bot.tally.score(), percent)],
            &results(bot.tally),
            &[Cell::count(bot.forfeited())],
            &times
                .map(|time| if bot.thinking.is_known() { Cell::number(time, seconds) } else { Cell::Empty })
                [..timed],
        ]
        .concat()
    });
    let columns = [
        "Rank",
        "Bot",
        "Elo",
        "Low",
        "High",
        "Points",
        "Wins",
        "Draws",
        "Losses",
        "Forfeits",
        "Mean move",
        "Slowest move",
    ];
    Table::new("standings", "", &columns[..columns.len() - 2 + timed], rows)
        .captioned("Elo is against a bot that would take half the points from this field. Low and high are the ends of its \
         95% interval; a bot with every point or none has only one end.")
}

pub(super) fn pairings(ranking: &Ranking) -> Table {
    let rows = ranking.pairings().map(|(bots, matchup)| {
        let estimate = matchup.estimate();
        let rest = [lead_cell(estimate), Cell::number(estimate.superiority, chance)];
        [
            &bots.map(|bot| Cell::name(&bot.name))[..],
            &cells(estimate.score, percent),
            &rest,
            &results(matchup.tally),
        ]
        .concat()
    });
    let columns =
        ["Bot", "Opponent", "Points", "Low", "High", "Elo", "Superiority", "Wins", "Draws", "Losses"];
    Table::new("pairings", "", &columns, rows).captioned(
        "The bot's results against the opponent. Low and high are the ends of a 95% interval, and superiority is \
         the likelihood that the bot is the stronger.",
    )
}

/// The forfeits by bot and reason, if there were any, and what the offenders wrote to standard error.
pub(super) fn forfeits(ranking: &Ranking) -> (Option<Table>, Vec<Listing>) {
    let (mut rows, mut listings) = (Vec::new(), Vec::new());
    for bot in &ranking.ranked {
        for forfeits in &bot.forfeits {
            let (first, number) = (&forfeits.first, forfeits.number);
            let (reason, game) = (Cell::text(first.reason.word()), Cell::text(format!("game {number}")));
            rows.push([
                Cell::name(&bot.name),
                reason,
                Cell::count(forfeits.count),
                game,
                Cell::text(&first.detail),
            ]);
            if !first.stderr.is_empty() && listings.len() < MOST_LISTINGS {
                listings.push(Listing::new(format!("{}, in game {number}", bot.name), &first.stderr));
            }
        }
    }
    let columns = ["Bot", "Reason", "Games", "First in", "What happened there"];
    ((!rows.is_empty()).then(|| Table::new("forfeits", "Forfeits", &columns, rows)), listings)
}

pub(super) fn entrants(summary: &Summary) -> Table {
    let rows = summary.entrants.iter().map(|entrant| {
        let code: Vec<String> =
            entrant.code.iter().map(|(file, digest)| format!("{file}: {digest}")).collect();
        [Cell::name(&entrant.label), Cell::text(&entrant.bot), Cell::text(code.join(", "))]
    });
    Table::new("entrants", "", &["Bot", "Run as", "Digests of its code"], rows)
}

/// The lead in Elo. With every point or none it has only a bound.
pub fn lead_cell(Estimate { score, elo, .. }: Estimate) -> Cell {
    match score.value {
        1.0 => Cell::text(format!("at least {}", signed(elo.low))),
        0.0 => Cell::text(format!("at most {}", signed(elo.high))),
        _ => Cell::number(elo.value, signed),
    }
}

/// A likelihood, which is never quite certain.
pub(super) fn chance(likelihood: f64) -> String {
    match likelihood {
        ..0.001 => "<0.1%".to_owned(),
        ..0.999 => percent(likelihood),
        _ => ">99.9%".to_owned(),
    }
}

fn results(tally: Tally) -> [Cell; 3] {
    [tally.wins, tally.draws, tally.losses].map(Cell::count)
}
