//! Territory in the harness's arena, with its own commands, its pages and its part of the main report.

mod boards;
mod cells;
mod commands;
pub mod fuzzing;
mod game;
mod pages;
mod protocol;
mod protocol_test;
mod record;
mod report;
mod seats;

use tiltyard_harness::App;

pub fn register(app: &mut App) {
    app.game::<game::Territory>();
    app.command("territory", commands::run);
    app.report_part(report::PART);
}
