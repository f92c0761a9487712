//! Where the cases of a user's problem come from, and who says that they are valid.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tiltyard_core::format::{Case, Format, Shape};
use tiltyard_core::text::ParseError;
use tiltyard_core::{Dice, Verdict, derive_seed};

use super::cuts;
use super::tool::{Tool, ToolFault};
use super::validator::Validator;
use crate::problem::{Origin, Source};

const GENERATOR_TIME: Duration = Duration::from_secs(10);
/// Any generator with `{size}` is expected to manage this.
const MODEST_SIZE: usize = 100;
const VALIDATED_SIZE: usize = 100_000;
/// The search for a smaller output of the generator ends after this many seeds without one.
const SEEDS: u64 = 600;

pub struct Cases {
    pub format: Option<Format>,
    pub generator: Option<Tool>,
    pub validator: Option<Validator>,
    pub max_size: Option<usize>,
}

impl Cases {
    /// The case that comes from `source`, not yet validated. None if the size or the seed gives none.
    pub fn make(&self, source: &Source) -> Result<Option<(Case, Origin)>> {
        let (shape, seed) = match source {
            Source::Shaped { shape, seed } => (*shape, *seed),
            Source::Text(text) => return Ok(Some((self.read(text)?, Origin::Given))),
            _ => return Err(anyhow!("only a problem in Rust has cases of that kind")),
        };
        match (&self.format, &self.generator) {
            (Some(format), generator) if generator.is_none() || seed % 2 == 0 => {
                let shape = Shape { size: shape.size.min(self.max_size.unwrap_or(usize::MAX)), ..shape };
                Ok(format.generate(&mut Dice::seeded(seed), shape).ok().map(|case| (case, Origin::Format)))
            }
            (_, Some(generator)) => {
                let most = self.max_size.unwrap_or(if self.validator.is_some() {
                    VALIDATED_SIZE
                } else {
                    MODEST_SIZE
                });
                let size = if shape.size <= most || shape.is_full {
                    shape.size.min(most)
                } else {
                    1 + (seed >> 1) as usize % most
                };
                match self.generate(generator, size, seed)? {
                    // We chose to go so far, and the generator may not be meant to.
                    Err(_) if size > MODEST_SIZE && self.max_size.is_none() && self.takes_size() => Ok(None),
                    made if self.format.is_some() || !self.takes_size() => {
                        Ok(Some((made?, Origin::Generator)))
                    }
                    made => Ok(Some((Case { size, ..made? }, Origin::Generator))),
                }
            }
            _ => Ok(None),
        }
    }

    /// A text as programs will get it.
    pub fn read(&self, text: &str) -> Result<Case, ParseError> {
        let Some(format) = &self.format else {
            let text = text.lines().flat_map(|line| [line, "\n"]).collect();
            return Ok(Case { text, counts: Vec::new(), size: 1, is_capped: false });
        };
        format.read(text)
    }

    pub fn takes_size(&self) -> bool {
        self.generator.iter().flat_map(|it| &it.template).any(|word| word.contains("{size}"))
    }

    fn generate(&self, generator: &Tool, size: usize, seed: u64) -> Result<Result<Case, ToolFault>> {
        let seed = (seed >> 33).to_string();
        let mut words = Vec::from_iter(
            generator
                .template
                .iter()
                .map(|word| word.replace("{seed}", &seed).replace("{size}", &size.to_string())),
        );
        words.extend((!generator.template.iter().any(|word| word.contains("{seed}"))).then_some(seed));
        let text = generator.output(&Vec::from_iter(words.iter().map(OsString::from)), "", GENERATOR_TIME)?;
        let case = text.and_then(|text| {
            let wrong = |detail: String| generator.fault(Verdict::WrongAnswer, &text, detail);
            match text.trim() {
                "" if self.format.is_none() => Err(wrong("It printed nothing.".to_owned())),
                _ => self
                    .read(&text)
                    .map_err(|error| wrong(format!("Its case does not fit the format: {error}"))),
            }
        });
        Ok(case.map_err(|ToolFault(mut fault)| {
            fault.detail = format!("Its last arguments were: {}\n{}", words.join(" "), fault.detail);
            ToolFault(fault)
        }))
    }

    /// Offers ever smaller cases to `fails`, which must put each to the validator.
    pub fn shrink(
        &self,
        text: &str,
        fails: &mut dyn FnMut(String) -> bool,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        if let Some(format) = &self.format {
            return Ok(format.shrink(text, fails, go_on)?);
        }
        let mut smallest = text.to_owned();
        if let Some(generator) = &self.generator {
            let (mut size, mut misses) = (1, 0);
            for index in (0..).take_while(|_| go_on()) {
                // Sizes rise for as long as the cases are shorter, and then start again.
                match self.generate(generator, size, derive_seed(text.len() as u64, index))? {
                    Ok(case) if case.text.len() >= smallest.len() => size = 1,
                    Ok(case) if fails(case.text.clone()) => {
                        (smallest, size, misses) = (case.text, size.div_ceil(2), 0)
                    }
                    _ => {
                        size = (size + size.div_ceil(4))
                            .min(self.max_size.unwrap_or(usize::MAX))
                            .min(text.len().max(1))
                    }
                }
                size = if self.validator.is_none() && self.max_size.is_none() {
                    size.min(MODEST_SIZE)
                } else {
                    size
                };
                misses += 1;
                // Cutting will do better.
                if misses >= if self.validator.is_some() { SEEDS / 20 } else { SEEDS } {
                    break;
                }
            }
        }
        if self.validator.is_some() {
            cuts::shrink(&smallest, fails, go_on);
        }
        Ok(())
    }
}
