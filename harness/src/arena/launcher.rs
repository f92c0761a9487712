//! A command for a bot that works wherever, and however, a referee runs it.
//!
//! Referees change folders, and split a command in their own ways: by a shell, or at every space. So they get a
//! short script, under a path without spaces, that goes to the bot's folder and starts it.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::OpenOptions;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::program::Program;

pub struct Launcher {
    _folder: TempDir,
    /// Words that need no quotes, with spaces between them.
    pub command: String,
}

impl Launcher {
    /// If `shares_folder`, the referee runs in the user's folder or a private look-alike, and so does the bot.
    pub fn new(program: &Program, shares_folder: bool) -> Result<Self> {
        let is_plain = |word: &&str| {
            !word.is_empty()
                && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+,-./:=_".contains(&byte))
        };
        let folder = tempfile::Builder::new().prefix("tiltyard-").tempdir()?;
        // The name and the arguments show where they can, for the sake of the referee's messages.
        let name = program.path().file_name().and_then(OsStr::to_str).filter(is_plain).unwrap_or("bot");
        let shown: Option<Vec<&str>> =
            program.arguments().iter().map(|word| word.to_str().filter(is_plain)).collect();
        let hidden = if shown.is_some() { &[] } else { program.arguments() };

        let here = std::env::current_dir()?;
        let mut script = b"#!/bin/sh\n".to_vec();
        for (name, value) in &program.variables {
            script.extend([b"export ", &*quoted(&format!("{name}={value}"))?, b"\n"].concat());
        }
        if shares_folder && program.working_folder().is_none() {
            script.extend(br#"[ -n "$TILTYARD_FOLDER" ] && cd "$TILTYARD_FOLDER" || "#);
        }
        script.extend(
            [b"cd ", &*quoted(program.working_folder().unwrap_or(&here))?, b" || exit\nexec"].concat(),
        );
        for word in std::iter::once(program.path().as_os_str()).chain(hidden.iter().map(AsRef::as_ref)) {
            script.extend([b" ", &*quoted(word)?].concat());
        }
        script.extend(b" \"$@\"\n");
        let path = folder.path().join(name);
        OpenOptions::new().write(true).create_new(true).mode(0o700).open(&path)?.write_all(&script)?;

        let path =
            path.to_str().filter(is_plain).context("a referee needs a TMPDIR without spaces or symbols")?;
        let command = [vec![path], shown.unwrap_or_default()].concat().join(" ");
        Ok(Self { _folder: folder, command })
    }
}

fn quoted(word: &(impl AsRef<OsStr> + ?Sized)) -> Result<Cow<'_, [u8]>> {
    Ok(shlex::bytes::try_quote(word.as_ref().as_bytes())?)
}
