//! Whether the system can start a file, and if not, why.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{Access, access};

use crate::output::shown;

pub(super) fn is_executable(path: &Path) -> bool {
    path.is_file() && access(path, Access::EXEC_OK).is_ok()
}

/// Whether `path` is executable, and starts with a `#!` line that the system can follow.
pub(super) fn is_runnable_script(path: &Path) -> bool {
    let starts_well = |start: Vec<u8>| start.starts_with(b"#!") && check_interpreter(&start[2..], "").is_ok();
    is_executable(path) && first_bytes(path).is_ok_and(starts_well)
}

/// Refuses a file that the system would not start.
pub(super) fn check_format(path: &Path, name: &str) -> Result<()> {
    // A compiled program may be run without being readable.
    let Ok(start) = first_bytes(path) else { return Ok(()) };
    if let Some(line) = start.strip_prefix(b"#!") {
        return check_interpreter(line, name);
    }
    ensure!(start.contains(&0), "`{name}` is text that does not start with a line such as `#!/bin/sh`");
    // The file's magic number and, in ELF, its processor.
    let kind = |start: &[u8]| [0, 1, 2, 3, 18].map(|at| start.get(at).copied());
    if cfg!(target_os = "linux") && kind(&start) != kind(&first_bytes(&std::env::current_exe()?)?) {
        // It may still run, through an emulator: only trying tells.
        let trial =
            Command::new(path).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut child = trial.with_context(|| format!("`{name}` was compiled for another kind of system"))?;
        child.kill()?;
        child.wait()?;
    }
    Ok(())
}

fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(256).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// For a script that it cannot start, the system says only "no such file".
fn check_interpreter(line: &[u8], name: &str) -> Result<()> {
    let line = line.split(|&byte| byte == b'\n').next().unwrap_or_default();
    ensure!(!line.ends_with(b"\r"), "`{name}` has Windows line endings; save it with LF line endings");
    let mut words = (line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()))
        .map(|word| Path::new(OsStr::from_bytes(word)));
    let interpreter = words.next().unwrap_or(Path::new(""));
    let is_name = |word: &&Path| !word.to_string_lossy().contains(['-', '=', '/']);
    let missing = match words.next().filter(is_name) {
        Some(word) if interpreter.ends_with("env") && which::which(word).is_err() => word,
        _ if !is_executable(interpreter) => interpreter,
        _ => return Ok(()),
    };
    bail!("the first line of `{name}` asks for `{}`, which is not installed", shown(missing))
}
