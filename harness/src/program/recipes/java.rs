//! Java: `javac` refuses a byte order mark, and a public class in a file of another name. So it is given
//! copies, which are decoded and named after their classes.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Sources, argument, file_names};
use crate::program::Program;
use crate::program::cache::{self, Inputs, Recipe};
use crate::program::compiler::Compiler;
use crate::program::language::{Language, bare_code, read, regex, stem, words};

/// One thread for collecting garbage, and no file in `/tmp`.
const JAVA_OPTIONS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp"];

pub(super) fn build(sources: &Sources) -> Result<Program> {
    let (javac, java) = (Compiler::find(&["javac"])?, Compiler::find(&["java"])?);
    let main = Unit::read(sources, &sources.main)?;
    // A file with its own `main` is likelier someone else's program than a part of this one.
    let mut choices = vec![units(sources, &main, false)?, units(sources, &main, true)?];
    choices.dedup_by_key(|units| units.len());
    let recipe = |units: &Vec<Unit>| {
        let copies: Vec<_> = units.iter().map(|unit| (unit.proper_path(), unit.text.clone())).collect();
        let options = ["-nowarn", "-encoding", "UTF-8", "-cp", "."].map(OsString::from);
        Recipe {
            compiler: javac.clone(),
            root: sources.root.clone(),
            arguments: options.into_iter().chain(copies.iter().map(|(path, _)| argument(path))).collect(),
            output: Some(("-d", "")),
            sources: units.iter().map(|unit| unit.file.clone()).collect(),
            inputs: Inputs::Copies(copies),
        }
    };
    let build = cache::build(&choices.iter().map(recipe).collect::<Vec<_>>())?;
    let class = main.main_class.as_ref().context("it has no method `main`")?;
    let class = main.package.iter().chain([class]).cloned().collect::<Vec<_>>().join(".");
    let options = JAVA_OPTIONS.map(OsString::from).into_iter();
    let arguments = options.chain([build.folder.into(), class.into()]).collect();
    Ok(Program { compiler: Some(java.clone()), ..Program::new(java.path, arguments, build.sources) })
}

/// `main`, and the files that declare the classes which it uses, directly or not.
fn units(sources: &Sources, main: &Unit, with_other_mains: bool) -> Result<Vec<Unit>> {
    let is_java = |file: &&PathBuf| Language::of(file) == Some(Language::Java);
    let mut spare = (sources.folder.iter().flatten().filter(is_java))
        .map(|file| Unit::read(sources, file))
        .collect::<Result<Vec<_>>>()?;
    let (mut units, mut next) = (vec![main.clone()], 0);
    while let Some(user) = units.get(next).cloned() {
        if sources.folder.is_none() {
            for file in user.files_named(&sources.root) {
                spare.push(Unit::read(sources, &file)?);
            }
        }
        for unit in &spare {
            let is_declared = |class: &String| {
                units.iter().any(|taken| taken.package == unit.package && taken.classes.contains(class))
            };
            let is_wanted = unit.classes.iter().any(|class| user.words.contains(class))
                && !unit.classes.iter().any(is_declared);
            if is_wanted && (with_other_mains || unit.main_class.is_none()) {
                units.push(unit.clone());
            }
        }
        next += 1;
    }
    Ok(units)
}

/// A source file, and what it declares.
#[derive(Clone, Default)]
struct Unit {
    /// Relative to the root of the sources.
    file: PathBuf,
    text: String,
    /// The parts of its package's name.
    package: Vec<String>,
    /// Its top-level classes, interfaces, enums and records.
    classes: Vec<String>,
    public_class: Option<String>,
    /// The class with the method `main`, as the virtual machine names it: `Outer$Inner`.
    main_class: Option<String>,
    words: BTreeSet<String>,
    /// What it imports, as paths: `util/Grid`, `util/*`.
    imports: Vec<PathBuf>,
}

impl Unit {
    fn read(sources: &Sources, file: &Path) -> Result<Self> {
        let text = read(&sources.root.join(file))?;
        let code = bare_code(&text);
        let words = words(&code).map(String::from).collect();
        let mut unit = Self { file: file.to_owned(), text, words, ..Self::default() };
        let tokens = regex!(
            r"(?x) \b(?<keyword>package|import) \s+ (static\s+)? (?<path>[^\s;]+)
            | \b(class|interface|enum|record) \s+ (?<class>[^\s<({;,)]+)
            | \b(?<main>void\s+main)\s*\( | \bpublic\b | [{};]"
        );
        // For each open brace, the class that it starts, if any.
        let mut blocks: Vec<Option<String>> = Vec::new();
        let (mut class, mut is_public) = (None, false);
        for token in tokens.captures_iter(&code) {
            if let Some(path) = token.name("path").map(|path| path.as_str().split('.')) {
                match &token["keyword"] {
                    "package" => unit.package = path.map(String::from).collect(),
                    _ => unit.imports.push(path.collect()),
                }
            } else if let Some(name) = token.name("class").map(|name| name.as_str().to_owned()) {
                if blocks.is_empty() {
                    unit.classes.push(name.clone());
                    unit.public_class = unit.public_class.or(is_public.then(|| name.clone()));
                }
                class = Some(name);
            } else if token.name("main").is_some() {
                let name = blocks.iter().flatten().cloned().collect::<Vec<_>>().join("$");
                if unit.main_class.is_none() || unit.public_class.as_ref() == Some(&name) {
                    unit.main_class = Some(if name.is_empty() { stem(file).to_owned() } else { name });
                }
            } else {
                is_public = &token[0] == "public";
                match &token[0] {
                    "{" => blocks.push(class.take()),
                    "}" => drop(blocks.pop()),
                    _ => class = None,
                }
            }
        }
        Ok(unit)
    }

    /// The path that `javac` expects.
    fn proper_path(&self) -> PathBuf {
        let name = self.public_class.as_deref().unwrap_or(stem(&self.file));
        PathBuf::from_iter(&self.package).join(format!("{name}.java"))
    }

    /// The files that are named after a word in this one, in its own package or one that it imports.
    fn files_named(&self, root: &Path) -> Vec<PathBuf> {
        let own = self.file.parent().unwrap_or(Path::new(""));
        let top = own.join(PathBuf::from_iter(self.package.iter().map(|_| "..")));
        // A static import names a member of a class, so its package is one step further up.
        let imported = self.imports.iter().flat_map(|path| path.ancestors().skip(1).take(2));
        let imported = imported.filter(|package| *package != "").map(|package| top.join(package));
        let files = std::iter::once(own.to_owned()).chain(imported).flat_map(|folder| {
            file_names(&root.join(&folder)).into_iter().map(move |name| folder.join(name))
        });
        files
            .filter(|file| Language::of(file) == Some(Language::Java) && self.words.contains(stem(file)))
            .collect()
    }
}
