//! Copies of this executable in the user's cache, so that a later race can time today's rivals again beside its own.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::program::cache_folder;
use crate::records::Digest;

/// Only so many are kept: those that were last used.
const MOST: usize = 8;

/// Names a copy. It is a number, so that no record can point outside the cache.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Kept(u64);

impl Kept {
    /// Keeps the running executable, unless that has been done.
    pub fn this_one() -> Result<Self> {
        let executable = std::env::current_exe()?;
        let file = executable.metadata()?;
        let kept = Self(
            Digest::of(format!("{executable:?} {} {} {}", file.len(), file.ctime(), file.ctime_nsec())).0,
        );
        if kept.executable().is_none() {
            let folder = folder()?;
            fs::create_dir_all(&folder)?;
            let mut others = Vec::from_iter(fs::read_dir(&folder)?.flatten());
            others.sort_by_cached_key(|entry| Reverse(entry.metadata().and_then(|it| it.modified()).ok()));
            // Another run may have removed it first.
            others.iter().skip(MOST - 1).for_each(|entry| drop(fs::remove_file(entry.path())));
            let copy = tempfile::NamedTempFile::new_in(&folder)?.into_temp_path();
            fs::copy(executable, &copy)?;
            copy.persist(folder.join(kept.0.to_string()))?;
        }
        Ok(kept)
    }

    /// Where it is, if it is still there. This counts as a use.
    pub fn executable(self) -> Option<PathBuf> {
        let folder = folder().ok()?;
        let path = folder.join(self.0.to_string());
        for used in [&path, &folder] {
            File::open(used).ok()?.set_modified(SystemTime::now()).ok()?;
        }
        Some(path)
    }
}

fn folder() -> Result<PathBuf> {
    Ok(cache_folder()?.join("timed"))
}
