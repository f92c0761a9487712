//! The `tiltyard` command: the harness, with its three worked examples.
//!
//! Each has a folder with its own commands and pages, and uses only what [`tiltyard_harness`] offers to
//! everyone. For a problem of your own, depend on that crate.

mod marbles;
mod scrabble;
mod territory;

use std::process::ExitCode;

pub use tiltyard_algos as algos;
use tiltyard_harness::App;
pub use tiltyard_harness::main_for;

pub use self::territory::fuzzing;

/// Runs the command line.
pub fn main() -> ExitCode {
    let mut app = App::new();
    algos::visit_problems(&mut app);
    territory::register(&mut app);
    marbles::register(&mut app);
    scrabble::register(&mut app);
    app.run()
}
