//! What the timed code was made from and with.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::kept::Kept;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    /// That of the rivals in Rust.
    pub compiler: String,
    pub is_debug: bool,
    /// Of the checkout in which this program lies or Cargo runs it, if there is one.
    pub commit: Option<String>,
    /// The widest vector instructions that the processor has.
    pub vector_level: String,
    /// The executable, if rivals in Rust were timed and it could be kept.
    #[serde(default)]
    pub kept: Option<Kept>,
}

impl Build {
    pub fn this_one() -> Self {
        let beside_us = || Some(std::env::current_exe().ok()?.parent()?.to_owned());
        let folder = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).or_else(beside_us);
        Self {
            compiler: env!("RUSTC_VERSION").to_owned(),
            is_debug: cfg!(debug_assertions),
            commit: folder.and_then(|folder| commit(&folder)),
            vector_level: vector_level().to_owned(),
            kept: None,
        }
    }

    /// For the foot of a page.
    pub fn credits(&self) -> impl Iterator<Item = (String, String)> {
        let compiler = format!("{}{}", self.compiler, if self.is_debug { ", a debug build" } else { "" });
        let facts = [
            ("Compiler", Some(compiler)),
            ("Commit", self.commit.clone()),
            ("Vectors", Some(self.vector_level.clone())),
        ];
        facts.into_iter().filter_map(|(label, fact)| Some((label.to_owned(), fact?)))
    }
}

/// The commit that is checked out around `folder`, with `-dirty` after it if files have changed since.
pub fn commit(folder: &Path) -> Option<String> {
    let arguments = ["--no-optional-locks", "describe", "--always", "--dirty", "--exclude=*"];
    let output = Command::new("git").args(arguments).current_dir(folder).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn vector_level() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    let levels = [
        ("AVX-512", is_x86_feature_detected!("avx512f")),
        ("AVX2", is_x86_feature_detected!("avx2")),
        ("SSE4.2", is_x86_feature_detected!("sse4.2")),
        ("SSE2", true),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [("NEON", cfg!(target_feature = "neon"))];
    levels.into_iter().find(|&(_, is_there)| is_there).map_or("none", |(level, _)| level)
}
