//! The final scores of a position: the free cells that one player reaches and the other does not.

pub(super) mod bitboard;
pub(super) mod flood;
pub(super) mod union_find;

use std::fmt;

/// Each player's score, by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scores(pub [usize; 2]);

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.0[0], self.0[1])
    }
}
