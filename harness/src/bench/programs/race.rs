//! Takes the programs through the sizes of one workload. They take turns on each input.

use anyhow::Result;
use tiltyard_core::{Finding, Verdict};

use super::answers::{Judged, expected, judge};
use super::run::{Finished, finding, memory_floor, run};
use super::workloads::{Input, Workload};
use crate::bench::samples::{Effort, Process, Samples, Timed};
use crate::check::{Solution, Tester};
use crate::problem::{Need, Source};
use crate::stats::Range;
use crate::stats::median::FEWEST_SAMPLES;

/// A quick program gets this many inputs of each size, and a slow one only [`FEWEST_SAMPLES`].
const MOST_INPUTS: usize = 16;
const START_UPS: usize = 7;
/// How many seeds are tried for each input that is needed, since a validator may refuse them.
const TRIES: usize = 5;
/// While no program takes this many times its start-up, every other size is skipped.
const VISIBLE: f64 = 1.3;

pub struct Race<'a> {
    pub tester: Tester<'a>,
    pub effort: Effort,
    pub seed: u64,
    /// Those that have not failed.
    pub solutions: Vec<&'a Solution>,
    pub failures: Vec<Finding>,
}

/// A program in one workload.
struct Entrant<'a> {
    solution: &'a Solution,
    start_up: Option<f64>,
    /// Its time at the last size that it ran.
    seconds: f64,
    /// At the current size. None if it sits that out.
    samples: Option<Samples>,
}

impl<'a> Race<'a> {
    /// A record for each size at which there are valid inputs, and a program is left to try them.
    pub fn run(&mut self, workload: &Workload) -> Result<Vec<Timed>> {
        let mut field = self.enter(workload)?;
        let (mut records, mut was_skipped) = (Vec::<Timed>::new(), false);
        for (place, &size) in workload.sizes.iter().enumerate() {
            let left = workload.sizes.len() - place;
            let is_visible =
                |it: &Entrant| it.start_up.is_none_or(|start_up| it.seconds > VISIBLE * start_up);
            was_skipped = !was_skipped && left > 4 && place > 0 && !field.iter().any(is_visible);
            for entrant in &mut field {
                // However slow it is, it is tried at the largest size, where the time limit stops it.
                let net = entrant.seconds - entrant.start_up.unwrap_or(0.0);
                let runs = left == 1 || !was_skipped && net < self.effort.slowest_seconds;
                entrant.samples =
                    runs.then(|| Samples { name: entrant.solution.name.clone(), ..Samples::default() });
            }
            let smaller = records.last().map_or(0, |timed| timed.size);
            records.extend(self.at_size(&mut field, workload, size, smaller)?);
        }
        Ok(records)
    }

    /// Times each program's start-up.
    fn enter(&mut self, workload: &Workload) -> Result<Vec<Entrant<'a>>> {
        let mut times = vec![Vec::new(); self.solutions.len()];
        for place in 0..START_UPS {
            let input = Input::valid(self.tester.problem, workload.trivial(self.seed, place))?;
            let is_trivial = |input: &Input| {
                workload.sizes.len() > 1 && input.size.is_none_or(|size| size <= workload.sizes[0])
            };
            let Some(input) = input.filter(is_trivial) else { continue };
            if place == 0 {
                // A reference that cannot answer even this is at fault, and that ends the run.
                expected(&mut self.tester, &input.source, Need::Usual)?;
            }
            for (solution, times) in
                self.solutions.iter().zip(&mut times).filter(|(_, times)| !times.contains(&None))
            {
                times.push(run(solution, &input.text, solution.limits.time)?.ok().map(|it| it.take.seconds));
            }
        }
        let entrant = |(&solution, times): (&&'a Solution, Vec<Option<f64>>)| {
            let start_up = Range::median_of(times.into_iter().flatten()).map(|median| median.value);
            Entrant { solution, start_up, seconds: 0.0, samples: None }
        };
        Ok(self.solutions.iter().zip(times).map(entrant).collect())
    }

    /// None if nothing ran, or if the inputs are no larger than the `smaller` ones before them.
    fn at_size(
        &mut self,
        field: &mut Vec<Entrant<'a>>,
        workload: &Workload,
        size: usize,
        smaller: u64,
    ) -> Result<Option<Timed>> {
        let (mut timed, mut inputs) = (Timed { operations: 1, ..Timed::default() }, 0);
        let allowed =
            self.effort.sample_seconds * if workload.sizes.last() == Some(&size) { 20.0 } else { 1.0 };
        for place in 0..TRIES * FEWEST_SAMPLES {
            let goes_on = |samples: &Samples| {
                samples.inputs == inputs
                    && (inputs < FEWEST_SAMPLES
                        || inputs < MOST_INPUTS && samples.solve.iter().sum::<f64>() < allowed)
            };
            let takers = Vec::from_iter(
                field.iter().filter(|it| it.samples.as_ref().is_some_and(goes_on)).map(|it| it.solution),
            );
            if takers.is_empty() {
                break;
            }
            let Some(input) = Input::valid(self.tester.problem, workload.source(size, self.seed, place))?
            else {
                continue;
            };
            if inputs == 0 {
                timed.size = input.size.unwrap_or(size) as u64;
                if timed.size <= smaller {
                    return Ok(None);
                }
            }
            let passed = self.try_input(&takers, &input, inputs == 0, smaller == 0, &mut timed)?;
            for (solution, Finished { take, peak_bytes, .. }) in passed {
                let entrant = field.iter_mut().find(|entrant| entrant.solution.name == solution.name);
                let Some(Entrant { samples: Some(samples), start_up, .. }) = entrant else { continue };
                samples.solve.push(take.seconds);
                (samples.inputs, samples.disturbed) =
                    (inputs + 1, samples.disturbed + usize::from(take.is_disturbed));
                let peak_bytes = samples.process.map_or(0, |it| it.peak_bytes).max(peak_bytes);
                samples.process = Some(Process { start_up: *start_up, peak_bytes, is_peak_a_bound: false });
            }
            let is_sound = |name: &String| !timed.wrong.contains(name) && !timed.disputed.contains(name);
            self.solutions.retain(|solution| is_sound(&solution.name));
            field.retain(|Entrant { solution, .. }| {
                is_sound(&solution.name) && timed.exceeded.iter().all(|it| it.0 != solution.name)
            });
            inputs += 1;
        }
        for entrant in field {
            let Some(mut samples) = entrant.samples.take().filter(|it| it.inputs >= FEWEST_SAMPLES) else {
                continue;
            };
            entrant.seconds = samples.solve.iter().sum::<f64>() / samples.inputs as f64;
            if let Some(process) = &mut samples.process {
                process.is_peak_a_bound = process.peak_bytes <= memory_floor(entrant.solution.limits)?;
            }
            timed.rivals.push(samples);
        }
        let has_news = !(timed.rivals.is_empty()
            && timed.wrong.is_empty()
            && timed.disputed.is_empty()
            && timed.exceeded.is_empty());
        Ok(has_news.then_some(timed))
    }

    /// The runs that passed. The others are noted in `timed`.
    fn try_input(
        &mut self,
        takers: &[&'a Solution],
        input: &Input,
        is_first: bool,
        is_smallest: bool,
        timed: &mut Timed,
    ) -> Result<Vec<(&'a Solution, Finished)>> {
        let mut finished = Vec::new();
        for &solution in takers {
            let again = || run(solution, &input.text, solution.limits.time);
            match again()? {
                Ok(first) if first.take.is_disturbed => {
                    let second = again()?
                        .ok()
                        .filter(|second| !second.take.is_disturbed && second.output == first.output);
                    finished.push((solution, second.unwrap_or(first)));
                }
                Ok(first) => finished.push((solution, first)),
                Err(failure) => {
                    let is_limit = matches!(failure.verdict, Verdict::Time | Verdict::Memory);
                    timed.exceeded.extend(is_limit.then(|| (solution.name.clone(), failure.verdict)));
                    // To be too slow for the smallest size is no matter of speed.
                    if !is_limit || is_smallest {
                        self.fail(failure, again()?.is_err(), timed);
                    }
                }
            }
        }
        let outputs = Vec::from_iter(finished.iter().map(|(_, it)| &*it.output));
        match judge(&mut self.tester, &input.source, &outputs, is_first)? {
            Judged::Alike if let (true, [(lone, _)]) = (is_first, &finished[..]) => {
                timed.unchecked = Some(lone.name.clone())
            }
            Judged::Alike => {}
            Judged::Disputed => {
                timed.disputed.extend(finished.drain(..).map(|(solution, _)| solution.name.clone()));
                self.failures.push(finding(
                    &timed.disputed.join(" or "),
                    Verdict::WrongAnswer,
                    &input.text,
                    String::new(),
                ));
            }
            Judged::Against(expected, objections) => {
                for ((solution, run), objection) in std::mem::take(&mut finished).into_iter().zip(objections)
                {
                    let Some(detail) = objection else {
                        finished.push((solution, run));
                        continue;
                    };
                    let wrong = finding(&solution.name, Verdict::WrongAnswer, &input.text, detail);
                    let repeats = self.is_wrong_again(solution, &input.source, &input.text)?;
                    self.fail(
                        Finding { expected: expected.clone(), got: run.output, ..wrong },
                        repeats,
                        timed,
                    );
                }
            }
        }
        Ok(finished)
    }

    fn is_wrong_again(&mut self, solution: &Solution, source: &Source, text: &str) -> Result<bool> {
        let Ok(again) = run(solution, text, solution.limits.time)? else { return Ok(true) };
        Ok(
            !matches!(judge(&mut self.tester, source, &[&again.output], true)?, Judged::Against(_, said) if said == [None]),
        )
    }

    fn fail(&mut self, failure: Finding, repeats: bool, timed: &mut Timed) {
        let verdict = if repeats { failure.verdict } else { Verdict::Unstable };
        timed.fail(&failure.culprit, verdict);
        self.failures.push(Finding { verdict, ..failure });
    }
}
