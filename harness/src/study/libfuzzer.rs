//! Trials of the real fuzzer: the checkout's `planted` target, built by cargo-fuzz.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Outcome, Search};
use crate::output;
use crate::process::{self, Limits, WorkingFolder};
use crate::program::Program;

const TARGET: &str = "planted";

/// The built fuzz target.
pub struct Fuzzer(PathBuf);

impl Fuzzer {
    /// Builds the target if the current folder is a checkout of tiltyard. Otherwise says why not.
    pub fn build() -> Result<Self, String> {
        // Only here, not in any folder above: building runs the code that it finds.
        if !Path::new("fuzz/fuzz_targets/planted.rs").is_file() {
            return Err("the study was not run at the top of a checkout of tiltyard".to_owned());
        }
        let cargo = |arguments: &[&str]| {
            let mut command = Command::new("cargo");
            command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null());
            command
        };
        let succeeds = |command: &mut Command| command.status().is_ok_and(|status| status.success());
        if !succeeds(cargo(&["fuzz", "--version"]).stderr(Stdio::null())) {
            return Err("cargo-fuzz is not installed".to_owned());
        }
        output::note("building the fuzz target");
        // Debug assertions are cargo-fuzz's default, and the other methods run without them.
        if !succeeds(&mut cargo(&[
            "fuzz",
            "build",
            "-s",
            "none",
            "--release",
            "--target-dir",
            "target/study",
            TARGET,
        ])) {
            return Err("the fuzz target did not build".to_owned());
        }
        // cargo-fuzz builds into a folder named after the machine.
        let folders = Path::new("target/study").read_dir().into_iter().flatten().flatten();
        let built =
            folders.map(|folder| folder.path().join("release").join(TARGET)).find(|path| path.is_file());
        built.map(Self).ok_or_else(|| "the built fuzz target was not found".to_owned())
    }

    /// One trial from an empty corpus. The target keeps the budget, and leaves its start-up out.
    pub fn search(&self, problem: &str, search: &Search) -> Result<Outcome> {
        let words = [
            self.0.display().to_string(),
            format!("--bug={problem}/{}", search.bug),
            format!("--trial={},{}", search.budget.cases, search.budget.seconds),
            // To libFuzzer a seed has 32 bits, and 0 means the clock.
            format!("-seed={}", search.seed as u32 / 2 + 1),
            "-exact_artifact_path=/dev/null".to_owned(),
        ];
        let limits = Limits {
            time: Duration::from_secs_f64(search.budget.seconds + 60.0),
            memory: 2 << 30,
            output: 1 << 10,
        };
        let run = process::Outcome::of(&Program::resolve(&words)?, &[], limits, WorkingFolder::Shared)?;
        serde_json::from_slice(&run.output)
            .with_context(|| format!("the fuzz target failed:\n{}", run.ended.errors))
    }
}
