//! One part of a tournament that is split between machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Part `index` (from 1) of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    const MOST: usize = 10_000;

    /// The shard of the same split that plays this set. Each gets an even share of every lineup.
    pub(super) fn owner(self, round: usize, lineup: usize) -> Self {
        Self { index: (round + lineup) % self.count + 1, ..self }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.trim().parse().ok()?, count.trim().parse().ok()?);
            ((1..=count).contains(&index) && count <= Self::MOST).then_some(Self { index, count })
        };
        parse().ok_or_else(|| {
            format!("a shard is I/N, such as 2/3, with I from 1 to N and N up to {}", Self::MOST)
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
