//! The list of what tiltyard wrote in a folder. It is also the folder's lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Digest;

const NAME: &str = "tiltyard.manifest";
const TITLE: &str = "# The files that tiltyard wrote here, and may replace while they are unchanged.\n";

/// A file's name and the digest of what was written. Once edited, a file is the user's.
#[derive(Clone, PartialEq)]
pub struct Entry {
    pub name: String,
    digest: String,
}

impl Entry {
    pub fn new(name: &str, digest: Digest) -> Self {
        Self { name: name.to_owned(), digest: digest.to_string() }
    }

    /// What `folder` holds under `name` now, if that is a plain file.
    pub fn found(folder: &Path, name: &str) -> Option<Self> {
        let path = folder.join(name);
        path.symlink_metadata().ok().filter(|found| found.is_file())?;
        Some(Self::new(name, Digest::of_file(&path).ok()?))
    }
}

pub struct Manifest {
    file: File,
    pub entries: Vec<Entry>,
}

impl Manifest {
    pub fn exists(folder: &Path) -> bool {
        folder.join(NAME).exists()
    }

    /// Takes the folder for this process. The system frees it however the process ends.
    pub fn lock(folder: &Path) -> Result<Self> {
        let path = folder.join(NAME);
        let cannot = || format!("cannot write in {}", folder.display());
        fs::create_dir_all(folder).with_context(cannot)?;
        let options = File::options().read(true).write(true).create(true).truncate(false).clone();
        let mut file = options.open(&path).with_context(cannot)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "another run of tiltyard is using {}; wait for it, or choose another folder with --out",
                folder.display()
            ),
            locked => locked.with_context(|| format!("cannot lock {}", path.display()))?,
        }
        let mut bytes = Vec::new();
        (&mut file).take(16 << 20).read_to_end(&mut bytes).with_context(cannot)?;
        let text = String::from_utf8_lossy(&bytes);
        let is_ours = text.contains(TITLE.trim_end()) || TITLE.starts_with(&*text);
        ensure!(is_ours, "tiltyard did not write {}; move it, or choose another folder", path.display());
        let entries = (text.lines().filter_map(|line| line.split_once("  ")))
            .filter(|(_, name)| is_plain(name))
            .map(|(digest, name)| Entry { name: name.to_owned(), digest: digest.to_owned() });
        Ok(Self { entries: entries.collect(), file })
    }

    /// Writes over the old list in place: a new file would not carry the lock.
    pub fn save(&self) -> io::Result<()> {
        let lines = self.entries.iter().map(|entry| format!("{}  {}\n", entry.digest, entry.name));
        let text = TITLE.to_owned() + &lines.collect::<String>();
        self.file.write_all_at(text.as_bytes(), 0)?;
        self.file.set_len(text.len() as u64)
    }
}

/// Whether `name` is that of a file in the folder, or in a folder directly inside it.
pub fn is_plain(name: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    name.splitn(2, '/').all(|part| !part.is_empty() && !part.starts_with('.') && part.chars().all(allowed))
}
