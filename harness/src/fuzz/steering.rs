//! Makes a fuzz target's inputs: mutations of the cases that came closest to something new.
//!
//! libFuzzer runs them, keeps the corpus and saves a crash. Left to itself it would spread its time over
//! thousands of inputs, and a bug that takes sixteen right choices in a row would hardly ever get a turn.

use std::rc::Rc;
use std::time::Instant;

use rand::{Rng, RngExt};
use tiltyard_core::guide::{Guide, Progress};
use tiltyard_core::{Choices, Dice, Hint, Random};

use super::branches::Branches;
use super::comparisons;

/// Where an input comes from. Each source gets its share of the time.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// The generator, left to chance.
    Fresh,
    Branches,
    Comparisons,
}

const SHARES: [(Source, f32); 3] =
    [(Source::Fresh, 0.1), (Source::Branches, 0.6), (Source::Comparisons, 0.3)];

pub struct Steering {
    counters: Branches,
    branches: Guide,
    comparisons: Guide,
    /// The seconds spent on each source.
    spent: [f32; 3],
    /// The source of the input that is about to run, and when the making of it began.
    pending: Option<(Source, Instant)>,
}

impl Steering {
    pub fn new() -> Self {
        // Branches are sought in many small cases. A comparison often cannot be met by a small one.
        let (branches, comparisons) = (Guide::new(1.0), Guide::new(0.4));
        Self { counters: Branches::default(), branches, comparisons, spent: [0.0; 3], pending: None }
    }

    /// The next case to run. `suggested` is libFuzzer's pick from its corpus, for when there are no counters.
    pub fn propose<Case>(
        &mut self,
        generate: impl Fn(&mut Dice) -> Case,
        suggested: &[u8],
        random: &mut Random,
    ) -> (Case, Choices) {
        let debt = |&(source, share): &(Source, f32)| self.spent[source as usize] / share;
        let source =
            SHARES.iter().min_by(|a, b| debt(a).total_cmp(&debt(b))).map_or(Source::Fresh, |it| it.0);
        self.pending = Some((source, Instant::now()));
        loop {
            let proposed = match source {
                Source::Fresh => return Dice::seeded(random.next_u64()).record(&generate),
                Source::Branches => self.branches.propose(random),
                Source::Comparisons => {
                    self.comparisons.propose(random).or_else(|| self.branches.propose(random))
                }
            };
            let (edited, size) = proposed.unwrap_or_else(|| {
                let (_, choices) = Dice::new(suggested).record(&generate);
                (choices.mutated(&choices, Hint::default(), random), choices.size())
            });
            let (case, choices) = Dice::replaying(&edited, random.next_u64()).record(&generate);
            // A leap to a much larger case can cost as much as a thousand small steps, so most are not run.
            if random.random_range(0..=choices.size()) <= size + 50 {
                return (case, choices);
            }
        }
    }

    /// The counters of the last run.
    pub fn branches(&mut self) -> &mut Branches {
        &mut self.counters
    }

    /// Runs `check` on the case of these `choices`, and learns from it. Also says whether the case is of
    /// interest: it is not if it is a mutation that got no further than earlier cases.
    pub fn run<T>(&mut self, choices: &Rc<Choices>, check: impl Fn() -> T) -> (T, bool) {
        let (source, start) = self.pending.take().unwrap_or_else(|| (Source::Fresh, Instant::now()));
        let (result, mut compared) = match source {
            Source::Comparisons => comparisons::traced(|| self.counters.count(&check)),
            _ => (self.counters.count(&check), Vec::new()),
        };
        let seconds = start.elapsed().as_secs_f32();
        let is_new = observe_branches(&mut self.branches, &self.counters, choices, seconds);
        if is_new && source != Source::Comparisons {
            compared = comparisons::traced(&check).1;
        }
        let is_closer = observe_comparisons(&mut self.comparisons, &compared, choices, seconds);
        self.spent[source as usize] += start.elapsed().as_secs_f32();
        (result, is_new || is_closer || source == Source::Fresh)
    }
}

// These two loop over thousands of goals after each run. Their names keep the compiler's hooks out of them.

#[cfg_attr(fuzzing, expect(unsafe_code), unsafe(export_name = "__sanitizer_tiltyard_branches"))]
#[inline(never)]
fn observe_branches(guide: &mut Guide, counters: &Branches, choices: &Rc<Choices>, seconds: f32) -> bool {
    guide.observe(choices, counters.taken(), seconds)
}

#[cfg_attr(fuzzing, expect(unsafe_code), unsafe(export_name = "__sanitizer_tiltyard_comparisons"))]
#[inline(never)]
fn observe_comparisons(
    guide: &mut Guide,
    compared: &[Progress],
    choices: &Rc<Choices>,
    seconds: f32,
) -> bool {
    guide.observe(choices, compared.iter().copied(), seconds)
}
