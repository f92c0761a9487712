//! A program whose slowest input is wanted, and the inputs that recipes give for it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use regex_lite::Regex;
use tiltyard_core::format::{LARGEST_SIZE, Recipe, Recipes, Shape, Style};
use tiltyard_core::{Finding, Verdict};

use super::record::Time;
use crate::bench::programs::run::run;
use crate::bench::programs::workloads::{Input, Kind, largest_size};
use crate::check::Solution;
use crate::problem::{Checkable, Source};

/// Of the numbers in a program's source, this many are tried as the size of its hash table.
const MOST_CONSTANTS: usize = 20;
const LONGEST_SOURCE: u64 = 1 << 20;

pub struct Subject<'a> {
    problem: &'a dyn Checkable,
    pub solution: &'a Solution,
    pub recipes: Recipes,
    /// The size of the largest inputs.
    pub full_size: usize,
    runs: AtomicU64,
    failure: Mutex<Option<Finding>>,
}

impl<'a> Subject<'a> {
    pub fn new(problem: &'a dyn Checkable, solution: &'a Solution, seed: u64) -> Result<Self> {
        let (format, mut full_size) = (problem.as_custom().and_then(|custom| custom.format()), 1);
        if let Some(custom) = problem.as_custom() {
            let kinds = if format.is_some() {
                &[Style::Random, Style::High].map(Kind::Styled)[..]
            } else {
                &[Kind::Generated]
            };
            for &kind in kinds {
                full_size = full_size.max(largest_size(
                    custom,
                    kind,
                    custom.max_size().unwrap_or(LARGEST_SIZE),
                    seed,
                )?);
            }
        }
        let recipes = Recipes::new(format, constants(solution));
        Ok(Self { problem, solution, recipes, full_size, runs: AtomicU64::new(0), failure: Mutex::default() })
    }

    /// The input of a recipe, without its last line feed. The validator has not seen it.
    pub fn text(&self, recipe: &Recipe, size: usize) -> Result<Option<String>> {
        let text = match self.problem.as_custom().and_then(|custom| custom.format()) {
            Some(format) => format.follow(recipe, size).map(|case| case.text).unwrap_or_default(),
            None => self.problem.text(&Kind::Generated.source(Shape::full(None, size), recipe.seed))?,
        };
        Ok((!text.is_empty()).then(|| text.strip_suffix('\n').unwrap_or(&text).to_owned()))
    }

    pub fn is_valid(&self, text: &str) -> Result<bool> {
        Ok(self.problem.as_custom().is_none()
            || Input::valid(self.problem, Source::Text(format!("{text}\n")))?.is_some())
    }

    /// None if the program fails, other than by taking more than `limit` seconds.
    pub fn time(&self, text: &str, limit: f64) -> Result<Option<Time>> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let attempt = || run(self.solution, text, Duration::from_secs_f64(limit));
        Ok(match attempt()? {
            Ok(finished) => Some(Time { seconds: finished.take.seconds, is_lower_bound: false }),
            Err(Finding { verdict: Verdict::Time, .. }) => {
                Some(Time { seconds: limit, is_lower_bound: true })
            }
            Err(failure) => {
                if self.failure().is_none() && self.is_valid(text)? {
                    let verdict = if attempt()?.is_err() { failure.verdict } else { Verdict::Unstable };
                    *self.failure.lock().expect("nothing panics while it is held") =
                        Some(Finding { verdict, ..failure });
                }
                None
            }
        })
    }

    /// How many runs there have been.
    pub fn tried(&self) -> u64 {
        self.runs.load(Ordering::Relaxed)
    }

    /// The first valid input on which the program crashed or took too much memory.
    pub fn failure(&self) -> Option<Finding> {
        self.failure.lock().expect("nothing panics while it is held").clone()
    }
}

/// The larger numbers in a program's source, with `1 << 20` and `1e6 + 3` worked out.
fn constants(solution: &Solution) -> Vec<i128> {
    let number = Regex::new(r"\b(\d+)[lLuU]*(?:\s*(e|<<|\*\*)\s*(\d+))?\)?(?:\s*([-+])\s*(\d+)\b)?")
        .expect("it is valid");
    let value = |found: regex_lite::Captures| {
        let part =
            |group: usize| found.get(group).map_or(Some(0), |digits| digits.as_str().parse::<i128>().ok());
        let (base, power) = (part(1)?, u32::try_from(part(3)?).ok()?);
        let main = match found.get(2).map(|operator| operator.as_str()) {
            Some("e") => base.checked_mul(10_i128.checked_pow(power)?)?,
            Some("<<") => base.checked_mul(2_i128.checked_pow(power)?)?,
            Some(_) => base.checked_pow(power)?,
            None => base,
        };
        main.checked_add(if found.get(4).is_some_and(|sign| sign.as_str() == "-") {
            -part(5)?
        } else {
            part(5)?
        })
    };
    let files = solution
        .runner
        .program()
        .own_files()
        .iter()
        .filter(|file| file.metadata().is_ok_and(|it| it.len() < LONGEST_SOURCE));
    let texts = files.filter_map(|file| std::fs::read(file).ok()).filter(|bytes| !bytes.contains(&0));
    let numbers = texts.flat_map(|bytes| {
        Vec::from_iter(
            number.captures_iter(&String::from_utf8_lossy(&bytes).replace(['_', '\''], "")).filter_map(value),
        )
    });
    numbers.filter(|&number| number >= 100).take(MOST_CONSTANTS).collect()
}
