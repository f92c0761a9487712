//! Runs the suspect on cases, whether it is Rust code or a program. Each thread has a tester.

use std::slice;
use std::time::Duration;

use anyhow::Result;
use tiltyard_core::{Finding, Stage};

use super::plan::Plan;
use super::program::Solution;
use super::work::{JOB, Question, Reply, Request};
use crate::problem::{Answered, Checkable, Extent, Gap, Need, Source};
use crate::process::WorkingFolder;
use crate::worker::{Lost, Worker};

pub struct Tester<'a> {
    pub problem: &'a dyn Checkable,
    pub plan: &'a Plan,
    /// Where a program runs.
    pub folder: WorkingFolder,
    /// Lowers the suspect's time limit, so that an endless loop need not be waited out each time.
    pub time_cap: Duration,
    /// How much the answer of a reference that is a program is wanted.
    pub need: Need,
    worker: Worker,
}

/// How some cases went, up to the first failure.
#[derive(Default)]
pub struct Tested {
    pub passed: u64,
    /// How many of those were more than trivial.
    pub useful: u64,
    /// For a problem of the user's own, what is known of each of those. None if it was not valid.
    pub notes: Vec<Option<(Extent, Option<Gap>)>>,
    /// Whether an answer was right but for its capital letters.
    pub differs_in_capitals: bool,
    pub failure: Option<Finding>,
}

impl<'a> Tester<'a> {
    pub fn new(problem: &'a dyn Checkable, plan: &'a Plan, folder: WorkingFolder) -> Self {
        Self {
            problem,
            plan,
            folder,
            time_cap: Duration::MAX,
            need: Need::Usual,
            worker: Worker::new(JOB, problem.name()),
        }
    }

    /// The suspect's full time for a case.
    pub fn time_limit(&self) -> Duration {
        self.plan.solution().map_or(self.plan.rival_time, |solution| solution.limits.time)
    }

    /// Tests `sources` in order, for as long as `is_wanted`. An error is never the suspect's.
    pub fn test(&mut self, sources: &[Source], is_wanted: impl Fn() -> bool) -> Result<Tested> {
        let solution = self.plan.solution();
        let question = if solution.is_some() { Question::Answer(None) } else { Question::CrossCheck };
        let mut tested = Tested::default();
        for (source, reply) in sources.iter().zip(self.ask(question, sources)?).take_while(|_| is_wanted()) {
            let is_trivial = match (reply, solution) {
                (Reply::Failed(finding), _) => Err(*finding),
                (Reply::Agreed { is_trivial }, _) => Ok(is_trivial),
                (Reply::Answered(answered), Some(solution)) => {
                    let failure = self.run(solution, source, &answered, &mut tested)?;
                    tested.notes.extend(
                        answered.extent.filter(|_| failure.is_none()).map(|it| Some((it, answered.gap))),
                    );
                    failure.map_or(Ok(answered.is_trivial), Err)
                }
                _ => {
                    tested.notes.push(None);
                    Ok(true)
                }
            };
            match is_trivial {
                Ok(is_trivial) => tested.useful += u64::from(!is_trivial),
                Err(finding) => return Ok(Tested { failure: Some(finding), ..tested }),
            }
            tested.passed += 1;
        }
        Ok(tested)
    }

    /// The suspect's failure on one case, if it fails.
    pub fn failure(&mut self, source: &Source) -> Result<Option<Finding>> {
        Ok(self.test(slice::from_ref(source), || true)?.failure)
    }

    /// The same in a new worker, so that the finding can show what was printed on this case alone.
    pub fn fresh_failure(&mut self, source: &Source) -> Result<Option<Finding>> {
        if self.plan.solution().is_some() {
            return self.failure(source);
        }
        self.worker.stop()?;
        let Some(finding) = self.failure(source)? else { return Ok(None) };
        let detail = (finding.detail + &self.worker.stop()?).trim().to_owned();
        Ok(Some(Finding { detail, ..finding }))
    }

    /// The answers after each step of the case. There are none if a rival does not survive them.
    pub fn stages(&mut self, source: &Source, culprit: &str) -> Result<Vec<Stage>> {
        if self.problem.as_custom().is_some() {
            return Ok(Vec::new());
        }
        let reply = self.ask(Question::Stages(culprit.to_owned()), slice::from_ref(source))?.pop();
        Ok(if let Some(Reply::Stages(stages)) = reply { stages } else { Vec::new() })
    }

    /// The replies about `sources`, up to the first failure. A lost worker is a failure too.
    pub(super) fn ask(&mut self, question: Question, sources: &[Source]) -> Result<Vec<Reply>> {
        if let Some(custom) = self.problem.as_custom() {
            let reply =
                |source| Ok(custom.answer(source, self.need)?.map_or(Reply::Invalid, Reply::Answered));
            return sources.iter().map(reply).collect();
        }
        let cap = if self.plan.solution().is_some() { Duration::MAX } else { self.time_cap };
        let mut request =
            Request { planted: self.plan.planted().map(str::to_owned), question, sources: sources.to_vec() };
        match self.worker.call(&request, self.plan.rival_time.min(cap))? {
            Ok(replies) => Ok(replies),
            Err(lost) => {
                // The replies about the cases before it were lost with the worker.
                request.sources.truncate(lost.index);
                let mut replies =
                    if lost.index == 0 { Vec::new() } else { self.ask(request.question, &request.sources)? };
                let Lost { index, culprit, verdict, detail, .. } = lost;
                let input = self.problem.text(&sources[index])?;
                let (expected, got, stages) = Default::default();
                replies.push(Reply::Failed(Box::new(Finding {
                    culprit,
                    verdict,
                    input,
                    expected,
                    got,
                    detail,
                    stages,
                })));
                Ok(replies)
            }
        }
    }

    fn run(
        &mut self,
        solution: &Solution,
        source: &Source,
        answered: &Answered,
        tested: &mut Tested,
    ) -> Result<Option<Finding>> {
        solution.judge(answered, self.time_cap, self.folder, |output| {
            let custom = self.problem.as_custom();
            tested.differs_in_capitals |= custom.is_some_and(|it| it.differs_in_capitals(answered, output));
            self.objection(source, answered, output)
        })
    }

    /// What a program is held to on one case. None if it is not valid, or a reference in Rust fails on it.
    pub fn expected(&mut self, source: &Source) -> Result<Option<Answered>> {
        let reply = self.ask(Question::Answer(None), slice::from_ref(source))?.pop();
        Ok(if let Some(Reply::Answered(answered)) = reply { Some(answered) } else { None })
    }

    /// None if `output` is right. Otherwise what there is to say of it, which may be nothing.
    pub fn objection(
        &mut self,
        source: &Source,
        answered: &Answered,
        output: &str,
    ) -> Result<Option<String>> {
        if let Some(custom) = self.problem.as_custom() {
            return custom.objection(answered, output);
        } else if output.split_whitespace().eq(answered.expected.split_whitespace()) {
            return Ok(None);
        }
        let reply = self.ask(Question::Answer(Some(output.to_owned())), slice::from_ref(source))?.pop();
        Ok(match reply {
            Some(Reply::Answered(Answered { is_accepted: true, .. })) => None,
            Some(Reply::Answered(Answered { in_full: Some(it), .. })) => {
                Some(format!("The right answer in full:\n{it}"))
            }
            _ => Some(String::new()),
        })
    }
}
