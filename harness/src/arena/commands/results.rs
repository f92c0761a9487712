//! What `tournament`, `duel` and `merge` print. All of it is read back from the records.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use tiltyard_core::text::printable;
use tiltyard_reports::Finding;
use tiltyard_reports::number::counted;

use crate::arena::summary::{Duel, Forfeits, Standing, Summary, Tally};
use crate::arena::tournament::Origins;
use crate::arena::{GAMES, GamePages, findings, page};
use crate::command::{Common, Status};
use crate::interrupt::Interrupted;
use crate::output::{self, indented};
use crate::records::Folder;
use crate::stats::Range;
use crate::words::list;

/// With more bots than this, the table of pairs is too wide for a terminal.
const MOST_COLUMNS: usize = 30;

/// Draws the report, and prints the result.
pub fn conclude<G: GamePages>(folder: &mut Folder, origins: &Origins, common: &Common) -> Result<()> {
    let records = folder.records(GAMES);
    let summary = Summary::read::<G>(&records)?;
    let page = page::draft::<G>(&summary, &records)?.publish(folder)?;
    let text = || {
        let mut paragraphs = match &summary.duel {
            Some(duel) => vec![verdict(&summary, duel)],
            None => vec![standings(&summary), pairs(&summary)],
        };
        paragraphs
            .extend(findings::best(&summary).map(|it| printable(&format!("{} {}", it.headline, it.detail))));
        paragraphs.extend(summary.standings.iter().flat_map(forfeits));
        paragraphs.join("\n\n")
    };
    let printed = if common.json { Printed::Json(as_json(&summary)) } else { Printed::Text(text()) };
    print(printed, &findings::cautions(&summary), origins, folder, &page)
}

/// A result, in the form that was asked for.
pub enum Printed {
    Json(Value),
    Text(String),
}

/// Prints a result with what every result has: its cautions, where its games came from, and where it is kept.
pub fn print(
    result: Printed,
    cautions: &[Finding],
    origins: &Origins,
    folder: &Folder,
    page: &Path,
) -> Result<()> {
    let cautions = Vec::from_iter(cautions.iter().map(|it| format!("{} {}", it.headline, it.detail)));
    match result {
        Printed::Json(mut document) => {
            extend(&mut document, json!(origins));
            extend(&mut document, json!({"cautions": cautions, "out": folder.path().to_string_lossy()}));
            output::print_json(&document)?;
        }
        Printed::Text(text) => output::print(text)?,
    }
    cautions.iter().for_each(|caution| output::note(format_args!("warning: {}", printable(caution))));
    output::note_report(page);
    Ok(())
}

/// Ends a run that was `played` so far. After Ctrl-C it still `concludes` if it has any games, and says what `resumes` it.
pub fn finish(
    played: Result<()>,
    origins: &Origins,
    resumes: &str,
    concludes: impl FnOnce() -> Result<()>,
) -> Result<Status> {
    let is_interrupted = played.as_ref().is_err_and(|error| error.is::<Interrupted>());
    if played.is_ok() || (is_interrupted && origins.played + origins.reused > 0) {
        concludes()?;
    }
    if is_interrupted {
        output::note(format_args!("interrupted; {resumes} resumes"));
    }
    played.map(|()| Status::Done)
}

/// Adds the fields of one JSON object to another.
pub fn extend(document: &mut Value, mut fields: Value) {
    document.as_object_mut().into_iter().zip(fields.as_object_mut()).for_each(|(all, more)| all.append(more));
}

fn as_json(summary: &Summary) -> Value {
    let standings = summary.standings.iter().map(|standing @ Standing { name, elo, tally, .. }| {
        let reasons = standing.forfeits.iter().map(|lost| (lost.first.reason.word(), lost.count));
        json!({
            "name": name, "elo": elo.value, "low": elo.low, "high": elo.high, "one_sided": tally.is_extreme(),
            "games": standing.games, "wins": tally.wins, "draws": tally.draws, "losses": tally.losses,
            "forfeits": standing.forfeited(), "forfeits_by_reason": Value::from_iter(reasons),
        })
    });
    let pairs = summary.matchups.iter().map(|matchup| {
        let (tally, estimate) = (matchup.tally, matchup.estimate());
        json!({
            "bot": summary.name(matchup.bots[0]), "opponent": summary.name(matchup.bots[1]),
            "wins": tally.wins, "draws": tally.draws, "losses": tally.losses, "counts": matchup.counts,
            "elo": estimate.elo.value, "low": estimate.elo.low, "high": estimate.elo.high,
            "one_sided": estimate.one_sided,
        })
    });
    let timed = summary.standings.iter().filter(|_| summary.is_timed());
    let thinking = timed.map(|Standing { name, thinking, .. }| {
        json!({"name": name, "mean_ms": 1000.0 * thinking.mean_seconds(), "slowest_ms": 1000.0 * thinking.slowest_seconds()})
    });
    let facts = summary.facts.splits.iter().flat_map(|split| {
        split.groups.iter().flat_map(move |group| {
            group.shares.iter().map(move |(&bot, share)| {
                json!({
                    "fact": split.fact, "values": group.values, "name": summary.name(bot),
                    "score": share.value, "low": share.low, "high": share.high,
                })
            })
        })
    });
    let mut document = json!({
        "games": summary.games, "missing": summary.missing, "repeats": summary.repeats,
        "boards": summary.boards_met,
        "standings": Value::from_iter(standings), "pairs": Value::from_iter(pairs),
        "thinking": Value::from_iter(thinking), "facts": Value::from_iter(facts),
    });
    if let Some(leader) = summary.leader {
        let name = summary.name(leader.bot);
        let fields =
            json!({"best": leader.is_known().then_some(name), "leader": name, "chance": leader.chance});
        extend(&mut document, fields);
    }
    if let Some(Duel { test, verdict, llr, estimate, .. }) = &summary.duel {
        let fields = json!({
            "new": summary.name(0), "old": summary.name(1), "test": test, "verdict": verdict, "llr": llr,
            "elo": estimate.elo.value, "low": estimate.elo.low, "high": estimate.elo.high,
            "one_sided": estimate.one_sided, "normalised_elo": estimate.normalised_elo,
            "superiority": estimate.superiority,
        });
        extend(&mut document, fields);
    }
    document
}

fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}

/// An infinite end is left out.
fn interval(elo: Range) -> String {
    match (elo.low.is_finite(), elo.high.is_finite()) {
        (true, true) if elo.high - elo.low < 4.0 => format!("{:+.1} to {:+.1}", elo.low, elo.high),
        (true, true) => format!("{} to {}", signed(elo.low), signed(elo.high)),
        (true, false) => format!("{} or more", signed(elo.low)),
        (false, true) => format!("{} or less", signed(elo.high)),
        (false, false) => "unknown".to_owned(),
    }
}

fn standings(summary: &Summary) -> String {
    let titles =
        ["", "Bot", "Elo", "95% interval", "Score", "Won", "Drawn", "Lost", "Forfeits", "ms/move", "Slowest"];
    let columns = titles.len() - if summary.is_timed() { 0 } else { 2 };
    let row = |(rank, standing @ Standing { name, elo, tally, thinking, .. }): (usize, &Standing)| {
        let mut row = vec![rank.to_string(), name.clone(), signed(elo.value)];
        row.push(interval(standing.open_elo()));
        row.push(format!("{:.1}%", 100.0 * tally.score()));
        row.extend(
            [tally.wins, tally.draws, tally.losses, standing.forfeited()].map(|count| count.to_string()),
        );
        row.extend([
            format!("{:.3}", 1000.0 * thinking.mean_seconds()),
            format!("{:.1}", 1000.0 * thinking.slowest_seconds()),
        ]);
        row.truncate(columns);
        row
    };
    let counting = if summary.seats > 2 { " Each gives a result against each opponent in it." } else { "" };
    format!(
        "{} games.{counting} Elo is against a bot that would take half the points from this field.\n\n{}",
        summary.games,
        table(titles.map(String::from)[..columns].to_vec(), (1..).zip(&summary.standings).map(row))
    )
}

fn pairs(summary: &Summary) -> String {
    let ranked = || (1_usize..).zip(&summary.standings);
    if summary.standings.len() > MOST_COLUMNS {
        return "The table of pairs is in the report, and in --json.".to_owned();
    }
    let cell = |bot: &Standing, opponent: &Standing| match summary.matchup(bot.bot, opponent.bot) {
        Some(matchup) if matchup.tally.games() > 0 => format!("{:.0}", 100.0 * matchup.tally.score()),
        _ => "-".to_owned(),
    };
    let titles = [String::new(), "Score (%) against".to_owned()]
        .into_iter()
        .chain(ranked().map(|(rank, _)| rank.to_string()));
    let row = |(rank, bot): (usize, &Standing)| {
        let cells = ranked().map(|(_, opponent)| cell(bot, opponent));
        [rank.to_string(), bot.name.clone()].into_iter().chain(cells).collect()
    };
    table(titles.collect(), ranked().map(row))
}

/// Ranks and names to the left, figures to the right.
fn table(titles: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    output::columns(&Vec::from_iter(std::iter::once(titles).chain(rows)), 2)
}

fn verdict(summary: &Summary, duel @ Duel { test, llr, estimate, .. }: &Duel) -> String {
    let [new, old] = [0, 1].map(|bot| printable(summary.name(bot)));
    let (headline, unit) = (printable(&findings::duel(summary, duel).headline), findings::unit(*test));
    let (elo0, elo1, [lower, upper]) = (test.elo0, test.elo1, test.bounds());
    let counting = if summary.seats > 2 { ", seat against seat" } else { "" };
    let tally = |bot: usize| {
        let Tally { wins, draws, losses } = summary.standings.iter().find(|it| it.bot == bot)?.tally;
        Some(format!("{} won {wins}, drew {draws} and lost {losses}", [&new, &old][bot]))
    };
    let tallies = match &summary.entrants[2..] {
        [] => tally(0).unwrap_or_default(),
        others => {
            let others = printable(&list(others.iter().map(|it| &it.label)));
            format!("against {others}, {}", Vec::from_iter((0..2).filter_map(tally)).join("; "))
        }
    };
    let elo = estimate.open_elo();
    let lead = match estimate.score.value {
        0.0 | 1.0 => format!("{} for {new} against {old} (a 95% bound)", interval(elo)),
        _ => format!("{} for {new} against {old} (95% interval: {})", signed(elo.value), interval(elo)),
    };
    format!(
        "{headline}\n\n\
         Games  {}: {tallies}{counting}\n\
         Elo    {lead}\n\
         Test   a lead of {elo0} against one of {elo1} {unit}: LLR {llr:.2}, stopping at {lower:.2} or {upper:.2}",
        summary.games,
    )
}

fn forfeits(standing: &Standing) -> impl Iterator<Item = String> {
    standing.forfeits.iter().map(|Forfeits { count, first, arguments, .. }| {
        let (name, games) = (printable(&standing.name), counted(*count, "game"));
        let last_error = first.stderr.lines().rfind(|line| !line.trim().is_empty());
        let command =
            arguments.as_ref().and_then(|words| shlex::try_join(words.iter().map(String::as_str)).ok());
        let lines = [
            Some(first.detail.clone()),
            last_error
                .map(|line| format!("standard error ends: {}", line.chars().take(200).collect::<String>())),
            command.map(|command| format!("to see it: {} {command}", output::command_name())),
        ];
        let lines: Vec<String> = lines.into_iter().flatten().collect();
        format!(
            "{name} forfeited {games} ({}). The first:\n{}",
            first.reason.word(),
            indented(&lines.join("\n"))
        )
    })
}
