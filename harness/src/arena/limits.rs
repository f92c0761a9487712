//! What a program may use in a game.

use std::time::Duration;

use clap::value_parser;
use serde::{Deserialize, Serialize};
use tiltyard_core::game::{Forfeit, Reason};

use crate::process::{Launch, MEGABYTE, Wiring, WorkingFolder};

const HOUR_MS: i64 = 3_600_000;

/// The limits on programs, and how they are heard. Built-in bots have none, so their games never vary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
#[command(next_help_heading = "Programs", about = None, long_about = None)]
pub struct BotLimits {
    /// A program's time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Self::USUAL.move_ms)]
    #[arg(value_parser = value_parser!(u32).range(1..=HOUR_MS))]
    pub move_ms: u32,
    /// Extra time for its first move, to start up
    #[arg(long, value_name = "MS", default_value_t = Self::USUAL.start_ms)]
    #[arg(value_parser = value_parser!(u32).range(0..=HOUR_MS))]
    pub start_ms: u32,
    /// Hear programs through a pipe, not a pseudo-terminal: faster, but they must flush each move
    #[arg(long)]
    pub pipes: bool,
    /// A program's memory
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.memory_mb)]
    #[arg(value_parser = value_parser!(u32).range(8..=1_000_000))]
    #[serde(default = "usual_memory")]
    pub memory_mb: u32,
}

fn usual_memory() -> u32 {
    BotLimits::USUAL.memory_mb
}

impl BotLimits {
    /// Those that hold when no option is given.
    pub const USUAL: Self = Self { move_ms: 500, start_ms: 2000, pipes: false, memory_mb: 1024 };

    /// These limits where `is_given` says so of a field's name, and otherwise the `earlier` ones.
    pub(super) fn or(self, earlier: Self, is_given: impl Fn(&str) -> bool) -> Self {
        let source = |name| if is_given(name) { self } else { earlier };
        Self {
            move_ms: source("move_ms").move_ms,
            start_ms: source("start_ms").start_ms,
            pipes: source("pipes").pipes,
            memory_mb: source("memory_mb").memory_mb,
        }
    }

    /// Each option, with its value as a user would give it. A switch is `on` or `off`.
    pub(super) fn options(self) -> [(&'static str, String); 4] {
        [
            ("--move-ms", self.move_ms.to_string()),
            ("--start-ms", self.start_ms.to_string()),
            ("--memory-mb", self.memory_mb.to_string()),
            ("--pipes", if self.pipes { "on" } else { "off" }.to_owned()),
        ]
    }

    /// The arguments that ask for these limits.
    pub(super) fn arguments(self) -> impl Iterator<Item = String> {
        let unusual = self.options().into_iter().filter(|option| !Self::USUAL.options().contains(option));
        unusual.flat_map(|(name, value)| [name.to_owned(), value]).filter(|word| word != "on")
    }

    pub(super) fn time(self, is_first_move: bool) -> Duration {
        Duration::from_millis(u64::from(self.move_ms) + if is_first_move { self.start_ms.into() } else { 0 })
    }

    pub(super) fn memory(self) -> u64 {
        u64::from(self.memory_mb) * MEGABYTE
    }

    pub(super) fn out_of_memory(self) -> Forfeit {
        Forfeit::new(Reason::Memory, format!("used more than {} MB", self.memory_mb))
    }

    pub(super) fn launch(self, folder: WorkingFolder) -> Launch<'static> {
        let output = if self.pipes { Wiring::Pipe } else { Wiring::Terminal };
        Launch { output, ..Launch::new(self.memory(), folder) }
    }
}
