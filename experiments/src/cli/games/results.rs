//! What `tournament`, `duel` and `merge` print. All of it is read back from the records.

use anyhow::Result;
use serde_json::{Value, json};
use tiltyard_algos::territory::Reason;
use tiltyard_algos::text::printable;

use crate::arena::{self, Boards, Clock, Duel, Forfeits, GAMES, Standing, Summary};
use crate::cli::flags::Common;
use crate::records::Folder;
use crate::stats::strength::{Range, Scale, Verdict};
use crate::{output, pages};

/// With more bots than this, the table of pairs is too wide for a terminal.
const MOST_COLUMNS: usize = 30;
/// Resampling fewer boards than this says little of how boards vary.
const FEW_BOARDS: u64 = 10;

/// Draws the report, and prints the result.
pub fn conclude(folder: &mut Folder, common: &Common) -> Result<()> {
    let summary = Summary::read(&folder.records(GAMES))?;
    let page = pages::draw_games(folder, &summary)?;
    if common.json {
        output::print_json(&as_json(&summary, folder))?;
    } else {
        let mut paragraphs = match &summary.duel {
            Some(duel) => vec![verdict(&summary, duel)],
            None => vec![standings(&summary), pairs(&summary)],
        };
        paragraphs.extend(summary.standings.iter().flat_map(|standing| forfeits(&summary, standing)));
        output::print(paragraphs.join("\n\n"))?;
    }
    warnings(&summary).for_each(|warning| output::note(format_args!("warning: {warning}")));
    output::note_report(&page);
    Ok(())
}

/// Someone else's lines, safe for a terminal.
pub fn indented(text: &str) -> String {
    let line = |line: &str| format!("  {}", printable(&line.replace('\t', "    ")));
    text.trim_end().lines().map(line).collect::<Vec<_>>().join("\n")
}

fn as_json(summary: &Summary, folder: &Folder) -> Value {
    let standings = summary.standings.iter().map(|standing @ Standing { name, elo, tally, .. }| {
        let reasons = standing.forfeits.iter().map(|lost| (lost.reason.word(), lost.count));
        json!({
            "name": name, "elo": elo.value, "low": elo.low, "high": elo.high, "one_sided": tally.is_extreme(),
            "wins": tally.wins, "draws": tally.draws, "losses": tally.losses,
            "forfeits": standing.forfeited(), "forfeits_by_reason": Value::from_iter(reasons),
        })
    });
    let pairs = summary.matchups.iter().map(|matchup| {
        let (tally, estimate) = (matchup.tally, matchup.estimate());
        json!({
            "bot": summary.name(matchup.bots[0]), "opponent": summary.name(matchup.bots[1]),
            "wins": tally.wins, "draws": tally.draws, "losses": tally.losses, "counts": matchup.pairs,
            "elo": estimate.elo.value, "low": estimate.elo.low, "high": estimate.elo.high,
            "one_sided": estimate.one_sided,
        })
    });
    let thinking = summary.standings.iter().map(|Standing { name, thinking, .. }| {
        json!({"name": name, "mean_ms": thinking.mean_ms(), "slowest_ms": thinking.slowest_ms()})
    });
    let mut document = json!({
        "games": summary.games, "missing": summary.missing, "out": folder.path().to_string_lossy(),
        "standings": Value::from_iter(standings), "pairs": Value::from_iter(pairs),
        "thinking": Value::from_iter(thinking),
    });
    if let Some(Duel { test, verdict, llr, estimate, .. }) = &summary.duel {
        let Value::Object(fields) = json!({
            "new": summary.name(0), "old": summary.name(1), "test": test, "verdict": verdict, "llr": llr,
            "elo": estimate.elo.value, "low": estimate.elo.low, "high": estimate.elo.high,
            "one_sided": estimate.one_sided, "normalised_elo": estimate.normalised_elo,
            "superiority": estimate.superiority,
        }) else {
            unreachable!("it is written as an object")
        };
        fields.into_iter().for_each(|(name, value)| document[name] = value);
    }
    document
}

fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}

/// An end that the games cannot bound is left out.
fn interval(elo: Range, [has_low, has_high]: [bool; 2]) -> String {
    match (has_low, has_high) {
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
    let row = |(rank, standing @ Standing { name, elo, tally, thinking, .. }): (usize, &Standing)| {
        let mut row = vec![rank.to_string(), name.clone(), signed(elo.value)];
        row.push(interval(*elo, [tally.losses < tally.games(), tally.wins < tally.games()]));
        row.push(format!("{:.1}%", 100.0 * tally.score()));
        row.extend(
            [tally.wins, tally.draws, tally.losses, standing.forfeited()].map(|count| count.to_string()),
        );
        row.extend([format!("{:.3}", thinking.mean_ms()), format!("{:.1}", thinking.slowest_ms())]);
        row
    };
    format!(
        "{} games. Elo is against a bot that would take half the points from this field.\n\n{}",
        summary.games,
        table(titles.map(String::from).to_vec(), (1..).zip(&summary.standings).map(row))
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

fn verdict(summary: &Summary, Duel { test, verdict, llr, estimate, .. }: &Duel) -> String {
    let [new, old] = [0, 1].map(|bot| printable(summary.name(bot)));
    let unit = if test.scale == Scale::Normalised { "normalised Elo" } else { "Elo" };
    let (elo0, elo1, [lower, upper]) = (test.elo0, test.elo1, test.bounds());
    let headline = match verdict {
        Verdict::Stronger if elo0 < 0.0 => {
            format!("{new} passes: it is not {} {unit} or more behind {old}.", -elo0)
        }
        Verdict::Stronger => format!("{new} is stronger than {old}."),
        Verdict::NotStronger if elo1 <= 0.0 => format!("{new} is not stronger than {old}: it is weaker."),
        Verdict::NotStronger => format!("{new} is not stronger than {old}: any lead is below {elo1} {unit}."),
        Verdict::Undecided if summary.missing > 0 => format!("Undecided so far between {new} and {old}."),
        Verdict::Undecided => format!("Undecided between {new} and {old}; raise --max-games to go on."),
    };
    let (tally, elo) = (summary.matchups[0].tally, estimate.elo);
    format!(
        "{headline}\n\n\
         Games  {}: {new} won {}, drew {} and lost {}\n\
         Elo    {} for {new} against {old} (95% interval: {})\n\
         Test   a lead of {elo0} against one of {elo1} {unit}: LLR {llr:.2}, stopping at {lower:.2} or {upper:.2}",
        summary.games,
        tally.wins,
        tally.draws,
        tally.losses,
        signed(elo.value),
        interval(elo, [estimate.score.low > 0.0, estimate.score.high < 1.0]),
    )
}

fn forfeits(summary: &Summary, standing: &Standing) -> impl Iterator<Item = String> {
    standing.forfeits.iter().filter_map(|Forfeits { reason, count, example }| {
        let forfeit = example.forfeit.as_ref()?;
        let (name, plural) = (printable(&standing.name), if *count == 1 { "" } else { "s" });
        let mut lines =
            vec![format!("{name} forfeited {count} game{plural} ({}). The first:", reason.word())];
        lines.push(indented(&forfeit.detail));
        if let Some(last) = forfeit.stderr.lines().rfind(|line| !line.trim().is_empty()) {
            lines.push(indented(&format!(
                "standard error ends: {}",
                last.chars().take(200).collect::<String>()
            )));
        }
        lines.extend(play_command(summary, example.board, example.bots).map(|command| indented(&command)));
        Some(lines.join("\n"))
    })
}

/// The command that plays one of the games again. Board files are not remembered by name.
fn play_command(summary: &Summary, board: usize, bots: [usize; 2]) -> Option<String> {
    let settings = &summary.header.settings;
    let [first, second] = bots.map(|bot| shlex::try_quote(&settings.bots[bot].bot).ok());
    let seed = arena::board_seed(summary.header.seed, board);
    let mut command = format!("to see it: tiltyard territory play {} {} --seed {seed}", first?, second?);
    let Boards::Random { width: [w0, w1], height: [h0, h1], rock_percent } = settings.boards else {
        return None;
    };
    let (Clock { move_ms, start_ms, pipes }, usual) = (settings.clock, Clock::default());
    let flags = [
        (settings.boards != Boards::default(), format!(" --size {w0}-{w1}x{h0}-{h1} --rocks {rock_percent}")),
        (move_ms != usual.move_ms, format!(" --move-ms {move_ms}")),
        (start_ms != usual.start_ms, format!(" --start-ms {start_ms}")),
        (pipes, " --pipes".to_owned()),
    ];
    command.extend(flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag)));
    Some(command)
}

fn warnings(summary: &Summary) -> impl Iterator<Item = String> {
    let forfeits = || summary.standings.iter().flat_map(|standing| &standing.forfeits);
    let late: u64 = forfeits().filter(|lost| lost.reason == Reason::Time).map(|lost| lost.count).sum();
    let forfeited: u64 = forfeits().map(|lost| lost.count).sum();
    let (games, missing) = (summary.games, summary.missing);
    let boards = summary.matchups.iter().map(|matchup| matchup.pairs.pairs()).max().unwrap_or(0);
    let warnings = [
        (boards < FEW_BOARDS && summary.duel.is_none()).then(|| {
            format!("with under {FEW_BOARDS} boards the intervals may be too narrow; raise --games")
        }),
        (late > 0).then(|| {
            format!("{late} of {games} games were lost on time; if the machine was busy, lower --jobs or raise --move-ms")
        }),
        (summary.duel.is_some() && forfeited > 0)
            .then(|| format!("{forfeited} of {games} games were forfeited, and they count towards the verdict")),
        (missing > 0 && summary.duel.is_none()).then(|| format!("{missing} planned games are missing from these figures")),
    ];
    warnings.into_iter().flatten()
}
