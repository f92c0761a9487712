//! A page for one bot's author. It names no other bot, and shows nothing that another one wrote.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::{count, counted, percent, signed};
use tiltyard_reports::{Cell, Finding, Listing, Page, Section, Table, Tone};

use super::{GamePages, GameView};
use crate::arena::log::GameReader;
use crate::arena::record::GameRecord;
use crate::arena::settings::find_bot;
use crate::arena::summary::{Standing, Summary};
use crate::words::{cells, interval};

/// The table lists this many of its games, and this many are shown: its forfeits first, and then its losses.
const MOST_LISTED: usize = 2000;
const MOST_SHOWN: usize = 3;

/// The page on the bot with `label`, from the games in `records`.
pub fn for_author<G: GamePages>(records: &Path, label: &str) -> Result<Page> {
    let summary = Summary::read::<G>(records)?;
    let bot = find_bot(&summary.entrants, label)?;
    let rank =
        |bot: usize| 1 + summary.standings.iter().position(|it| it.bot == bot).expect("all are ranked");
    let own = &summary.standings[rank(bot) - 1];
    let name = |other: usize| if other == bot { label.to_owned() } else { format!("rank {}", rank(other)) };

    let (mut rows, mut shown) = (BTreeMap::new(), BTreeMap::new());
    for read in GameReader::<G>::open(records)?.with_places() {
        let (place, game) = read?;
        if !summary.counts(place) || !game.bots.contains(&bot) {
            continue;
        }
        let (game, number) = (own_part::<G>(game, bot, summary.is_timed()), place + 1);
        let names: Vec<String> = game.bots.iter().map(|&bot| name(bot)).collect();
        let view = G::view(&game, &names)?;
        rows.insert(
            number,
            [Cell::count(number as u64), Cell::text(names.join(", ")), Cell::text(view.result())],
        );
        shown.insert((game.offenders().all(|it| it.0 != bot), !game.is_lost_by(bot), number), view);
        if rows.len() > MOST_LISTED {
            rows.pop_last();
        }
        if shown.len() > MOST_SHOWN {
            shown.pop_last();
        }
    }

    let mut page = Page::new(label);
    page.subtitle = "The other bots go by their ranks.".to_owned();
    page.findings.push(standing(own, rank(bot), summary.standings.len()));
    if summary.missing > 0 && summary.duel.is_none() {
        let detail = format!("It lacks {}, so the rank may change.", counted(summary.missing, "game"));
        page.findings.push(Finding::new("The tournament is not finished.", detail).toned(Tone::Caution));
    }
    let mut results = Section { tables: vec![opponents(&summary, bot, name)], ..Section::new("Results") };
    for forfeits in &own.forfeits {
        let (first, number) = (&forfeits.first, forfeits.number);
        let headline = format!("It forfeited {} ({}).", counted(forfeits.count, "game"), first.reason.word());
        page.findings.push(
            Finding::new(headline, format!("In game {number}: {}.", first.detail)).toned(Tone::Caution),
        );
        if summary.is_timed() && !first.stderr.is_empty() {
            results
                .listings
                .push(Listing::new(format!("Its standard error in game {number}"), &first.stderr));
        }
    }
    page.sections.push(results);
    for (index, ((.., number), view)) in shown.iter().enumerate() {
        let section = view.section(&format!("Game {number}"));
        page.sections.push(Section { introduction: view.result(), folded: index > 0, ..section });
    }
    let mut games = Table::new("games", "", &["Game", "Seats", "Result"], rows.into_values());
    if own.games > MOST_LISTED as u64 {
        games = games.captioned(format!("The first {} of them.", count(MOST_LISTED as u64)));
    }
    page.sections.push(Section { tables: vec![games], ..Section::folded("Its games") });
    Ok(page)
}

fn standing(own: &Standing, rank: usize, bots: usize) -> Finding {
    if own.games == 0 {
        return Finding::new(format!("{} has played no game.", own.name), "").toned(Tone::Caution);
    }
    let mut detail =
        format!("In {} it took {} of the points.", counted(own.games, "game"), percent(own.tally.score()));
    if !own.tally.is_extreme() {
        let (elo, range) = (signed(own.elo.value), interval(own.elo, signed));
        detail += &format!(
            " That is {elo} Elo ({range}), against a bot that would take half the points from this field."
        );
    }
    Finding::new(format!("{} ranks {rank} of {bots}.", own.name), detail)
}

fn opponents(summary: &Summary, bot: usize, name: impl Fn(usize) -> String) -> Table {
    let matchups = summary.standings.iter().filter_map(|other| summary.matchup(bot, other.bot));
    let rows = matchups.filter(|matchup| matchup.tally.games() > 0).map(|matchup| {
        let tally = [matchup.tally.wins, matchup.tally.draws, matchup.tally.losses].map(Cell::count);
        [&[Cell::text(name(matchup.bots[1]))][..], &cells(matchup.estimate().score, percent), &tally].concat()
    });
    Table::new("opponents", "", &["Opponent", "Points", "Low", "High", "Wins", "Draws", "Losses"], rows)
        .captioned("Low and high are the ends of a 95% interval.")
}

/// Without what others wrote. Unless `we_ran_bots`, a forfeit's standard error is the referee's, and may be anyone's.
fn own_part<G: GamePages>(
    mut game: GameRecord<G::Details>,
    bot: usize,
    we_ran_bots: bool,
) -> GameRecord<G::Details> {
    for forfeit in game.forfeit.iter_mut().chain(&mut game.other_forfeits) {
        let is_own = game.bots[forfeit.player] == bot;
        if !is_own {
            "not shown".clone_into(&mut forfeit.detail);
        }
        if !is_own || !we_ran_bots {
            forfeit.stderr.clear();
        }
    }
    G::hide_others(&mut game, bot);
    game
}
