//! What every game shares: the ways in which a player can lose at once.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The kind of fault that lost a game at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// A move that the rules forbid.
    Illegal,
    /// No move in the time allowed.
    Time,
    /// The program exited, crashed or closed its output.
    Crash,
    /// Output that is not a move.
    Protocol,
    /// The program used more memory than it may.
    Memory,
    /// A referee that runs the program itself reported an error of it.
    Error,
}

impl Reason {
    /// Its name in messages and records.
    pub fn word(self) -> &'static str {
        match self {
            Self::Illegal => "illegal",
            Self::Time => "time",
            Self::Crash => "crash",
            Self::Protocol => "protocol",
            Self::Memory => "memory",
            Self::Error => "error",
        }
    }
}

/// Why a player lost at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    /// The kind of fault.
    pub reason: Reason,
    /// What happened, in words.
    pub detail: String,
}

impl Forfeit {
    /// A forfeit for `reason`.
    pub fn new(reason: Reason, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.reason.word(), self.detail)
    }
}
