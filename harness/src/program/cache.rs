//! Builds a program, unless the user's cache holds a build that is still valid.
//!
//! ```text
//! ~/.cache/tiltyard/KEY/BUILD/program        KEY: a digest of the compiler, its arguments and the sources
//!                            /inputs.json    every file that the compiler read, with its digest
//! ```
//!
//! A build is made in a temporary folder, renamed once it is whole, and never changed. So runs at the
//! same time need no lock, and an interrupted build is never used. BUILD is a digest of the folder's own
//! files, which shows up a build that was damaged later.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::WalkDir;

use super::compiler::{Compiler, TimedOut};
use super::language::regex;
use crate::output::shown;
use crate::records::Digest;

const INPUTS: &str = "inputs.json";
/// What has not been used for this long is removed.
const LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);

/// One way to build a program.
#[derive(Clone)]
pub(super) struct Recipe {
    pub compiler: Compiler,
    /// The folder in which the compiler runs. The paths below are relative to it.
    pub root: PathBuf,
    pub arguments: Vec<OsString>,
    /// The option that takes the path to build, and that path within the build's folder.
    pub output: Option<(&'static str, &'static str)>,
    /// The user's files that are known to be part of the program.
    pub sources: Vec<PathBuf>,
    pub inputs: Inputs,
}

/// How to know what the compiler reads.
#[derive(Clone)]
pub(super) enum Inputs {
    /// It reads only the sources.
    Sources,
    /// With this argument added, it prints a rule for `make` that lists the files.
    ListedBy(&'static str),
    /// It is given these files, by name and text, and runs in their folder.
    Copies(Vec<(PathBuf, String)>),
    /// It has a cache of its own, so it is run every time.
    Unknown,
}

/// A finished build.
pub(super) struct Build {
    pub folder: PathBuf,
    /// The user's files that went into it, as absolute paths.
    pub sources: Vec<PathBuf>,
}

/// The build by the first of `recipes` that works.
pub(super) fn build(recipes: &[Recipe]) -> Result<Build> {
    let cache = cache_folder()?;
    let started = tempfile::tempfile_in(&cache).and_then(|file| file.metadata());
    let started = changed_at(&started.with_context(|| format!("cannot write in {}", shown(&cache)))?);
    let keys = recipes.iter().map(|recipe| Ok(cache.join(recipe.key()?))).collect::<Result<Vec<_>>>()?;
    if let Some(build) = recipes.iter().zip(&keys).find_map(|(recipe, key)| recipe.cached(key)) {
        return Ok(build);
    }
    remove_unused(&cache);
    let mut errors = Vec::new();
    for (recipe, key) in recipes.iter().zip(&keys) {
        match recipe.compile(&cache, key, started) {
            Err(error) if !error.is::<TimedOut>() => errors.push(error),
            result => return result,
        }
    }
    // The recipe that suits the program best has the least to complain of.
    Err(errors.into_iter().min_by_key(|error| error.to_string().len()).expect("there is a recipe"))
}

impl Recipe {
    fn key(&self) -> Result<String> {
        let copies = if let Inputs::Copies(copies) = &self.inputs { &copies[..] } else { &[] };
        let compiler = self.compiler.identity(&self.root)?;
        let everything = (compiler, &self.arguments, self.output, self.digests(&self.sources)?, copies);
        Ok(Digest::of(format!("{everything:?}")).to_string())
    }

    fn digests<'a>(&self, files: impl IntoIterator<Item = &'a PathBuf>) -> Result<BTreeMap<PathBuf, u64>> {
        let digest = |file: &PathBuf| {
            let digest = Digest::of_file(&self.root.join(file));
            Ok((file.clone(), digest.with_context(|| format!("cannot read {}", shown(file)))?.0))
        };
        files.into_iter().map(digest).collect()
    }

    /// A build under `key` whose inputs are all as they were.
    fn cached(&self, key: &Path) -> Option<Build> {
        let build = fs::read_dir(key).ok()?.flatten().map(|entry| entry.path()).find_map(|folder| {
            let inputs: BTreeMap<PathBuf, u64> =
                serde_json::from_slice(&fs::read(folder.join(INPUTS)).ok()?).ok()?;
            let is_valid = self.digests(inputs.keys()).ok()? == inputs && is_intact(&folder);
            is_valid.then(|| self.finished(folder, inputs.into_keys()))
        })?;
        // If this fails, the worst outcome is one more build in a month.
        let _ = File::open(key).and_then(|folder| folder.set_modified(SystemTime::now()));
        Some(build)
    }

    fn compile(&self, cache: &Path, key: &Path, started: (i64, i64)) -> Result<Build> {
        let scratch = tempfile::tempdir_in(cache)?;
        let (built, mut root) = (scratch.path().join("built"), self.root.clone());
        fs::create_dir(&built)?;
        if let Inputs::Copies(copies) = &self.inputs {
            root = scratch.path().join("sources");
            for (name, text) in copies {
                fs::create_dir_all(root.join(name).parent().unwrap_or(&root))?;
                fs::write(root.join(name), text)?;
            }
        }
        let mut arguments = self.arguments.clone();
        if let Some((option, path)) = self.output {
            // Go wants its options after `build` and before the files.
            arguments.splice(1..1, [option.into(), built.join(path).into()]);
        }
        self.compiler.run(&arguments, &root)?;

        let inputs = self.inputs_read()?;
        // A file that was saved during the build may have been read before or after.
        let is_settled =
            |file: &PathBuf| self.root.join(file).metadata().is_ok_and(|found| changed_at(&found) < started);
        if let Some(inputs) = &inputs
            && let Ok(digests) = self.digests(inputs)
            && inputs.iter().all(is_settled)
            && let Ok(list) = serde_json::to_vec(&digests)
        {
            fs::write(built.join(INPUTS), list)?;
        }
        let folder = key.join(digest_of_folder(&built)?);
        if folder.exists() && !is_intact(&folder) {
            fs::remove_dir_all(&folder)?;
        }
        // The rename fails if another run has made the very same build.
        let stored = fs::create_dir_all(key).and_then(|()| fs::rename(&built, &folder));
        stored.or_else(|error| if is_intact(&folder) { Ok(()) } else { Err(error) })?;
        Ok(self.finished(folder, inputs.unwrap_or_else(|| self.sources.clone())))
    }

    /// Every file that the compiler reads, if the build depends on nothing else.
    fn inputs_read(&self) -> Result<Option<Vec<PathBuf>>> {
        let rules = match self.inputs {
            Inputs::Unknown => return Ok(None),
            Inputs::Sources | Inputs::Copies(_) => return Ok(Some(self.sources.clone())),
            Inputs::ListedBy(option) => {
                self.compiler.run(&[&self.arguments[..], &[option.into()]].concat(), &self.root)?
            }
        };
        // This is how `rustc` says that the program reads the environment as it is compiled.
        if rules.contains("# env-dep:") {
            return Ok(None);
        }
        // `rustc` names each file as a target. The words that are no file are other targets, or warnings.
        let words = regex!(r"(\\[ #]|\S)+").find_iter(&rules).map(|word| word.as_str().trim_end_matches(':'));
        let files = words.map(|word| word.replace("\\ ", " ").replace("\\#", "#").replace("$$", "$"));
        let files: Vec<_> = files.map(PathBuf::from).filter(|file| self.root.join(file).is_file()).collect();
        // A list without even the source is one that we have not understood.
        Ok((!files.is_empty()).then(|| [files, self.sources.clone()].concat()))
    }

    fn finished(&self, folder: PathBuf, inputs: impl IntoIterator<Item = PathBuf>) -> Build {
        // The compiler names the system's headers by absolute paths.
        let own = inputs.into_iter().filter(|file| file.is_relative());
        let mut sources: Vec<PathBuf> = own.map(|file| self.root.join(file).components().collect()).collect();
        sources.sort();
        sources.dedup();
        Build { folder, sources }
    }
}

/// When a file's contents or name last changed. Unlike its modification time, no tool can set this back.
fn changed_at(file: &Metadata) -> (i64, i64) {
    (file.ctime(), file.ctime_nsec())
}

fn digest_of_folder(folder: &Path) -> Result<String> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            files.push((Digest::of_file(&path)?, path.strip_prefix(folder)?.to_owned()));
        }
    }
    Ok(Digest::of(format!("{files:?}")).to_string())
}

fn is_intact(build: &Path) -> bool {
    digest_of_folder(build).is_ok_and(|digest| build.ends_with(digest))
}

/// The user's cache, or one in the temporary folder for a user who has no home to write in.
pub(crate) fn cache_folder() -> Result<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let user = rustix::process::geteuid().as_raw();
    let make_private = |folder: PathBuf| -> Result<PathBuf> {
        let cannot = || format!("cannot keep built programs in {}; set XDG_CACHE_HOME", shown(&folder));
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).with_context(cannot)?;
        // We run what we find here, so nobody else may be able to put anything in.
        ensure!(folder.symlink_metadata()?.uid() == user, "{}: it belongs to another user", cannot());
        fs::set_permissions(&folder, Permissions::from_mode(0o700)).with_context(cannot)?;
        Ok(std::path::absolute(&folder)?)
    };
    (usual.ok_or_else(|| anyhow!("there is no home")).and_then(|home| make_private(home.join("tiltyard"))))
        .or_else(|_| make_private(std::env::temp_dir().join(format!("tiltyard-cache-{user}"))))
}

/// Removes old builds, and what interrupted ones left behind. A failure only costs some disk space.
fn remove_unused(cache: &Path) {
    for entry in fs::read_dir(cache).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|found| found.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > LIFETIME) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
