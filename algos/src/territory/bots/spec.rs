//! Names a built-in bot and its settings: `expert:samples=64,tighten=off`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{BUILTINS, Bot, BotPlayer};
use crate::territory::{Move, Start};
use crate::text;

/// A built-in bot's entry in the registry.
#[derive(Debug)]
pub struct Builtin {
    /// The name on the command line.
    pub name: &'static str,
    /// How it plays, in a line.
    pub idea: &'static str,
    /// What can be set after its name.
    pub settings: &'static [Setting],
    pub(super) make: fn(Start, u64, &Spec) -> Box<dyn Bot>,
}

/// A number that changes how a bot plays.
#[derive(Debug)]
pub struct Setting {
    /// The name before the `=`.
    pub name: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// Its value when none is given.
    pub default: u32,
    /// The values that it takes.
    pub range: RangeInclusive<u32>,
    /// What an experiment may do with it.
    pub role: Role,
}

/// What kind of thing a [`Setting`] controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Switches one idea on (1 or `on`) or off (0 or `off`).
    Part,
    /// How much work goes into a move.
    Effort,
    /// Anything else.
    Style,
}

/// A built-in bot with a value for each of its settings. It is shown with those that are not the default.
///
/// ```
/// use tiltyard_algos::territory::bots::Spec;
///
/// assert_eq!("random: budget = 10".parse::<Spec>().unwrap().to_string(), "random:budget=10");
/// assert!("random:speed=3".parse::<Spec>().is_err());
/// ```
#[derive(Clone, Debug)]
pub struct Spec {
    builtin: &'static Builtin,
    values: Vec<u32>,
}

/// Why a text names no built-in bot. Each holds the whole message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    /// No built-in has the name, which may still be a program's.
    #[error("{0}")]
    UnknownBot(String),
    /// The bot exists, but a setting is unknown, repeated or out of range.
    #[error("{0}")]
    BadSetting(String),
}

impl Spec {
    /// `builtin` with its defaults.
    pub fn new(builtin: &'static Builtin) -> Self {
        Self { builtin, values: builtin.settings.iter().map(|setting| setting.default).collect() }
    }

    /// Which bot it is.
    pub fn builtin(&self) -> &'static Builtin {
        self.builtin
    }

    /// The same bot with one setting changed.
    pub fn with(mut self, name: &str, value: u32) -> Result<Self, SpecError> {
        let index = self.find(name)?;
        let setting = &self.builtin.settings[index];
        if !setting.range.contains(&value) {
            return Err(setting.refuse(&value.to_string()));
        }
        self.values[index] = value;
        Ok(self)
    }

    /// The bot for one game.
    pub fn bot(&self, start: Start, seed: u64) -> Box<dyn Bot> {
        (self.builtin.make)(start, seed, self)
    }

    /// The bot as the [referee](crate::territory::referee) takes it.
    pub fn player(&self, seed: u64) -> BotPlayer {
        BotPlayer { spec: self.clone(), seed, bot: None, played: Move::Pass }
    }

    pub(super) fn value(&self, setting: &Setting) -> u32 {
        self.find(setting.name).map_or(setting.default, |index| self.values[index])
    }

    pub(super) fn is_on(&self, part: &Setting) -> bool {
        self.value(part) != 0
    }

    fn find(&self, name: &str) -> Result<usize, SpecError> {
        let names = self.builtin.settings.iter().map(|setting| setting.name);
        names.clone().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            SpecError::BadSetting(text::unknown(&format!("setting of `{}`", self.builtin.name), name, names))
        })
    }
}

impl Setting {
    fn read(&self, value: &str) -> Result<u32, SpecError> {
        match (self.role, value.to_lowercase().as_str()) {
            (Role::Part, "on" | "true") => Ok(1),
            (Role::Part, "off" | "false") => Ok(0),
            _ => value.parse().map_err(|_| self.refuse(value)),
        }
    }

    fn refuse(&self, value: &str) -> SpecError {
        let allowed = match self.role {
            Role::Part => "`on` or `off`".to_owned(),
            _ => format!("a whole number from {} to {}", self.range.start(), self.range.end()),
        };
        let given = if value.is_empty() { "nothing".to_owned() } else { text::quote(value) };
        SpecError::BadSetting(format!("the setting `{}` takes {allowed}, but was given {given}", self.name))
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(source: &str) -> Result<Self, SpecError> {
        let (name, settings) = source.split_once(':').unwrap_or((source, ""));
        let builtin = BUILTINS.iter().find(|builtin| builtin.name == name.trim()).ok_or_else(|| {
            SpecError::UnknownBot(text::unknown("bot", name.trim(), BUILTINS.iter().map(|bot| bot.name)))
        })?;
        let (mut spec, mut given) = (Self::new(builtin), Vec::new());
        for pair in settings.split([',', ':']).filter(|pair| !pair.trim().is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let setting = &builtin.settings[spec.find(name.trim())?];
            if given.contains(&setting.name) {
                return Err(SpecError::BadSetting(format!("the setting `{}` is given twice", setting.name)));
            }
            given.push(setting.name);
            spec = spec.with(setting.name, setting.read(value.trim())?)?;
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.builtin.name)?;
        let mut separator = ':';
        for (setting, &value) in self.builtin.settings.iter().zip(&self.values) {
            if value != setting.default {
                write!(f, "{}{}=", std::mem::replace(&mut separator, ','), setting.name)?;
                match setting.role {
                    Role::Part => f.write_str(if value == 0 { "off" } else { "on" })?,
                    _ => value.fmt(f)?,
                }
            }
        }
        Ok(())
    }
}
