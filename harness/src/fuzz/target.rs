//! What a fuzz target does with libFuzzer's two requests: make an input, and run one.

use std::collections::HashSet;
use std::env;
use std::fmt::Display;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tiltyard_core::crosscheck::Oracle;
use tiltyard_core::shrink::Start;
use tiltyard_core::{Dice, Finding, Problem, Scope, guide, random};

use super::branches::{self, Branches};
use super::comparisons;
use super::report::{Location, Reporter};
use super::steering::Steering;
use super::trial::{Meter, Method, Outcome, Plan, SECONDS_A_CASE};
use super::watchdog::{self, Limits};
use crate::input::Input;

const SHRINK_TIME: Duration = Duration::from_secs(20);
/// libFuzzer's default for `-rss_limit_mb`.
const MEGABYTES: u64 = 2048;

/// Starts the target again with room for large cases: libFuzzer would cut each input off at 4,096 bytes, and
/// takes its settings only from the command line.
fn allow_long_inputs() {
    // libFuzzer sets its own length when it minimises a crash.
    if flag("-max_len=").is_none() && flag("-minimize_crash").is_none() {
        let restart = |target| {
            Err(Command::new(target)
                .args(["-max_len=4000000", "-entropic=0"])
                .args(env::args_os().skip(1))
                .exec())
        };
        env::current_exe().and_then(restart).unwrap_or_else(|error| refuse(error))
    }
}

/// The state of a fuzz target. [`fuzz_problem!`](crate::fuzz_problem) makes one.
pub struct Target<P: Problem> {
    oracle: Oracle<P>,
    reporter: Reporter,
    is_watched: bool,
    steering: Steering,
    /// The input that was just made, to save generating its case twice.
    proposed: Option<(Vec<u8>, P::Case, guide::Input)>,
    /// Set by `--trial=PLAN`, with which `tiltyard study` runs the target.
    trial: Option<Trial>,
}

struct Trial {
    plan: Plan,
    meter: Arc<Mutex<Meter>>,
    reached: HashSet<usize>,
}

impl<P: Problem> Target<P> {
    /// Reads the flags with two dashes, which libFuzzer leaves alone.
    pub fn new(location: Location, usual_bug: Option<&str>) -> Self {
        allow_long_inputs();
        let plan = flag("--trial=")
            .map(|plan| serde_json::from_str::<Plan>(&plan).unwrap_or_else(|error| refuse(error)));
        let bug =
            plan.as_ref().map_or(flag("--bug=").or(usual_bug.map(str::to_owned)), |plan| plan.bug.clone());
        let oracle = bug
            .as_deref()
            .map_or_else(|| Ok(Oracle::real()), Oracle::named_bug)
            .unwrap_or_else(|error| refuse(error));
        let reporter = Reporter { location, problem: P::NAME, bug };
        let trial = plan.map(|plan| Trial {
            meter: Arc::new(Meter::start(plan.budget).into()),
            plan,
            reached: HashSet::new(),
        });
        let mut target =
            Self { oracle, reporter, is_watched: false, steering: Steering::new(), proposed: None, trial };
        if let Some(path) = flag("--case=") {
            let case = Input::read(Some(path.as_ref())).and_then(|input| input.parse(str::parse));
            target.start_watchdog();
            target.judge(case.unwrap_or_else(|error| refuse(format!("{error:#}"))), None);
            eprintln!("All the rivals agree on this case.");
            process::exit(0);
        }
        target
    }

    /// Puts the next input in `bytes`, and gives its length. `mutate_bytes` is libFuzzer's own mutator.
    pub fn mutate(
        &mut self,
        bytes: &mut [u8],
        size: usize,
        most: usize,
        seed: u32,
        mutate_bytes: fn(&mut [u8], usize, usize) -> usize,
    ) -> usize {
        if self.method() == Method::Bytes {
            return mutate_bytes(bytes, size, most);
        }
        let generate = |dice: &mut Dice| P::generate(dice, Scope::Full);
        let (case, origin) = self.steering.propose(generate, &bytes[..size], &mut random(seed.into()));
        let mut input = origin.choices.to_bytes();
        // libFuzzer takes no empty input.
        input.resize(input.len().max(1), 0);
        let size = input.len().min(most);
        bytes[..size].copy_from_slice(&input[..size]);
        self.proposed = Some((input, case, origin));
        size
    }

    /// Cross-checks the case of `bytes`. Aborts on a failure, once it is shrunk, shown and saved.
    pub fn run(&mut self, bytes: &[u8]) {
        // libFuzzer installs its signal handlers after `new`, and ours must come last.
        if !std::mem::replace(&mut self.is_watched, true) {
            self.start_watchdog();
        }
        match self.method() {
            Method::Steered => {
                let (case, origin) = match self.proposed.take().filter(|(input, ..)| input == bytes) {
                    Some((_, case, origin)) => (case, origin),
                    None => {
                        let (case, choices) = Dice::new(bytes).record(|dice| P::generate(dice, Scope::Full));
                        (case, choices.into())
                    }
                };
                self.judge(case, Some(Rc::new(origin)));
            }
            Method::Bytes => self.measure(P::from_bytes(bytes)),
            unguided => {
                let mut random = random(self.trial.as_ref().map_or(0, |trial| trial.plan.seed));
                loop {
                    self.measure(unguided.source(&mut random).case::<P>().ok());
                }
            }
        }
    }

    fn start_watchdog(&self) {
        // To libFuzzer 0 means no limit.
        let given = |text: String| text.parse().ok().filter(|&limit| limit > 0).unwrap_or(u32::MAX.into());
        let time = Duration::from_secs(flag("-timeout=").map_or(SECONDS_A_CASE, given));
        // libFuzzer stops at its own limit on memory without a word about the rival, so ours is lower.
        let megabytes = flag("-rss_limit_mb=").map_or(MEGABYTES, given) * 7 / 8;
        let (reporter, meter) = (self.reporter.clone(), self.trial.as_ref().map(|trial| trial.meter.clone()));
        watchdog::start(Limits { time, megabytes }, move |finding| {
            match meter.and_then(|meter| meter.lock().ok()?.count(true)) {
                Some(outcome) => end_trial(&outcome),
                None => reporter.report(&finding),
            }
        });
    }

    fn method(&self) -> Method {
        self.trial.as_ref().map_or(Method::Steered, |trial| trial.plan.method)
    }

    fn judge(&mut self, case: P::Case, origin: Option<Rc<guide::Input>>) {
        let (case, oracle) = (Arc::new(case), &self.oracle);
        let (compared, is_of_interest) = match &origin {
            Some(origin) => self.steering.run(origin, || compare(oracle, &case)),
            None => (compare(oracle, &case), true),
        };
        branches::clear();
        // The laws cost more than the rivals do, so they wait for a case of interest.
        let checked = compared
            .and_then(|answer| if is_of_interest { test_laws(oracle, &case, &answer) } else { Ok(()) });
        if let Some(trial) = &mut self.trial {
            return trial.count(checked.is_err(), self.steering.branches());
        }
        if let Err(finding) = checked {
            let origin = origin.map(|origin| (origin.choices.clone(), Scope::Full));
            let (start, end) =
                (Start { case: Arc::unwrap_or_clone(case), origin }, Instant::now() + SHRINK_TIME);
            let check = |case: &P::Case| {
                let case = Arc::new(case.clone());
                test_laws(oracle, &case, &compare(oracle, &case)?)
            };
            self.reporter.report(&oracle.shrink_through(&start, *finding, check, || Instant::now() < end));
            process::abort();
        }
    }

    /// One case of a trial whose method does not steer.
    fn measure(&mut self, case: Option<P::Case>) {
        let (case, branches) = (case.map(Arc::new), self.steering.branches());
        let found = branches.count(|| case.is_some_and(|case| compare(&self.oracle, &case).is_err()));
        self.trial.iter_mut().for_each(|trial| trial.count(found, branches));
    }
}

impl Trial {
    fn count(&mut self, found: bool, branches: &mut Branches) {
        let mut meter = self.meter.lock().expect("nothing panics with the lock");
        if self.plan.bug.is_none() {
            self.reached.extend(branches.taken().map(|branch| branch.goal));
            meter.reach(self.reached.len());
        }
        meter.count(found).iter().for_each(end_trial);
    }
}

fn end_trial(outcome: &Outcome) {
    println!("\n{}", serde_json::json!(outcome));
    // libFuzzer takes an ordinary exit in the middle of a run for a crash.
    #[expect(unsafe_code)]
    // SAFETY: it has no precondition.
    unsafe {
        libc::_exit(0)
    }
}

fn compare<P: Problem>(oracle: &Oracle<P>, case: &Arc<P::Case>) -> Result<P::Answer, Box<Finding>> {
    let announce = |rival| {
        watchdog::announce(rival);
        comparisons::next_rival();
    };
    watchdog::watching(case.clone(), || oracle.compare(case, &announce))
}

fn test_laws<P: Problem>(
    oracle: &Oracle<P>,
    case: &Arc<P::Case>,
    answer: &P::Answer,
) -> Result<(), Box<Finding>> {
    watchdog::watching(case.clone(), || oracle.test_laws(case, answer, &watchdog::announce))
}

/// What follows `prefix` in the last argument that starts with it.
fn flag(prefix: &str) -> Option<String> {
    env::args_os().rev().find_map(|argument| Some(argument.to_str()?.strip_prefix(prefix)?.to_owned()))
}

fn refuse(error: impl Display) -> ! {
    eprintln!("error: {error}");
    process::exit(2)
}
