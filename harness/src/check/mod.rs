//! `check`: which implementation is wrong, and on what small case.
//!
//! ```text
//! search ----> confirm ----> shrink ----> Checked ----> the terminal, or a report's page
//!    '------------'------------'--> Tester --> a worker for Rust rivals, a process for a program
//! ```

pub mod command;
mod confirm;
mod coverage;
mod export;
mod job;
pub mod page;
mod plan;
mod program;
mod record;
mod run;
mod schedule;
mod search;
mod shrink;
mod tester;
pub mod work;

pub use self::job::{Job, Request};
pub use self::plan::Plan;
pub use self::program::Solution;
pub use self::record::{CHECKS, record};
pub use self::tester::Tester;
