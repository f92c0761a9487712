//! The plots of a tournament.

use tiltyard_reports::number::percent;
use tiltyard_reports::plot::{
    Axis, Curves, HeatMap, Histograms, Interval, Intervals, Plot, Series, Shade, Stroke, Unit,
};

use super::GamePages;
use crate::arena::ranking::Ranking;
use crate::arena::summary::Standing;

/// No more names than this have a look of their own. The tables hold every bot.
const MOST_PLOTTED: usize = 40;
/// The width of a histogram's bar, in percent of the board.
const BIN: i32 = 5;

/// Who is how strong.
pub(super) fn ranking(ranking: &Ranking) -> Vec<Plot> {
    let (bots, cut) = plotted(ranking);
    let rows = bots.iter().map(|bot| Interval::of(&bot.name, bot.open_elo().into()));
    let ratings =
        Intervals::new(Axis::linear("Elo above a bot that would take half the points", Unit::Signed), rows);
    let extreme = bots.iter().any(|bot| bot.tally.is_extreme());
    let bound = if extreme { "  A bot that took every point, or none, has only a bound." } else { "" };

    let share = |bot: &Standing, opponent: &Standing| {
        let score = ranking.matchup(bot, opponent)?.tally.score();
        let text = if bots.len() > 6 { format!("{:.0}", 100.0 * score) } else { percent(score) };
        Some(Shade { depth: 2.0 * score - 1.0, text })
    };
    let names: Vec<String> = bots.iter().map(|bot| bot.name.clone()).collect();
    let pairs = HeatMap {
        cells: bots.iter().map(|bot| bots.iter().map(|opponent| share(bot, opponent)).collect()).collect(),
        rows: names.clone(),
        columns: names,
        key: ["row loses", "row wins"].map(String::from),
    };

    let point = |bot: &&Standing| Series {
        name: bot.name.clone(),
        points: vec![(bot.thinking.mean_seconds(), bot.elo.into())],
    };
    let time = Axis::log("Mean time for a move", Unit::Seconds);
    let is_rated = |bot: &&&Standing| !bot.tally.is_extreme();
    let leaves_out = extreme && bots.iter().filter(is_rated).count() > 1;
    let left_out = if leaves_out { " Bots with only a bound are left out." } else { "" };
    let points = bots.iter().filter(|bot| is_rated(bot) || !leaves_out).map(point);
    let thinking = Curves::new(time, Axis::linear("Elo", Unit::Signed), Stroke::Dots, points);
    let mut plots = vec![
        Plot::new("ratings", "Ratings", ratings.against(0.0))
            .captioned(format!("Fitted to all games at once, with 95% intervals.{bound}{cut}")),
        Plot::new("pairs", "Percent of the points that each row took from each column", pairs)
            .captioned(format!("A draw is half a point. The table of pairings has the intervals.{cut}")),
        Plot::new("thinking", "Strength against thinking time", thinking).captioned(format!(
            "Up and to the left is better. A program's time includes its start-up.{left_out}{cut}"
        )),
    ];
    plots.pop_if(|_| !bots.iter().any(|bot| bot.thinking.is_known()));
    plots
}

/// How each bot plays.
pub(super) fn style<G: GamePages>(ranking: &Ranking, survey: G::Survey) -> Vec<Plot> {
    let (bots, cut) = plotted(ranking);
    let leads = |bot: &Standing| {
        let matchups = ranking.ranked.iter().filter_map(|opponent| ranking.matchup(bot, opponent));
        let mut bins = vec![0; (200 / BIN + 1) as usize];
        for (lead, games) in matchups.flat_map(|matchup| matchup.margins) {
            bins[((i32::from(lead).clamp(-100, 100) + 100 + BIN / 2) / BIN) as usize] += games;
        }
        (bot.name.clone(), bins)
    };
    let has_margins = ranking.pairings().any(|(_, matchup)| !matchup.margins.is_empty());
    let margins = Histograms {
        axis: Axis::linear("Own score minus the opponent's, as a share of the board", Unit::Percent),
        start: -1.0 - f64::from(BIN) / 200.0,
        step: f64::from(BIN) / 100.0,
        rows: bots.iter().map(|bot| leads(bot)).collect(),
    };
    let margins = Plot::new("margins", "Score margins", margins).captioned(
        "Wins lie to the right of the dashes. Each row has its own scale, and forfeits are left out.",
    );
    let mut plots = Vec::from_iter(has_margins.then_some(margins).into_iter().chain(G::plots(survey, bots)));
    plots.iter_mut().for_each(|plot| plot.caption += &cut);
    plots
}

/// The bots that are drawn, and a sentence for the caption if that is not all of them.
fn plotted<'a>(ranking: &'a Ranking) -> (&'a [&'a Standing], String) {
    match ranking.ranked.split_at_checked(MOST_PLOTTED) {
        Some((best, [_, ..])) => (best, format!(" Only the best {MOST_PLOTTED} bots are drawn.")),
        _ => (&ranking.ranked, String::new()),
    }
}
