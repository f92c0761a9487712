//! For each language, which files make up a program, how they are built, and how the result is started.
//!
//! In a folder that the user named, every file belongs to the program. Beside a file that was named
//! alone may lie other people's programs, so only what that file refers to is taken.

mod c;
mod java;

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::Result;

pub(crate) use self::c::shared_library;
use super::Program;
use super::cache::{self, Inputs, Recipe};
use super::compiler::Compiler;
use super::folder::is_auxiliary;
use super::language::{Language, read};

/// The name of a compiled program in its build's folder.
const EXECUTABLE: &str = "program";

/// Checks a Python file's syntax. Unlike the module `py_compile`, it writes nothing beside the file.
const CHECK_PYTHON: &str =
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// Where a program's source files are.
pub(super) struct Sources {
    /// The folder that was named, or that holds the file that was named. Absolute.
    root: PathBuf,
    /// The file in which the program starts, relative to `root`.
    main: PathBuf,
    /// If a folder was named, its files, relative to `root`.
    folder: Option<Vec<PathBuf>>,
}

impl Sources {
    /// The program that starts in `main`. If a folder was named, `folder` is its path and its files.
    pub fn new(main: &Path, folder: Option<(&Path, &[PathBuf])>) -> Result<Self> {
        let root = folder.map(|(root, _)| root).or(main.parent()).unwrap_or(main);
        let relative = |file: &Path| file.strip_prefix(root).unwrap_or(file).to_owned();
        Ok(Self {
            root: path::absolute(Path::new(".").join(root))?,
            main: relative(main),
            folder: folder.map(|(_, files)| files.iter().map(|file| relative(file)).collect()),
        })
    }

    /// Builds the program, or for an interpreted language checks its syntax.
    pub fn build(&self, language: Language) -> Result<Program> {
        match language {
            Language::C | Language::Cpp => {
                Ok(Program { is_built_from_c: true, ..compiled(&[c::recipe(self, language)?])? })
            }
            Language::Rust => compiled(&self.rust()?),
            Language::Go => compiled(&self.go()?),
            Language::Java => java::build(self),
            // `-B` keeps `__pycache__` out of the user's folder.
            Language::Python => self.interpreted(&["python3"], &["-I", "-c", CHECK_PYTHON], Some("-B")),
            Language::JavaScript => self.interpreted(&["node", "nodejs"], &["--check"], None),
        }
    }

    /// A file does not say which edition it is written in, so both current ones are tried.
    fn rust(&self) -> Result<[Recipe; 2]> {
        let compiler = Compiler::find(&["rustc"])?;
        Ok(["--edition=2021", "--edition=2024"].map(|edition| {
            let options = [edition, "-Copt-level=3", "--crate-name=program", "--cap-lints=allow"];
            let inputs = Inputs::ListedBy("--emit=dep-info=-");
            Recipe { inputs, ..self.recipe(&compiler, &options, vec![self.main.clone()]) }
        }))
    }

    /// The files of a Go package do not name each other, so a file that fails alone is tried with its
    /// neighbours.
    fn go(&self) -> Result<Vec<Recipe>> {
        let compiler = Compiler::find(&["go"])?;
        let folder = self.root.join(self.main.parent().unwrap_or(Path::new("")));
        let main = PathBuf::from(self.main.file_name().unwrap_or_default());
        let mut package = vec![main.clone()];
        for name in file_names(&folder) {
            let is_go = Language::of(&name) == Some(Language::Go) && !is_auxiliary(&name);
            if is_go && name != main && !Language::Go.has_main(&read(&folder.join(&name))?) {
                package.push(name);
            }
        }
        let alone = (self.folder.is_none() && package.len() > 1).then(|| vec![main]);
        let recipe = |files| Recipe {
            root: folder.clone(),
            inputs: Inputs::Unknown,
            ..self.recipe(&compiler, &["build", "-trimpath"], files)
        };
        Ok(alone.into_iter().chain([package]).map(recipe).collect())
    }

    fn interpreted(&self, interpreters: &[&str], check: &[&str], option: Option<&str>) -> Result<Program> {
        let interpreter = Compiler::find(interpreters)?;
        cache::build(&[Recipe {
            output: None,
            ..self.recipe(&interpreter, check, vec![self.main.clone()])
        }])?;
        let modules = self.others().filter(|file| Language::of(file) == Language::of(&self.main));
        let arguments = option.map(OsString::from).into_iter().chain([self.root.join(&self.main).into()]);
        let own_files = [&self.main].into_iter().chain(modules).map(|file| self.root.join(file));
        let program = Program::new(interpreter.path.clone(), arguments.collect(), own_files.collect());
        Ok(Program { compiler: Some(interpreter), ..program })
    }

    /// The usual recipe: `compiler -o program OPTIONS FILES`, which reads nothing else.
    fn recipe(&self, compiler: &Compiler, options: &[&str], files: Vec<PathBuf>) -> Recipe {
        Recipe {
            compiler: compiler.clone(),
            root: self.root.clone(),
            arguments: options
                .iter()
                .map(OsString::from)
                .chain(files.iter().map(|file| argument(file)))
                .collect(),
            output: Some(("-o", EXECUTABLE)),
            sources: files,
            inputs: Inputs::Sources,
        }
    }

    /// The files of the folder that was named, other than the main one and tests.
    fn others(&self) -> impl Iterator<Item = &PathBuf> {
        self.folder.iter().flatten().filter(|file| **file != self.main && !is_auxiliary(file))
    }
}

fn compiled(recipes: &[Recipe]) -> Result<Program> {
    let build = cache::build(recipes)?;
    let path = build.folder.join(EXECUTABLE);
    // Go builds a library, without complaint, from a package that is not called `main`.
    anyhow::ensure!(super::is_executable(&path), "it compiles, but not to a program that can be run");
    Ok(Program {
        compiler: Some(recipes[0].compiler.clone()),
        ..Program::new(path, Vec::new(), build.sources)
    })
}

/// A relative path, written so that a compiler cannot take it for an option.
fn argument(file: &Path) -> OsString {
    Path::new(".").join(file).into()
}

/// The names of the files directly in `folder`, sorted, without hidden ones.
fn file_names(folder: &Path) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().filter(|entry| entry.path().is_file());
    let names = files.map(|entry| PathBuf::from(entry.file_name()));
    let mut names: Vec<PathBuf> = names.filter(|name| !name.to_string_lossy().starts_with('.')).collect();
    names.sort();
    names
}
