//! A look-alike of the user's folder, so that copies of a program do not share their scratch files.
//!
//! ```text
//! /home/mia/bot/           ROOT/home/mia/bot/
//!   weights.bin (large)      weights.bin -> the real one
//!   scratch.txt (small)      scratch.txt, a copy
//!   data/                    data -> the real one
//! ```
//!
//! The folders above it are made of links too, so `../book.txt` is found. A file that the command line
//! names, such as a log, is always the real one. What a run adds or changes is undone before the next.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

/// The newest files up to this size are copied, in case one is a scratch file left by an earlier run.
const LARGEST_COPIED: u64 = 1 << 20;
const MOST_COPIED: usize = 32;
/// The folder that is the programs' `TMPDIR`.
pub const TEMPORARY: &str = "tmp";

pub struct PrivateFolders {
    temporary: PathBuf,
    root: PathBuf,
    /// The real folders that have a look-alike, and are not just linked.
    mirrored: HashSet<PathBuf>,
    /// For each real folder in which programs run, the entries that its look-alike starts with.
    entries: HashMap<PathBuf, HashSet<OsString>>,
    /// For each look-alike, its copies with their dates.
    copies: HashMap<PathBuf, Vec<(SystemTime, PathBuf)>>,
    /// The look-alike that was found unchanged after the last run, and so need not be looked at before the next.
    unchanged: Option<PathBuf>,
}

impl PrivateFolders {
    /// They are made inside `files`.
    pub fn new(files: &Path) -> Self {
        let (mirrored, entries, copies, unchanged) = Default::default();
        Self {
            temporary: files.join(TEMPORARY),
            root: files.join("work"),
            mirrored,
            entries,
            copies,
            unchanged,
        }
    }

    pub fn empty_temporary(&self) -> io::Result<()> {
        if was_written(&self.temporary) {
            // There is none the first time.
            let _ = fs::remove_dir_all(&self.temporary);
            fs::create_dir_all(&self.temporary)?;
            mark_unwritten(&self.temporary)?;
        }
        Ok(())
    }

    /// Whether a run has added, removed or changed a file in the look-alike `private`.
    pub fn has_changed(&mut self, private: &Path) -> bool {
        // A copy that has become a link is the real file, which may change freely.
        let is_changed = |(date, copy): &(SystemTime, PathBuf)| {
            copy.symlink_metadata().is_ok_and(|found| found.is_file() && found.modified().ok() != Some(*date))
        };
        let has_changed = was_written(private)
            || self.copies.get(private).is_some_and(|copies| copies.iter().any(is_changed));
        self.unchanged = (!has_changed).then(|| private.to_owned());
        has_changed
    }

    /// The look-alike of `real`, an absolute path without links, ready for a run with `arguments`.
    pub fn prepare(&mut self, real: &Path, arguments: &[OsString]) -> io::Result<PathBuf> {
        let private = self.private(real);
        let is_unchanged = self.unchanged.take().is_some_and(|unchanged| unchanged == private);
        let mut is_written =
            !is_unchanged && (!self.entries.contains_key(real) || self.has_changed(&private));
        self.unchanged = None;
        if is_written {
            self.restore(real)?;
        }
        for name in arguments.iter().filter_map(|argument| named_entry(argument.to_str()?)) {
            let entry = private.join(name);
            // A number that is no file yet is a seed or a value. Links for those would pile up, one for each run.
            let is_number = || name.to_str().is_some_and(|name| name.parse::<f64>().is_ok());
            if entry.symlink_metadata().map_or_else(|_| !is_number(), |found| found.is_file()) {
                // Most arguments are no file's name, and some cannot be.
                let _ = (fs::remove_file(&entry), symlink(real.join(name), &entry));
                is_written = true;
            }
        }
        if is_written {
            mark_unwritten(&private)?;
        }
        Ok(private)
    }

    fn private(&self, real: &Path) -> PathBuf {
        self.root.join(real.strip_prefix("/").unwrap_or(real))
    }

    fn restore(&mut self, real: &Path) -> io::Result<()> {
        self.mirror(real)?;
        let private = self.private(real);
        let entries = self.entries.entry(real.to_owned()).or_insert_with(|| names(&private).collect());
        for added in names(&private).filter(|name| !entries.contains(name)).map(|name| private.join(name)) {
            fs::remove_file(&added).or_else(|_| fs::remove_dir_all(&added))?;
        }
        link_entries(real, &private);
        self.copies.insert(private.clone(), copy_newest(real, &private)?);
        Ok(())
    }

    /// Makes the look-alikes of `real` and of every folder above it, out of links.
    fn mirror(&mut self, real: &Path) -> io::Result<()> {
        if self.mirrored.contains(real) {
            return Ok(());
        }
        real.parent().map_or(Ok(()), |parent| self.mirror(parent))?;
        let private = self.private(real);
        if private.is_symlink() {
            fs::remove_file(&private)?;
        }
        fs::create_dir(&private)?;
        link_entries(real, &private);
        self.mirrored.insert(real.to_owned());
        Ok(())
    }
}

/// Whether an entry has been added to a look-alike, or removed, since it was prepared.
pub fn was_written(private: &Path) -> bool {
    private.metadata().and_then(|folder| folder.modified()).ok() != Some(SystemTime::UNIX_EPOCH)
}

/// Dates a folder in the past, since a change within the clock's resolution would not show.
fn mark_unwritten(folder: &Path) -> io::Result<()> {
    File::open(folder)?.set_modified(SystemTime::UNIX_EPOCH)
}

fn names(folder: &Path) -> impl Iterator<Item = OsString> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name())
}

fn link_entries(real: &Path, private: &Path) {
    // An entry that is there already stays.
    names(real).for_each(|name| drop(symlink(real.join(&name), private.join(&name))));
}

fn copy_newest(real: &Path, private: &Path) -> io::Result<Vec<(SystemTime, PathBuf)>> {
    let is_data = |file: &Metadata| {
        file.is_file() && file.len() <= LARGEST_COPIED && file.permissions().mode() & 0o111 == 0
    };
    let dated =
        |name| Some((real.join(&name).symlink_metadata().ok().filter(is_data)?.modified().ok()?, name));
    let mut files: Vec<(SystemTime, OsString)> = names(real).filter_map(dated).collect();
    files.sort();
    let mut copies = Vec::new();
    for (modified, name) in files.into_iter().rev().take(MOST_COPIED) {
        let (original, copy) = (real.join(&name), private.join(&name));
        // The link must go first, or copying would write through it.
        fs::remove_file(&copy).or_else(|error| if copy.is_symlink() { Err(error) } else { Ok(()) })?;
        // Build tools go by the date. A file that we cannot read stays a link.
        if copy_start(&original, &copy).and_then(|copy| copy.set_modified(modified)).is_err() {
            let _ = (fs::remove_file(&copy), symlink(&original, &copy));
        }
        copies.push((modified, copy));
    }
    Ok(copies)
}

/// Copies no more than a small file holds, since a log may grow as fast as it is copied.
fn copy_start(original: &Path, copy: &Path) -> io::Result<File> {
    let (from, mut to) = (File::open(original)?, File::create(copy)?);
    to.set_permissions(from.metadata()?.permissions())?;
    io::copy(&mut from.take(LARGEST_COPIED), &mut to)?;
    Ok(to)
}

/// The entry of the working folder that an argument may name: `logs` in `--out=logs/a.txt`.
fn named_entry(argument: &str) -> Option<&Path> {
    let path = argument.split_once('=').map_or(argument, |(_, value)| value);
    match Path::new(path).components().find(|part| *part != Component::CurDir)? {
        Component::Normal(name) if !path.starts_with('-') => Some(Path::new(name)),
        _ => None,
    }
}
