//! Running someone's program as a fair judge would.
//!
//! We never start it ourselves. A *supervisor*, a small second copy of this program, does that, and is
//! used again for the next one. Input and output go straight between us and the program.
//!
//! ```text
//! harness --socket--> supervisor --posix_spawn--> program, in a process group of its own
//!    '---------------- standard input, output and error ----------------'
//! ```
//!
//! When we die, by whatever signal, the supervisor is there to kill the program and its children. It
//! also holds the program's private folder and its stack limit. And the peak memory that the system
//! reports for a process starts from its parent's, which for a supervisor is a few megabytes.
//!
//! A [`Runner`] saves most of these starts by forking: see `fork_server.rs`.

mod exit;
mod fork_server;
mod launch;
mod link;
mod once;
mod private_folder;
mod resources;
mod runner;
mod running;
mod stopwatch;
mod supervise;
mod supervisor;
mod terminal;
mod usage;

pub use exit::Ended;
pub use launch::{Launch, MEGABYTE, Wiring, WorkingFolder};
pub use once::{Limits, Outcome};
pub(crate) use resources::Resources;
pub use runner::{Role, Run, Runner};
pub use running::{Event, Limit, Running};
pub(crate) use supervise::supervise;
pub(crate) use supervisor::SUPERVISOR_COMMAND;
