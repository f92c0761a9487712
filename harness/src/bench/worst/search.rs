//! Tries recipes on small inputs, changes those that take longest, and grows the best to full size.
//!
//! The size rises from stage to stage, because some traps, such as a hash table's, show only on large inputs.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rand::RngExt;
use rayon::prelude::*;
use tiltyard_core::format::{Recipe, Style};
use tiltyard_core::{Random, derive_seed, random};

use super::record::{Time, Worst};
use super::subject::Subject;
use crate::stats::Range;
use crate::{interrupt, output};

/// Each stage's size as a fraction of the full one, and the share of the time by which it ends.
const STAGES: [(usize, f64); 4] = [(64, 0.15), (16, 0.35), (4, 0.55), (1, 0.8)];
const SMALLEST_SIZE: usize = 16;
/// How many of the slowest recipes are kept to be changed.
const KEPT: usize = 6;
/// The search is over once an input takes the time limit, and this many times as long as a random one.
const ENOUGH: f64 = 30.0;
/// In mid-stage a recipe is tried at full size only if it is this much slower than the last that was.
const PROMISING: f64 = 2.5;
const RANDOM_TRIES: u64 = 30;

struct Search<'a> {
    subject: &'a Subject<'a>,
    random: Random,
    deadline: Instant,
    /// The seconds after which a run at full size is stopped.
    patience: f64,
    /// The slowest at full size.
    best: (Recipe, Time),
    grown: Vec<Recipe>,
}

/// The slowest input found in `time`, and its figures. None if the program fails on every random input.
pub fn search(subject: &Subject, time: Duration, seed: u64) -> Result<Option<(String, Worst)>> {
    let (start, limit) = (Instant::now(), subject.solution.limits.time.as_secs_f64());
    let longest = (time.as_secs_f64() / 5.0).max(0.2);
    let Some(plain) = random_input(subject, limit.min(longest), seed)? else { return Ok(None) };
    let patience = limit.max(ENOUGH * plain.1.seconds).min(longest);
    let deadline = start + time.mul_f64(0.8);
    let mut search =
        Search { subject, random: random(seed), deadline, patience, best: plain.clone(), grown: Vec::new() };
    let bar = output::counter(format!("inputs tried on {}", subject.solution.name));
    let mut kept = Vec::new();
    for (divisor, share) in STAGES {
        let size = (subject.full_size / divisor).max(SMALLEST_SIZE).min(subject.full_size);
        kept = search.stage(size, kept, start + time.mul_f64(share), || bar.set_position(subject.tried()))?;
    }

    let (recipe, found) = search.best;
    let text = subject.text(&recipe, subject.full_size)?.unwrap_or_default();
    // The slowest of many runs was partly unlucky.
    let time_taken = if found.seconds < longest / 4.0 {
        typical(subject, &text, patience)?.unwrap_or(found)
    } else {
        found
    };
    let curve = |recipe: &Recipe, full: Time| growth(subject, recipe, full, time.as_secs_f64() / 50.0);
    let worst = Worst {
        name: subject.solution.name.clone(),
        input: String::new(),
        excerpt: Vec::from_iter(text.lines().take(12).map(|line| {
            line.char_indices().nth(100).map_or(line.to_owned(), |(cut, _)| format!("{} ...", &line[..cut]))
        }))
        .join("\n"),
        time: time_taken,
        random: plain.1,
        time_limit: limit,
        tried: subject.tried(),
        growth: [curve(&recipe, time_taken)?, curve(&plain.0, plain.1)?],
        failure: None,
    };
    Ok(Some((text + "\n", worst)))
}

/// A valid random input of full size, with its time.
fn random_input(subject: &Subject, limit: f64, seed: u64) -> Result<Option<(Recipe, Time)>> {
    for attempt in 0..RANDOM_TRIES {
        let recipe = subject.recipes.styled(Style::Random, derive_seed(seed, attempt));
        if let Some(text) = subject.text(&recipe, subject.full_size)?
            && subject.is_valid(&text)?
        {
            return Ok(typical(subject, &text, limit)?.map(|time| (recipe, time)));
        }
    }
    bail!(
        "none of {RANDOM_TRIES} random inputs of full size is valid; tighten the format, or lower --max-size"
    )
}

/// The median of a few runs.
fn typical(subject: &Subject, text: &str, limit: f64) -> Result<Option<Time>> {
    let mut times = Vec::new();
    while times.len() < 5 && times.iter().sum::<f64>() < limit / 3.0 {
        match subject.time(text, limit)? {
            Some(Time { seconds, is_lower_bound: false }) => times.push(seconds),
            other => return Ok(other),
        }
    }
    Ok(Range::median_of(times).map(|median| Time { seconds: median.value, is_lower_bound: false }))
}

/// The times of a recipe at sizes that double, until one takes `enough` seconds; and then its `full` time.
fn growth(subject: &Subject, recipe: &Recipe, full: Time, enough: f64) -> Result<Vec<(usize, f64)>> {
    let mut points = Vec::new();
    for size in (1..=10).rev().map(|halvings| subject.full_size >> halvings).filter(|&size| size >= 4) {
        let Some(text) = subject.text(recipe, size)? else { continue };
        let Some(Time { seconds, is_lower_bound: false }) = subject.time(&text, 4.0 * enough)? else { break };
        points.push((size, seconds));
        if seconds > enough {
            break;
        }
    }
    points.extend((!full.is_lower_bound).then_some((subject.full_size, full.seconds)));
    Ok(points)
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.best.1.is_lower_bound || Instant::now() >= self.deadline
    }

    /// At one size, tries the `earlier` recipes and the usual ones, and then others until `end`. Gives the slowest.
    fn stage(
        &mut self,
        size: usize,
        earlier: Vec<Recipe>,
        end: Instant,
        progress: impl Fn(),
    ) -> Result<Vec<Recipe>> {
        if self.is_over() {
            return Ok(earlier);
        }
        let (subject, mut kept) = (self.subject, Vec::<(Recipe, Time)>::new());
        let mut waiting = earlier.into_iter().chain(subject.recipes.usual(&mut self.random)).peekable();
        // Up to this time a recipe is not worth a run at full size.
        let mut ordinary = f64::MAX;
        while !self.is_over() && (waiting.peek().is_some() || Instant::now() < end) {
            interrupt::check()?;
            let batch = Vec::from_iter(
                (0..2 * rayon::current_num_threads())
                    .map(|_| waiting.next().unwrap_or_else(|| self.next(&kept))),
            );
            let to_beat = kept.get(KEPT - 1).map_or(0.0, |(_, time)| time.seconds);
            let limit = if size == subject.full_size { self.patience } else { self.patience / 4.0 };
            let tried = batch.into_par_iter().with_max_len(1).map(|recipe| {
                let Some(text) = subject.text(&recipe, size)?.filter(|_| !self.is_over()) else {
                    return Ok(None);
                };
                let Some(time) = subject.time(&text, limit)?.filter(|time| time.seconds > to_beat) else {
                    return Ok(None);
                };
                Ok(subject.is_valid(&text)?.then_some((recipe, time)))
            });
            kept.extend(tried.collect::<Result<Vec<_>>>()?.into_iter().flatten());
            kept.sort_by(|a, b| b.1.seconds.total_cmp(&a.1.seconds));
            ordinary = ordinary.min(kept.last().map_or(f64::MAX, |(_, time)| time.seconds));
            kept.truncate(KEPT);
            match kept.first() {
                Some(slowest) if size == subject.full_size => self.offer(slowest.clone()),
                Some((recipe, time)) if time.seconds > PROMISING * ordinary || time.is_lower_bound => {
                    self.grow(recipe)?;
                    ordinary = time.seconds;
                }
                _ => {}
            }
            progress();
        }
        if let Some((slowest, _)) = kept.first().filter(|_| size < subject.full_size) {
            self.grow(slowest)?;
        }
        Ok(kept.into_iter().map(|(recipe, _)| recipe).collect())
    }

    /// A new recipe, or a change to one of the `kept`, most often to the slowest.
    fn next(&mut self, kept: &[(Recipe, Time)]) -> Recipe {
        let place = self.random.random_range(0..KEPT).min(self.random.random_range(0..KEPT));
        match kept.get(place).filter(|_| self.random.random()) {
            Some((recipe, _)) => self.subject.recipes.near(recipe, &mut self.random),
            None => self.subject.recipes.any(&mut self.random),
        }
    }

    /// Tries a recipe at full size.
    fn grow(&mut self, recipe: &Recipe) -> Result<()> {
        if self.is_over() || self.grown.contains(recipe) {
            return Ok(());
        }
        self.grown.push(recipe.clone());
        if let Some(text) = self.subject.text(recipe, self.subject.full_size)?
            && self.subject.is_valid(&text)?
            && let Some(time) = self.subject.time(&text, self.patience)?
        {
            self.offer((recipe.clone(), time));
        }
        Ok(())
    }

    fn offer(&mut self, found: (Recipe, Time)) {
        if found.1.is_lower_bound || found.1.seconds > self.best.1.seconds {
            self.best = found;
        }
    }
}
