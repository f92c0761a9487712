//! Makes a fuzz target's inputs: mutations of the cases that came closest to something new.
//!
//! libFuzzer runs them, keeps the corpus and saves a crash. Left to itself it would spread its time over
//! thousands of inputs, and a bug that takes sixteen right choices in a row would hardly ever get a turn.

use std::rc::Rc;
use std::time::Instant;

use rand::{Rng, RngExt};
use tiltyard_core::guide::{Guide, Input, Progress};
use tiltyard_core::{Dice, Hint, Random};

use super::branches::Branches;
use super::comparisons::{self, Compared, Whose};

/// Where an input comes from: a guide with one kind of goal, or chance.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Branches,
    Gaps,
    Bits,
    Streaks,
    Fresh,
}

/// Of the time.
const SHARES: [(Source, f64); 5] = [
    (Source::Fresh, 0.12),
    (Source::Branches, 0.48),
    (Source::Gaps, 0.25),
    (Source::Bits, 0.02),
    (Source::Streaks, 0.13),
];
/// By source. Branches are sought in many small cases. A gap often cannot be closed by a small one.
const THRIFTS: [f64; 4] = [1.0, 0.2, 0.5, 0.5];
/// One large case can take a second, so small ones go first: up to so many choices, and so many more each second.
const FIRST_SIZE: f64 = 3000.0;
const GROWTH: f64 = 6000.0;
/// After so many cases that are too large, the next is run whatever its size.
const MOST_REFUSED: usize = 4;

pub struct Steering {
    counters: Branches,
    /// By source.
    guides: [Guide; 4],
    /// The seconds spent on each source.
    spent: [f64; 5],
    /// The source of the input that is about to run, and when the making of it began.
    pending: Option<(Source, Instant)>,
}

impl Steering {
    pub fn new() -> Self {
        Self {
            counters: Branches::default(),
            guides: THRIFTS.map(Guide::new),
            spent: [0.0; 5],
            pending: None,
        }
    }

    /// The next case to run. `suggested` is libFuzzer's pick from its corpus, for when there are no counters.
    pub fn propose<Case>(
        &mut self,
        generate: impl Fn(&mut Dice) -> Case,
        suggested: &[u8],
        random: &mut Random,
    ) -> (Case, Input) {
        let debt = |&(source, share): &(Source, f64)| self.spent[source as usize] / share;
        let source =
            SHARES.iter().min_by(|a, b| debt(a).total_cmp(&debt(b))).map_or(Source::Fresh, |it| it.0);
        self.pending = Some((source, Instant::now()));
        let most = (FIRST_SIZE + GROWTH * self.spent.iter().sum::<f64>()) as usize;
        let mut attempt = || {
            if source == Source::Fresh {
                let (case, choices) = Dice::seeded(random.next_u64()).record(&generate);
                return (choices.size() <= most, case, choices.into());
            }
            let proposed =
                [source, Source::Branches].iter().find_map(|&it| self.guides[it as usize].propose(random));
            let (mut input, size) = proposed.unwrap_or_else(|| {
                let (_, choices) = Dice::new(suggested).record(&generate);
                (choices.mutated(&choices, Hint::default(), random).into(), choices.size())
            });
            let (case, choices) = Dice::replaying(&input.choices, random.next_u64()).record(&generate);
            // A leap to a much larger case can cost as much as a thousand small steps, so most are not run.
            let chance = (size + 50) as f64 / choices.size() as f64;
            let is_near = choices.size() <= most.max(size) && random.random::<f64>() < chance * chance;
            input.choices = choices;
            (is_near, case, input)
        };
        let mut refused = 0;
        loop {
            match attempt() {
                (false, ..) if refused < MOST_REFUSED => refused += 1,
                (_, case, input) => return (case, input),
            }
        }
    }

    /// The counters of the last run.
    pub fn branches(&mut self) -> &mut Branches {
        &mut self.counters
    }

    /// Runs `check` on the case of this `input`, and learns from it. Also says whether the case is of interest: it
    /// is not if it is a mutation that took no branch more often than earlier cases.
    pub fn run<T>(&mut self, input: &Rc<Input>, check: impl Fn() -> T) -> (T, bool) {
        let (source, start) = self.pending.take().unwrap_or_else(|| (Source::Fresh, Instant::now()));
        let whose = match source {
            Source::Fresh => Some(Whose::All),
            Source::Branches => None,
            _ => self.guides[source as usize].pending().map(Whose::Goal),
        };
        let (result, mut compared) = match whose {
            Some(whose) => comparisons::traced(whose, || self.counters.count(&check)),
            None => (self.counters.count(&check), Compared::default()),
        };
        let seconds = start.elapsed().as_secs_f64();
        let [branches, gaps, bits, streaks] = &mut self.guides;
        let is_new = observe_branches(branches, &self.counters, input, seconds);
        if is_new && source != Source::Fresh {
            compared = comparisons::traced(Whose::All, &check).1;
        }
        for (guide, progress) in [(gaps, compared.gaps), (bits, compared.bits), (streaks, compared.streaks)] {
            observe_comparisons(guide, &progress, input, seconds);
        }
        self.spent[source as usize] += start.elapsed().as_secs_f64();
        (result, is_new || source == Source::Fresh)
    }
}

// These two loop over thousands of goals after each run. Their names keep the compiler's hooks out of them.

#[cfg_attr(fuzzing, expect(unsafe_code), unsafe(export_name = "__sanitizer_tiltyard_branches"))]
#[inline(never)]
fn observe_branches(guide: &mut Guide, counters: &Branches, input: &Rc<Input>, seconds: f64) -> bool {
    guide.observe(input, counters.taken(), seconds)
}

#[cfg_attr(fuzzing, expect(unsafe_code), unsafe(export_name = "__sanitizer_tiltyard_comparisons"))]
#[inline(never)]
fn observe_comparisons(guide: &mut Guide, compared: &[Progress], input: &Rc<Input>, seconds: f64) {
    guide.observe(input, compared.iter().copied(), seconds);
}
