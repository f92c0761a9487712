//! C and C++: which files are compiled, and which are only included.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Sources, argument};
use crate::program::cache::{self, Inputs, Recipe};
use crate::program::compiler::Compiler;
use crate::program::language::{Language, read, regex};

const C_COMPILERS: [&str; 3] = ["cc", "gcc", "clang"];

pub(super) fn recipe(sources: &Sources, language: Language) -> Result<Recipe> {
    let (compilers, standard, name) = match language {
        Language::C => (C_COMPILERS, "-std=gnu17", "-xc"),
        _ => (["c++", "g++", "clang++"], "-std=gnu++2a", "-xc++"),
    };
    let header_folders: BTreeSet<&Path> =
        sources.others().filter(|file| is_header(file)).filter_map(|file| file.parent()).collect();
    let Files { compiled, included } = Files::find(sources, language, &header_folders)?;
    // Contest solutions often read from a file of their own unless `ONLINE_JUDGE` is defined.
    let options = [standard, "-O2", "-pthread", "-DONLINE_JUDGE", "-w", name];
    let mut recipe = sources.recipe(&Compiler::find(&compilers)?, &options, compiled);
    for folder in header_folders {
        // Unlike with `-I`, a header of the user's called `time.h` does not hide `<time.h>`.
        recipe.arguments.extend(["-iquote".into(), argument(folder), "-idirafter".into(), argument(folder)]);
    }
    recipe.arguments.push("-lm".into());
    // These go into the cache's key, so a new header is noticed even if the last build did without it.
    recipe.sources.extend(included);
    Ok(Recipe { inputs: Inputs::ListedBy("-M"), ..recipe })
}

/// Builds a shared library from the text of a C file of our own.
pub(crate) fn shared_library(text: &str) -> Result<PathBuf> {
    let recipe = Recipe {
        compiler: Compiler::find(&C_COMPILERS)?,
        root: PathBuf::new(),
        arguments: ["-shared", "-fPIC", "-O2", "library.c", "-ldl"].map(Into::into).into(),
        output: Some(("-o", "library.so")),
        sources: Vec::new(),
        inputs: Inputs::Copies(vec![("library.c".into(), text.to_owned())]),
    };
    Ok(cache::build(&[recipe])?.folder.join("library.so"))
}

/// The user's files, relative to the root of the sources.
struct Files {
    compiled: Vec<PathBuf>,
    included: Vec<PathBuf>,
}

impl Files {
    /// Starts from the main file and the rest of a named folder. `util.h` also brings in `util.c`.
    fn find(sources: &Sources, language: Language, header_folders: &BTreeSet<&Path>) -> Result<Self> {
        let real = |file: &Path| sources.root.join(file).canonicalize().ok().filter(|path| path.is_file());
        let is_source = |file: &Path| [Some(language), Some(Language::C)].contains(&Language::of(file));
        let (mut compiled, mut included) = (Vec::new(), Vec::new());
        let mut pending: Vec<PathBuf> = sources.others().filter(|file| is_source(file)).cloned().collect();
        pending.push(sources.main.clone());
        let mut seen = BTreeSet::new();
        while let Some(file) = pending.pop() {
            if !real(&file).is_some_and(|path| seen.insert(path)) {
                continue;
            }
            let text = read(&sources.root.join(&file))?;
            if is_source(&file) {
                if file != sources.main && language.has_main(&text) {
                    continue;
                }
                compiled.push(file.clone());
            } else {
                pending.extend(
                    ["c", "cc", "cpp", "cxx"]
                        .map(|it| file.with_extension(it))
                        .into_iter()
                        .filter(|it| is_source(it)),
                );
            }
            for found in regex!(r#"(?m)^\s*#.*?include\s*\(?\s*["<]([^">\n]+)"#).captures_iter(&text) {
                let folders = file.parent().into_iter().chain(header_folders.iter().copied());
                for header in folders.map(|folder| folder.join(&found[1])).filter(|it| real(it).is_some()) {
                    pending.push(header.clone());
                    included.push(header);
                }
            }
        }
        // A source file that another includes would otherwise be defined twice.
        let real_included: Vec<_> = included.iter().map(|file| real(file)).collect();
        compiled.retain(|file| *file == sources.main || !real_included.contains(&real(file)));
        Ok(Self { compiled, included })
    }
}

fn is_header(file: &Path) -> bool {
    file.extension().is_some_and(|extension| ["h", "hh", "hpp", "hxx"].iter().any(|it| extension == *it))
}
