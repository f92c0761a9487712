//! `--referee`: a command that starts the bots itself, plays one game and prints the result.

use std::convert::Infallible;
use std::ffi::OsString;

use anyhow::{Context, Result, bail, ensure};

use super::details::Details;
use super::process::RefereeProgram;
use super::result;
use crate::arena::game::{MOST_SEATS, Outcome};
use crate::arena::launcher::Launcher;
use crate::arena::limits::BotLimits;
use crate::arena::players::Players;
use crate::output;
use crate::process::{Wiring, WorkingFolder};

const ALL_PLAYERS: &str = "{PLAYERS}";
const SHELL_OPERATORS: [&str; 9] = ["|", "||", "&&", ";", "<", ">", "2>", "2>&1", "2>/dev/null"];

fn placeholder(seat: usize) -> String {
    format!("{{P{}}}", seat + 1)
}

/// Refuses a command that cannot mean what its author thinks.
pub fn check(referee: &RefereeProgram, limits: BotLimits) -> Result<()> {
    let (words, seats) = (referee.external.program.arguments(), referee.seats);
    if let Some(operator) = SHELL_OPERATORS.iter().find(|&operator| words.iter().any(|word| word == operator))
    {
        bail!(
            "no shell runs the referee's command, so `{operator}` means nothing in it; start it with `sh -c`"
        );
    }
    let mentions = |text: &str| words.iter().any(|word| word.to_string_lossy().contains(text));
    let named: Vec<usize> = (0..MOST_SEATS).filter(|&seat| mentions(&placeholder(seat))).collect();
    match named.last() {
        Some(&last) if last >= seats => {
            bail!(
                "the referee's command has {}, and a game has {seats} seats; give --players",
                placeholder(last)
            )
        }
        _ if mentions(ALL_PLAYERS) => {}
        Some(_) => {
            for seat in 0..seats {
                ensure!(named.contains(&seat), "the referee's command lacks {}", placeholder(seat));
            }
        }
        None => {
            output::note("warning: the referee's command has no {P1} or {PLAYERS}, so it is told of no bot")
        }
    }
    if limits != (BotLimits { memory_mb: limits.memory_mb, ..BotLimits::USUAL }) {
        output::note("warning: the referee runs the bots, so --move-ms, --start-ms and --pipes do nothing");
    }
    Ok(())
}

pub fn play(referee: &RefereeProgram, seed: u32, players: &Players<Infallible>) -> Result<Outcome<Details>> {
    let mut program = referee.external.program.clone();
    let (mut commands, mut folder) = (Vec::new(), WorkingFolder::Private);
    for seat in 0..referee.seats {
        let (bot, its_folder) = players.program(seat).context("a referee takes only programs")?;
        bot.check_unchanged()?;
        commands.push(match &mut *bot.launcher.lock().unwrap() {
            Some(launcher) => launcher.command.clone(),
            none => {
                none.insert(Launcher::new(&bot.program, program.working_folder().is_none())?).command.clone()
            }
        });
        if its_folder == WorkingFolder::Shared {
            folder = its_folder;
        }
    }
    program.arguments = program.arguments.iter().flat_map(|word| fill(word, seed, &commands)).collect();

    let mut process = referee.start(&program, Some(seed), Wiring::Pipe, players.limits(), folder)?;
    process.running.close_input();
    let outcome = process.all().and_then(|text| Ok(result::parse(&text, referee.seats)?));
    let (mut outcome, errors) = process.finish(outcome)?;
    outcome.forfeits.iter().for_each(|&(seat, _)| players.keep_errors(seat, &errors));
    outcome.details.seed = Some(seed);
    Ok(outcome)
}

/// The arguments that `word` stands for. No bot's command holds a quote or a brace.
fn fill(word: &OsString, seed: u32, commands: &[String]) -> Vec<OsString> {
    let mut text = match word.to_str() {
        Some(ALL_PLAYERS) => return commands.iter().map(OsString::from).collect(),
        Some(text) if text.contains('{') => text.replace("{SEED}", &seed.to_string()),
        _ => return vec![word.clone()],
    };
    for (seat, command) in commands.iter().enumerate() {
        text = text.replace(&placeholder(seat), command);
    }
    let quoted =
        |command: &String| if command.contains(' ') { format!("\"{command}\"") } else { command.clone() };
    vec![text.replace(ALL_PLAYERS, &Vec::from_iter(commands.iter().map(quoted)).join(" ")).into()]
}
