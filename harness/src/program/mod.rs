//! A command line, checked before anything depends on it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{Access, access};

use crate::output::shown;

/// A first argument that ends in one of these is a script, and must exist.
const SCRIPTS: [&str; 10] = ["py", "js", "mjs", "jar", "java", "sh", "rb", "pl", "lua", "php"];

/// A program that exists and may be run, with its arguments. No shell is involved.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) path: PathBuf,
    pub(crate) arguments: Vec<OsString>,
}

impl Program {
    /// Finds the first word as a shell would, and failing that in the current folder.
    pub fn resolve(words: &[impl AsRef<OsStr>]) -> Result<Self> {
        let [name, arguments @ ..] = words else { bail!("the command is empty") };
        let name = Path::new(name);
        let path = search(name).unwrap_or_else(|| Path::new(".").join(name));
        let shown = shown(name);
        ensure!(path.exists(), "no program named `{shown}`");
        ensure!(path.is_file(), "`{shown}` is not a file; give the path of the program itself");
        ensure!(
            is_executable(&path),
            "`{shown}` is not executable; compile it, run `chmod +x` on it, or put its interpreter first, \
             as in \"python3 bot.py\""
        );
        check_format(&path, &shown)?;
        let program =
            Self { path, arguments: arguments.iter().map(|word| word.as_ref().to_owned()).collect() };
        if let Some(script) = program.script() {
            ensure!(script.exists(), "no file named `{}` for `{shown}` to run", self::shown(script));
        }
        Ok(program)
    }

    /// The program's own file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn arguments(&self) -> &[OsString] {
        &self.arguments
    }

    /// The script in `python3 -u bot.py`. After `-c`, `-e` or `-m` comes code or a module, not a file.
    pub fn script(&self) -> Option<&Path> {
        let is_option = |word: &OsStr| word.as_bytes().starts_with(b"-");
        let takes_code = |word: &OsStr| matches!(word.as_bytes(), [b'-', .., b'c' | b'e' | b'm']);
        let first = Path::new(self.arguments.iter().find(|word| !is_option(word) || takes_code(word))?);
        SCRIPTS.contains(&first.extension()?.to_str()?).then_some(first)
    }
}

fn is_executable(path: &Path) -> bool {
    path.is_file() && access(path, Access::EXEC_OK).is_ok()
}

/// Looks along `PATH` for a name without a slash.
fn search(name: &Path) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").filter(|_| !name.as_os_str().as_bytes().contains(&b'/'))?;
    let mut paths = std::env::split_paths(&folders).map(|folder| Path::new(".").join(folder).join(name));
    paths.find(|path| is_executable(path))
}

/// Refuses a file that the system would not start.
fn check_format(path: &Path, name: &str) -> Result<()> {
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
        Some(word) if interpreter.ends_with("env") && search(word).is_none() => word,
        _ if !is_executable(interpreter) => interpreter,
        _ => return Ok(()),
    };
    bail!("the first line of `{name}` asks for `{}`, which is not installed", shown(missing))
}
