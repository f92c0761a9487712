//! Voronoi: fence off the cells that are nearer to our walls than to where the opponent is believed to be.
//!
//! ```text
//! . . . + . . .
//! . 0 . + . . .     ? is where the opponent was met, or is guessed to be;
//! . . . + . ? .     + is the last line of cells that we would reach first
//! . . . + . . .
//! ```
//!
//! Each `ENEMY` adds to the belief and moves the line. It passes once its land outweighs all that is
//! still contested. Two flood fills for each plan.

use super::Builtin;
use super::chart::{FAR, Spot};
use super::fencer::{Fencer, Outlook};

pub(super) const BOT: Builtin = Builtin {
    name: "voronoi",
    idea: "fences off the cells nearer to its walls than to where it believes the opponent is",
    settings: &[],
    make: |start, _, _| Box::new(Fencer::new(start, border)),
};

/// Our side of the border between the two regions. Corners count, so that its cells touch one another.
pub(super) fn border(Outlook { chart, ours, theirs }: &Outlook) -> Vec<Spot> {
    let is_theirs = |spot: Spot| theirs[spot] < ours[spot];
    let is_ours = |spot: Spot| theirs[spot] != FAR && !is_theirs(spot);
    chart.spots().filter(|&spot| is_ours(spot) && chart.around(spot).into_iter().any(is_theirs)).collect()
}
