//! Results go to standard output; messages and progress go to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// Prints a result and a newline. Unlike `println!`, a closed pipe is an error and not a panic.
pub fn print(result: impl Display) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    writeln!(out, "{result}")?;
    out.flush()
}

/// Prints a result as one JSON document on one line.
pub fn print_json(result: &impl Serialize) -> io::Result<()> {
    print(serde_json::to_string(result)?)
}

/// Tells the user something that is not a result.
pub fn note(message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

/// A bar for `total` steps, drawn only on a terminal and cleared when dropped.
pub fn progress(title: impl Into<String>, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {human_pos}/{human_len} {eta} {wide_msg}")
        .expect("the template is valid")
        .progress_chars("=> ");
    ProgressBar::new(total).with_style(style).with_prefix(title.into()).with_finish(ProgressFinish::AndClear)
}
