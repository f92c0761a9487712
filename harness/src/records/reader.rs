//! Reads a record file a line at a time.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::header::{FORMAT, Header};

/// Above the record of a game of a million turns.
const MOST_MEGABYTES_A_LINE: u64 = 16;

/// A record file being read. Its memory is that of one line.
pub struct Reader<R = BufReader<File>> {
    source: R,
    name: String,
    line: Vec<u8>,
    number: u64,
}

impl Reader {
    /// Opens `path` and reads its header. Settings of type `serde_json::Value` fit any file.
    pub fn open<S: DeserializeOwned>(path: &Path) -> Result<(Header<S>, Self)> {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Self::new(BufReader::with_capacity(1 << 16, file), name)
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads the header of `source`, which messages call `name`.
    pub fn new<S: DeserializeOwned>(source: R, name: String) -> Result<(Header<S>, Self)> {
        /// What every format, past or future, starts with.
        #[derive(Deserialize)]
        struct Stamp {
            format: u32,
            tiltyard: String,
        }

        let mut reader = Self { source, name, line: Vec::new(), number: 0 };
        if !reader.advance()? {
            bail!("{} is empty; a record file starts with a header line", reader.name);
        }
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..] = reader.line[..] {
            return Err(reader.error("this is UTF-16 text; save the file as UTF-8"));
        }
        let Ok(Stamp { format, tiltyard }) = serde_json::from_slice(reader.text()) else {
            return Err(reader.error("this is not the header of a tiltyard record file"));
        };
        if format > FORMAT {
            return Err(reader.error(format_args!(
                "tiltyard {tiltyard} wrote these records in format {format}, and this one reads up to \
                 format {FORMAT}; install a newer tiltyard"
            )));
        }
        Ok((reader.parse()?, reader))
    }

    /// The next record. A last line that a crash cut short is dropped.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        if !self.advance()? || is_torn(&self.line) {
            return Ok(None);
        }
        self.parse().map(Some)
    }

    /// The records that are left.
    pub fn records<T: DeserializeOwned>(mut self) -> impl Iterator<Item = Result<T>> {
        std::iter::from_fn(move || self.read().transpose())
    }

    /// An error that names the file, and the line last read.
    pub fn error(&self, cause: impl Display) -> Error {
        anyhow!("{}, line {}: {cause}", self.name, self.number)
    }

    pub(super) fn into_rest(self) -> R {
        self.source
    }

    /// Moves to the next line that holds something.
    fn advance(&mut self) -> Result<bool> {
        let limit = MOST_MEGABYTES_A_LINE << 20;
        loop {
            self.line.clear();
            self.number += 1;
            let read = (&mut self.source).take(limit + 1).read_until(b'\n', &mut self.line);
            match read.with_context(|| format!("cannot read {}", self.name))? as u64 {
                0 => return Ok(false),
                // JSON writes a CR inside a string as an escape, so this one ends a line.
                _ if self.text().contains(&b'\r') && !self.line.contains(&0) => {
                    return Err(
                        self.error("the lines end in CR alone; save the file with LF or CRLF line ends")
                    );
                }
                length if length > limit => {
                    let cause = format!("this line is longer than the limit of {MOST_MEGABYTES_A_LINE} MB");
                    return Err(self.error(cause));
                }
                _ if self.text().is_empty() => {}
                _ => return Ok(true),
            }
        }
    }

    fn text(&self) -> &[u8] {
        self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii()
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(self.text()).map_err(|error| {
            // The library's own position is always on its line 1.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause: String = cause.chars().take(200).collect();
            self.error(format_args!("this record is damaged at column {}: {cause}", error.column()))
        })
    }
}

/// A whole record may lack only its newline, which some editors strip.
pub(super) fn is_torn(line: &[u8]) -> bool {
    !line.ends_with(b"\n") && serde_json::from_slice::<IgnoredAny>(line).is_err()
}
