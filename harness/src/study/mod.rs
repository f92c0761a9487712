//! Which way of making inputs finds the planted bugs soonest.

pub mod command;
mod coverage;
mod findings;
mod fuzzer;
pub mod page;
mod record;
pub(crate) mod search;
mod summary;

pub use self::record::TRIALS;
