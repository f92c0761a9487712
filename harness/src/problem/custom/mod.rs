//! A problem that is given as a format and programs, with no Rust.
//!
//! ```text
//! format or generator --> validator --> reference --> Answered --> a program's output --> judge
//! ```

mod cases;
mod cuts;
mod judge;
mod options;
mod reference;
mod samples;
mod tool;
mod validator;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tiltyard_core::format::{Format, Shape};
use tiltyard_core::{Dice, Finding, Verdict};

use self::cases::Cases;
use self::judge::Judge;
pub use self::options::{Options, SETTINGS};
use self::reference::Reference;
use self::samples::Sample;
pub use self::samples::files;
use self::tool::Tool;
pub use self::tool::ToolFault;
use self::validator::Validator;
use super::{About, Answered, Checkable, Extent, Gap, Illustrate, Origin, Source};
use crate::input::Input;
use crate::output::shown;
use crate::program::prepare_all;

/// The most bytes of cases and answers that are kept for the next program.
const KEPT_BYTES: usize = 256 << 20;
/// A reference that crashes on a generated case up to this size is at fault, and likewise one that is late.
const MUST_NOT_CRASH: usize = 8;
const MUST_FINISH: usize = 3;
const TINY_BYTES: usize = 200;

pub struct Custom {
    name: String,
    cases: Cases,
    reference: Option<Reference>,
    judge: Judge,
    samples: Vec<Sample>,
    kept: Mutex<(usize, HashMap<Source, Option<Answered>>)>,
}

/// How much the reference's answer to a case is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// If it can be had quickly.
    Usual,
    /// Without it, the reference is at fault.
    Answer,
    /// Only a crash, the time or the memory is in question.
    Nothing,
}

impl Custom {
    /// Reads the files, builds the tools, and tries them on the samples. `folder` is that of a `problem.toml`.
    pub fn load(options: &Options, folder: Option<&Path>, reference_time: Duration) -> Result<Self> {
        options.check()?;
        let mut format = options.format.as_deref().map(read_format).transpose()?;
        let mut samples = options.samples.as_deref().map_or(Ok(Vec::new()), samples::read)?;
        for sample in &mut samples {
            if let Some(format) = &mut format {
                sample.input = format
                    .read(&sample.input)
                    .map_err(|error| anyhow!("{}, {error}", shown(&sample.path)))?
                    .text;
                [Some(&sample.input), sample.answer.as_ref()]
                    .into_iter()
                    .flatten()
                    .for_each(|text| format.learn(text));
            }
        }
        let roles = [
            ("reference", &options.reference),
            ("generator", &options.generator),
            ("validator", &options.validator),
            ("checker", &options.checker),
            ("output validator", &options.output_validator),
        ];
        let built =
            prepare_all(&roles, |(role, text)| text.as_ref().map(|text| Tool::new(role, text)).transpose())?;
        let mut built = built.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
        let [reference, generator, validator, testlib, kattis] =
            std::array::from_fn(|_| built.next().flatten());
        if let Some((format, reference)) = format.as_mut().zip(reference.as_ref()) {
            format.learn(&reference.quoted_texts());
        }
        let words = Judge::Words { tolerance: options.tolerance, match_case: options.match_case };
        let judge = testlib.map(Judge::Testlib).or(kattis.map(Judge::Kattis)).unwrap_or(words);
        let validator = validator.map(Validator::new);
        let cases =
            Cases { format, generator, validator, max_size: options.max_size.map(|size| size as usize) };
        for sample in &mut samples {
            sample.input = cases.read(&sample.input)?.text;
        }
        let named = folder.and_then(|it| it.canonicalize().ok()).or(options.format.clone());
        let custom = Self {
            name: named
                .as_deref()
                .and_then(Path::file_stem)
                .map_or("problem".to_owned(), |it| it.to_string_lossy().into_owned()),
            cases,
            reference: reference.map(|tool| Reference::new(tool, reference_time)),
            judge,
            samples,
            kept: Mutex::default(),
        };
        for sample in &custom.samples {
            custom.try_sample(sample).with_context(|| shown(&sample.path))?;
        }
        Ok(custom)
    }

    fn try_sample(&self, Sample { input, answer, .. }: &Sample) -> Result<()> {
        self.cases.validator.iter().try_for_each(|validator| validator.insist(input))?;
        answer.iter().try_for_each(|expected| self.try_reference(input, expected, ""))
    }

    /// Fails if the reference no longer gives the `earlier` answer to the `input` of a finding.
    pub fn insist_on_same_answer(&self, input: &str, earlier: &str) -> Result<()> {
        let input = self.cases.read(&format!("{input}\n"))?.text;
        self.try_reference(&input, earlier, "It has given two different answers to this case.\n")
    }

    /// Fails, with `preface` before what the judge says, if the reference's answer is not as `expected`.
    fn try_reference(&self, input: &str, expected: &str, preface: &str) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        // The case may be too large for a brute force.
        let Some(got) = reference.answer_if_quick(input, &Extent::of(input))?.transpose()? else {
            return Ok(());
        };
        if let Some(objection) = self.judge.objection(input, Some(expected), &got)? {
            let detail = format!("{preface}{objection}");
            let ToolFault(mut fault) = reference.tool.fault(Verdict::WrongAnswer, input, detail);
            (fault.expected, fault.got) = (expected.to_owned(), got);
            bail!(ToolFault(fault));
        }
        Ok(())
    }

    pub fn samples(&self) -> Vec<Source> {
        self.samples.iter().map(|sample| Source::Text(sample.input.clone())).collect()
    }

    pub fn makes_cases(&self) -> bool {
        self.cases.format.is_some() || self.cases.generator.is_some()
    }

    pub fn format(&self) -> Option<&Format> {
        self.cases.format.as_ref()
    }

    pub fn has_generator(&self) -> bool {
        self.cases.generator.is_some()
    }

    pub fn max_size(&self) -> Option<usize> {
        self.cases.max_size
    }

    /// The first case on which the validator crashed or hung.
    pub fn validator_fault(&self) -> Option<Finding> {
        self.cases.validator.as_ref()?.first_fault()
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    /// Whether anything can tell a right answer to a new case from a wrong one.
    pub fn can_judge(&self) -> bool {
        self.has_reference() || self.judge.tool().is_some()
    }

    /// What a program is held to on the case from `source`. None if that is not a valid case.
    pub fn answer(&self, source: &Source, need: Need) -> Result<Option<Answered>> {
        let is_shared = need == Need::Usual && matches!(source, Source::Shaped { .. });
        if is_shared && let Some(kept) = self.kept().1.get(source) {
            return Ok(kept.clone());
        }
        let answered = self.answer_afresh(source, need)?;
        let (bytes, kept) = &mut *self.kept();
        if is_shared && *bytes < KEPT_BYTES {
            *bytes += 300 + answered.as_ref().map_or(0, |it| it.input.len() + it.expected.len());
            kept.insert(source.clone(), answered.clone());
        }
        Ok(answered)
    }

    /// Drops the cases that were kept for other programs.
    pub fn forget_cases(&self) {
        *self.kept() = Default::default();
    }

    fn kept(&self) -> MutexGuard<'_, (usize, HashMap<Source, Option<Answered>>)> {
        self.kept.lock().expect("nothing panics while it is held")
    }

    fn answer_afresh(&self, source: &Source, need: Need) -> Result<Option<Answered>> {
        let Some((case, origin)) = self.cases.make(source)? else { return Ok(None) };
        if !self.cases.validator.as_ref().map_or(Ok(true), |validator| validator.accepts(&case.text))? {
            return Ok(None);
        }
        let mut input = case.text;
        let extent = Extent {
            counts: case.counts,
            size: case.size,
            is_capped: case.is_capped,
            origin,
            ..Extent::of(&input)
        };
        let size = match source {
            Source::Shaped { shape, .. } if shape.has_small_numbers && input.len() <= TINY_BYTES => {
                shape.size
            }
            _ => usize::MAX,
        };
        let is_sized = origin == Origin::Format || self.cases.takes_size();
        let known =
            self.samples.iter().find(|sample| sample.input == input).and_then(|sample| sample.answer.clone());
        let expected = match (known, &self.reference) {
            (Some(answer), _) => Ok(answer),
            _ if need == Need::Nothing => Err(Gap::NotAsked),
            (_, None) if self.can_judge() => Ok(String::new()),
            (_, None) => Err(Gap::NotAsked),
            (_, Some(reference)) if need == Need::Answer || size <= MUST_FINISH && is_sized => {
                Ok(reference.answer(&input)??)
            }
            (_, Some(reference)) => {
                let answer = if origin == Origin::Given {
                    Some(reference.answer(&input)?)
                } else {
                    reference.answer_if_quick(&input, &extent)?
                };
                match answer {
                    Some(Ok(answer)) => Ok(answer),
                    Some(Err(fault)) if size <= MUST_NOT_CRASH => bail!(fault),
                    Some(Err(ToolFault(fault))) if fault.verdict != Verdict::Time => Err(Gap::Crashed(fault)),
                    _ => Err(Gap::Late),
                }
            }
        };
        input.pop();
        let (expected, gap) =
            expected.map_or_else(|gap| (String::new(), Some(gap)), |expected| (expected, None));
        Ok(Some(Answered {
            input,
            expected,
            in_full: None,
            is_trivial: gap.is_some(),
            is_accepted: false,
            extent: Some(extent),
            gap,
        }))
    }

    /// Whether an output that was accepted has a word in other capitals than the expected one.
    pub fn differs_in_capitals(&self, answered: &Answered, output: &str) -> bool {
        let mut pairs = answered.expected.split_whitespace().zip(output.split_whitespace());
        self.judge.tool().is_none()
            && answered.expected != output
            && pairs.any(|(a, b)| a != b && a.eq_ignore_ascii_case(b))
    }

    /// None if `output` is right, or cannot be judged. Otherwise what there is to say of it, which may be nothing.
    pub fn objection(&self, answered: &Answered, output: &str) -> Result<Option<String>> {
        let expected = Some(&*answered.expected).filter(|it| self.has_reference() || !it.is_empty());
        if answered.gap.is_some() {
            return Ok(None);
        }
        let input = answered.as_file();
        let objection = self.judge.objection(&input, expected, output);
        // Nobody is blamed on the word of a forked reference.
        if !matches!(objection, Ok(None))
            && let Some(Reference { tool, time, .. }) = &self.reference
            && self.samples.iter().all(|sample| sample.input != input || sample.answer.is_none())
            && let Some(expected) = tool.correction(&input, *time, &answered.expected)?
        {
            self.forget_cases();
            return self.judge.objection(&input, Some(&expected), output);
        }
        objection
    }
}

impl Checkable for Custom {
    fn name(&self) -> &str {
        &self.name
    }

    fn about(&self) -> About {
        About { name: self.name.clone(), operation: "case".to_owned(), ..About::default() }
    }

    fn illustrator(&self) -> Option<Illustrate> {
        None
    }

    fn read(&self, input: &Input) -> Result<Source> {
        let text = input.parse(|text| self.cases.read(text))?.text;
        self.cases
            .validator
            .iter()
            .try_for_each(|it| it.insist(&text))
            .with_context(|| input.name.clone())?;
        Ok(Source::Text(text))
    }

    fn text(&self, source: &Source) -> Result<String> {
        Ok(self.cases.make(source)?.map(|(case, _)| case.text).unwrap_or_default())
    }

    fn shrink(
        &self,
        source: &Source,
        _: bool,
        fails: &mut dyn FnMut(String) -> bool,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        self.cases.shrink(&self.text(source)?, fails, go_on)
    }

    fn as_custom(&self) -> Option<&Custom> {
        Some(self)
    }
}

fn read_format(path: &Path) -> Result<Format> {
    let input = Input::read(Some(path))?;
    let text = input.parse(|text| Ok(text.to_owned()))?;
    let format = text
        .parse::<Format>()
        .and_then(|format| format.generate(&mut Dice::seeded(0), Shape::up_to(5)).map(|_| format));
    format.map_err(|error| {
        let line = text
            .lines()
            .flat_map(|line| line.split('\r'))
            .nth(error.line - 1)
            .unwrap_or("")
            .replace('\t', " ");
        anyhow!("{}, {error}\n  {line}\n  {}^", input.name, " ".repeat(error.column - 1))
    })
}
