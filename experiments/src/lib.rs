//! Runs experiments on rival programs, records them and draws conclusions.

mod arena;
mod cli;
mod input;
mod interrupt;
mod ladder;
mod output;
mod pages;
mod process;
mod records;
mod stats;

pub use cli::main;
