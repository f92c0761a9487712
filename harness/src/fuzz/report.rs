//! Shows a fuzz target's finding, saves its case, and says how to run it again.

use std::path::Path;

use tiltyard_core::Finding;

use crate::output::save_new;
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
        if let Err(error) = save_new(&[(path.clone(), format!("{}\n", finding.input))]) {
            return eprintln!("not saved: {error:#}\n");
        }
        let (Location { folder, target }, case) = (self.location, path.to_string_lossy());
        let bug = |flag: &str| self.bug.as_ref().map(|bug| format!("{flag}={bug}"));
        let again = [
            "cargo",
            "fuzz",
            "run",
            "-s",
            "none",
            "--fuzz-dir",
            folder,
            target,
            "--",
            &format!("--case={case}"),
        ];
        eprintln!("Run it again: {}", command(&again, bug("--bug")));
        eprintln!(
            "Or with the command line: {}\n",
            command(&["check", self.problem, "--case", &case], bug("--planted"))
        );
    }
}

fn command(words: &[&str], last: Option<String>) -> String {
    shlex::try_join(words.iter().copied().chain(last.as_deref())).expect("a path holds no zero byte")
}
