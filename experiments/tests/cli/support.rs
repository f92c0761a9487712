//! An empty folder in which to run `tiltyard`.

use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

pub struct Folder(TempDir);

/// What a run printed, and how it ended.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `tiltyard` with `arguments`, split as a shell would. If the folder has a `cache`, that is the user's.
    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// The same, with `input` on standard input.
    pub fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let cache = Some(self.path("cache")).filter(|cache| cache.is_dir());
        let cache = cache.unwrap_or_else(|| env!("CARGO_TARGET_TMPDIR").into());
        let output = Command::new(env!("CARGO_BIN_EXE_tiltyard"))
            .env("XDG_CACHE_HOME", cache)
            .current_dir(self.0.path())
            .env("HERE", self.0.path())
            .args(shlex::split(arguments).unwrap())
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// Standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    /// The message of a run that must have been refused as bad input.
    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!(self.status, Some(2), "{self:?}");
        self.err
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}
