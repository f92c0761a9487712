//! Trials in a problem's fuzz target, which cargo-fuzz builds.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::fuzz::trial::{Method, Outcome, Plan};
use crate::output;
use crate::process::{self, Limits, WorkingFolder};
use crate::program::Program;

const BUILD_FOLDER: &str = "target";

/// The folder of the built targets, each of which is named after its problem.
pub struct Fuzzer(PathBuf);

impl Fuzzer {
    /// Builds the targets of these `problems` from `./fuzz`. Otherwise says why not.
    pub fn build(problems: &[&str]) -> Result<Self, String> {
        // Only here, not in any folder above: building runs the code that it finds.
        if !Path::new("fuzz/Cargo.toml").is_file() {
            return Err("the current folder has no fuzz crate".to_owned());
        }
        let cargo_fuzz = |command: &str| {
            let mut cargo = Command::new("cargo");
            cargo.args(["fuzz", command, "--fuzz-dir", "fuzz"]).stdin(Stdio::null());
            cargo
        };
        let listed = cargo_fuzz("list").output().ok().filter(|output| output.status.success());
        let listed = listed.ok_or("`cargo fuzz list` failed; is cargo-fuzz installed?")?.stdout;
        let is_listed =
            |problem: &str| listed.split(|&byte| byte == b'\n').any(|target| target == problem.as_bytes());
        if let Some(problem) = problems.iter().find(|problem| !is_listed(problem)) {
            return Err(format!("there is no fuzz target named {problem}"));
        }
        for problem in problems {
            output::note(format!("building the fuzz target {problem}"));
            // With cargo-fuzz's defaults, debug assertions included, since that is what people run.
            let mut build = cargo_fuzz("build");
            build.args(["-s", "none", "--target-dir", BUILD_FOLDER, problem]).stdout(Stdio::null());
            if !build.status().is_ok_and(|status| status.success()) {
                return Err(format!("the fuzz target {problem} did not build"));
            }
        }
        // cargo-fuzz builds into a folder named after the machine.
        let folders = Path::new(BUILD_FOLDER).read_dir().into_iter().flatten().flatten();
        let mut folders = folders.map(|folder| folder.path().join("release"));
        let built = folders.find(|folder| problems.iter().all(|problem| folder.join(problem).is_file()));
        built.map(Self).ok_or_else(|| "the built fuzz targets were not found".to_owned())
    }

    /// One trial from an empty corpus. The target keeps the budget, and leaves its start-up out.
    pub fn run(&self, problem: &str, plan: &Plan) -> Result<Outcome> {
        let mut words = vec![
            self.0.join(problem).display().to_string(),
            format!("--trial={}", serde_json::to_string(plan)?),
            // To libFuzzer a seed has 32 bits, and 0 means the clock.
            format!("-seed={}", plan.seed as u32 / 2 + 1),
            "-exact_artifact_path=/dev/null".to_owned(),
            "-verbosity=0".to_owned(),
        ];
        if plan.method == Method::Bytes {
            // libFuzzer's defaults for a target with no mutator of its own.
            words.extend(["-max_len=4096", "-len_control=100"].map(String::from));
        }
        // The budget is processor time, which on a busy machine passes slowly.
        let time = Duration::from_secs_f64(20.0 * plan.budget.seconds + 60.0);
        let limits = Limits { time, memory: 4 << 30, output: 16 << 20 };
        let run = process::Outcome::of(&Program::resolve(&words)?, &[], limits, WorkingFolder::Shared)?;
        // A rival may have printed something first.
        let last_line = run.output.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        serde_json::from_slice(last_line)
            .with_context(|| format!("the fuzz target {problem} failed:\n{}", run.ended.errors))
    }
}
