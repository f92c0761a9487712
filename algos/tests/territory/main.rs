//! Territory's rules, text forms, rivals and bots, through the public interface.

mod bots;
mod problems;
mod rules;

use tiltyard_algos::territory::Board;

/// A board from its rows, with spaces between them.
fn board(rows: &str) -> Board {
    rows.replace(' ', "\n").parse().unwrap()
}
