//! The real binary, used as people use it. One test program, so that it is linked once.

mod arena;
mod check;
mod docs;
mod folders;
mod judging;
mod marbles;
mod measure;
mod pages;
mod racing;
mod scrabble;
mod sources;
mod stress;
mod support;
mod warm;
