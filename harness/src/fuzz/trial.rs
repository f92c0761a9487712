//! One trial of the study: a way of making inputs runs until it finds a bug or has spent its budget.

use std::time::Instant;

use rand::{Rng, RngExt};
use rustix::time::{ClockId, clock_gettime};
use serde::{Deserialize, Serialize};
use tiltyard_core::Random;

use crate::problem::Source;

/// How long a rival may take on one case before it is held to hang.
pub const SECONDS_A_CASE: u64 = 5;

/// A way of making inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Blind,
    Uniform,
    Edges,
    /// What the fuzz targets did before they could steer. Only old records have it.
    #[value(skip)]
    Libfuzzer,
    Bytes,
    Steered,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Blind => "blind bytes",
            Self::Uniform => "uniform cases",
            Self::Edges => "edge-leaning",
            Self::Libfuzzer => "libFuzzer",
            Self::Bytes => "raw bytes",
            Self::Steered => "steered",
        }
    }

    /// What it does, in a sentence.
    pub fn idea(self) -> &'static str {
        match self {
            Self::Blind => "Up to 64 random printable characters, handed to the problem's parser.",
            Self::Uniform => "Valid cases, with every size and every part equally likely.",
            Self::Edges => {
                "The generator of `check`, which favours small and awkward cases. It learns nothing from a run."
            }
            Self::Libfuzzer => {
                "libFuzzer mutates the seed and the first few choices of the edge-leaning generator."
            }
            Self::Bytes => {
                "libFuzzer mutates bytes that stand for the parts of a case, guided by the branches that they reach."
            }
            Self::Steered => {
                "The fuzz target. It mutates the choices of the edge-leaning generator, guided by branches and comparisons."
            }
        }
    }

    /// Whether it learns from each run, and so needs a fuzz target.
    pub fn is_guided(self) -> bool {
        matches!(self, Self::Libfuzzer | Self::Bytes | Self::Steered)
    }

    /// The next input of a method that is not guided.
    pub fn source(self, random: &mut Random) -> Source {
        match self {
            Self::Blind => Source::Text(noise(random)),
            Self::Uniform => Source::Uniform(random.next_u64()),
            _ => Source::Full(random.next_u64()),
        }
    }
}

/// Up to 64 printable characters and newlines. Other bytes would only be refused sooner.
fn noise(random: &mut Random) -> String {
    let length = random.random_range(1..=64);
    let bytes = (0..length).map(|_| random.random_range(b' '..=0x7f));
    bytes.map(|byte| if byte == 0x7f { '\n' } else { byte.into() }).collect()
}

/// A trial stops at whichever runs out first. The seconds are processor time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget {
    pub cases: u64,
    pub seconds: f64,
}

/// A trial to be run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// The planted bug to find. Without one, the trial measures how much of the real rivals it covers.
    pub bug: Option<String>,
    pub method: Method,
    pub seed: u64,
    pub budget: Budget,
}

/// What a trial had spent when it found its bug, or gave up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub found: bool,
    pub cases: u64,
    pub seconds: f64,
    /// The seconds at which the number of branches reached went up, each with that number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub coverage: Vec<(f64, usize)>,
}

/// Counts what a trial spends in this process.
pub struct Meter {
    budget: Budget,
    outcome: Outcome,
    start: f64,
    /// When the processor time was last read, which is too slow to do for each case.
    read_at: Instant,
}

impl Meter {
    pub fn start(budget: Budget) -> Self {
        Self { budget, outcome: Outcome::default(), start: processor_seconds(), read_at: Instant::now() }
    }

    /// Notes that so many branches have been reached by now.
    pub fn reach(&mut self, branches: usize) {
        if self.outcome.coverage.last().is_none_or(|&(_, before)| before < branches) {
            self.outcome.coverage.push((processor_seconds() - self.start, branches));
        }
    }

    /// Counts one case. Gives the outcome once the trial is over.
    pub fn count(&mut self, found: bool) -> Option<Outcome> {
        self.outcome.cases += 1;
        let is_over = found || self.outcome.cases >= self.budget.cases;
        if is_over || self.outcome.seconds + self.read_at.elapsed().as_secs_f64() >= self.budget.seconds {
            (self.outcome.seconds, self.read_at) = (processor_seconds() - self.start, Instant::now());
        }
        (is_over || self.outcome.seconds >= self.budget.seconds)
            .then(|| Outcome { found, ..self.outcome.clone() })
    }
}

fn processor_seconds() -> f64 {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}
