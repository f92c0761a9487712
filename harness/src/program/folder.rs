//! Finds the one program in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::executable::is_executable;
use super::language::{Language, read, regex, stem};
use crate::output::shown;
use crate::words;

const MOST_FILES: usize = 10_000;

/// Folders that tools fill, with files that nobody handed in as the program.
const GENERATED: [&str; 6] = ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "target", "venv"];

/// The files in `folder` and below it, sorted, without hidden and generated ones.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || GENERATED.contains(&&*name))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let entries = entries.take(MOST_FILES + 1).collect::<Result<Vec<_>, _>>();
    let entries = entries.with_context(|| format!("cannot read `{}`", shown(folder)))?;
    ensure!(entries.len() <= MOST_FILES, "`{}` holds more than {MOST_FILES} files", shown(folder));
    Ok(entries.into_iter().map(DirEntry::into_path).filter(|path| path.is_file()).collect())
}

/// Whether a path within a program's folder is that of a test, an example or a build script.
pub(super) fn is_auxiliary(relative: &Path) -> bool {
    let pattern = regex!(
        r"(?x) (^|/) ([Tt]ests?|examples|benches)/
        | (^|/) (test_[^/]* | Test[A-Z][^/]* | tests? | conftest | setup | build | __init__) \.\w+$
        | ([_.]test | \.spec | \.config | Tests?) \.\w+$"
    );
    pattern.is_match(&relative.to_string_lossy())
}

/// The one of `files` in which the program of `folder` starts.
pub(super) fn main_file(folder: &Path, files: &[PathBuf]) -> Result<PathBuf> {
    let relative = |file: &PathBuf| file.strip_prefix(folder).unwrap_or(file).to_owned();
    let sources = files.iter().filter(|file| Language::of(file).is_some());
    let (auxiliary, sources): (Vec<_>, Vec<_>) = sources.partition(|file| is_auxiliary(&relative(file)));
    let sources = if sources.is_empty() { auxiliary } else { sources };
    let mut candidates = starting_points(&sources)?;
    if candidates.is_empty() {
        // The compiler is the best at saying what is wrong with a source that has no `main`.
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

/// The sources that have a `main`, and the scripts that no other imports.
fn starting_points<'a>(sources: &[&'a PathBuf]) -> Result<Vec<&'a PathBuf>> {
    let texts = sources.iter().map(|file| read(file)).collect::<Result<Vec<_>>>()?;
    let imports: Vec<Vec<&str>> = texts.iter().map(|text| imported_names(text)).collect();
    let is_imported = |file: &PathBuf| {
        // JavaScript imports `lib/index.js` as `lib`.
        let name = file.parent().filter(|_| stem(file) == "index").map_or(stem(file), stem);
        (sources.iter().zip(&imports))
            .filter(|(other, _)| **other != file && Language::of(other) == Language::of(file))
            .any(|(_, names)| names.contains(&name) || names.contains(&stem(file)))
    };
    let starts = |(file, text): &(&&PathBuf, &String)| {
        Language::of(file).is_some_and(|it| it.has_main(text) || it.is_interpreted() && !is_imported(file))
    };
    Ok(sources.iter().zip(&texts).filter(starts).map(|(file, _)| *file).collect())
}

/// The names that appear in a script's import statements.
fn imported_names(text: &str) -> Vec<&str> {
    let statements = regex!(r"\b(import|from|require)\b\s*(\([^)]*\)|.*)").find_iter(text);
    statements
        .flat_map(|found| found.as_str().split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)))
        .collect()
}
