//! Finds the files of a statement's samples, and of saved cases.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::input::Input;
use crate::output::shown;

pub struct Sample {
    pub path: PathBuf,
    pub input: String,
    pub answer: Option<String>,
}

/// The files of `folder` with one of `extensions`, in any case, in order of name. Hidden ones are left out.
pub fn files(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot open the folder {}", shown(folder)))?;
    let is_wanted = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && path.is_file()
            && path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
    };
    let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()).filter(is_wanted));
    paths.sort();
    Ok(paths)
}

pub fn read(folder: &Path) -> Result<Vec<Sample>> {
    let (inputs, answers) =
        (files(folder, &["in"])?, [files(folder, &["ans"])?, files(folder, &["out"])?].concat());
    ensure!(
        !inputs.is_empty(),
        "{} holds no samples; name them like 1.in, with 1.ans or 1.out beside it",
        shown(folder)
    );
    let text = |path: &PathBuf| {
        Input::read(Some(path))?.parse(|text| Ok(text.replace("\r\n", "\n").replace('\r', "\n")))
    };
    let sample = |path: PathBuf| {
        let answer = answers.iter().find(|it| it.file_stem() == path.file_stem()).map(text).transpose()?;
        Ok(Sample { input: text(&path)?, answer, path })
    };
    inputs.into_iter().map(sample).collect()
}
