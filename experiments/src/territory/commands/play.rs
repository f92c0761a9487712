//! `tiltyard territory play`.

use anyhow::{Result, ensure};
use serde_json::json;
use tiltyard_algos::territory::{Outcome, Seat};
use tiltyard_algos::text::printable;
use tiltyard_harness::arena::{Bot, BotLimits, PlayerStats, after_help};
use tiltyard_harness::command::Common;
use tiltyard_harness::interrupt;
use tiltyard_harness::output::{self, indented};

use crate::territory::boards::{BoardOptions, Boards};
use crate::territory::pages::terminal_board;
use crate::territory::protocol_test::play_once;
use crate::territory::record::decoded;

/// Play one game, and show the final board
#[derive(clap::Args)]
#[command(after_help = after_help(
    "tiltyard territory play voronoi random --seed 7\n\
     tiltyard territory play ./mybot voronoi --board corner.txt --verbose"
))]
pub struct Args {
    /// Player 0, who moves first
    #[arg(value_name = "BOT")]
    first: String,
    /// Player 1
    #[arg(value_name = "BOT")]
    second: String,
    /// Also show every move with its reply, and the end of each program's standard error
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    limits: BotLimits,
}

pub fn run(args: Args, common: &Common) -> Result<()> {
    let bots = Bot::parse_all(&[args.first, args.second])?;
    let boards = args.boards.boards()?;
    ensure!(!matches!(&boards, Boards::Fixed(all) if all.len() > 1), "one game takes one --board");
    let board = boards.board(0, common.seed);
    interrupt::defer();
    let (outcome, seats) = play_once([&bots[0], &bots[1]], &board, args.limits, common.seed)?;
    let names = [0, 1].map(|seat| format!("{} (player {seat})", printable(&bots[seat].label)));
    for seat in Seat::BOTH {
        if args.verbose || outcome.forfeit().is_some_and(|(offender, _)| offender == seat) {
            evidence(&names[seat.index()], &seats[seat.index()]).for_each(output::note);
        }
    }
    if common.json {
        let decoded = decoded(&board, &outcome.game);
        return Ok(output::print_json(&json!({
            "bots": [bots[0].label, bots[1].label],
            "score": outcome.scores(),
            "winner": outcome.winner().map(Seat::index),
            "turns": outcome.game.turns().len(),
            "forfeit": outcome.forfeit().map(|(seat, forfeit)| json!({
                "player": seat.index(),
                "reason": forfeit.to_string(),
                "kind": forfeit.reason.word(),
                "stderr": seats[seat.index()].errors,
            })),
            "board": decoded["board"],
            "moves": decoded["moves"],
            "replies": decoded["replies"],
        }))?);
    }
    let moves = if args.verbose { moves(&outcome) } else { String::new() };
    Ok(output::print(format_args!(
        "{moves}{}\n{}",
        terminal_board(&outcome.game),
        verdict(&outcome, &names)
    ))?)
}

/// What a program last said and heard, as paragraphs.
pub fn evidence(name: &str, stats: &PlayerStats) -> impl Iterator<Item = String> {
    let parts = [
        ("last lines exchanged with", stats.transcript.join("\n")),
        ("standard error of", stats.errors.clone()),
    ];
    let parts = parts.into_iter().filter(|(_, text)| !text.trim().is_empty());
    parts.map(move |(title, text)| format!("The {title} {name}:\n{}\n", indented(&text)))
}

fn moves(outcome: &Outcome) -> String {
    let line = |(number, turn): (usize, &tiltyard_algos::territory::Turn)| {
        let played = turn.played.to_string().replace('\n', " ");
        format!("{:>4}. player {}: {played} -> {}\n", number + 1, number % 2, turn.reply)
    };
    outcome.game.turns().iter().enumerate().map(line).collect::<String>() + "\n"
}

fn verdict(outcome: &Outcome, names: &[String; 2]) -> String {
    let turns = outcome.game.turns().len();
    let after = format!("after {turns} turn{}", if turns == 1 { "" } else { "s" });
    let winner = outcome.winner().unwrap_or(Seat::First).index();
    let (first, second) = (&names[winner], &names[1 - winner]);
    if let Some((_, forfeit)) = outcome.forfeit() {
        return format!("{first} wins {after}, as {second} forfeits. {}", printable(&forfeit.to_string()));
    }
    let scores = outcome.scores().unwrap_or_default();
    let verb = if outcome.winner().is_some() { "beats" } else { "draws with" };
    format!("{first} {verb} {second}, {} to {}, {after}", scores[winner], scores[1 - winner])
}
