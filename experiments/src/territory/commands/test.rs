//! `tiltyard territory test`.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use tiltyard_algos::territory::{Forfeit, Reason};
use tiltyard_algos::text::printable;
use tiltyard_harness::arena::{Bot, BotLimits, after_help};
use tiltyard_harness::command::{Common, Status};
use tiltyard_harness::interrupt;
use tiltyard_harness::output::{self, indented};

use super::play::evidence;
use crate::territory::protocol_test::{ProtocolTest, Trial};

/// Check that a bot speaks the protocol, and say what to mend
#[derive(clap::Args)]
#[command(after_help = after_help(
    "tiltyard territory test \"python3 bot.py\"\ntiltyard territory test class/*"
))]
pub struct Args {
    /// The bot to test; with several, each gets a line
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    #[command(flatten)]
    limits: BotLimits,
}

/// What one bot's test comes to.
#[derive(Serialize)]
struct Report {
    bot: String,
    passed: bool,
    /// In one line.
    fault: Option<String>,
    /// The fault in full, with what to mend.
    explanation: Option<String>,
    notes: Vec<String>,
    games: Vec<Game>,
}

#[derive(Serialize)]
struct Game {
    board: &'static str,
    passed: bool,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let (bots, limits) = (Bot::parse_all(&args.bots)?, args.limits);
    interrupt::defer();
    let mut reports = Vec::new();
    for bot in &bots {
        let report = Report::new(&bot.label, &ProtocolTest::run(bot, limits, common.seed)?, limits);
        if !common.json {
            output::print(if bots.len() == 1 { report.in_full() } else { report.in_brief() })?;
        }
        reports.push(report);
    }
    let passed = reports.iter().all(|report| report.passed);
    match &reports[..] {
        _ if !common.json => {}
        [report] => output::print_json(report)?,
        _ => output::print_json(&json!({"passed": passed, "bots": reports}))?,
    }
    Ok(Status::of_check(passed))
}

impl Report {
    fn new(label: &str, test: &ProtocolTest, limits: BotLimits) -> Self {
        let name = printable(label);
        let (fault, explanation) = match test.failure() {
            Some((trial, forfeit)) => Some((
                forfeit.to_string(),
                explain(&name, trial, forfeit, advice(test, trial, forfeit.reason, limits)),
            )),
            None if test.only_passes() => Some((
                "it only ever passes".to_owned(),
                format!("{name} only ever passes. A working bot builds walls: write `WALL`, then `x y`."),
            )),
            None => None,
        }
        .unzip();
        let game = |trial: &Trial| Game { board: trial.name, passed: trial.forfeit().is_none() };
        Self {
            bot: label.to_owned(),
            passed: fault.is_none(),
            notes: if fault.is_none() { notes(test, limits) } else { Vec::new() },
            fault,
            explanation,
            games: test.trials.iter().map(game).collect(),
        }
    }

    fn in_brief(&self) -> String {
        let fault = self.fault.as_ref().map_or(String::new(), |fault| format!(" ({fault})"));
        printable(&format!("{}  {}{fault}", mark(self.passed), self.bot))
    }

    fn in_full(&self) -> String {
        let mut lines: Vec<String> =
            self.games.iter().map(|game| format!("{}  {}", mark(game.passed), game.board)).collect();
        let passed = || format!("{} follows the protocol.", printable(&self.bot));
        lines.extend([String::new(), self.explanation.clone().unwrap_or_else(passed)]);
        lines.extend_from_slice(&self.notes);
        lines.join("\n")
    }
}

fn mark(passed: bool) -> &'static str {
    if passed { "ok  " } else { "FAIL" }
}

fn explain(name: &str, trial: &Trial, forfeit: &Forfeit, advice: &str) -> String {
    let game = &trial.outcome.game;
    let (start, number) = (trial.board.start(trial.seat), game.turns().len() / 2 + 1);
    let mut paragraphs = vec![format!(
        "{name} lost at its move {number}, on a board {} wide and {} high where it started at {}.\n  {}\n",
        start.width,
        start.height,
        start.wall,
        printable(&forfeit.to_string())
    )];
    paragraphs.extend(evidence("it", &trial.stats));
    if start.width.max(start.height) <= 12 {
        let position = indented(&game.position().to_string());
        paragraphs
            .push(format!("The board, with its walls as `{}` and rocks as `#`:\n{position}\n", trial.seat));
    }
    paragraphs.push(format!("To mend it: {advice}"));
    paragraphs.join("\n")
}

fn advice(test: &ProtocolTest, trial: &Trial, reason: Reason, limits: BotLimits) -> &'static str {
    let is_first_move = trial.outcome.game.turns().len() < 2;
    match reason {
        _ if test.passes_with_pipes_toggled && limits.pipes => {
            "its moves stay in its output buffer. Flush after each move, or leave --pipes off."
        }
        _ if test.passes_with_pipes_toggled => {
            "it writes differently because its output is a terminal, as with colours or a prompt.\n\
             Write plain text only, or play with --pipes, through which it does well."
        }
        Reason::Time if trial.stats.wrote_late => {
            "it wrote its move only once its input had ended. Either the move stays in its output\n\
             buffer, so flush after each move; or it waits for more input than a turn brings; or it is slow."
        }
        Reason::Illegal => {
            "a wall must be on the board, on a cell that is not already its own, and beside\n\
             (not diagonal to) one of its walls. Only the reply WALL builds one; ROCK and ENEMY do not.\n\
             x is the column and y the row, from 0. With no such cell left, write PASS."
        }
        Reason::Protocol => {
            "standard output is for moves alone: `PASS`, or `WALL` and then `x y` on the next\n\
             line. Send anything else, such as prompts and debugging, to standard error."
        }
        Reason::Crash | Reason::Error => {
            "it must keep playing until it reads FINISH or ERROR; the reply PASS does not end\n\
             the game. If it crashed, look for a cell outside the board, or an empty list of moves."
        }
        Reason::Memory => "look for a list that only grows, or an endless recursion; or raise --memory-mb.",
        Reason::Time if is_first_move => {
            "read exactly four lines (width, height, x, y), then move without waiting for more.\n\
             End each line with a newline, and flush. If it only starts slowly, raise --start-ms."
        }
        Reason::Time => {
            "read exactly one line after each move, PASS included. End each line with a newline,\n\
             and flush. Look for an endless loop; if it only thinks slowly, raise --move-ms."
        }
    }
}

/// What is worth knowing about a bot that has passed.
fn notes(test: &ProtocolTest, limits: BotLimits) -> Vec<String> {
    let slowest = test.longest(|stats| Some(stats.slowest)).unwrap_or_default().as_millis();
    let any = |holds: fn(&Trial) -> bool| test.trials.iter().any(holds);
    let hits_limit = any(|trial| trial.outcome.game.turns().len() == trial.outcome.game.turn_limit());
    let scores = any(|trial| trial.outcome.scores().is_some_and(|scores| scores[trial.seat.index()] > 0));
    let is_slow = test.failure().is_none() && 2 * slowest > limits.move_ms.into();
    let slow = format!(
        "Its slowest move took {slowest} of its {} ms: a busy machine may make it late.",
        limits.move_ms
    );
    let notes = [
        (test.flushes == Some(true), "It flushes its moves, so it can play faster with --pipes."),
        (
            test.flushes == Some(false),
            "It does not flush its moves. That works here, but not with --pipes or most referees.",
        ),
        (any(|trial| trial.stats.overstayed), "It does not exit after FINISH, so it is killed."),
        (hits_limit, "It did not pass when it had nothing left to build, so a game ran to the turn limit."),
        (!scores, "It never scored. Walls are worth nothing: fence off some land, and then pass."),
        (is_slow, &slow),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}
