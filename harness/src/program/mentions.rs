//! The files that a program may read or write, going by the names in its command line and in its text.
//!
//! ```text
//! bot.py:      import search               search.py, and in turn what that mentions
//!              open("data/weights.txt")    data/weights.txt
//! ```
//!
//! This is a guess: it misses a name that is computed, and takes in one from a comment.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{self, Path, PathBuf};

use super::Program;

/// A larger file is not searched.
const LARGEST: u64 = 8 << 20;
const MOST_FILES: usize = 1000;
/// These, and those of the same names in `/usr` and `/usr/local`. People's own files may be in `/usr/src`.
const SYSTEM_FOLDERS: [&str; 11] =
    ["bin", "dev", "etc", "include", "lib", "lib64", "libexec", "proc", "sbin", "share", "sys"];
/// On a line with one of these, any word may be a module's name.
const IMPORT_WORDS: [&str; 4] = ["import", "from", "require", "use"];

impl Program {
    /// The files that it mentions and that exist now, other than its own, as absolute paths.
    pub fn mentioned_files(&self) -> BTreeSet<PathBuf> {
        let here =
            self.working_folder().map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned);
        let mut found: BTreeSet<PathBuf> = self.argument_files(&here).collect();
        let (mut pending, mut searched) = (self.own_files().to_vec(), HashSet::new());
        let is_script =
            |file: &&PathBuf| self.own_files().iter().any(|own| own.extension() == file.extension());
        pending.extend(found.iter().filter(|file| file.extension() == Some("class".as_ref())).cloned());
        while let Some(file) = pending.pop().filter(|_| found.len() < MOST_FILES) {
            if is_users(&file)
                && file.metadata().is_ok_and(|it| it.len() <= LARGEST)
                && searched.insert(file.clone())
            {
                let mentioned = mentioned_in(&file, &here);
                pending.extend(
                    mentioned
                        .iter()
                        .filter(|file| is_script(file) || super::Language::of(file).is_some())
                        .cloned(),
                );
                found.extend(mentioned);
            }
        }
        found.retain(|file| !self.own_files().contains(file));
        found
    }

    /// As in `weights.txt` or `--weights=w.txt`, and the class files that Java would take the arguments for.
    fn argument_files(&self, here: &Path) -> impl Iterator<Item = PathBuf> {
        let words = self.arguments().iter().filter_map(|argument| argument.to_str());
        let words =
            words.flat_map(|word| std::iter::once(word).chain(word.split_once('=').map(|(_, value)| value)));
        let paths: Vec<PathBuf> = words.clone().map(|word| here.join(word)).collect();
        let folders = paths.iter().map(PathBuf::as_path).filter(|path| path.is_dir()).chain([here]);
        let classes = folders
            .flat_map(|folder| words.clone().map(|name| folder.join(name.replace('.', "/") + ".class")));
        let classes: Vec<PathBuf> = classes.collect();
        paths
            .into_iter()
            .chain(classes)
            .filter(|file| file.is_file())
            .filter_map(|file| path::absolute(file).ok())
    }
}

/// Whether it is a file that is not part of the system.
fn is_users(file: &Path) -> bool {
    let mut below = ["/", "/usr", "/usr/local"].into_iter().filter_map(|root| file.strip_prefix(root).ok());
    file.is_file() && !below.any(|rest| SYSTEM_FOLDERS.iter().any(|folder| rest.starts_with(folder)))
}

/// The files that the words in `file` name, from its own folder or from `here`.
fn mentioned_in(file: &Path, here: &Path) -> BTreeSet<PathBuf> {
    let bytes = fs::read(file).unwrap_or_default();
    let (text, extension) = (String::from_utf8_lossy(&bytes), file.extension().unwrap_or_default().display());
    let mut names = HashSet::new();
    for line in text.lines() {
        let words = line
            .split(|c: char| !(c.is_alphanumeric() || "_-./$".contains(c)))
            .filter(|word| !word.is_empty());
        // A class file names the other classes that it uses.
        let imports = file.extension() == Some("class".as_ref())
            || words.clone().any(|word| IMPORT_WORDS.contains(&word));
        // In `from ideas import search`, `search` may be a module inside `ideas`.
        let package = words.clone().skip_while(|&word| word != "from").nth(1);
        let package =
            package.map(|word| word.trim_start_matches('.').replace('.', "/")).filter(|it| !it.is_empty());
        for word in words.filter(|word| imports || word.len() > 1) {
            names.extend(
                package.iter().flat_map(|it| [format!("{it}/{word}.py"), format!("{it}/{word}/__init__.py")]),
            );
            // In `$HOME/a.txt` or `folder + "/a.txt"`, the name may be only the end of the word.
            names.extend([word, word.split_once('/').map_or(word, |(_, rest)| rest)].map(str::to_owned));
            if imports {
                let module = if word.contains('/') {
                    word.to_owned()
                } else {
                    word.trim_start_matches('.').replace('.', "/")
                };
                names.extend([format!("{module}.{extension}"), format!("{module}/__init__.py")]);
            }
        }
    }
    let folders = BTreeSet::from([file.parent().unwrap_or(here), here]);
    let paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths.filter(|path| is_users(path)).filter_map(|path| path::absolute(path).ok()).collect()
}
