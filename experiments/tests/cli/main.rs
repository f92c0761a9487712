//! The real binary, used as people use it. One test program, so that it is linked once.

mod arena;
mod pages;
mod scrabble;
mod support;
