//! A bot as a user names it: built in or a program, with an optional `LABEL=`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};
use tiltyard_core::text::{self, printable};

use super::connection::{External, modified};
use super::game::Game;
use super::limits::BotLimits;
use super::players::{Player, PlayerStats, Players};
use super::settings::Entrant;
use crate::output;
use crate::process::WorkingFolder;
use crate::program::{NotFound, Program, ProgramCopy, prepare_all, split_label};
use crate::records::Digest;

/// An entry in a tournament of `G`.
pub struct Bot<G: Game> {
    /// Its name in the results. It is the user's own text: escape it wherever it is shown.
    pub label: String,
    /// The bot without its label, as the command line takes it.
    text: String,
    pub(super) player: Player<G::Builtin>,
    /// The other files that it mentions, and when each had last been changed before it played.
    mentioned: Vec<(PathBuf, Option<SystemTime>)>,
    /// If it runs from a copy, that copy, and what stands in it for the user's folder.
    copy: Option<(ProgramCopy, PathBuf)>,
}

impl<G: Game> Bot<G> {
    /// A built-in bot under its own name.
    pub fn builtin(bot: G::Builtin) -> Self {
        Self {
            label: bot.to_string(),
            text: bot.to_string(),
            player: Player::Builtin(bot),
            mentioned: Vec::new(),
            copy: None,
        }
    }

    /// Reads and builds every bot, so that one message names all that are wrong.
    pub fn parse_all(texts: &[String]) -> Result<Vec<Self>> {
        Self::gather(prepare_all(texts, |text| Self::parse(text))?, false)
    }

    /// The bots that can be run, with distinct labels. The others are an error, unless they are to be skipped.
    pub(super) fn gather(entries: Vec<Result<Self>>, skips_broken: bool) -> Result<Vec<Self>> {
        let (mut bots, mut faults) = (Vec::new(), Vec::new());
        for entry in entries {
            entry.map(|bot| bots.push(bot)).unwrap_or_else(|fault| faults.push(format!("{fault:#}")));
        }
        let listed = faults.join("\n").replace('\n', "\n  ");
        match (faults.len(), skips_broken) {
            (0, _) => {}
            (_, true) => format!("warning: going on without these:\n  {listed}")
                .lines()
                .map(printable)
                .for_each(output::note),
            (1, _) => bail!("{}", faults[0]),
            (count, _) => bail!("{count} bots cannot be run:\n  {listed}"),
        }
        Ok(with_distinct_labels(bots))
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let (label, rest) = split_label(text, |text| !matches!(G::builtin(text), Ok(None)))?;
        let bot = Self::unlabelled(rest)?;
        Ok(Self { label: label.map_or(bot.label, str::to_owned), ..bot })
    }

    /// The bot that `entrant` describes in the records of the folder `home`.
    pub(super) fn recorded(Entrant { label, bot, copy, .. }: &Entrant, home: &Path) -> Result<Self> {
        let Some(copy) = copy else { return Ok(Self { label: label.clone(), ..Self::unlabelled(bot)? }) };
        Ok(Self {
            copy: Some((copy.clone(), copy.here(home)?)),
            ..Self::of_program(label, bot, copy.program(home)?)
        })
    }

    fn unlabelled(text: &str) -> Result<Self> {
        let text = text.trim();
        if let Some(bot) = G::builtin(text)? {
            return Ok(Self::builtin(bot));
        }
        Ok(Self::of_program(text, text, find_program::<G>(text)?))
    }

    /// Plays one game outside any tournament: `referee` runs it, and the last lines exchanged are kept.
    /// The first program runs in the user's own folder, where its author looks for what it wrote.
    pub fn play_once<T>(
        bots: &[&Self],
        limits: BotLimits,
        seed: u64,
        referee: impl FnOnce(&Players<G::Builtin>) -> Result<T>,
    ) -> Result<(T, Vec<PlayerStats>)> {
        let first_program = bots.iter().position(|bot| bot.external().is_some());
        let folder =
            |seat| if Some(seat) == first_program { WorkingFolder::Shared } else { WorkingFolder::Private };
        let players = Players::new(
            bots.iter().enumerate().map(|(seat, bot)| (&bot.player, folder(seat))),
            limits,
            seed,
        );
        players.keep_transcripts();
        Ok((referee(&players)?, players.finish()?))
    }

    /// A `program` that `text` describes, under `label`.
    pub(super) fn of_program(label: &str, text: &str, program: Program) -> Self {
        let mentioned =
            program.mentioned_files().into_iter().map(|file| (file.clone(), modified(&file))).collect();
        let player = Player::Program(External::new(program).into());
        Self { label: label.to_owned(), text: text.to_owned(), player, mentioned, copy: None }
    }

    /// The same bot, run as `program`. Its files are not searched again, so this is cheap enough for every game.
    pub(super) fn variant(&self, label: &str, text: &str, program: Program) -> Self {
        let (label, text, player) =
            (label.to_owned(), text.to_owned(), Player::Program(External::new(program).into()));
        Self { label, text, player, mentioned: self.mentioned.clone(), copy: self.copy.clone() }
    }

    pub(super) fn external(&self) -> Option<&External> {
        if let Player::Program(external) = &self.player { Some(external) } else { None }
    }

    /// What the records say of it, without the files that it only mentions.
    pub(super) fn identity(&self) -> Result<Entrant> {
        let mut code = BTreeMap::new();
        match self.external() {
            None => code.extend([("tiltyard's built-in code".to_owned(), G::FINGERPRINT.to_owned())]),
            Some(External { program, .. }) => {
                for file in program.own_files() {
                    code.insert(
                        if file == program.path() { "its program".to_owned() } else { self.name_of(file)? },
                        digest(file)?,
                    );
                }
            }
        }
        Ok(Entrant {
            label: self.label.clone(),
            bot: self.text.clone(),
            code,
            variables: self.external().map(|it| it.program.variables.clone()).unwrap_or_default(),
            formerly: None,
            copy: self.copy.clone().map(|(copy, _)| copy),
        })
    }

    /// What the records say of it. A mentioned file that has changed while it played is its own output, such as
    /// a log, and is left out.
    pub(super) fn entrant(&self) -> Result<Entrant> {
        let mut entrant = self.identity()?;
        for (file, _) in self.mentioned.iter().filter(|(file, before)| modified(file) == *before) {
            entrant.code.insert(self.name_of(file)?, digest(file)?);
        }
        Ok(entrant)
    }

    /// What the records call the files that `bots` are made of.
    pub(super) fn names_of_files<'a>(bots: impl IntoIterator<Item = &'a Self>) -> Result<Vec<String>> {
        let files = |bot: &'a Self| {
            bot.external().into_iter().flat_map(|it| it.program.own_files()).map(|file| bot.name_of(file))
        };
        bots.into_iter().flat_map(files).collect()
    }

    /// What the records call one of its files, which is the same in a copy as in the original.
    fn name_of(&self, file: &Path) -> Result<String> {
        name_of(self.copy.as_ref().and_then(|(_, here)| file.strip_prefix(here).ok()).unwrap_or(file))
    }
}

/// A file as the records name it: from the current folder, so that it is the same on another machine.
pub(super) fn name_of(file: &Path) -> Result<String> {
    Ok(file.strip_prefix(std::env::current_dir()?).unwrap_or(file).display().to_string())
}

pub(super) fn digest(file: &Path) -> Result<String> {
    Ok(Digest::of_file(file).with_context(|| format!("cannot read {}", file.display()))?.to_string())
}

/// The second `random` becomes `random#2`.
pub(super) fn with_distinct_labels<G: Game>(mut bots: Vec<Bot<G>>) -> Vec<Bot<G>> {
    let mut taken: HashSet<String> = HashSet::new();
    let repeats: Vec<&mut Bot<G>> = bots.iter_mut().filter(|bot| !taken.insert(bot.label.clone())).collect();
    for bot in repeats {
        let mut numbered = (2..).map(|number| format!("{}#{number}", bot.label));
        bot.label = numbered.find(|label| taken.insert(label.clone())).expect("the numbers do not run out");
    }
    bots
}

/// A lone word that names nothing may be a built-in bot's name, mistyped.
fn find_program<G: Game>(text: &str) -> Result<Program> {
    Program::named(text).map_err(|fault| match fault.is::<NotFound>() && !text.contains(['/', ' ', '.']) {
        true => {
            let name = text.split_once(':').map_or(text, |(name, _)| name);
            anyhow!(text::unknown("bot or program", name, G::builtins().iter().map(|bot| bot.name)))
        }
        false => fault,
    })
}
