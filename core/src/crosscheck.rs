//! Asks every rival the same question, and finds the first that answers differently.

pub use crate::panics::catching;
use crate::shrink::{Start, shrink};
use crate::{Finding, Judge, Problem, Property, Rival, Stage, Verdict, random, text};

/// Checks the rivals of `P` against its reference and its laws.
pub struct Oracle<P: Problem> {
    reference: Rival<P>,
    suspects: Vec<Rival<P>>,
    laws: Vec<Property<P>>,
    judge: Judge<P>,
}

/// What a case on which everybody agreed was worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreed {
    /// It exercised next to nothing.
    Trivially,
    /// It was a real test.
    Usefully,
}

impl Agreed {
    /// The worth of `case`, whose right answer is `answer`.
    pub fn on<P: Problem>(case: &P::Case, answer: &P::Answer) -> Self {
        if P::is_trivial(case, answer) { Self::Trivially } else { Self::Usefully }
    }
}

impl<P: Problem> Oracle<P> {
    /// For all the real rivals, and the laws.
    pub fn real() -> Self {
        let mut suspects = P::rivals();
        Self { reference: suspects.remove(0), suspects, laws: P::properties(), judge: P::judge() }
    }

    /// For the planted bug called `name`, if there is one.
    ///
    /// A shallow bug is checked alone. A [deep](Problem::deep) one is named `NAME:SEED`, or `NAME` for
    /// seed 0. It hides among the real rivals, whose code would distract a fuzzer from a real bug too.
    pub fn planted(name: &str) -> Option<Self> {
        if let Some(bug) = P::planted().into_iter().find(|bug| bug.name == name) {
            return Some(Self { suspects: vec![bug], laws: Vec::new(), ..Self::real() });
        }
        let (name, seed) = name.split_once(':').unwrap_or((name, "0"));
        let bug = P::deep(&mut random(seed.parse().ok()?)).into_iter().find(|bug| bug.name == name)?;
        let mut oracle = Self::real();
        oracle.suspects.insert(0, bug);
        Some(oracle)
    }

    /// The same, with a message for a name that is not known.
    pub fn named_bug(name: &str) -> Result<Self, String> {
        let bugs = || P::planted().into_iter().chain(P::deep(&mut random(0))).map(|bug| bug.name);
        Self::planted(name).ok_or_else(|| text::unknown("planted bug", name, bugs()))
    }

    /// The reference's answer. If it panics, that is the finding.
    pub fn expected(&self, case: &P::Case) -> Result<P::Answer, Box<Finding>> {
        catching(|| self.reference.solve(case))
            .map_err(|message| finding::<P>(&self.reference, Verdict::Crash, case, [None, None], message))
    }

    /// Cross-checks one case.
    pub fn check(&self, case: &P::Case) -> Result<Agreed, Box<Finding>> {
        self.check_announcing(case, &|_| {})
    }

    /// The same, telling `announce` each rival's name before it runs. If a rival never comes back,
    /// whoever watches from outside then knows which.
    pub fn check_announcing(
        &self,
        case: &P::Case,
        announce: &dyn Fn(&'static str),
    ) -> Result<Agreed, Box<Finding>> {
        let expected = self.compare(case, announce)?;
        self.test_laws(case, &expected, announce)?;
        Ok(Agreed::on::<P>(case, &expected))
    }

    /// The first half of a check: the answer on which the rivals agree.
    pub fn compare(
        &self,
        case: &P::Case,
        announce: &dyn Fn(&'static str),
    ) -> Result<P::Answer, Box<Finding>> {
        announce(self.reference.name);
        let expected = self.expected(case)?;
        let fault = |rival, verdict, got: Option<&P::Answer>, detail| {
            Err(finding::<P>(rival, verdict, case, [Some(&expected), got], detail))
        };
        for suspect in &self.suspects {
            announce(suspect.name);
            let judged = |got| (self.judge.accepts(case, &expected, &got), got);
            match catching(|| judged(suspect.solve(case))) {
                Ok((true, _)) => {}
                Ok((false, got)) => return fault(suspect, Verdict::WrongAnswer, Some(&got), String::new()),
                Err(message) => return fault(suspect, Verdict::Crash, None, message),
            }
        }
        Ok(expected)
    }

    /// The second half.
    pub fn test_laws(
        &self,
        case: &P::Case,
        expected: &P::Answer,
        announce: &dyn Fn(&'static str),
    ) -> Result<(), Box<Finding>> {
        // They all agree, so any of them would show a shared mistake. The last is as a rule the fastest.
        let witness = self.suspects.last().unwrap_or(&self.reference);
        announce(witness.name);
        let fault =
            |verdict, got, detail| Err(finding::<P>(witness, verdict, case, [Some(expected), got], detail));
        for Property { law, holds } in &self.laws {
            match catching(|| holds(case, expected, &|related| witness.solve(related))) {
                Ok(true) => {}
                Ok(false) => return fault(Verdict::BrokenLaw, Some(expected), format!("The law: {law}.")),
                Err(message) => return fault(Verdict::Crash, None, message),
            }
        }
        Ok(())
    }

    /// The smallest case on which the culprit of `finding` fails in the same way, from `start`, for as
    /// long as `go_on` allows.
    pub fn shrink(&self, start: &Start<P>, finding: Finding, go_on: impl FnMut() -> bool) -> Finding {
        self.shrink_through(start, finding, |case| self.check(case), go_on)
    }

    /// The same, with each step judged by `check`: this oracle's own, under some watch.
    pub fn shrink_through<T>(
        &self,
        start: &Start<P>,
        finding: Finding,
        check: impl Fn(&P::Case) -> Result<T, Box<Finding>>,
        go_on: impl FnMut() -> bool,
    ) -> Finding {
        let fails_alike = |case: &P::Case| {
            let again = check(case).err()?;
            (again.culprit == finding.culprit && again.verdict == finding.verdict).then_some(*again)
        };
        let (case, mut smallest) =
            shrink(start, fails_alike, go_on).unwrap_or_else(|| (start.case.clone(), finding.clone()));
        smallest.stages = self.stages(&case, &smallest.culprit);
        smallest
    }

    /// The first stages of `case`, answered by the reference, and by `culprit` if that is one of ours.
    pub fn stages(&self, case: &P::Case, culprit: &str) -> Vec<Stage> {
        const MOST: usize = 100;
        let culprit = self.suspects.iter().find(|suspect| suspect.name == culprit);
        let stages = P::stages(case).take(MOST).map_while(|(name, case)| {
            let answer = |rival: &Rival<P>| catching(|| rival.solve(&case).to_string()).ok();
            Some(Stage { name, expected: answer(&self.reference)?, got: culprit.and_then(answer) })
        });
        stages.collect()
    }
}

fn finding<P: Problem>(
    culprit: &Rival<P>,
    verdict: Verdict,
    case: &P::Case,
    answers: [Option<&P::Answer>; 2],
    detail: String,
) -> Box<Finding> {
    let [expected, got] = answers.map(|answer| answer.map(ToString::to_string).unwrap_or_default());
    Box::new(Finding {
        culprit: culprit.name.to_owned(),
        verdict,
        input: case.to_string(),
        expected,
        got,
        detail,
        stages: Vec::new(),
    })
}
