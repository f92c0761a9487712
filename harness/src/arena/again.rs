//! Plays a recorded game once more, alone, to show what its programs write to standard error.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use tiltyard_core::text::quote;

use super::bot::Bot;
use super::game::{Divergence, Game};
use super::players::{Players, Words};
use super::record::GameRecord;
use super::runner::{board_seed, record};
use super::settings::{Entrant, Settings};
use crate::program::Program;
use crate::records::Header;

/// The most that is shown of the standard error of a program that a referee runs.
const MOST_BYTES: u64 = 16 << 20;

pub struct Again<Details> {
    pub game: GameRecord<Details>,
    pub words: Vec<Words>,
    /// Where it left the recorded game, if it did.
    pub divergence: Option<Divergence>,
    /// What is no longer as it was when the game was recorded, in words.
    pub changes: Vec<String>,
}

/// `home` is the folder of the records.
pub fn play_again<G: Game>(
    home: &Path,
    header: &Header<Settings<G>>,
    recorded: &GameRecord<G::Details>,
) -> Result<Again<G::Details>> {
    let game = header.settings.boards.revived(header.settings.limits)?;
    let folder = tempfile::tempdir()?;
    let errors_file = |seat: usize| folder.path().join(seat.to_string());
    let (mut bots, mut changes) = (Vec::new(), Vec::new());
    changes.extend((game != header.settings.boards).then(|| "the referee has changed".to_owned()));
    for (seat, &bot) in recorded.bots.iter().enumerate() {
        let entrant @ Entrant { label, bot: text, variables, .. } = &header.settings.bots[bot];
        let mut bot = Bot::<G>::recorded(entrant, home)
            .with_context(|| format!("the bot {} cannot be run", quote(label)))?;
        changes.extend(entrant.change(&bot.entrant()?).filter(|change| !changes.contains(change)));
        if let Some(external) = bot.external() {
            let mut program = external.program.clone();
            program.variables.clone_from(variables);
            if game.starts_bots() {
                redirect_errors(&mut program, &errors_file(seat));
            }
            bot = bot.variant(label, text, program);
        }
        bots.push(bot);
    }
    let seed = board_seed(header.seed, recorded.board);
    let referee = |players: &Players<G::Builtin>| {
        players.keep_words();
        Ok((game.play(recorded.board, seed, players)?, players.take_words()))
    };
    let ((outcome, mut words), stats) =
        Bot::play_once(&Vec::from_iter(&bots), header.settings.limits, seed, referee)?;
    for (seat, stats) in stats.iter().enumerate() {
        let mut bytes = Vec::new();
        let stderr = match File::open(errors_file(seat)) {
            Ok(file) => {
                file.take(MOST_BYTES).read_to_end(&mut bytes).map(|_| String::from_utf8_lossy(&bytes))?.into()
            }
            Err(_) => stats.errors.clone(),
        };
        words.extend((!stderr.is_empty()).then(|| Words { turn: None, seat, output: String::new(), stderr }));
    }
    let game = record(recorded.board, &recorded.bots, outcome, &stats);
    Ok(Again { divergence: G::divergence(recorded, &game), game, words, changes })
}

/// A referee may swallow its bots' standard error, so a shell sends it to `file` first.
fn redirect_errors(program: &mut Program, file: &Path) {
    let path = std::mem::replace(&mut program.path, "/bin/sh".into());
    let first: [OsString; 4] = ["-c".into(), r#"exec "$@" 2>>"$0""#.into(), file.into(), path.into()];
    program.arguments.splice(..0, first);
}
