//! Raw records, and the folders that hold them.
//!
//! A record file is JSON Lines: a [`Header`], then one line for each thing measured. An experiment
//! opens a [`Folder`], appends its records, reads them back, and publishes what it drew from them.
//!
//! ```text
//! Folder::create -> Appender -> games.jsonl -> Reader -> figures -> Folder::publish -> index.html
//! ```

mod appender;
mod digest;
mod folder;
mod header;
mod manifest;
mod reader;
#[cfg(test)]
mod tests;

pub use appender::{Appender, Line};
pub use digest::Digest;
pub use folder::{Folder, default_folder};
pub use header::{FORMAT, Header, Machine};
pub use reader::Reader;
