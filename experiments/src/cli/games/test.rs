//! `tiltyard territory test`.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use tiltyard_algos::territory::{Forfeit, Reason};
use tiltyard_algos::text::printable;

use super::flags::ClockFlags;
use super::play::evidence;
use super::results::indented;
use crate::arena::{Bot, Clock, Exam, Trial};
use crate::cli::Status;
use crate::cli::flags::Common;
use crate::{interrupt, output};

/// Check that a bot speaks the protocol, and say what to mend
#[derive(clap::Args)]
#[command(after_help = super::after_help(
    "tiltyard territory test \"python3 bot.py\"\ntiltyard territory test class/*"
))]
pub struct Args {
    /// The bot to test; with several, each gets a line
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    #[command(flatten)]
    clock: ClockFlags,
}

/// What one bot's exam comes to.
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
    let (bots, clock) = (Bot::parse_all(&args.bots)?, args.clock.clock());
    interrupt::defer();
    let mut reports = Vec::new();
    for bot in &bots {
        let report = Report::new(bot, &Exam::run(bot, clock, common.seed)?, clock);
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
    Ok(if passed { Status::Done } else { Status::FoundFault })
}

impl Report {
    fn new(bot: &Bot, exam: &Exam, clock: Clock) -> Self {
        let name = printable(&bot.label);
        let (fault, explanation) = match exam.failure() {
            Some((trial, forfeit)) => Some((forfeit.to_string(), explain(&name, trial, forfeit, clock))),
            None if exam.only_passes() => Some((
                "it only ever passes".to_owned(),
                format!("{name} only ever passes. A working bot builds walls: write `WALL`, then `x y`."),
            )),
            None => None,
        }
        .unzip();
        let game = |trial: &Trial| Game { board: trial.name, passed: trial.forfeit().is_none() };
        Self {
            bot: bot.label.clone(),
            passed: fault.is_none(),
            notes: if fault.is_none() { notes(exam, clock) } else { Vec::new() },
            fault,
            explanation,
            games: exam.trials.iter().map(game).collect(),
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

fn explain(name: &str, trial: &Trial, forfeit: &Forfeit, clock: Clock) -> String {
    let game = &trial.played.outcome.game;
    let (start, number) = (trial.board.start(trial.seat), game.turns().len() / 2 + 1);
    let mut paragraphs = vec![format!(
        "{name} lost at its move {number}, on a board {} wide and {} high where it started at {}.\n  {}\n",
        start.width,
        start.height,
        start.wall,
        printable(&forfeit.to_string())
    )];
    paragraphs.extend(evidence("it", trial.conduct()));
    if start.width.max(start.height) <= 12 {
        let position = indented(&game.position().to_string());
        paragraphs
            .push(format!("The board, with its walls as `{}` and rocks as `#`:\n{position}\n", trial.seat));
    }
    paragraphs.push(format!("To mend it: {}", advice(forfeit.reason, number == 1, clock)));
    paragraphs.join("\n")
}

fn advice(reason: Reason, is_first_move: bool, clock: Clock) -> &'static str {
    match reason {
        Reason::Illegal => {
            "a wall must be on the board, on a cell that is not already its own, and beside\n\
             (not diagonal to) one of its walls. Only the reply WALL builds one; ROCK and ENEMY do not.\n\
             x is the column and y the row, from 0. With no such cell left, write PASS."
        }
        Reason::Protocol => {
            "standard output is for moves alone: `PASS`, or `WALL` and then `x y` on the next\n\
             line. Send anything else, such as prompts and debugging, to standard error."
        }
        Reason::Crash => {
            "it must keep playing until it reads FINISH or ERROR; the reply PASS does not end\n\
             the game. If it crashed, look for a cell outside the board, or an empty list of moves."
        }
        Reason::Memory => "use less memory.",
        Reason::Time if clock.pipes => "with --pipes it must flush its output after each move.",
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
fn notes(exam: &Exam, clock: Clock) -> Vec<String> {
    let slowest = exam.longest(|conduct| Some(conduct.slowest)).unwrap_or_default().as_millis();
    let any = |holds: fn(&Trial) -> bool| exam.trials.iter().any(holds);
    let hits_limit =
        any(|trial| trial.played.outcome.game.turns().len() == trial.played.outcome.game.turn_limit());
    let scores =
        any(|trial| trial.played.outcome.scores().is_some_and(|scores| scores[trial.seat.index()] > 0));
    let is_slow = exam.flushes.is_some() && 2 * slowest > clock.move_ms.into();
    let slow = format!(
        "Its slowest move took {slowest} of its {} ms: a busy machine may make it late.",
        clock.move_ms
    );
    let notes = [
        (exam.flushes == Some(true), "It flushes its moves, so it can play faster with --pipes."),
        (
            exam.flushes == Some(false),
            "It does not flush its moves. That works here, but not with --pipes or most referees.",
        ),
        (any(|trial| trial.conduct().overstayed), "It does not exit after FINISH, so it is killed."),
        (hits_limit, "It did not pass when it had nothing left to build, so a game ran to the turn limit."),
        (!scores, "It never scored. Walls are worth nothing: fence off some land, and then pass."),
        (is_slow, &slow),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}
