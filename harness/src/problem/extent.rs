//! How large a case is, where it came from, and why it may have no expected answer.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiltyard_core::Finding;
use tiltyard_reports::number::{bytes, count, counted};

use crate::records::Digest;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Extent {
    pub bytes: usize,
    /// Of its longest number.
    pub digits: usize,
    /// The name and the highest value of each count in its format.
    pub counts: Vec<(String, i128)>,
    /// As [`Case::size`](tiltyard_core::format::Case::size), or what a generator was given as `{size}`.
    #[serde(skip)]
    pub size: usize,
    /// Whether the format allows more than can be generated.
    #[serde(skip)]
    pub is_capped: bool,
    #[serde(skip)]
    pub origin: Origin,
    #[serde(skip)]
    pub digest: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// A sample, or a file.
    #[default]
    Given,
    Format,
    Generator,
}

/// Why a case has no expected answer.
#[derive(Clone, Debug)]
pub enum Gap {
    /// The reference ran out of time or memory, on this case or on a smaller one.
    Late,
    Crashed(Box<Finding>),
    NotAsked,
}

impl Extent {
    pub fn of(text: &str) -> Self {
        let digits = text.as_bytes().split(|it| !it.is_ascii_digit()).map(<[u8]>::len).max().unwrap_or(0);
        Self { bytes: text.len(), digits, digest: Digest::of(text).0, ..Self::default() }
    }
}

/// `n = 200,000 (1.3 MB)`.
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts =
            self.counts.iter().map(|(name, value)| format!("{name} = {}", count((*value).max(0) as u64)));
        let size =
            if self.bytes < 1000 { counted(self.bytes as u64, "byte") } else { bytes(self.bytes as f64) };
        match Vec::from_iter(counts.take(4)).join(", ") {
            counts if counts.is_empty() => f.write_str(&size),
            counts => write!(f, "{counts} ({size})"),
        }
    }
}
