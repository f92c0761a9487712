//! `tiltyard marbles`, and the pages that play a maze.

pub mod command;
pub mod page;
