//! The output folder. It holds one kind of experiment, and one run at a time may use it.
//!
//! Only files that tiltyard wrote are replaced, and records are never deleted: those that a new run
//! supersedes move to `earlier-1`, `earlier-2` and so on.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;
use serde::de::IgnoredAny;

use super::manifest::{self, Entry, Manifest};
use super::{Appender, Digest, Header, Line, Reader};
use crate::output::{self, shown};

/// Where files wait until they are whole.
const STAGING: &str = ".tiltyard-staging";
const PAGE: &str = "index.html";
const RECORDS: &str = ".jsonl";
/// How the names of the folders of superseded records start.
const EARLIER: &str = "earlier-";

/// The folder to use without `--out`: `results` for the report, and one inside it for the others.
///
/// An experiment that resumes gives its `identity`, so that a different one goes elsewhere.
pub fn default_folder(experiment: &str, identity: Option<Digest>) -> PathBuf {
    let results = Path::new("results");
    match identity {
        Some(identity) => results.join(format!("{experiment}-{:08x}", identity.0 >> 32)),
        None if experiment == "report" => results.to_owned(),
        None => results.join(experiment),
    }
}

/// A folder that this process has locked.
pub struct Folder {
    path: PathBuf,
    experiment: String,
    manifest: Manifest,
    /// Whether new records are waiting to replace the earlier ones.
    afresh: bool,
}

impl Folder {
    /// For an experiment that adds to its earlier records. The caller checks their settings.
    pub fn resume(path: &Path, experiment: &str) -> Result<Self> {
        Self::open(path, experiment, false)
    }

    /// For an experiment that measures again. Its earlier output stays until [`Self::publish`], which
    /// sets the earlier records aside.
    pub fn afresh(path: &Path, experiment: &str) -> Result<Self> {
        Self::open(path, experiment, true)
    }

    /// For drawing again from whatever records `path` holds.
    pub fn existing(path: &Path) -> Result<Self> {
        ensure!(path.is_dir(), "there is no folder {}", path.display());
        if let Some((_, header)) = record_files(path)?.first() {
            return Self::open(path, &header.experiment, false);
        }
        for file in jsonl_files(path)? {
            // Says why it is not a record file.
            Reader::open::<IgnoredAny>(&file)?;
        }
        bail!("{} holds no records; give the folder that has the {RECORDS} files", path.display())
    }

    fn open(path: &Path, experiment: &str, afresh: bool) -> Result<Self> {
        ensure!(path.is_dir() || !path.exists(), "{} is a file; --out takes a folder", path.display());
        if path.exists() && !Manifest::exists(path) {
            // Locking makes a file, and a folder that we refuse should stay as it was.
            check_usable(path, experiment, &[])?;
        }
        let manifest = Manifest::lock(path)?;
        check_usable(path, experiment, &manifest.entries)?;
        let folder = Self { path: path.to_owned(), experiment: experiment.to_owned(), manifest, afresh };
        folder.clear_staging();
        fs::create_dir(folder.staging()).with_context(|| folder.cannot_write())?;
        Ok(folder)
    }

    /// Whether `path` is the folder of some experiment.
    pub(crate) fn is_output(path: &Path) -> bool {
        Manifest::exists(path)
    }

    /// The folder, as the user named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The command that owns the folder.
    pub fn experiment(&self) -> &str {
        &self.experiment
    }

    /// Where this run's record file `name` (without its extension) is now, or would be.
    pub fn records(&self, name: &str) -> PathBuf {
        Self::records_in(&self.records_folder(), name)
    }

    /// Where the record file `name` is in a folder that we only read.
    pub fn records_in(folder: &Path, name: &str) -> PathBuf {
        folder.join(format!("{name}{RECORDS}"))
    }

    /// Every record file called `name` that `folder` holds or has set aside, newest first.
    pub fn history(folder: &Path, name: &str) -> Vec<PathBuf> {
        let earlier = earlier_numbers(folder).into_iter().rev().map(|number| earlier_folder(folder, number));
        let folders = std::iter::once(folder.to_owned()).chain(earlier);
        folders.map(|folder| Self::records_in(&folder, name)).filter(|file| file.is_file()).collect()
    }

    /// Starts the record file `name` (without its extension), whose lines will be of `kind`.
    pub fn create(&self, name: &str, kind: &str, seed: u64, settings: &impl Serialize) -> Result<Appender> {
        let file_name = format!("{name}{RECORDS}");
        ensure!(manifest::is_plain(&file_name), "`{name}` is not a plain file name");
        ensure!(!self.records(name).exists(), not_ours(&self.records(name)));
        if !holds_records(&self.path.join(&file_name)) {
            self.check_replaceable(&file_name)?;
        }
        // The file appears with its header whole, or not at all.
        let header = Line::new(&Header::new(&self.experiment, kind, seed, settings))?;
        let staged = self.staging().join(file_name);
        fs::write(&staged, header.0)
            .and_then(|()| fs::rename(&staged, self.records(name)))
            .with_context(|| self.cannot_write())?;
        Appender::open(&self.records(name))
    }

    /// Gives the record file `name` a new header, by way of a copy so that a crash loses nothing.
    pub fn restate(&self, name: &str, kind: &str, seed: u64, settings: &impl Serialize) -> Result<()> {
        let header = Line::new(&Header::new(&self.experiment, kind, seed, settings))?;
        let (_, records) = Reader::open::<IgnoredAny>(&self.records(name))?;
        let staged = self.staging().join("restated");
        let copy = || {
            let mut file = fs::File::create(&staged)?;
            io::copy(&mut header.0.chain(records.into_rest()), &mut file)?;
            file.sync_all()?;
            fs::rename(&staged, self.records(name))
        };
        copy().with_context(|| self.cannot_write())
    }

    /// Moves the record file `name` into a new folder `earlier-N`, which `render` can draw, and returns
    /// that folder.
    pub fn set_aside(&self, name: &str) -> Result<PathBuf> {
        self.move_to_earlier(&[Self::records_in(&self.path, name)])
    }

    fn move_to_earlier(&self, files: &[PathBuf]) -> Result<PathBuf> {
        let earlier = self.next_earlier_folder();
        fs::create_dir(&earlier).with_context(|| self.cannot_write())?;
        for file in files {
            fs::rename(file, earlier.join(file.strip_prefix(&self.path)?))
                .with_context(|| format!("cannot move {} to {}", shown(file), shown(&earlier)))?;
        }
        Ok(earlier)
    }

    fn next_earlier_folder(&self) -> PathBuf {
        earlier_folder(&self.path, earlier_numbers(&self.path).last().map_or(1, |last| last + 1))
    }

    /// Puts `files`, and any fresh records, in place of the earlier ones.
    ///
    /// Names are plain (letters, digits, `-`, `_` and `.`), with at most one folder, as in `plots/a.svg`.
    /// If a user's file is in the way or the disk is full, nothing is replaced, and the error says where
    /// the fresh records are.
    pub fn publish<N: AsRef<str>, B: AsRef<[u8]>>(
        &mut self,
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Result<()> {
        let published = self.stage(files).and_then(|fresh| {
            self.set_aside_superseded(&fresh)?;
            self.replace(fresh).with_context(|| self.cannot_write())
        });
        published.map_err(|error| match self.keep_staged_records() {
            Ok(Some(kept)) => anyhow!("{error:#}\nThe new records are in {}, for `render`", shown(&kept)),
            _ => error,
        })
    }

    /// Writes `files` in the staging folder, and lists all that it then holds.
    fn stage<N: AsRef<str>, B: AsRef<[u8]>>(
        &self,
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Result<Vec<Entry>> {
        for (name, bytes) in files {
            let name = name.as_ref();
            ensure!(manifest::is_plain(name), "`{name}` is not a plain file name");
            fs::write(self.staged(name), bytes).with_context(|| self.cannot_write())?;
        }
        let mut fresh = Vec::new();
        for file in fs::read_dir(self.staging())? {
            let name = file?.file_name().to_string_lossy().replace('%', "/");
            let entry = Entry::new(&name, Digest::of_file(&self.staged(&name))?);
            if !name.ends_with(RECORDS) && Entry::found(&self.path, &name).as_ref() != Some(&entry) {
                self.check_replaceable(&name)?;
            }
            fresh.push(entry);
        }
        Ok(fresh)
    }

    /// Moves the last measurement's records out of the way of `fresh`. A copy that the user made stays.
    fn set_aside_superseded(&self, fresh: &[Entry]) -> Result<()> {
        let is_listed = |file: &PathBuf| {
            self.manifest.entries.iter().chain(fresh).any(|entry| file.ends_with(&entry.name))
        };
        let superseded: Vec<PathBuf> = jsonl_files(&self.path)?.into_iter().filter(is_listed).collect();
        if self.afresh && !superseded.is_empty() {
            let earlier = self.move_to_earlier(&superseded)?;
            output::note(format_args!("the earlier records are now in {}", shown(&earlier)));
        }
        Ok(())
    }

    /// Renames the staging folder if it holds records. That needs no room, so it works on a full disk.
    fn keep_staged_records(&self) -> Result<Option<PathBuf>> {
        let records = jsonl_files(&self.staging())?;
        if records.is_empty() {
            return Ok(None);
        }
        for file in fs::read_dir(self.staging())? {
            let file = file?.path();
            if !records.contains(&file) {
                fs::remove_file(file)?;
            }
        }
        let kept = self.next_earlier_folder();
        fs::rename(self.staging(), &kept)?;
        Ok(Some(kept))
    }

    fn replace(&mut self, mut fresh: Vec<Entry>) -> io::Result<()> {
        let earlier = self.manifest.entries.clone();
        // With both lists on disk, a crash in between leaves no file that we cannot recognise.
        self.manifest.entries.extend_from_slice(&fresh);
        self.manifest.save()?;
        for entry in &fresh {
            if let Some((inner, _)) = entry.name.split_once('/') {
                fs::create_dir_all(self.path.join(inner))?;
            }
            fs::rename(self.staged(&entry.name), self.path.join(&entry.name))?;
        }
        let renewed: HashSet<String> = fresh.iter().map(|entry| entry.name.clone()).collect();
        for entry in earlier {
            if renewed.contains(&entry.name) {
                continue;
            }
            if entry.name.ends_with(RECORDS) && !self.afresh {
                fresh.push(entry);
            } else if Entry::found(&self.path, &entry.name).as_ref() == Some(&entry) {
                fs::remove_file(self.path.join(&entry.name))?;
                if let Some((inner, _)) = entry.name.split_once('/') {
                    // This succeeds only once it is empty.
                    let _ = fs::remove_dir(self.path.join(inner));
                }
            }
        }
        self.afresh = false;
        self.manifest.entries = fresh;
        self.manifest.save()
    }

    fn check_replaceable(&self, name: &str) -> Result<()> {
        check_replaceable(&self.path, name, &self.manifest.entries)
    }

    fn records_folder(&self) -> PathBuf {
        if self.afresh { self.staging() } else { self.path.clone() }
    }

    fn staging(&self) -> PathBuf {
        self.path.join(STAGING)
    }

    /// The staging folder is flat.
    fn staged(&self, name: &str) -> PathBuf {
        self.staging().join(name.replace('/', "%"))
    }

    fn clear_staging(&self) {
        // Usually there is none. If one stays, making the next one reports it.
        let _ = fs::remove_dir_all(self.staging());
    }

    fn cannot_write(&self) -> String {
        format!("cannot write in {}", self.path.display())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.clear_staging();
    }
}

/// Refuses, before any work is done, a folder that the result could not go into.
fn check_usable(folder: &Path, experiment: &str, written: &[Entry]) -> Result<()> {
    for (_, header) in record_files(folder)? {
        ensure!(
            header.experiment == experiment,
            "{} holds the records of a different experiment, a {} (`{}`); choose another folder with --out",
            folder.display(),
            header.experiment,
            header.command
        );
    }
    let drawn = written.iter().map(|entry| &*entry.name).filter(|name| !name.ends_with(RECORDS));
    drawn.chain([PAGE]).try_for_each(|name| check_replaceable(folder, name, written))
}

fn earlier_folder(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{EARLIER}{number}"))
}

/// The N of each `earlier-N` in `folder`, in rising order.
fn earlier_numbers(folder: &Path) -> Vec<u64> {
    let number = |file: fs::DirEntry| file.file_name().to_str()?.strip_prefix(EARLIER)?.parse::<u32>().ok();
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut numbers: Vec<u64> = files.filter_map(number).map(u64::from).collect();
    numbers.sort_unstable();
    numbers
}

fn holds_records(file: &Path) -> bool {
    file.is_file() && Reader::open::<IgnoredAny>(file).is_ok()
}

fn check_replaceable(folder: &Path, name: &str, written: &[Entry]) -> Result<()> {
    if let Some(inner) = name.split_once('/').map(|(inner, _)| folder.join(inner)) {
        ensure!(inner.is_dir() || inner.symlink_metadata().is_err(), not_ours(&inner));
    }
    let path = folder.join(name);
    let is_free = path.symlink_metadata().is_err();
    let is_ours = || Entry::found(folder, name).is_some_and(|found| written.contains(&found));
    ensure!(is_free || is_ours(), not_ours(&path));
    Ok(())
}

fn not_ours(path: &Path) -> String {
    format!(
        "{} is in the way: tiltyard did not write it, or it was edited since; move it, or choose another \
         folder with --out",
        path.display()
    )
}

fn jsonl_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = listing.map(|file| Ok(file?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.to_string_lossy().ends_with(RECORDS) && path.is_file());
    paths.sort();
    Ok(paths)
}

/// The files that start with a header which we can read. Any other is the user's.
fn record_files(folder: &Path) -> Result<Vec<(PathBuf, Header<IgnoredAny>)>> {
    let with_header = |path: PathBuf| Reader::open(&path).ok().map(|(header, _)| (path, header));
    Ok(jsonl_files(folder)?.into_iter().filter_map(with_header).collect())
}
