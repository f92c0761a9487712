//! Reads a user's file, or standard input, as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use tiltyard_core::text::{self, ParseError};

/// Well above the largest case of a built-in problem, and little enough to hold in memory.
const MOST_MEGABYTES: u64 = 128;

/// The whole of a user's file.
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// Its contents, not yet decoded.
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads `path`; `-` or none is standard input.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let (name, source): (String, Box<dyn Read>) = match path {
            Some(path) if path != "-" => {
                let name = path.display().to_string();
                let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
                (name, Box::new(file))
            }
            _ => ("standard input".to_owned(), Box::new(std::io::stdin())),
        };
        let mut bytes = Vec::new();
        let limit = MOST_MEGABYTES << 20;
        source.take(limit + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() as u64 <= limit, "{name} is larger than the limit of {MOST_MEGABYTES} MB");
        Ok(Self { name, bytes })
    }

    /// Hands the text to `parse`, and puts the file's name before the line of any error.
    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&self.bytes);
        let parsed = if malformed {
            let damaged = text::lines(&text).find(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER));
            let line = damaged.map_or(1, |(number, _)| number);
            Err(ParseError::new(line, "this is not UTF-8 text; save the file as UTF-8"))
        } else {
            parse(&text)
        };
        parsed.map_err(|error| anyhow!("{}, {error}", self.name))
    }
}
