//! A [`Problem`] written in Rust, behind the interface that the commands use.

use std::any::Any;
use std::fmt;
use std::hint::black_box;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use tiltyard_core::crosscheck::{Agreed, Oracle};
use tiltyard_core::shrink::{self, Start};
use tiltyard_core::text::ParseError;
use tiltyard_core::{Dice, Finding, Prepared, Problem, Rival, Scope, Stage, random};

use super::{
    About, Answered, AnyCase, AnyPrepared, AnyProblem, Checkable, Illustrate, Source, WorkloadSizes,
};
use crate::input::Input;

/// Nothing of `P` runs until it is needed, so other commands start at once.
pub struct Typed<P: Problem> {
    oracle: OnceLock<Oracle<P>>,
    rivals: OnceLock<Vec<Rival<P>>>,
    illustrate: Option<Illustrate>,
}

impl<P: Problem> Typed<P> {
    pub fn new(illustrate: Option<Illustrate>) -> Self {
        Self { oracle: OnceLock::new(), rivals: OnceLock::new(), illustrate }
    }
}

impl<P: Problem> Checkable for Typed<P> {
    fn name(&self) -> &str {
        P::NAME
    }

    fn about(&self) -> About {
        About::of::<P>()
    }

    fn illustrator(&self) -> Option<Illustrate> {
        self.illustrate
    }

    fn read(&self, input: &Input) -> Result<Source> {
        input.parse(|text| text.parse::<P::Case>().map(|_| Source::Text(text.to_owned())))
    }

    fn text(&self, source: &Source) -> Result<String> {
        Ok(source.case::<P>()?.to_string())
    }

    fn shrink(
        &self,
        source: &Source,
        for_program: bool,
        fails: &mut dyn FnMut(String) -> bool,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        // Few cases are ever shrunk, so only now are the choices recorded.
        let start = match source.dice() {
            Some((dice, scope)) => Start::<P>::generated(dice, scope),
            None => Start::given(source.case::<P>()?),
        };
        let must_fit = for_program && P::fits_contest(&start.case);
        let step =
            |step: &P::Case| ((!must_fit || P::fits_contest(step)) && fails(step.to_string())).then_some(());
        shrink::shrink(&start, step, go_on);
        Ok(())
    }
}

impl<P: Problem> AnyProblem for Typed<P> {
    fn workloads(&self) -> Vec<WorkloadSizes> {
        let sizes = P::workloads().into_iter().map(|workload| WorkloadSizes {
            name: workload.name.to_owned(),
            unit: workload.unit.to_owned(),
            sizes: workload.sizes.to_vec(),
            usual: workload.usual,
        });
        sizes.collect()
    }

    fn with_planted(&self, name: &str) -> Result<Box<dyn AnyProblem>> {
        let oracle = Oracle::<P>::named_bug(name).map_err(|message| anyhow!(message))?;
        Ok(Box::new(Self { oracle: oracle.into(), ..Self::new(self.illustrate) }))
    }

    fn case(&self, source: &Source) -> Result<Box<dyn AnyCase + '_>, ParseError> {
        Ok(Box::new(TypedCase { problem: self, case: source.case::<P>()? }))
    }
}

impl Source {
    /// The case of `P` that comes from here.
    pub fn case<P: Problem>(&self) -> Result<P::Case, ParseError> {
        Ok(match *self {
            Self::Uniform(seed) => P::uniform(&mut random(seed)),
            Self::Workload { index, size, seed } => P::workloads()[index].case(size, seed),
            Self::Text(ref text) => text.parse()?,
            Self::Full(_) | Self::Contest(_) | Self::Shaped { .. } | Self::Bytes(_) => {
                let (mut dice, scope) = self.dice().expect("these come from the generator");
                P::generate(&mut dice, scope)
            }
        })
    }

    /// What the generator is given, if the case comes from it.
    fn dice(&self) -> Option<(Dice<'_>, Scope)> {
        match self {
            Self::Full(seed) => Some((Dice::seeded(*seed), Scope::Full)),
            Self::Contest(seed) | Self::Shaped { seed, .. } => Some((Dice::seeded(*seed), Scope::Contest)),
            Self::Bytes(bytes) => Some((Dice::new(bytes), Scope::Full)),
            _ => None,
        }
    }
}

struct TypedCase<'a, P: Problem> {
    problem: &'a Typed<P>,
    case: P::Case,
}

impl<P: Problem> TypedCase<'_, P> {
    fn oracle(&self) -> &Oracle<P> {
        self.problem.oracle.get_or_init(Oracle::real)
    }
}

impl<P: Problem> fmt::Display for TypedCase<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.case.fmt(f)
    }
}

impl<P: Problem> AnyCase for TypedCase<'_, P> {
    fn cross_check(&self, announce: &dyn Fn(&'static str)) -> Result<Agreed, Box<Finding>> {
        self.oracle().check_announcing(&self.case, announce)
    }

    fn answer(&self, output: Option<&str>) -> Result<Answered, Box<Finding>> {
        let answer = self.oracle().expected(&self.case)?;
        let expected = P::program_answer(&answer);
        Ok(Answered {
            input: self.case.to_string(),
            in_full: output.map(|_| answer.to_string()).filter(|in_full| *in_full != expected),
            expected,
            is_trivial: P::is_trivial(&self.case, &answer),
            is_accepted: output.is_some_and(|output| P::judge().accepts_output(&self.case, &answer, output)),
            extent: None,
            gap: None,
        })
    }

    fn stages(&self, culprit: &str) -> Vec<Stage> {
        self.oracle().stages(&self.case, culprit)
    }

    fn operations(&self) -> usize {
        P::operations(&self.case)
    }

    fn fits_contest(&self) -> bool {
        P::fits_contest(&self.case)
    }

    fn prepare(&self, index: usize) -> Box<dyn AnyPrepared + '_> {
        let rival = &self.problem.rivals.get_or_init(P::rivals)[index];
        Box::new(TypedPrepared { prepared: rival.prepare(&self.case), prepares: rival.prepares() })
    }

    fn accepts(&self, expected: &dyn Any, got: &dyn Any) -> bool {
        let answers = expected.downcast_ref().zip(got.downcast_ref());
        answers.is_some_and(|(expected, got)| P::judge().accepts(&self.case, expected, got))
    }
}

struct TypedPrepared<'a, P: Problem> {
    prepared: Prepared<'a, P>,
    prepares: bool,
}

impl<P: Problem> AnyPrepared for TypedPrepared<'_, P> {
    fn answer(&mut self) -> Box<dyn Any> {
        Box::new(self.prepared.solve())
    }

    fn run(&mut self) {
        drop(black_box(self.prepared.solve()));
    }

    fn index_bytes(&self) -> Option<usize> {
        self.prepares.then_some(self.prepared.bytes)
    }
}
