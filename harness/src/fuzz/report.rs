//! Shows a fuzz target's finding, saves its case, and says how to run it again.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tiltyard_core::Finding;

use crate::records::Digest;

/// Where a fuzz target was built.
#[derive(Clone, Copy)]
pub struct Location {
    /// The folder of its crate.
    pub folder: &'static str,
    /// Its name in `cargo fuzz list`.
    pub target: &'static str,
}

#[derive(Clone)]
pub struct Reporter {
    pub location: Location,
    pub problem: &'static str,
    pub bug: Option<String>,
}

impl Reporter {
    pub fn report(&self, finding: &Finding) {
        eprintln!("\n{finding}\n");
        let folder = Path::new(self.location.folder).join("artifacts");
        let path = folder.join(format!("{}-{:08x}.txt", self.problem, Digest::of(&finding.input).0 as u32));
        match fs::create_dir_all(folder).and_then(|()| fs::write(&path, format!("{}\n", finding.input))) {
            Ok(()) => eprintln!("Run it again: {}\n", self.command(&path.to_string_lossy())),
            Err(error) => eprintln!("cannot save the case as {}: {error}\n", path.display()),
        }
    }

    /// The project's own `check` if it has a command line, and otherwise the fuzz target itself.
    fn command(&self, case: &str) -> String {
        let Location { folder, target } = self.location;
        let mut words = Vec::new();
        let mut push = |more: &[&str]| words.extend(more.iter().map(|word| word.to_string()));
        if let Some((manifest, binary)) = command_line(Path::new(folder)) {
            push(&["cargo", "run", "--release", "--manifest-path", &manifest, "--bin", &binary]);
            push(&["--", "check", self.problem, "--case", case]);
            self.bug.iter().for_each(|bug| push(&["--planted", bug]));
        } else {
            push(&["cargo", "fuzz", "run", "-s", "none", "--fuzz-dir", folder, target]);
            push(&["--", &format!("--case={case}")]);
            self.bug.iter().for_each(|bug| push(&[&format!("--bug={bug}")]));
        }
        shlex::try_join(words.iter().map(String::as_str)).expect("a path holds no zero byte")
    }
}

/// The manifest and the name of the one binary, in the project around the fuzz crate, that starts the harness.
fn command_line(fuzz_crate: &Path) -> Option<(String, String)> {
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]).stderr(Stdio::null());
    let metadata: Value =
        serde_json::from_slice(&cargo.current_dir(fuzz_crate.parent()?).output().ok()?.stdout).ok()?;
    let mut binaries = metadata["packages"].as_array()?.iter().flat_map(|package| {
        let targets = package["targets"].as_array().into_iter().flatten();
        targets.filter(|target| target["kind"][0] == "bin").filter_map(|target| {
            let source = fs::read_to_string(target["src_path"].as_str()?).ok()?;
            let found = (package["manifest_path"].as_str()?.to_owned(), target["name"].as_str()?.to_owned());
            let starts_harness =
                ["main_for", "App::new", "tiltyard::main"].iter().any(|call| source.contains(call));
            (starts_harness && source.contains("tiltyard")).then_some(found)
        })
    });
    binaries.next().filter(|_| binaries.next().is_none())
}
