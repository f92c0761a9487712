//! Runs experiments on rival programs, records them and draws conclusions.
//!
//! This is the `tiltyard` command as a library. Give it a [`Problem`](algos::Problem) of your own, and
//! you have a program that checks, shrinks, times and reports on that problem's rivals:
//!
//! ```no_run
//! # use tiltyard::algos::marbles::Marbles as MyProblem;
//! fn main() -> std::process::ExitCode {
//!     tiltyard::main_for::<MyProblem>()
//! }
//! ```

mod arena;
mod catalogue;
mod checking;
mod cli;
mod ladder;
mod marbles;
mod pages;
mod scrabble;
mod study;
mod timing;

use std::process::ExitCode;

pub use tiltyard_algos as algos;

pub use self::arena::fuzzing;
use self::catalogue::Catalogue;
use tiltyard_harness::{input, interrupt, output, process, records, stats};

/// Runs the command line, with the built-in problems.
pub fn main() -> ExitCode {
    cli::main(Catalogue::built_in())
}

/// Runs the command line, with `P` as the only problem.
pub fn main_for<P: algos::Problem>() -> ExitCode {
    let mut problems = Catalogue::default();
    algos::Visitor::visit::<P>(&mut problems);
    cli::main(problems)
}
