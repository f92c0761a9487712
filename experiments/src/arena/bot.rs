//! A bot as a user names it: built in, a program, or a command line, with an optional `LABEL=`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tiltyard_algos::territory::FINGERPRINT;
use tiltyard_algos::territory::bots::{BUILTINS, Spec, SpecError};
use tiltyard_algos::text::{self, quote};

use super::Entrant;
use super::remote::External;
use crate::process::Program;
use crate::records::Digest;

const LONGEST_LABEL: usize = 200;

pub struct Bot {
    pub label: String,
    /// The bot without its label, as the command line takes it.
    text: String,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Builtin(Spec),
    External(External),
}

impl Bot {
    pub fn builtin(spec: Spec) -> Self {
        Self { label: spec.to_string(), text: spec.to_string(), kind: Kind::Builtin(spec) }
    }

    /// Reads every bot, so that one message names all that are wrong, and makes their labels distinct.
    pub fn parse_all(texts: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        let (mut bots, mut faults) = (Vec::new(), Vec::new());
        for text in texts {
            match Self::parse(text.as_ref()) {
                Ok(bot) => bots.push(bot),
                Err(fault) => faults.push(format!("{fault:#}")),
            }
        }
        match &faults[..] {
            [] => Ok(with_distinct_labels(bots)),
            [fault] => bail!("{fault}"),
            _ => bail!("{} bots cannot be run:\n  {}", faults.len(), faults.join("\n  ")),
        }
    }

    /// An `=` may also belong to a setting, a path or an argument, so a label is the last resort.
    pub fn parse(text: &str) -> Result<Self> {
        let mut fault = match Self::unlabelled(text) {
            Ok(bot) => return Ok(bot),
            Err(fault) => fault,
        };
        let splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
        for (attempt, (label, rest)) in splits.filter(|(label, _)| could_be_label(label)).enumerate() {
            match Self::unlabelled(rest) {
                Ok(bot) => {
                    let is_short = label.chars().count() <= LONGEST_LABEL;
                    ensure!(is_short, "the label {} is over {LONGEST_LABEL} characters long", quote(label));
                    return Ok(Self { label: label.trim().to_owned(), ..bot });
                }
                Err(likelier) if attempt == 0 => fault = likelier,
                Err(_) => {}
            }
        }
        Err(fault)
    }

    fn unlabelled(text: &str) -> Result<Self> {
        let text = text.trim();
        let program = match text.parse() {
            Ok(spec) => return Ok(Self::builtin(spec)),
            Err(SpecError::BadSetting(message)) => bail!(message),
            Err(SpecError::UnknownBot(_)) => find_program(text)?,
        };
        Ok(Self {
            label: text.to_owned(),
            text: text.to_owned(),
            kind: Kind::External(External::new(program)),
        })
    }

    /// What the records say of it.
    pub(super) fn entrant(&self) -> Result<Entrant> {
        let mut code = BTreeMap::new();
        match &self.kind {
            Kind::Builtin(_) => {
                drop(code.insert("tiltyard's built-in code".to_owned(), FINGERPRINT.to_owned()))
            }
            Kind::External(External { program, .. }) => {
                let mut files = vec![("its program".to_owned(), program.path().to_owned())];
                files.extend(argument_files(program).map(|file| (file.display().to_string(), file)));
                for (name, file) in files {
                    let digest =
                        Digest::of_file(&file).with_context(|| format!("cannot read {}", file.display()))?;
                    code.insert(name, digest.to_string());
                }
            }
        }
        Ok(Entrant { label: self.label.clone(), bot: self.text.clone(), code })
    }
}

/// The second `random` becomes `random#2`.
pub(super) fn with_distinct_labels(mut bots: Vec<Bot>) -> Vec<Bot> {
    let mut taken: HashSet<String> = HashSet::new();
    let repeats: Vec<&mut Bot> = bots.iter_mut().filter(|bot| !taken.insert(bot.label.clone())).collect();
    for bot in repeats {
        let mut numbered = (2..).map(|number| format!("{}#{number}", bot.label));
        bot.label = numbered.find(|label| taken.insert(label.clone())).expect("the numbers do not run out");
    }
    bots
}

/// Not the start of a built-in bot's settings, nor of a command line.
fn could_be_label(text: &str) -> bool {
    let has_settings = text.split_once(':').is_some_and(|(name, _)| name.parse::<Spec>().is_ok());
    let has_arguments =
        text.trim().split_once(' ').is_some_and(|(first, _)| Program::resolve(&[first]).is_ok());
    !(text.trim().is_empty() || has_settings || has_arguments || text.contains(" -"))
}

fn find_program(text: &str) -> Result<Program> {
    ensure!(!text.is_empty(), "a bot's name is empty");
    // A path needs no quotes, whatever it holds.
    if Path::new(text).is_file() {
        return Program::resolve(&[if text.contains('/') { text.to_owned() } else { format!("./{text}") }]);
    }
    let words =
        shlex::split(text).with_context(|| format!("the bot {} has an unclosed quote", quote(text)))?;
    Program::resolve(&words).map_err(|fault| match &words[..] {
        [word] if !word.contains('/') && !Path::new(word).exists() => {
            let name = word.split_once(':').map_or(&**word, |(name, _)| name);
            anyhow!(text::unknown("bot or program", name, BUILTINS.iter().map(|bot| bot.name)))
        }
        [_, _, ..] => fault.context(format!("in the bot {}", quote(text))),
        _ => fault,
    })
}

/// The arguments that name a file, and the class files that Java would take them for.
fn argument_files(program: &Program) -> impl Iterator<Item = PathBuf> {
    let arguments = program.arguments().iter().map(Path::new);
    let folders = arguments.clone().filter(|argument| argument.is_dir()).chain([Path::new("")]);
    let classes = folders.flat_map(|folder| {
        let class = |name: &std::ffi::OsString| format!("{}.class", name.to_string_lossy().replace('.', "/"));
        program.arguments().iter().map(move |name| folder.join(class(name)))
    });
    arguments.map(Path::to_owned).chain(classes).filter(|file| file.is_file())
}
