//! Tries recipes on small inputs, changes those that take longest, and grows the best to full size.
//!
//! The size rises from stage to stage, because some traps, such as a hash table's, show only on large inputs.

use std::sync::Arc;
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
    best: Trial,
    grown: Vec<Recipe>,
    /// Whether the deadline came before a small stage had tried the usual recipes.
    is_cut_short: bool,
}

/// A valid input, and how long the program took.
#[derive(Clone)]
struct Trial {
    recipe: Recipe,
    text: Arc<str>,
    time: Time,
}

/// The slowest input found in `time` from `start`, and its figures. None if the program fails on a random input.
pub fn search(
    subject: &Subject,
    start: Instant,
    time: Duration,
    seed: u64,
) -> Result<Option<(String, Worst)>> {
    let (limit, longest) = (subject.solution.limits.time.as_secs_f64(), (time.as_secs_f64() / 5.0).max(0.2));
    let Some(plain) = random_input(subject, limit.min(longest), seed)? else { return Ok(None) };
    let mut search = Search {
        subject,
        random: random(seed),
        deadline: start + time.mul_f64(0.8),
        patience: limit.max(ENOUGH * plain.time.seconds).min(longest),
        best: plain.clone(),
        grown: Vec::new(),
        is_cut_short: false,
    };
    let (bar, mut kept) = (output::counter(format!("runs of {}", subject.solution.name)), Vec::new());
    for (divisor, share) in STAGES {
        let size = (subject.full_size / divisor).max(SMALLEST_SIZE).min(subject.full_size);
        kept = search.stage(size, kept, start + time.mul_f64(share), || bar.set_position(subject.tried()))?;
    }

    let Search { mut best, patience, is_cut_short, .. } = search;
    if best.recipe != plain.recipe && best.time.seconds < longest / 4.0 && !best.time.is_lower_bound {
        // The slowest of many runs was partly unlucky.
        best.time = typical(subject, &best.text, patience)?.unwrap_or(best.time);
    }
    let best = if best.time.seconds < plain.time.seconds { plain.clone() } else { best };
    let clipped = |line: &str| {
        line.char_indices().nth(100).map_or(line.to_owned(), |(cut, _)| format!("{} ...", &line[..cut]))
    };
    let worst = Worst {
        name: subject.solution.name.clone(),
        input: String::new(),
        excerpt: Vec::from_iter(best.text.lines().take(12).map(clipped)).join("\n"),
        time: best.time,
        random: plain.time,
        time_limit: limit,
        size: subject.full_size,
        tried: subject.tried(),
        growth: [growth(subject, &best, time / 12)?, growth(subject, &plain, time / 24)?],
        is_cut_short: if best.time.is_lower_bound { best.time.seconds < limit } else { is_cut_short },
    };
    Ok(Some((format!("{}\n", best.text), worst)))
}

/// A valid random input of full size, with its time.
fn random_input(subject: &Subject, limit: f64, seed: u64) -> Result<Option<Trial>> {
    for attempt in 0..RANDOM_TRIES {
        let recipe = subject.recipes.styled(Style::Random, derive_seed(seed, attempt));
        if let Some(text) = subject.text(&recipe, subject.full_size)?
            && subject.is_valid(&text)?
        {
            return Ok(typical(subject, &text, limit)?.map(|time| Trial { recipe, text: text.into(), time }));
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

/// The times of a trial's recipe at sizes that double, for as long as `allowed`; and then the trial's own.
fn growth(subject: &Subject, full: &Trial, allowed: Duration) -> Result<Vec<(usize, f64)>> {
    let (start, mut points) = (Instant::now(), Vec::new());
    let sizes = (1..=10).rev().map(|halvings| subject.full_size >> halvings).filter(|&size| size >= 4);
    for size in sizes.take_while(|_| start.elapsed() < allowed / 3) {
        let Some(text) = subject.text(&full.recipe, size)? else { continue };
        let Some(Time { seconds, is_lower_bound: false }) =
            subject.time(&text, allowed.as_secs_f64().min(2.0))?
        else {
            break;
        };
        points.push((size, seconds));
    }
    points.extend((!full.time.is_lower_bound).then_some((subject.full_size, full.time.seconds)));
    Ok(points)
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.best.time.is_lower_bound || Instant::now() >= self.deadline
    }

    /// At one size, tries the `earlier` recipes and the usual ones, and then others until `end`. Gives the slowest.
    fn stage(
        &mut self,
        size: usize,
        earlier: Vec<Recipe>,
        end: Instant,
        progress: impl Fn(),
    ) -> Result<Vec<Recipe>> {
        let (subject, mut kept) = (self.subject, Vec::<Trial>::new());
        let mut waiting = earlier.into_iter().chain(subject.recipes.usual(&mut self.random)).peekable();
        // Up to about this time a recipe is not worth a run at full size.
        let mut ordinary = f64::MAX;
        while !self.is_over() && (waiting.peek().is_some() || Instant::now() < end) {
            interrupt::check()?;
            let batch = Vec::from_iter(
                (0..2 * rayon::current_num_threads())
                    .map(|_| waiting.next().unwrap_or_else(|| self.next(&kept))),
            );
            let to_beat = kept.get(KEPT - 1).map_or(0.0, |trial| trial.time.seconds);
            let limit = if size == subject.full_size { self.patience } else { self.patience / 4.0 };
            let tried = batch.into_par_iter().with_max_len(1).filter(|_| !self.is_over()).map(|recipe| {
                let Some(text) = subject.text(&recipe, size)? else { return Ok(None) };
                let Some(time) = subject.time(&text, limit)?.filter(|time| time.seconds > to_beat) else {
                    return Ok(None);
                };
                Ok(subject.is_valid(&text)?.then(|| Trial { recipe, text: text.into(), time }))
            });
            kept.extend(tried.collect::<Result<Vec<_>>>()?.into_iter().flatten());
            kept.sort_by(|a, b| b.time.seconds.total_cmp(&a.time.seconds));
            ordinary = ordinary.min(kept.last().map_or(f64::MAX, |trial| trial.time.seconds));
            kept.truncate(KEPT);
            match kept.first() {
                Some(slowest) if size == subject.full_size => self.offer(slowest.clone()),
                Some(Trial { recipe, time, .. })
                    if time.seconds > PROMISING * ordinary || time.is_lower_bound =>
                {
                    self.grow(recipe)?;
                    ordinary = time.seconds;
                }
                _ => {}
            }
            progress();
        }
        // The two large stages are too costly to count on.
        self.is_cut_short |= waiting.peek().is_some() && size <= (subject.full_size / 16).max(SMALLEST_SIZE);
        if let Some(slowest) = kept.first().filter(|_| size < subject.full_size) {
            self.grow(&slowest.recipe)?;
        }
        Ok(kept.into_iter().map(|trial| trial.recipe).collect())
    }

    /// A new recipe, or a change to one of the `kept`, most often to the slowest.
    fn next(&mut self, kept: &[Trial]) -> Recipe {
        let place = self.random.random_range(0..KEPT).min(self.random.random_range(0..KEPT));
        match kept.get(place).filter(|_| self.random.random()) {
            Some(trial) => self.subject.recipes.near(&trial.recipe, &mut self.random),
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
            self.offer(Trial { recipe: recipe.clone(), text: text.into(), time });
        }
        Ok(())
    }

    fn offer(&mut self, trial: Trial) {
        if trial.time.is_lower_bound || trial.time.seconds > self.best.time.seconds {
            self.best = trial;
        }
    }
}
