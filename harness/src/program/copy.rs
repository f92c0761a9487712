//! A copy of a program that still runs when the original has changed or gone.
//!
//! What a program will load cannot be known, so the copy is generous. From the folder that it runs in, and from
//! those that hold its files, it takes:
//!
//! | Entry | In the copy |
//! |---|---|
//! | Its own files, what its arguments name, and whatever any of those mentions by name | Copied, folders whole |
//! | Other small files | Copied |
//! | Anything else, and anything hidden or generated, such as `.venv` | A link to the real one |

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::language::Language;
use super::{Program, folder};
use crate::output::shown;
use crate::records::{Digest, Folder};

const MOST_MEGABYTES: u64 = 1024;
const SMALL_BYTES: u64 = 1 << 20;
/// In one folder.
const MOST_SMALL_FILES: usize = 500;
/// A larger file is not searched for the names of others.
const MOST_SEARCHED_BYTES: u64 = 32 << 20;
/// Stands for the copy's own place in its command, so that it can be moved.
const ROOT: &str = "{COPY}";

/// How to run a copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProgramCopy {
    /// Where it is, relative to the folder that it belongs to.
    root: PathBuf,
    /// What stands for the user's folder, relative to `root`.
    here: PathBuf,
    words: Vec<String>,
    /// That of its [`Original`].
    pub digest: String,
}

/// What a copy of a program takes. All paths are absolute.
pub struct Original {
    words: Vec<String>,
    here: PathBuf,
    /// The files that it is known to use.
    needed: BTreeSet<PathBuf>,
    /// The folders whose other entries come along.
    folders: BTreeSet<PathBuf>,
    /// Which of the words are paths that must be changed to lead into the copy.
    moved: Vec<usize>,
}

impl Original {
    /// Of `program`, which `text` names.
    pub fn find(text: &str, program: &Program) -> Result<Self> {
        let words = if Path::new(text).exists() {
            vec![text.to_owned()]
        } else {
            shlex::split(text).unwrap_or_default()
        };
        let here = std::env::current_dir()?;
        let runs_in = plain(program.working_folder().unwrap_or(&here))?;
        let mut original =
            Self { words, here, needed: BTreeSet::new(), folders: BTreeSet::new(), moved: Vec::new() };
        original.folders.insert(runs_in.clone());

        let first = Path::new(&original.words[0]);
        let is_interpreter = program.own_files().first().is_some_and(|file| file == program.path())
            && (program.script().is_some()
                || !original.words[0].contains('/') && which::which(first).is_ok());
        let mut named = Vec::from_iter(program.own_files().iter().skip(usize::from(is_interpreter)).cloned());
        if !is_interpreter {
            named.push(first.to_owned());
        }
        if first.exists() && (!is_interpreter || first.is_relative() && original.words[0].contains('/')) {
            original.moved.push(0);
        }
        for (at, word) in original.words.iter().enumerate().skip(1) {
            let path = plain(&runs_in.join(value(word)))?;
            if (path.is_file() || path.is_dir()) && !runs_in.starts_with(&path) {
                original.moved.extend(Path::new(value(word)).is_absolute().then_some(at));
                named.push(path);
            }
        }
        for path in named {
            let path = plain(&path)?;
            original.folders.extend(path.parent().filter(|_| path.is_file()).map(Path::to_owned));
            original.needed.extend(files(&path)?);
        }
        original.follow_mentions()?;
        let bytes: u64 = original.needed.iter().map(|file| size(file)).sum();
        ensure!(bytes <= MOST_MEGABYTES << 20, "its files take over {MOST_MEGABYTES} MB");
        Ok(original)
    }

    /// Changes whenever the command, or a file that it is known to use, does.
    pub fn digest(&self) -> Result<String> {
        let mut all = self.words.join(" ");
        for file in &self.needed {
            all +=
                &Digest::of_file(file).with_context(|| format!("cannot read {}", shown(file)))?.to_string();
        }
        Ok(Digest::of(all).to_string())
    }

    /// Makes a copy in a new folder below `home`, whole or not at all.
    pub fn copy_into(&self, home: &Path) -> Result<ProgramCopy> {
        let (digest, shelf) = (self.digest()?, home.join("bots"));
        let paths = || self.needed.iter().chain(&self.folders);
        let top =
            self.here.ancestors().find(|top| paths().all(|path| path.starts_with(top))).unwrap_or(&self.here);
        let within = |path: &Path| path.strip_prefix(top).unwrap_or(Path::new("")).to_owned();
        fs::create_dir_all(&shelf)?;
        let staged = tempfile::Builder::new().prefix(".tiltyard-").tempdir_in(&shelf)?;
        let place = |path: &Path| staged.path().join(within(path));

        let others: Vec<PathBuf> = self.folders.iter().flat_map(|folder| entries(folder)).collect();
        let small = self.folders.iter().flat_map(|folder| {
            let is_small =
                |file: &PathBuf| file.is_file() && size(file) <= SMALL_BYTES && folder::is_handed_in(file);
            entries(folder).filter(is_small).take(MOST_SMALL_FILES)
        });
        self.folders.iter().chain([&self.here]).try_for_each(|folder| fs::create_dir_all(place(folder)))?;
        for file in &self.needed {
            fs::create_dir_all(place(file.parent().unwrap_or(top)))?;
            fs::copy(file, place(file)).with_context(|| format!("cannot copy {}", shown(file)))?;
        }
        // What we cannot read, it cannot either. What is there already is not linked.
        small.filter(|file| !self.needed.contains(file)).for_each(|file| drop(fs::copy(&file, place(&file))));
        others.iter().for_each(|entry| drop(std::os::unix::fs::symlink(entry, place(entry))));

        let mut words = self.words.clone();
        for &at in &self.moved {
            let old = if at == 0 { &self.words[0] } else { value(&self.words[at]) };
            let path = plain(Path::new(old))?;
            let new = if place(&path).exists() { Path::new(ROOT).join(within(&path)) } else { path };
            words[at] = self.words[at].replacen(old, &new.to_string_lossy(), 1);
        }
        let mut names = (1..).map(|number| PathBuf::from(format!("bots/{number}")));
        let root = names
            .find(|name| home.join(name).symlink_metadata().is_err())
            .expect("the numbers do not run out");
        fs::rename(staged.path(), home.join(&root))?;
        Ok(ProgramCopy { root, here: within(&self.here), words, digest })
    }

    /// Adds the entries that the needed files mention, and those that these mention in turn.
    fn follow_mentions(&mut self) -> Result<()> {
        let mut candidates: BTreeSet<PathBuf> =
            self.folders.iter().flat_map(|folder| entries(folder)).collect();
        let above = self.folders.iter().filter_map(|folder| folder.parent());
        let mut above: BTreeSet<PathBuf> =
            above.flat_map(entries).filter(|it| !candidates.contains(it)).collect();
        // The words of `python3 -m bot` or `java Bot` mention files too.
        let (mut unsearched, mut text) = (Vec::from_iter(self.needed.clone()), self.words.join(" "));
        loop {
            let may_follow = |it: &&PathBuf| {
                folder::is_handed_in(it) && !self.folders.iter().any(|own| own.starts_with(it))
            };
            let goes_up = ["../", "'..'", "\"..\""].iter().any(|up| text.contains(up));
            let all = candidates.iter().chain(above.iter().filter(|_| goes_up)).filter(may_follow);
            for entry in Vec::from_iter(all.filter(|entry| mentions(&text, entry)).cloned()) {
                candidates.remove(&entry);
                above.remove(&entry);
                unsearched.extend(files(&entry)?.into_iter().filter(|file| self.needed.insert(file.clone())));
            }
            let Some(file) = unsearched.pop() else { return Ok(()) };
            let bytes = if size(&file) <= MOST_SEARCHED_BYTES { fs::read(&file)? } else { Vec::new() };
            text = String::from_utf8_lossy(&bytes).into_owned();
        }
    }
}

impl ProgramCopy {
    /// What stands for the user's folder in a copy that belongs to `home`.
    pub fn here(&self, home: &Path) -> Result<PathBuf> {
        plain(&home.join(&self.root).join(&self.here))
    }

    /// Builds the copy, which belongs to `home`.
    pub fn program(&self, home: &Path) -> Result<Program> {
        let root = plain(&home.join(&self.root))?;
        ensure!(root.is_dir(), "its copy {} is missing", shown(&home.join(&self.root)));
        let words: Vec<String> =
            self.words.iter().map(|word| word.replace(ROOT, &root.to_string_lossy())).collect();
        Program::command_in(&words, Some(&self.here(home)?))
    }
}

/// Whether `text` holds the name of a file, or the word by which a module or a folder would be imported.
fn mentions(text: &str, entry: &Path) -> bool {
    let [name, stem] =
        [entry.file_name(), entry.file_stem()].map(|it| it.unwrap_or_default().to_string_lossy());
    let is_word = |word: &str| {
        let is_edge =
            |letter: Option<char>| !letter.is_some_and(|letter| letter.is_alphanumeric() || letter == '_');
        let mut found = text.match_indices(word).map(|(at, _)| (&text[..at], &text[at + word.len()..]));
        found.any(|(before, after)| is_edge(before.chars().next_back()) && is_edge(after.chars().next()))
    };
    match (text.contains('\0'), entry.is_dir()) {
        // A compiled program holds every short word by chance, and its texts may run into each other.
        (true, true) => text.contains(&format!("{name}/")),
        (false, true) => is_word(&name),
        (true, false) => name.contains('.') && text.contains(&*name),
        (false, false) => {
            let is_module = Language::of(entry).is_some() || name.ends_with(".class");
            is_word(&name) || is_module && is_word(&stem)
        }
    }
}

/// `w.txt`, of `--weights=w.txt`.
fn value(word: &str) -> &str {
    word.split_once('=').filter(|_| !Path::new(word).exists()).map_or(word, |(_, value)| value)
}

/// What `folder` holds, in order, without tiltyard's own output.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    BTreeSet::from_iter(entries.filter(|entry| !Folder::is_output(entry))).into_iter()
}

/// The file at `path`, or those below it but for tiltyard's own output.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(Vec::from_iter(path.is_file().then(|| path.to_owned())));
    }
    let is_output = |file: &PathBuf| file.ancestors().take_while(|it| *it != path).any(Folder::is_output);
    Ok(folder::files(path)?.into_iter().filter(|file| !is_output(file)).collect())
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}

/// An absolute path without `.` or `..`.
fn plain(path: &Path) -> Result<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path::absolute(path)?.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    Ok(plain)
}
