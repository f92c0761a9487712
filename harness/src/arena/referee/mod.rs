//! Games whose rules are in someone's program.
//!
//! ```text
//! --referee   we start it --> it starts the bots and plays --> it prints the result
//! --relay     we start it and the bots, and pass lines between them under our clocks
//! ```
//!
//! A referee that fails has played no game, so its failure is an error and never a forfeit.

mod command;
mod details;
mod pages;
mod process;
mod relay;
mod result;

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use self::details::Details;
use self::process::RefereeProgram;
use super::bot::{digest, name_of};
use super::connection::External;
use super::facts::Fact;
use super::game::{BuiltinBot, Divergence, Game, Outcome};
use super::limits::BotLimits;
use super::players::Players;
use super::record::GameRecord;
use crate::output;
use crate::program::Program;
use crate::records::Digest;

/// Who runs the bots.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// The referee does.
    Referee,
    /// We do.
    Relay,
}

/// A referee as the user asked for it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub kind: Kind,
    pub command: String,
    pub seats: usize,
    /// Whether a relay is sent a seed.
    #[serde(rename = "seed")]
    pub has_seed: bool,
}

/// The game that a referee plays. A board is a seed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Referee {
    #[serde(rename = "referee")]
    pub rules: Rules,
    /// The digest of each file of its code.
    code: BTreeMap<String, String>,
    /// None if it was only read from records.
    #[serde(skip)]
    program: Option<Arc<RefereeProgram>>,
}

impl Referee {
    /// Finds and builds the program, which may take `patience` for each answer.
    pub fn prepare(mut rules: Rules, patience: Option<Duration>, limits: BotLimits) -> Result<Self> {
        let program = Program::named(&rules.command).context("the referee cannot be run")?;
        let code = code(&program)?;
        let usual = Duration::from_secs(if rules.kind == Kind::Referee { 60 } else { 10 });
        let program = RefereeProgram {
            external: External::new(program),
            patience: patience.unwrap_or(usual),
            seats: rules.seats,
        };
        match rules.kind {
            Kind::Referee => command::check(&program, limits)?,
            Kind::Relay if rules.has_seed && relay::misreads_seed(&program, limits)? => {
                output::note("note: the referee takes its first line for ###Start, so it is sent no ###Seed");
                rules.has_seed = false;
            }
            Kind::Relay => {}
        }
        Ok(Self { rules, code, program: Some(Arc::new(program)) })
    }

    fn program(&self) -> Result<&RefereeProgram> {
        self.program.as_deref().context("a referee that was read from records cannot be run")
    }
}

/// The digests of the program, and of the code that it mentions. Any other file may be its log.
fn code(program: &Program) -> Result<BTreeMap<String, String>> {
    let is_code = |file: &PathBuf| {
        file.extension()
            .is_some_and(|extension| ["jar", "class", "py", "js", "sh"].iter().any(|it| extension == *it))
    };
    let mut files = program.own_files().to_vec();
    files.extend(program.mentioned_files().into_iter().filter(is_code));
    // An update of Java or Python does not make it another game.
    let is_on_path =
        |file: &Path| file.file_name().is_some_and(|name| which::which(name).is_ok_and(|it| it == file));
    if files.len() > 1 {
        files.retain(|file| file != program.path() || !is_on_path(file));
    }
    files.iter().map(|file| Ok((name_of(file)?, digest(file)?))).collect()
}

/// One of the two may know of more files, as when a bot that the referee mentions has joined.
impl PartialEq for Referee {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| BTreeSet::from_iter(it.code.values()));
        self.rules == other.rules && (own.is_subset(&others) || others.is_subset(&own))
    }
}

impl fmt::Display for Referee {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rules { kind, command, seats, has_seed } = &self.rules;
        let mut digests: Vec<&str> = self.code.values().map(String::as_str).collect();
        digests.sort_unstable();
        let (kind, digest) =
            (if *kind == Kind::Relay { "relay" } else { "referee" }, Digest::of(digests.concat()));
        let boards = if *has_seed { "seeds" } else { "unseeded games" };
        write!(f, "{boards} of the {kind} `{command}` (digest {:08x}) for {seats} players", digest.0 >> 32)
    }
}

/// A referee has no options but those that name it.
#[derive(clap::Args)]
pub struct NoOptions {}

impl Game for Referee {
    const NAME: &'static str = "Refereed";
    const FINGERPRINT: &'static str = "";
    const CHOICE: &'static str = "the game";

    type Options = NoOptions;
    type Builtin = Infallible;
    type Details = Details;

    fn new(_: &NoOptions) -> Result<Self> {
        bail!("this program has no game of its own; give --referee or --relay")
    }

    fn builtins() -> Vec<BuiltinBot> {
        Vec::new()
    }

    fn builtin(_: &str) -> Result<Option<Infallible>> {
        Ok(None)
    }

    fn given_boards(&self) -> Option<usize> {
        None
    }

    fn seats(&self) -> usize {
        self.rules.seats
    }

    fn opening(&self, limits: BotLimits) -> Result<Option<String>> {
        match self.rules.kind {
            Kind::Referee => Ok(None),
            Kind::Relay => relay::opening(self.program()?, self.rules.has_seed.then_some(0), limits),
        }
    }

    fn revived(&self, limits: BotLimits) -> Result<Self> {
        Self::prepare(self.rules.clone(), Some(Duration::from_secs(3600)), limits)
    }

    fn starts_bots(&self) -> bool {
        self.rules.kind == Kind::Referee
    }

    fn may_repeat_unseen(&self) -> bool {
        self.rules.kind == Kind::Relay
    }

    /// A referee's text may mention a bot, as in an example of its use.
    fn apart_from(mut self, bots_files: &[String]) -> Self {
        let own = self.program.iter().flat_map(|it| it.external.program.own_files());
        let own = Vec::from_iter(own.filter_map(|file| name_of(file).ok()));
        self.code.retain(|file, _| own.contains(file) || !bots_files.contains(file));
        self
    }

    fn play(&self, _: usize, seed: u64, players: &Players<Infallible>) -> Result<Outcome<Details>> {
        // 31 bits fit the `int` of any language.
        let seed = (seed >> 33) as u32;
        match self.rules.kind {
            Kind::Referee => command::play(self.program()?, seed, players),
            Kind::Relay => relay::play(self.program()?, self.rules.has_seed.then_some(seed), players),
        }
    }

    fn is_sound(record: &GameRecord<Details>) -> bool {
        record.details.is_sound(record.bots.len())
    }

    fn divergence(one: &GameRecord<Details>, other: &GameRecord<Details>) -> Option<Divergence> {
        details::divergence(one, other)
    }

    fn moves(record: &GameRecord<Details>, seat: usize) -> u64 {
        record.details.moves.get(seat).copied().unwrap_or(0).into()
    }

    fn facts(details: &Details) -> &[Fact] {
        &details.facts
    }

    fn margin(_: &GameRecord<Details>, _: usize) -> Option<i8> {
        None
    }

    fn play_arguments(&self, _: &[&str], _: u64) -> Option<Vec<String>> {
        None
    }
}

/// Reads `bytes` as what either kind of referee printed. A panic is a finding.
pub fn read_any_output(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for seats in 2..=4 {
        if let Ok(outcome) = result::parse(&text, seats) {
            assert!(
                outcome.scores.is_some_and(|scores| scores.len() == seats) && outcome.details.is_sound(seats)
            );
        }
        for line in text.lines() {
            if let Ok(relay::Line::End(scores)) = relay::Line::parse(line, seats) {
                assert!(scores.len() == seats && scores.contains(&0));
            }
        }
    }
}
