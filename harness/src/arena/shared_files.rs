//! Notices a program that rewrites a real file as it plays. Its copies would share that file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::connection::modified;
use crate::program::Program;

/// How much of the start of a file is compared, to tell a log that grows from a file that is written anew.
const COMPARED_BYTES: u64 = 4096;

/// The files that a program mentions, as they were at one moment.
pub struct Snapshot(BTreeMap<PathBuf, State>);

struct State {
    modified: Option<SystemTime>,
    length: u64,
    start: Vec<u8>,
}

impl State {
    fn of(file: &Path) -> Self {
        let mut start = Vec::new();
        // A file that cannot be read counts as empty.
        let _ = fs::File::open(file)
            .and_then(|file| std::io::copy(&mut std::io::Read::take(file, COMPARED_BYTES), &mut start));
        Self { modified: modified(file), length: file.metadata().map_or(0, |found| found.len()), start }
    }
}

impl Snapshot {
    pub fn of(program: &Program) -> Self {
        Self(program.mentioned_files().into_iter().map(|file| (file.clone(), State::of(&file))).collect())
    }

    /// How the program's copies may have disturbed each other, if playing alone since the snapshot shows any way.
    /// The words follow its name.
    pub fn disturbance(&self, ran_side_by_side: bool, plays_differently: bool) -> Option<String> {
        const DIFFERS: &str =
            "plays differently alone: its copies disturbed each other, or it was changed meanwhile";
        let shared = self.rewritten().filter(|_| ran_side_by_side);
        let shared = shared.map(|file| format!("rewrites {}, which its copies share", file.display()));
        shared.or_else(|| plays_differently.then(|| DIFFERS.to_owned()))
    }

    /// A file that has been written since, other than by adding to its end.
    fn rewritten(&self) -> Option<&Path> {
        let is_rewritten = |(file, before): &(&PathBuf, &State)| {
            let now = State::of(file);
            now.modified != before.modified
                && !(now.length > before.length && now.start.starts_with(&before.start))
        };
        self.0.iter().find(is_rewritten).map(|(file, _)| file.as_path())
    }
}
