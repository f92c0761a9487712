//! Adds records to a file, so that a crash loses at most the line being written.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::reader::is_torn;

/// The end of a record file. Nothing is buffered, so there is nothing to flush.
pub struct Appender {
    file: File,
    path: PathBuf,
    /// A failed write may have left a torn line, which must stay the last.
    has_failed: bool,
}

impl Appender {
    /// Opens a file that a [`Reader`](super::Reader) has accepted, and cuts off a torn last line.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> io::Result<File> {
            let mut file = File::options().read(true).append(true).open(path)?;
            let (mut lines, mut line, mut whole) = (BufReader::new(&file), Vec::new(), 0);
            while lines.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                whole += line.len() as u64;
                line.clear();
            }
            match &line[..] {
                [] => {}
                last if whole > 0 && is_torn(last) => file.set_len(whole)?,
                _ => file.write_all(b"\n")?,
            }
            Ok(file)
        };
        let file = open().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { file, path: path.to_owned(), has_failed: false })
    }

    /// Writes one record.
    pub fn append(&mut self, record: &impl Serialize) -> Result<()> {
        self.append_line(&Line::new(record)?)
    }

    /// Writes one record that is already encoded.
    pub fn append_line(&mut self, line: &Line) -> Result<()> {
        let cannot = || format!("cannot write {}", self.path.display());
        ensure!(!self.has_failed, cannot());
        self.file.write_all(&line.0).inspect_err(|_| self.has_failed = true).with_context(cannot)
    }
}

/// A record ready to be written, so that threads need not encode while they hold the file.
pub struct Line(pub(super) Vec<u8>);

impl Line {
    /// Encodes `record`.
    pub fn new(record: &impl Serialize) -> Result<Self> {
        let mut line = serde_json::to_vec(record)?;
        line.push(b'\n');
        Ok(Self(line))
    }
}
