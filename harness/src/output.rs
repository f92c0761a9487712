//! Results go to standard output; messages and progress go to standard error.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use tiltyard_core::text::printable;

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

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Tells the user where a command's report is.
pub fn note_report(page: &Path) {
    note(format_args!("report: {}", shown(page)));
}

/// A bar for `total` steps, drawn only on a terminal and cleared when dropped.
pub fn progress(title: impl Into<String>, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {human_pos}/{human_len} {eta} {wide_msg}")
        .expect("the template is valid")
        .progress_chars("=> ");
    ProgressBar::new(total).with_style(style).with_prefix(title.into()).with_finish(ProgressFinish::AndClear)
}

/// Writes files that belong to no experiment's folder. If one is there with other contents, none is written.
pub fn save_new(files: &[(PathBuf, String)]) -> Result<()> {
    for (path, contents) in files {
        let is_free = path.symlink_metadata().is_err();
        let is_same = || path.is_file() && fs::read(path).is_ok_and(|found| found == contents.as_bytes());
        ensure!(is_free || is_same(), "{} is in the way; move it, or choose another place", path.display());
    }
    for (path, contents) in files {
        (path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, contents)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Rows of cells as aligned columns: the first `left` of them to the left, the rest to the right.
pub fn columns(rows: &[Vec<String>], left: usize) -> String {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column < left { format!("{cell:width$}  ") } else { format!("{cell:>width$}  ") }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
