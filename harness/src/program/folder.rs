//! Finds the one program in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::executable::is_executable;
use super::language::{Language, bare_code, read, regex, stem};
use crate::output::shown;
use crate::words;

const MOST_FILES: usize = 10_000;

/// Folders that tools fill, with files that nobody handed in as the program.
const GENERATED: [&str; 6] = ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "target", "venv"];

/// What people call the file in which their program starts.
const USUAL_NAMES: [&str; 5] = ["main", "bot", "player", "sol", "solution"];

/// The files in `folder` and below it, sorted, without hidden and generated ones.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || is_handed_in(entry.path());
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let entries = entries.take(MOST_FILES + 1).collect::<Result<Vec<_>, _>>();
    let entries = entries.with_context(|| format!("cannot read `{}`", shown(folder)))?;
    ensure!(entries.len() <= MOST_FILES, "`{}` holds more than {MOST_FILES} files", shown(folder));
    Ok(entries.into_iter().map(DirEntry::into_path).filter(|path| path.is_file()).collect())
}

/// Whether the name of `entry` is neither hidden nor that of a generated folder.
pub(super) fn is_handed_in(entry: &Path) -> bool {
    let name = entry.file_name().unwrap_or_default().to_string_lossy();
    !(name.starts_with('.') || GENERATED.contains(&&*name))
}

/// Whether a path within a program's folder is that of a test, an example or a build script.
pub(super) fn is_auxiliary(relative: &Path) -> bool {
    let pattern = regex!(
        r"(?x) (^|/) ([Tt]ests?|examples|benches)/
        | (^|/) (test_[^/]* | Test[A-Z][^/]* | tests? | conftest | setup | build) \.\w+$
        | ([_.]test | \.spec | \.config | Tests?) \.\w+$"
    );
    pattern.is_match(&relative.to_string_lossy())
}

/// The one of `files` in which the program of `folder` starts.
pub(super) fn main_file(folder: &Path, files: &[PathBuf]) -> Result<PathBuf> {
    let relative = |file: &PathBuf| file.strip_prefix(folder).unwrap_or(file).to_owned();
    let sources: Vec<&PathBuf> = files.iter().filter(|file| Language::of(file).is_some()).collect();
    let is_proper = |file: &&PathBuf| !is_auxiliary(&relative(file));
    let (mut candidates, auxiliary): (Vec<_>, Vec<_>) =
        starting_points(&sources, is_proper)?.into_iter().partition(is_proper);
    if candidates.is_empty() {
        // The compiler is the best at saying what is wrong with a source that has no `main`. But if
        // `test.py` imports `helper.py`, either may be the program.
        candidates = sources.iter().copied().filter(is_proper).chain(auxiliary).collect();
    }
    if candidates.is_empty() {
        candidates = sources;
    }
    if candidates.is_empty() {
        // An executable counts only without sources, because it may have been built from older ones.
        candidates = files.iter().filter(|file| is_executable(file)).collect();
    }
    let is_one_language = candidates.windows(2).all(|pair| Language::of(pair[0]) == Language::of(pair[1]));
    let is_called_main = |file: &&&PathBuf| stem(file).trim_matches('_').eq_ignore_ascii_case("main");
    let called_main: Vec<_> = candidates.iter().filter(is_called_main).collect();
    match (&candidates[..], &called_main[..]) {
        ([], _) => bail!(
            "`{}` holds no program: no executable, and no source file in {}",
            shown(folder),
            Language::NAMES
        ),
        ([file], _) => Ok(file.to_path_buf()),
        // Files in different top folders are rather the programs of different people.
        (_, [file]) if is_one_language && candidates.iter().all(|other| is_within(other, file)) => {
            Ok(file.to_path_buf())
        }
        _ => bail!(
            "`{}` holds more than one possible program: {}; name the file that you mean",
            shown(folder),
            words::list(candidates.iter().map(|file| shown(&relative(file))))
        ),
    }
}

/// Whether `file` is beside `main`, or in a folder beside it.
fn is_within(file: &Path, main: &Path) -> bool {
    main.parent().is_some_and(|folder| file.starts_with(folder))
}

fn has_usual_name(file: &Path) -> bool {
    USUAL_NAMES.contains(&&*stem(file).to_lowercase())
}

/// The sources that have a `main`, and the scripts that no other imports. `is_proper` is false of tests,
/// which may import a script such as `bot.py` without making it a module.
fn starting_points<'a>(
    files: &[&'a PathBuf],
    is_proper: impl Fn(&&PathBuf) -> bool,
) -> Result<Vec<&'a PathBuf>> {
    let sources = files.iter().filter_map(|file| Some(Source::read(file, Language::of(file)?)));
    let sources = sources.collect::<Result<Vec<_>>>()?;
    let starts = |source: &&Source| {
        let mut importers = sources.iter().filter(|other| other.imports(source));
        if source.has_main {
            // A module of `bot.py` may have a `main` that tests it. But `train.py` may import the program.
            !importers.any(|other| has_usual_name(other.file) && is_proper(&other.file))
        } else {
            let is_module = importers.any(|other| !has_usual_name(source.file) || is_proper(&other.file));
            source.language.is_interpreted() && stem(source.file) != "__init__" && !is_module
        }
    };
    Ok(sources.iter().filter(starts).map(|source| source.file).collect())
}

/// What a source file's text says about its part in the program.
struct Source<'a> {
    file: &'a PathBuf,
    language: Language,
    has_main: bool,
    imported_names: HashSet<String>,
}

impl<'a> Source<'a> {
    fn read(file: &'a PathBuf, language: Language) -> Result<Self> {
        let text = read(file)?;
        let names = |text: &str| -> Vec<String> {
            text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).map(String::from).collect()
        };
        let imported_names = match language {
            // A class of the same package needs no import.
            Language::Java => names(&regex!(r"class\s+\w+").replace_all(&bare_code(&text), "")),
            Language::Python | Language::JavaScript => {
                let statement = regex!(
                    r"(?m)^[ \t]*(from|import)\b[^(\n#]*(\([^)]*)?|\b(require|import|from)\s*\(?\s*['\x22].*"
                );
                statement.find_iter(&text).flat_map(|found| names(found.as_str())).collect()
            }
            _ => Vec::new(),
        };
        Ok(Self {
            file,
            language,
            has_main: language.has_main(&text),
            imported_names: HashSet::from_iter(imported_names),
        })
    }

    fn imports(&self, other: &Self) -> bool {
        // JavaScript imports `lib/index.js` as `lib`.
        let folder = other.file.parent().filter(|_| stem(other.file) == "index").map(stem);
        let is_named =
            folder.into_iter().chain([stem(other.file)]).any(|name| self.imported_names.contains(name));
        is_named && self.file != other.file && self.language == other.language
    }
}
