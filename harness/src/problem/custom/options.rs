//! The options that describe a problem, from the command line and from a folder's `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use serde::Deserialize;
use tiltyard_core::format::LARGEST_SIZE;
use tiltyard_core::text::ParseError;

use crate::input::Input;
use crate::output::shown;

pub const SETTINGS: &str = "problem.toml";

#[derive(Clone, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    /// A program to check: a source file, a folder, an executable or a command, after any LABEL=. Repeatable
    #[arg(long = "program", value_name = "PROGRAM", num_args = 1)]
    #[serde(alias = "program", deserialize_with = "one_or_many")]
    pub programs: Vec<String>,
    /// The time for a case [default: 2000 for your program, 5000 for a reference or an implementation in Rust]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_MS))]
    #[serde(alias = "time_ms")]
    pub time_ms: Option<u64>,
    /// Your program's memory [default: 1024]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(8..=MOST_MB))]
    #[serde(alias = "memory_mb")]
    pub memory_mb: Option<u64>,
    /// The shape and the limits of the input
    #[arg(long, value_name = "FILE", help_heading = OWN)]
    pub format: Option<PathBuf>,
    /// The program that is trusted
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    pub reference: Option<String>,
    /// The statement's samples: .in files, with .ans or .out beside them
    #[arg(long, value_name = "DIR", help_heading = OWN)]
    pub samples: Option<PathBuf>,
    /// Prints a case. {seed} and {size} in it are replaced; with no {seed}, the seed is appended
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    pub generator: Option<String>,
    /// Reads a case, and exits with 0 or 42 if it is valid
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    pub validator: Option<String>,
    /// Accept a number within E of the reference's, absolutely or relatively
    #[arg(long, value_name = "E", help_heading = OWN, conflicts_with_all = ["checker", "output_validator"])]
    pub tolerance: Option<f64>,
    /// Tell `YES` from `yes` in answers
    #[arg(long, help_heading = OWN, conflicts_with_all = ["checker", "output_validator"])]
    #[serde(alias = "match_case")]
    pub match_case: bool,
    /// Judges answers as a testlib checker does
    #[arg(long, value_name = "PROGRAM", help_heading = OWN, conflicts_with = "output_validator")]
    pub checker: Option<String>,
    /// Judges answers as a Kattis output validator does
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    #[serde(alias = "output_validator")]
    pub output_validator: Option<String>,
    /// The size of the largest cases [default: a format's limits; for {size}, 100, or 100000 with a validator]
    #[arg(long, value_name = "N", help_heading = OWN, value_parser = value_parser!(u64).range(1..=LARGEST_SIZE as u64))]
    #[serde(alias = "max_size")]
    pub max_size: Option<u64>,
}

const OWN: &str = "A problem of your own";
const MOST_MS: u64 = 3_600_000;
const MOST_MB: u64 = 1_000_000;

fn one_or_many<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a program in quotes, or a list of them")]
    enum Programs {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Programs::deserialize(from)? {
        Programs::One(program) => vec![program],
        Programs::Many(programs) => programs,
    })
}

impl Options {
    /// The options that only a problem of one's own takes, as words for a command line.
    pub fn own_words(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let with_values = words([
            ("--format", path(&self.format)),
            ("--reference", self.reference.clone()),
            ("--samples", path(&self.samples)),
            ("--generator", self.generator.clone()),
            ("--validator", self.validator.clone()),
            ("--tolerance", self.tolerance.map(|it| format!("{it:e}"))),
            ("--checker", self.checker.clone()),
            ("--output-validator", self.output_validator.clone()),
            ("--max-size", self.max_size.map(|it| it.to_string())),
        ]);
        with_values.into_iter().chain(self.match_case.then(|| "--match-case".to_owned())).collect()
    }

    /// The same with the limits: all but the programs.
    pub fn words(&self) -> Vec<String> {
        let limits = [("--time-ms", self.time_ms), ("--memory-mb", self.memory_mb)];
        [self.own_words(), words(limits.map(|(flag, value)| (flag, value.map(|it| it.to_string()))))].concat()
    }

    /// These options, and those of the `problem.toml` in `folder` for whatever they leave open.
    pub fn over_folder(&self, folder: &Path) -> Result<Self> {
        let path = folder.join(SETTINGS);
        let saved: Self = Input::read(Some(&path))?.parse(|text| {
            toml::from_str(text).map_err(|error| {
                let before = &text[..error.span().map_or(0, |span| span.start)];
                ParseError::new(before.matches('\n').count() + 1, error.message())
            })
        })?;
        saved.check().with_context(|| shown(&path))?;
        let own = self.clone();
        let program =
            |own: Option<String>, saved: Option<String>| own.or(saved.map(|it| within(folder, &it)));
        let file = |own: Option<PathBuf>, saved: Option<PathBuf>| own.or(saved.map(|it| join(folder, it)));
        let judging = if own.ways_to_judge() > 0 { Self::default() } else { saved.clone() };
        Ok(Self {
            programs: match own.programs.is_empty() {
                true => saved.programs.iter().map(|it| labelled(folder, it)).collect(),
                false => own.programs,
            },
            time_ms: own.time_ms.or(saved.time_ms),
            memory_mb: own.memory_mb.or(saved.memory_mb),
            format: file(own.format, saved.format),
            reference: program(own.reference, saved.reference),
            samples: file(own.samples, saved.samples),
            generator: program(own.generator, saved.generator),
            validator: program(own.validator, saved.validator),
            tolerance: own.tolerance.or(judging.tolerance),
            match_case: own.match_case || saved.match_case,
            checker: program(own.checker, judging.checker),
            output_validator: program(own.output_validator, judging.output_validator),
            max_size: own.max_size.or(saved.max_size),
        })
    }

    /// What the command line's parser would have refused, and more.
    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.ways_to_judge() <= 1, "give only one of tolerance, checker and output-validator");
        ensure!(
            self.tolerance.is_none_or(|it| it.is_finite() && it >= 0.0),
            "the tolerance must be a number such as 1e-6"
        );
        for (name, value, low, high) in [
            ("time-ms", self.time_ms, 1, MOST_MS),
            ("memory-mb", self.memory_mb, 8, MOST_MB),
            ("max-size", self.max_size, 1, LARGEST_SIZE as u64),
        ] {
            ensure!(value.is_none_or(|it| (low..=high).contains(&it)), "{name} must be from {low} to {high}");
        }
        Ok(())
    }

    fn ways_to_judge(&self) -> usize {
        [self.tolerance.is_some(), self.checker.is_some(), self.output_validator.is_some()]
            .into_iter()
            .filter(|&it| it)
            .count()
    }
}

fn words<const N: usize>(options: [(&str, Option<String>); N]) -> Vec<String> {
    options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten().collect()
}

fn join(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    if folder == "." { path.as_ref().to_owned() } else { folder.join(path) }
}

/// The same as [`within`], under the name that it has in the folder.
fn labelled(folder: &Path, program: &str) -> String {
    match within(folder, program) {
        moved if moved == program || program.contains('=') || program.contains(" -") => moved,
        moved => format!("{program}={moved}"),
    }
}

/// A program as it was named in `folder`, for use from the current folder.
fn within(folder: &Path, program: &str) -> String {
    // A name that is only in the current folder must not be taken from there.
    let moved = |word: &str| {
        let is_file = folder.join(word).exists() || Path::new(word).is_file();
        (is_file && !word.is_empty()).then(|| join(folder, word).to_string_lossy().into_owned())
    };
    let command = |text: &str| {
        let words = shlex::split(text)?;
        let quoted = |word: &String| {
            Some(shlex::try_quote(&moved(word).unwrap_or_else(|| word.clone())).ok()?.into_owned())
        };
        words
            .iter()
            .any(|word| moved(word).is_some())
            .then(|| Some(words.iter().map(quoted).collect::<Option<Vec<_>>>()?.join(" ")))?
    };
    let after_label = || {
        let (label, rest) = program.split_once('=').filter(|(label, _)| !label.trim().contains(' '))?;
        Some(format!("{label}={}", moved(rest.trim()).or_else(|| command(rest))?))
    };
    moved(program).or_else(after_label).or_else(|| command(program)).unwrap_or_else(|| program.to_owned())
}
