//! Which cases are tried, in what order, and for how long.

use std::time::Duration;

use tiltyard_core::format::{LARGEST_SIZE, Shape, Style};
use tiltyard_core::{RngExt, derive_seed, random};

use crate::problem::{Custom, Source};

/// Stands for "until the time is up".
pub const ENDLESS: u64 = 1_000_000_000;

pub struct Schedule {
    pub phases: Vec<Phase>,
    /// The time for the search, if it has a limit.
    pub search_time: Option<Duration>,
    /// The time for the search and all shrinking.
    pub total_time: Option<Duration>,
    /// Whether the user asked for that time.
    pub is_strict: bool,
    /// The user's time for shrinking each failure.
    pub shrink_time: Option<Duration>,
}

/// A numbered list of cases. All programs go through one phase before any starts the next.
pub struct Phase {
    pub cases: Cases,
    pub count: u64,
    /// How much of the search's time may have passed at its end.
    pub until: f64,
}

pub enum Cases {
    Given(Vec<Source>),
    /// From the generator of a problem in Rust.
    Seeded {
        source: fn(u64) -> Source,
        seed: u64,
    },
    Sized {
        size: Size,
        seed: u64,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Tiny,
    Small,
    Medium,
    Large,
    Limits,
}

/// Each with its thousandths of the cases, and the part of the time by which it ends.
const SIZES: [(Size, u64, f64); 5] = [
    (Size::Tiny, 100, 0.1),
    (Size::Small, 700, 0.4),
    (Size::Medium, 150, 0.55),
    (Size::Large, 25, 0.7),
    (Size::Limits, 25, 1.0),
];
/// With no limit on the time, a phase of large cases has no more than this many.
const MOST_LARGE: u64 = 24;

impl Phase {
    pub fn given(sources: Vec<Source>) -> Self {
        Self { count: sources.len() as u64, cases: Cases::Given(sources), until: 1.0 }
    }

    /// The samples, and then `count` cases in all, from tiny ones up to the limits.
    pub fn all_of(custom: &Custom, count: u64, is_timed: bool, seed: u64) -> Vec<Self> {
        let samples = Self::given(custom.samples());
        let sized = Self::sized(count.saturating_sub(samples.count), is_timed, seed);
        [samples].into_iter().chain(sized.into_iter().filter(|_| custom.makes_cases())).collect()
    }

    pub fn sized(count: u64, is_timed: bool, seed: u64) -> Vec<Self> {
        let phase = |(number, (size, share, until)): (u64, (Size, u64, f64))| {
            let most = if is_timed || share > 25 { u64::MAX } else { MOST_LARGE };
            let count = if count < SIZES.len() as u64 { 0 } else { (count * share).div_ceil(1000).min(most) };
            Self { cases: Cases::Sized { size, seed: derive_seed(seed, number) }, count, until }
        };
        let mut phases = Vec::from_iter((0..).zip(SIZES).map(phase));
        phases[1].count = count + phases[1].count - phases.iter().map(|phase| phase.count).sum::<u64>();
        phases
    }

    /// How many cases it has however slow the machine is, unless the user has set the time.
    pub fn least_count(&self) -> u64 {
        match self.cases {
            Cases::Sized { size: Size::Tiny | Size::Small, .. } => 20,
            _ => 2,
        }
    }

    pub fn source(&self, index: u64) -> Source {
        match self.cases {
            Cases::Given(ref sources) => sources[index as usize].clone(),
            Cases::Seeded { source, seed } => source(derive_seed(seed, index)),
            Cases::Sized { size, seed } => {
                let seed = derive_seed(seed, index);
                Source::Shaped { shape: size.shape(index, seed), seed }
            }
        }
    }
}

impl Size {
    fn shape(self, index: u64, seed: u64) -> Shape {
        let mut random = random(!seed);
        // The first cases of a phase are its smaller ones. Each doubling of the size is equally likely.
        let mut between = |low: f64, high: f64, growth: f64| {
            let high = high.min(low * growth.powf(index as f64 + 1.0));
            (low * (high / low).powf(random.random())).round() as usize
        };
        let (size, small_numbers, full) = match self {
            Self::Tiny => (1 + (index / 4).min(7 - index % 4 * 2) as usize, 1.0, 0.0),
            Self::Small => (between(3.0, 40.0, 1.05), 0.2, 0.0),
            Self::Medium => (between(40.0, 3000.0, 1.3), 0.1, 0.25),
            Self::Large => (between(3000.0, 200_000.0, 4.0), 0.1, 0.5),
            // Each style once, and then mixtures.
            Self::Limits => return Shape::full(Style::ALL.get(index as usize).copied(), LARGEST_SIZE),
        };
        Shape {
            size,
            is_full: random.random_bool(full),
            has_small_numbers: random.random_bool(small_numbers),
            style: None,
        }
    }
}
