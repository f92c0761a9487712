//! A bot with gaps for values: built in, or a program that is built once and gets them as it starts.

use std::collections::HashSet;
use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};
use tiltyard_core::text::quote;

use super::parameter::{Asked, Parameter};
use crate::arena::{Bot, BuiltinBot, Game};
use crate::output;
use crate::program::split_label;

pub const MOST_PARAMETERS: usize = 100;

pub struct Tunable<G: Game> {
    pub label: String,
    /// The bot without its label, with `{NAME}` for each gap.
    pub text: String,
    pub parameters: Vec<Parameter>,
    /// Unless the bot is built in.
    pub program: Option<Bot<G>>,
    /// `{NAME}`, and also a shell's `${NAME}`, which is left to the shell.
    gap: Regex,
}

impl<G: Game> Tunable<G> {
    pub fn new(text: &str, asked: Vec<Asked>) -> Result<Self> {
        ensure!(asked.len() <= MOST_PARAMETERS, "there can be at most {MOST_PARAMETERS} parameters");
        let mut names = HashSet::new();
        for Asked { parameter: Parameter { name, .. }, .. } in &asked {
            ensure!(names.insert(name), "the parameter {} is given twice", quote(name));
        }
        let (label, text) = split_label(text, |text| builtin::<G>(text).is_some())?;
        let mut tunable = Self {
            label: label.unwrap_or(text).to_owned(),
            text: text.to_owned(),
            parameters: Vec::new(),
            program: None,
            gap: Regex::new(r"\$?\{([A-Za-z_][\w-]*)\}").expect("it is valid"),
        };
        for gap in tunable.gap.captures_iter(text).filter(|gap| gap[0].starts_with('{')) {
            if !names.contains(&gap[1].to_owned()) {
                output::note(format_args!("warning: the bot has {}, and no --param has that name", &gap[0]));
            }
        }
        match builtin::<G>(text) {
            Some(bot) => tunable.take_settings(&bot, asked)?,
            None => tunable.take_program(asked)?,
        }
        Ok(tunable)
    }

    /// The bot with these `values`, one for each parameter.
    pub fn with(&self, label: &str, values: &[f64]) -> Result<Bot<G>> {
        let variables: Vec<(String, String)> = self
            .parameters
            .iter()
            .zip(values)
            .map(|(it, &value)| (it.name.clone(), it.show(value)))
            .collect();
        let value = |gap: &Captures| {
            let known = variables.iter().find(|(name, _)| gap[0].starts_with('{') && *name == gap[1]);
            known.map_or(&gap[0], |(_, value)| value).to_owned()
        };
        let fill = |text: &str| self.gap.replace_all(text, value).into_owned();
        let text = fill(&self.text);
        let Some((bot, external)) = self.program.as_ref().and_then(|bot| Some((bot, bot.external()?))) else {
            let mut bot = Bot::builtin(G::builtin(&text)?.context("the values change the bot's name")?);
            label.clone_into(&mut bot.label);
            return Ok(bot);
        };
        let mut program = external.program.clone();
        for word in &mut program.arguments {
            *word = word.to_str().map_or(word.clone(), |word| OsString::from(fill(word)));
        }
        program.variables = variables;
        Ok(bot.variant(label, &text, program))
    }

    pub fn start(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.domain.start).collect()
    }

    /// Fails if the program is no longer the one with which the run began.
    pub fn check_unchanged(&self) -> Result<()> {
        self.program.iter().filter_map(Bot::external).try_for_each(|external| external.check_unchanged())
    }

    /// A parameter without a gap is the setting of its name, and starts at that setting's default.
    fn take_settings(&mut self, bot: &BuiltinBot, asked: Vec<Asked>) -> Result<()> {
        for Asked { mut parameter, has_start } in asked {
            let Parameter { name, domain } = &mut parameter;
            ensure!(
                domain.integer,
                "a built-in bot's settings are whole numbers, and {} is not",
                quote(name)
            );
            if !self.text.contains(&format!("{{{name}}}")) {
                self.text += &format!("{}{name}={{{name}}}", if self.text.contains(':') { ',' } else { ':' });
            }
            let setting =
                bot.settings.iter().find(|it| self.text.contains(&format!("{}={{{name}}}", it.name)));
            if let Some(setting) = setting.filter(|_| !has_start) {
                domain.start = f64::from(setting.default).clamp(domain.low, domain.high);
            }
            self.parameters.push(parameter);
        }
        let bounds = self.parameters.iter().map(|Parameter { domain, .. }| (domain.low, domain.high));
        let (lows, highs): (Vec<f64>, Vec<f64>) = bounds.unzip();
        self.with("", &lows).and(self.with("", &highs)).map(drop)
    }

    fn take_program(&mut self, asked: Vec<Asked>) -> Result<()> {
        self.parameters.extend(asked.into_iter().map(|asked| asked.parameter));
        for Parameter { name, .. } in &self.parameters {
            let is_taken = ["PATH", "IFS"].contains(&&**name) || name.starts_with("TILTYARD_");
            ensure!(
                !is_taken && !name.contains('-'),
                "{} cannot be a program's own environment variable",
                quote(name)
            );
        }
        self.program = Some(Bot::parse(&self.text)?);
        Ok(())
    }
}

fn builtin<G: Game>(text: &str) -> Option<BuiltinBot> {
    G::builtins().into_iter().find(|bot| text.split(':').next().map(str::trim) == Some(bot.name))
}
