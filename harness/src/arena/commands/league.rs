//! A tournament's folder as a league: `--add` and `--drop` change its bots, and all else is as it was last time.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use serde_json::Value;
use tiltyard_core::text::{printable, quote};

use crate::arena::settings::{Entrant, Settings, find_bot};
use crate::arena::{Bot, GAMES, Game};
use crate::output;
use crate::program::{Original, prepare_all};
use crate::records::{Folder, Header, Reader};

/// The names of the options, and of their groups, that stand on the command line.
pub struct Given(HashSet<String>);

impl Given {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}

impl clap::FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given =
            matches.ids().filter(|id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine));
        Ok(Self(given.map(ToString::to_string).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl clap::Args for Given {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

pub struct League {
    /// Locked, so that nobody else changes the bots meanwhile.
    folder: Folder,
    path: PathBuf,
    /// None until it has played.
    pub header: Option<Header<Settings<Value>>>,
}

impl League {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Folder::resume(path, "tournament")?;
        let records = Some(folder.records(GAMES)).filter(|records| records.exists());
        let header = records.map(|records| Reader::open(&records)).transpose()?.map(|(header, _)| header);
        Ok(Self { folder, path: path.to_owned(), header })
    }

    /// Its bots without the `dropped`, joined by the `named` and by copies of the `added`. A newcomer takes
    /// the place of a bot with its label.
    pub fn entries<G: Game>(
        self,
        named: &[String],
        added: &[String],
        dropped: &[String],
    ) -> Result<Vec<Result<Bot<G>>>> {
        let mut members: Vec<Entrant> = self.header.map(|header| header.settings.bots).unwrap_or_default();
        dropped.iter().try_for_each(|label| find_bot(&members, label).map(drop))?;
        members.retain(|bot| !dropped.contains(&bot.label));
        let mut broken = Vec::new();
        let texts = [named, added].concat();
        ensure!(members.len() + texts.len() >= 2, "a league needs two bots or more; give another --add");
        for (at, bot) in prepare_all(&texts, |text| Bot::<G>::parse(text))?.into_iter().enumerate() {
            let joined = bot
                .and_then(|bot| join(&mut members, &bot, (at >= named.len()).then_some(self.folder.path())));
            broken.extend(joined.err().map(Err));
        }
        let revive = |entrant: &Entrant| {
            Bot::recorded(entrant, &self.path)
                .with_context(|| format!("the bot {} cannot be run", quote(&entrant.label)))
        };
        Ok(prepare_all(&members, revive)?.into_iter().chain(broken).collect())
    }
}

/// Enters `bot` among `members`, with a copy of it in `home` if that is given.
fn join<G: Game>(members: &mut Vec<Entrant>, bot: &Bot<G>, home: Option<&Path>) -> Result<()> {
    let mut entrant = bot.identity()?;
    if let Some((external, home)) = bot.external().zip(home) {
        let cannot = || format!("cannot keep a copy of {}", quote(&bot.label));
        let original = Original::find(&entrant.bot, &external.program).with_context(cannot)?;
        let (digest, is_labelled) = (original.digest()?, entrant.label != entrant.bot);
        let is_same = |member: &&Entrant| {
            member.copy.as_ref().is_some_and(|copy| copy.digest == digest)
                && (!is_labelled || member.label == entrant.label)
        };
        if let Some(member) = members.iter().find(is_same) {
            output::note(printable(&format!(
                "{} is unchanged since it was added as {}",
                quote(&entrant.bot),
                quote(&member.label)
            )));
            return Ok(());
        }
        entrant.copy = Some(original.copy_into(home).with_context(cannot)?);
        // Without a label of its own, a new version stands beside the old ones.
        let is_free =
            |label: &String| members.iter().all(|member| member.label != *label || member.copy.is_none());
        let numbered = (2..).map(|number| format!("{}#{number}", bot.label));
        let mut labels = std::iter::once(bot.label.clone()).chain(numbered);
        entrant.label =
            labels.find(|label| is_labelled || is_free(label)).expect("the numbers do not run out");
    }
    match members.iter_mut().find(|member| member.label == entrant.label) {
        Some(member) => *member = entrant,
        None => members.push(entrant),
    }
    Ok(())
}
