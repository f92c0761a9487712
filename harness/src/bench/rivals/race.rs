//! One workload, size by size: make the inputs, check the answers, and take the samples. Each round visits
//! the rivals in a new order, so that whatever the machine does meanwhile falls on all of them alike.

use std::hint::black_box;

use rand::seq::SliceRandom;
use tiltyard_core::random;

use super::answers::{Checker, Entrant, REFERENCE, TIE_BREAK};
use super::sampler::Sampler;
use super::{Failure, Place, Raced, Request};
use crate::bench::rotation::{self, input_seed};
use crate::bench::samples::{Effort, Samples, Take, Timed};
use crate::problem::{AnyCase, AnyProblem, Source};
use crate::process::Resources;
use crate::worker::{Announcer, GENERATOR};

/// The other sizes get this share of the usual one's time.
const LESSER: f64 = 0.25;
/// Making inputs may take this many times as long as a rival may.
const MAKING: f64 = 4.0;
/// How many more rounds a rival gets for as long as a sample of it is disturbed.
const RETAKES: usize = 2;

type Inputs<'a> = [Box<dyn AnyCase + 'a>];

/// Races the workload at `index` in the problem's list.
pub(super) fn race(
    problem: &dyn AnyProblem,
    index: usize,
    request: &Request,
    announcer: &Announcer,
) -> Raced {
    let &Request { ref sizes, usual, effort, seed, ref timed, ref left_out, .. } = request;
    let rivals = problem.about().rivals.into_iter().map(|rival| rival.name).enumerate();
    let is_entered = |(index, name): &(usize, String)| {
        !left_out.contains(name) && (*index == REFERENCE || timed.contains(name))
    };
    // Each with the seconds that it took for an input of the last size.
    let mut field = Vec::from_iter(rivals.filter(is_entered).map(|(index, name)| (index, name, 0.0)));
    let may_ask_reference = field.first().is_some_and(|first| first.0 == REFERENCE)
        && !left_out.iter().any(|name| name == TIE_BREAK);
    let mut raced = Raced { sizes: Vec::new(), failures: Vec::new() };
    // The seconds for making an input of the last size.
    let mut making = 0.0;
    for (place, &size) in sizes.iter().enumerate() {
        if size > usual {
            let most_seconds = effort.slowest_seconds * sizes[place - 1] as f64 / size as f64;
            if making > MAKING * most_seconds {
                raced.sizes.push(Timed { size: size as u64, operations: 1, ..Timed::default() });
                making = f64::MAX;
                continue;
            }
            drop_slowest(&mut field, most_seconds);
        }
        let seconds = effort.sample_seconds * if size == usual { 1.0 } else { LESSER };
        let start = Resources::own().processor;
        let inputs = rotation::inputs(MAKING * seconds, |input| {
            announcer.announce(0, GENERATOR);
            let source = Source::Workload { index, size, seed: input_seed(seed, input) };
            problem.case(&source).expect("only a text can be at fault")
        });
        making = (Resources::own().processor - start).as_secs_f64() / inputs.len() as f64;
        let at_size =
            SizeRace { inputs: &inputs, size: place, is_usual: size == usual, seconds, effort, announcer };
        let mut entrants = Vec::from_iter(field.drain(..).map(|(index, name, _)| Entrant::new(index, name)));
        raced.failures.extend(at_size.check(&mut entrants, may_ask_reference));
        field.extend(
            entrants.iter().map(|it| (it.index, it.name.clone(), it.spent / it.solving.len() as f64)),
        );
        let unchecked = match &entrants[..] {
            [lone] if lone.index != REFERENCE => Some(lone.name.clone()),
            _ => None,
        };
        entrants.retain(|entrant| timed.contains(&entrant.name));
        raced.sizes.push(Timed { size: size as u64, unchecked, ..at_size.sample(entrants, seed) });
    }
    raced
}

/// Leaves at least two, so that answers are still compared with each other.
fn drop_slowest(field: &mut Vec<(usize, String, f64)>, most_seconds: f64) {
    let mut times: Vec<f64> = field.iter().map(|&(.., seconds)| seconds).collect();
    times.sort_by(f64::total_cmp);
    let most_seconds = most_seconds.max(times.get(1).copied().unwrap_or(f64::MAX));
    field.retain(|&(.., seconds)| seconds <= most_seconds);
}

/// The race at one size.
struct SizeRace<'a> {
    inputs: &'a Inputs<'a>,
    /// The index of the size.
    size: usize,
    is_usual: bool,
    /// A rival's time for going through its inputs once.
    seconds: f64,
    effort: Effort,
    announcer: &'a Announcer,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Solve,
    Prepare,
    Whole,
    Twin,
}

impl<'a> SizeRace<'a> {
    /// Has each entrant answer as many inputs as it has time for. Those that fail leave.
    fn check(&self, entrants: &mut Vec<Entrant<'a>>, may_ask_reference: bool) -> Vec<Failure> {
        let mut failures = Vec::new();
        for (input, case) in self.inputs.iter().enumerate() {
            let place = Place { size: self.size, input };
            let checker = Checker { case: &**case, place, announcer: self.announcer, may_ask_reference };
            let goes_on = |it: &&mut Entrant| {
                it.solving.len() == input && rotation::goes_on(input, it.spent, self.seconds)
            };
            let failed = checker.check(entrants.iter_mut().filter(goes_on).collect());
            entrants.retain(|entrant| failed.iter().all(|failure| !failure.rivals.contains(&entrant.name)));
            failures.extend(failed);
        }
        failures
    }

    fn sample(&self, entrants: Vec<Entrant<'a>>, seed: u64) -> Timed {
        let operations = |input: usize| self.inputs[input].operations().max(1) as f64;
        let mut timed = Timed { operations: operations(0) as u64, ..Timed::default() };
        let (last, mut samplers) = (entrants.len().saturating_sub(1), Vec::new());
        for (rival, entrant) in entrants.into_iter().enumerate() {
            let (name, inputs, bytes) =
                (entrant.name.clone(), entrant.solving.len(), entrant.prepared[0].index_bytes());
            timed.rivals.push(Samples {
                name,
                inputs,
                bytes: bytes.unwrap_or(0) as u64,
                ..Samples::default()
            });
            samplers.extend(
                self.samplers(entrant, rival == last)
                    .into_iter()
                    .map(|(role, sampler)| (rival, role, sampler)),
            );
        }

        let mut order = random(seed);
        for round in 0..self.effort.rounds + RETAKES {
            samplers.shuffle(&mut order);
            for (rival, role, sampler) in &mut samplers {
                let allowed = self.effort.rounds as f64
                    * self.seconds
                    * if *role == Role::Solve { 1.0 } else { LESSER };
                let rounds = self.effort.rounds.min((allowed / sampler.round_seconds()) as usize);
                if round < rounds || round < rounds + RETAKES && self.is_usual && sampler.disturbed() > 0 {
                    sampler.round(|input| self.announce(input, &timed.rivals[*rival].name));
                }
            }
        }

        for (rival, role, mut sampler) in samplers {
            let samples = &mut timed.rivals[rival];
            let for_operations = || sampler.samples(|input| operations(input) / operations(0));
            match role {
                Role::Prepare => samples.prepare = sampler.samples(|_| 1.0),
                Role::Whole => samples.whole = for_operations(),
                Role::Twin => timed.twin = for_operations(),
                Role::Solve => {
                    (samples.solve, samples.disturbed) = (for_operations(), sampler.disturbed());
                    self.announce(0, &samples.name);
                    samples.counts =
                        (self.is_usual && sampler.round_seconds() < 1.0).then(|| sampler.counts()).flatten();
                }
            }
        }
        timed
    }

    /// All that is to be timed of one rival.
    fn samplers(&self, entrant: Entrant<'a>, has_twin: bool) -> Vec<(Role, Sampler<'a>)> {
        let Entrant { index, name, mut prepared, preparing, solving, spent } = entrant;
        let (inputs, mut samplers) = (self.inputs, Vec::new());
        if self.is_usual && prepared[0].index_bytes().is_some() {
            let whole: Vec<Take> = preparing.iter().zip(&solving).map(|(&a, &b)| a + b).collect();
            samplers
                .push((Role::Whole, Sampler::new(&whole, move |input| inputs[input].prepare(index).run())));
            samplers.push((
                Role::Prepare,
                Sampler::new(&preparing, move |input| drop(black_box(inputs[input].prepare(index)))),
            ));
        }
        if self.is_usual && has_twin && spent < self.effort.rounds as f64 * self.seconds {
            let prepare = |input: usize| {
                self.announce(input, &name);
                inputs[input].prepare(index)
            };
            let mut twins = Vec::from_iter((0..solving.len()).map(prepare));
            let mut twin = Sampler::new(&solving, move |input| twins[input].run());
            // Its first takes were the original's.
            twin.round(|input| self.announce(input, &name));
            samplers.push((Role::Twin, twin));
        }
        samplers.push((Role::Solve, Sampler::new(&solving, move |input| prepared[input].run())));
        samplers
    }

    fn announce(&self, input: usize, rival: &str) {
        self.announcer.announce(Place { size: self.size, input }.number(), rival);
    }
}
