//! Running someone's program.
//!
//! We never start it ourselves. A *keeper*, a small second copy of tiltyard, does that, and is used
//! again for the next program. Input and output go straight between us and the program.
//!
//! ```text
//! tiltyard --socket--> keeper --posix_spawn--> program, in a process group of its own
//!     '------------- standard input, output and error -------------'
//! ```
//!
//! This buys two things. When tiltyard dies, by whatever signal, the keeper is there to kill the
//! program and its children. And the peak memory that the system reports for a process starts from
//! its parent's, which for a keeper is a few megabytes, whatever we have loaded.

mod family;
mod keeper;
mod link;
mod once;
mod running;
mod terminal;

pub use crate::program::Program;
pub use keeper::{KEEPER_COMMAND, keep};
pub use once::{Limit, Limits, Outcome};
pub use running::{Ended, Event, Running, Wiring};
