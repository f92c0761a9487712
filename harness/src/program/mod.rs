//! How a user names a program, and what must happen before it can run.
//!
//! ```text
//! sol.cpp            a source file     built once, and kept in the user's cache
//! class/mia          a folder          the one program in it is found, then built
//! ./mybot            an executable
//! "pypy3 sol.py"     a command line    split into words as by a shell, but no shell runs
//! new=sol.cpp        any of these under a label: see `split_label`
//! ```

mod cache;
mod compiler;
mod copy;
mod executable;
mod folder;
mod label;
mod language;
mod mentions;
mod recipes;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use tiltyard_core::text::quote;

pub(crate) use self::cache::cache_folder;
use self::compiler::Compiler;
pub use self::copy::{Original, ProgramCopy};
use self::executable::{check_format, is_executable, is_runnable_script};
pub use self::label::split_label;
use self::language::Language;
use self::recipes::Sources;
pub(crate) use self::recipes::shared_library;
use crate::output::{self, shown};

/// A first argument that ends in one of these is a script, and must exist.
const SCRIPTS: [&str; 11] = ["py", "js", "mjs", "cjs", "jar", "java", "sh", "rb", "pl", "lua", "php"];

/// A program that exists, is built and may be run, with its arguments.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) path: PathBuf,
    pub(crate) arguments: Vec<OsString>,
    /// The name and the value of each environment variable that is its own.
    pub(crate) variables: Vec<(String, String)>,
    own_files: Vec<PathBuf>,
    working_folder: Option<PathBuf>,
    /// Whether we built it from C or C++.
    pub(crate) is_built_from_c: bool,
    /// What we chose to build or interpret its source.
    compiler: Option<Compiler>,
}

/// The error for a name that is neither a file, nor a folder, nor a command on `PATH`.
#[derive(Debug, thiserror::Error)]
#[error("no program named `{}`", shown(.0))]
pub struct NotFound(pub PathBuf);

impl Program {
    fn new(path: PathBuf, arguments: Vec<OsString>, own_files: Vec<PathBuf>) -> Self {
        Self {
            path,
            arguments,
            variables: Vec::new(),
            own_files,
            working_folder: None,
            is_built_from_c: false,
            compiler: None,
        }
    }

    /// The program that `text` names: a source file, a folder, an executable or a command line.
    pub fn named(text: &str) -> Result<Self> {
        // A path needs no quotes, whatever it holds.
        if let Some(path) = [text, text.trim()].map(Path::new).into_iter().find(|path| path.exists()) {
            return Self::at(path);
        }
        let words = shlex::split(text).with_context(|| format!("{} has an unclosed quote", quote(text)))?;
        Self::command(&words)
    }

    /// The program of a command that is already split into words. A single word is as for [`Self::named`].
    pub fn resolve(words: &[impl AsRef<OsStr>]) -> Result<Self> {
        match words {
            [word] if let Some(text) = word.as_ref().to_str() => Self::named(text),
            _ => Self::command(words),
        }
    }

    /// The file to execute, as an absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What follows [`Self::path`] on the command line.
    pub fn arguments(&self) -> &[OsString] {
        &self.arguments
    }

    /// The files that it is made of, as absolute paths: its executable and script, or its sources.
    /// It may load others when it runs.
    pub fn own_files(&self) -> &[PathBuf] {
        &self.own_files
    }

    /// For a program that was named as a folder, that folder, where it expects its data files. Absolute.
    pub fn working_folder(&self) -> Option<&Path> {
        self.working_folder.as_deref()
    }

    /// For a program that was named by its source, the name and version of what builds or interprets it.
    pub fn compiler_version(&self) -> Option<String> {
        let version = self.compiler.as_ref()?.version(self.own_files.first()?.parent()?);
        Some(version.lines().next()?.to_owned())
    }

    /// The script in `python3 -u bot.py`. After `-c`, `-e` or `-m` comes code or a module, not a file. Nor
    /// is a word with a colon one: it is a list of paths, such as the class path `.:gson.jar`.
    fn script(&self) -> Option<&Path> {
        let is_option = |word: &OsStr| word.as_bytes().starts_with(b"-");
        let takes_code = |word: &OsStr| matches!(word.as_bytes(), [b'-', .., b'c' | b'e' | b'm']);
        let first = Path::new(self.arguments.iter().find(|word| !is_option(word) || takes_code(word))?);
        let is_file_name = !first.as_os_str().as_bytes().contains(&b':');
        (is_file_name && SCRIPTS.contains(&first.extension()?.to_str()?)).then_some(first)
    }

    /// Finds the first word as a shell would, and failing that in the current folder.
    fn command(words: &[impl AsRef<OsStr>]) -> Result<Self> {
        Self::command_in(words, None)
    }

    /// The same, to be run in `folder` unless it is named as a folder itself.
    fn command_in(words: &[impl AsRef<OsStr>], folder: Option<&Path>) -> Result<Self> {
        let [name, arguments @ ..] = words else { bail!("the command is empty") };
        let name = Path::new(name);
        let mut program = match which::which(name) {
            Ok(found) if !name.as_os_str().as_bytes().contains(&b'/') => Self::executable(&found)?,
            _ => Self::at(name)?,
        };
        program.working_folder = program.working_folder.or(folder.map(Path::to_owned));
        let may_be_interpreter = program.own_files == [program.path.clone()];
        program.arguments.extend(arguments.iter().map(|word| word.as_ref().to_owned()));
        if let Some(script) = program.script().filter(|_| may_be_interpreter) {
            let script = program.working_folder().unwrap_or(Path::new("")).join(script);
            ensure!(script.exists(), "no file named `{}` for `{}` to run", shown(&script), shown(name));
            program.own_files.push(path::absolute(script)?);
        }
        Ok(program)
    }

    /// The program in the file or folder at `path`.
    fn at(path: &Path) -> Result<Self> {
        if !path.is_dir() {
            return Self::starting_at(path, None);
        }
        let files = folder::files(path)?;
        let program = Self::starting_at(&folder::main_file(path, &files)?, Some((path, &files)))?;
        Ok(Self { working_folder: Some(path::absolute(path)?), ..program })
    }

    /// The program that starts in `file`. If a folder was named, `folder` is its path and its files.
    fn starting_at(file: &Path, folder: Option<(&Path, &[PathBuf])>) -> Result<Self> {
        ensure!(file.exists(), NotFound(file.to_owned()));
        ensure!(file.is_file(), "`{}` is not a program: it is neither a file nor a folder", shown(file));
        match Language::of(file) {
            Some(language) if !is_runnable_script(file) || is_for_node(file) => (Sources::new(file, folder)?
                .build(language))
            .with_context(|| format!("cannot build `{}`", shown(folder.map_or(file, |(path, _)| path)))),
            _ => Self::executable(file),
        }
    }

    fn executable(file: &Path) -> Result<Self> {
        let name = shown(file);
        ensure!(
            is_executable(file),
            "`{name}` is not a program: it is not executable, and not a source file in {}",
            Language::NAMES
        );
        let path = path::absolute(file)?;
        check_format(&path, &name)?;
        Ok(Self::new(path.clone(), Vec::new(), vec![path]))
    }
}

/// Whether its `#!` line only asks for Node, which we would rather start ourselves, to tell it the limits.
fn is_for_node(script: &Path) -> bool {
    let text = std::fs::read_to_string(script).unwrap_or_default();
    text.lines().next().is_some_and(|line| line.trim_end().ends_with("env node"))
}

/// Calls `prepare`, which may build a program, on each of `items` in parallel. The results are in order.
///
/// No more run at once than there are cores, whatever `--jobs` says, because a build has a time limit.
pub fn prepare_all<I: Sync, T: Send>(items: &[I], prepare: impl Fn(&I) -> T + Sync) -> Result<Vec<T>> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = cores.min(rayon::current_num_threads()).min(items.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let bar = output::progress("building", items.len() as u64);
    Ok(pool.install(|| items.par_iter().with_max_len(1).map(&prepare).inspect(|_| bar.inc(1)).collect()))
}
