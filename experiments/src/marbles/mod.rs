//! `tiltyard marbles`, and the pages that play a maze.

mod command;
mod failure;
mod page;

use tiltyard_algos::marbles::Marbles;
use tiltyard_harness::App;

pub fn register(app: &mut App) {
    app.command("marbles", command::run);
    app.illustrate::<Marbles>(failure::illustrate);
}
