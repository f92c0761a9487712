//! The languages that tiltyard builds, and the little that it needs to know about their source text.

use std::path::Path;

use anyhow::Result;

use crate::input::Input;

/// A regular expression that is compiled on first use.
macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}
pub(super) use regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Go,
    Java,
    Python,
    JavaScript,
}

impl Language {
    pub const NAMES: &str = "C, C++, Rust, Go, Java, Python or JavaScript";

    /// The language of a file, by its extension.
    pub fn of(file: &Path) -> Option<Self> {
        let extension = file.extension()?.to_str()?;
        Some(match &*extension.to_lowercase() {
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "go" => Self::Go,
            "java" => Self::Java,
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            _ => return None,
        })
    }

    /// Whether a file can be run without a `main` function.
    pub fn is_interpreted(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }

    /// Whether `text` defines `main` or, if it is a script, tests that it is the one being run.
    pub fn has_main(self, text: &str) -> bool {
        match self {
            Self::C | Self::Cpp => regex!(r"(^|[^\w.>:])main\s*\(").is_match(&bare_code(text)),
            Self::Rust | Self::Go => regex!(r"\b(fn|func)\s+main\s*\(").is_match(&bare_code(text)),
            Self::Java => regex!(r"\bvoid\s+main\s*\(").is_match(&bare_code(text)),
            Self::Python => regex!(r"(?m)^if\b.*__main__").is_match(text),
            Self::JavaScript => text.contains("require.main"),
        }
    }
}

/// A source file's text. Bytes that are not UTF-8, as in an old editor's comments, become U+FFFD.
pub(super) fn read(file: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&Input::read(Some(file))?.bytes).0.into_owned())
}

/// `text` without the comments, strings and character literals of the C family.
pub(super) fn bare_code(text: &str) -> String {
    let skipped = regex!(r#"//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'"#);
    skipped.replace_all(text, " ").into_owned()
}

/// The identifiers and numbers in `text`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// A file's name without its extension.
pub(super) fn stem(file: &Path) -> &str {
    file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
