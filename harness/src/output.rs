//! Results go to standard output; messages and progress go to standard error.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use tempfile::TempPath;
use tiltyard_core::text::printable;
use unicode_width::UnicodeWidthStr;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints a result and a newline. If nobody reads any more, as after `| head`, the command still goes on to
/// its true exit status.
pub fn print(result: impl Display) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match writeln!(out, "{result}").and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => IS_CLOSED.store(true, Ordering::Relaxed),
        written => written?,
    }
    Ok(())
}

/// Whether nobody reads the results any more. A command that does nothing but print may then stop.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Prints a result as one JSON document on one line.
pub fn print_json(result: &impl Serialize) -> io::Result<()> {
    print(serde_json::to_string(result)?)
}

/// Tells the user something that is not a result.
pub fn note(message: impl Display) {
    // If standard error is closed, the failure cannot be reported either.
    let _ = writeln!(io::stderr(), "{message}");
}

/// The name under which this program was started, for commands that the user can run again.
pub fn command_name() -> String {
    let started = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    started.file_name().map_or("tiltyard".into(), |name| name.to_string_lossy().into_owned())
}

/// Someone else's lines, safe for a terminal.
pub fn indented(text: &str) -> String {
    let line = |line: &str| format!("  {}", printable(&line.replace('\t', "    ")));
    text.trim_end().lines().map(line).collect::<Vec<_>>().join("\n")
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

/// The same with no total, for work that ends when its time is up.
pub fn counter(title: impl Into<String>) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix}: {human_pos} in {elapsed}").expect("the template is valid");
    progress(title, 0).with_style(style)
}

/// Writes files that belong to no experiment's folder, each of them whole or not at all.
///
/// If one is there with other contents, or the disk has no room for them all, none is written.
pub fn save_new(files: &[(PathBuf, String)]) -> Result<()> {
    for (path, contents) in files {
        ensure!(can_save(path, contents), "{} is in the way; move it, or choose another place", shown(path));
    }
    let cannot = |path: &Path| format!("cannot write {}", shown(path));
    let mut written = Vec::new();
    for (path, contents) in files.iter().filter(|(path, _)| !path.exists()) {
        written.push((write_beside(path, contents).with_context(|| cannot(path))?, path));
    }
    written
        .into_iter()
        .try_for_each(|(temporary, path)| temporary.persist(path).with_context(|| cannot(path)))
}

/// Whether [`save_new`] would accept `path`: nothing is there, or a file with just these `contents`.
pub fn can_save(path: &Path, contents: &str) -> bool {
    let is_free = path.symlink_metadata().is_err();
    is_free || path.is_file() && fs::read(path).is_ok_and(|found| found == contents.as_bytes())
}

/// Writes a temporary file in the folder of `path`, from where a rename can put it in place.
fn write_beside(path: &Path, contents: &str) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // As for any new file, the user's umask narrows these permissions.
    let permissions = fs::Permissions::from_mode(0o666);
    let mut file =
        tempfile::Builder::new().prefix(".tiltyard-").permissions(permissions).tempfile_in(folder)?;
    file.as_file_mut().write_all(contents.as_bytes())?;
    Ok(file.into_temp_path())
}

/// Rows of cells as aligned columns: the first `left` of them to the left, the rest to the right.
pub fn columns(rows: &[Vec<String>], left: usize) -> String {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column < left { format!("{cell}{padding}  ") } else { format!("{padding}{cell}  ") }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_character_takes_two_places_in_a_column() {
        let rows = [["李明", "7"], ["mia", "10"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(columns(&rows, 1), "李明   7\nmia   10");
    }
}
