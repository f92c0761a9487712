//! Finds a compiler and runs it, within a time limit.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::output::shown;

const TIME_LIMIT: Duration = Duration::from_secs(60);
/// Bytes of a compiler's output that are read, and of its error messages that are shown.
const MOST_READ: u64 = 16 << 20;
const MOST_SHOWN: usize = 8000;

/// Variables of the environment that change what a compiler makes.
const VARIABLES: [&str; 6] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "JDK_JAVAC_OPTIONS"];

/// A compiler or an interpreter that is installed.
#[derive(Clone, Debug)]
pub(super) struct Compiler {
    pub path: PathBuf,
}

impl Compiler {
    /// The first of `names` that is on `PATH`.
    pub fn find(names: &[&str]) -> Result<Self> {
        let found = names.iter().find_map(|name| which::which(name).ok());
        let names = || names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" or ");
        let found =
            found.with_context(|| format!("it needs {}, which is not installed or not on PATH", names()))?;
        Ok(Self { path: path::absolute(found)? })
    }

    /// A text that changes when the compiler does. The file alone does not tell, as it may only start
    /// the real compiler, and `rustup` even chooses that by the `folder` in which it is started.
    pub fn identity(&self, folder: &Path) -> Result<String> {
        let file = self.path.metadata()?;
        let settings = VARIABLES.map(std::env::var_os);
        Ok(format!("{:?}", (&self.path, file.len(), file.modified()?, self.version(folder), settings)))
    }

    /// What it says when it is asked for its version.
    pub fn version(&self, folder: &Path) -> String {
        static VERSIONS: Mutex<BTreeMap<(PathBuf, PathBuf), String>> = Mutex::new(BTreeMap::new());
        let folder = if self.path.ends_with("rustc") { folder } else { Path::new(".") };
        let option = if self.path.ends_with("go") { "version" } else { "--version" };
        // Old compilers lack the option. If one is broken, building will show it.
        let ask = || self.run(&[option], folder).unwrap_or_default();
        VERSIONS.lock().unwrap().entry((self.path.clone(), folder.to_owned())).or_insert_with(ask).clone()
    }

    /// Runs it in `folder`, and returns what it printed. If it fails, that is the error's message.
    pub fn run(&self, arguments: &[impl AsRef<OsStr>], folder: &Path) -> Result<String> {
        let mut command = Command::new(&self.path);
        // Go then builds with or without a `go.mod`, and downloads nothing.
        command.envs([("GO111MODULE", "auto"), ("GOPROXY", "off"), ("GOTOOLCHAIN", "local")]);
        command.args(arguments).current_dir(folder);
        run_within(command, TIME_LIMIT)
    }
}

fn run_within(mut command: Command, limit: Duration) -> Result<String> {
    let name = shown(Path::new(Path::new(command.get_program()).file_name().unwrap_or_default()));
    // A compiler starts other processes. This shell kills them all, as its process group, when its
    // input closes: either below, or because tiltyard has died.
    let mut leader = (Command::new("/bin/sh").args(["-c", "read line; kill -s KILL 0"]))
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut reader, writer) = io::pipe()?;
    command.process_group(leader.id().cast_signed()).stdin(Stdio::null());
    command.stdout(writer.try_clone()?).stderr(writer);
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        sender.send(command.spawn().and_then(|mut child| {
            // Our own copy of the pipe's writing end would keep it open.
            drop(command);
            let mut printed = Vec::new();
            (&mut reader).take(MOST_READ).read_to_end(&mut printed)?;
            drop(reader);
            Ok((child.wait()?, printed))
        }))
    });
    let ended = receiver.recv_timeout(limit);
    leader.wait()?;
    let ended = ended.map_err(|_| anyhow!(TimedOut(name.clone(), limit.as_secs())))?;
    let (status, printed) = ended.with_context(|| format!("cannot run `{name}`"))?;
    let printed = String::from_utf8_lossy(&printed);
    if !status.success() {
        // Messages are shown with control characters as escapes, which would spoil the columns.
        let text = printed.replace('\t', " ").replace('\r', "");
        let (start, rest) = text.split_at(text.floor_char_boundary(MOST_SHOWN));
        ensure!(rest.is_empty(), "`{name}` says:\n{start}\n... and {} more lines", rest.lines().count());
        ensure!(start.trim().is_empty(), "`{name}` says:\n{}", start.trim_end());
        bail!("`{name}` failed without a message ({status})");
    }
    Ok(printed.into_owned())
}

/// The error of a compiler that reached the time limit.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` was stopped after {1} seconds")]
pub(super) struct TimedOut(String, u64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_that_hangs_is_stopped_with_all_that_it_started() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", "(sleep 1; touch survived) & sleep 100"]).current_dir(&folder);
        assert!(run_within(command, Duration::from_millis(100)).unwrap_err().is::<TimedOut>());
        std::thread::sleep(Duration::from_millis(1500));
        assert!(!folder.path().join("survived").exists());
    }
}
