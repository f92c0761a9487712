//! The commands that every game gets: `tournament`, `duel`, `tune`, `merge`, `games` and `replay`.

pub mod duel;
mod game;
pub mod games;
mod league;
pub mod merge;
mod options;
pub mod replay;
mod results;
pub mod tournament;
pub mod tune;

pub use game::{Chosen, GameOptions, draft, for_author};

/// The end of the `--help` of a command that takes bots: how to name one, and then `examples`, a line each.
pub fn after_help(examples: &str) -> String {
    const NAMING: &str = "\
A BOT is a built-in name with optional settings (see `{name} list`), a source file (bot.cpp), a folder
that holds one program, an executable, or a command line in one argument (\"pypy3 bot.py\"). LABEL=BOT
names it in the results. A program runs with your rights: this is not a sandbox.";
    format!("{NAMING}\n\nExamples:\n  {}", examples.replace('\n', "\n  "))
}
