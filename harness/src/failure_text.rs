//! A failure in words, and its long texts cut down to size.

use tiltyard_core::text::printable;
use tiltyard_core::{Finding as Failure, Verdict};
use tiltyard_reports::number::{bytes, count, seconds};

use crate::output;
use crate::process::{Limit, Limits, Outcome};

/// The most lines, and characters in a line, of a case or an answer: on a page, and in a terminal.
pub const ON_PAGE: [usize; 2] = [1000, 1000];
const IN_TERMINAL: [usize; 2] = [120, 300];
/// Starts a failure's detail where the judge has accepted earlier words that differ. The word's number follows.
pub const FIRST_WRONG: &str = "The first wrong word is number ";

/// What an implementation does that gets `verdict`, to follow its name.
pub fn deed(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::WrongAnswer => "gives a wrong answer",
        Verdict::Crash => "crashes",
        Verdict::Time => "runs out of time",
        Verdict::Memory => "uses too much memory",
        Verdict::TooMuchOutput => "prints too much",
        Verdict::BrokenLaw => "breaks a law",
        Verdict::Unstable => "fails now and then",
    }
}

/// The failure, cut down to a screen or two, and with nothing in its case that a terminal would act on.
pub fn for_terminal(failure: &Failure) -> Failure {
    let short = abridged(failure, IN_TERMINAL);
    Failure { input: Vec::from_iter(short.input.lines().map(printable)).join("\n"), ..short }
}

/// How a run went wrong, if it went past a limit or did not exit with status 0.
pub fn of_run(outcome: &Outcome, limits: Limits) -> Option<(Verdict, String)> {
    Some(match (outcome.exceeded, outcome.ended.exit) {
        (Some(Limit::Time), _) => {
            (Verdict::Time, format!("It had not finished after {}.", seconds(limits.time.as_secs_f64())))
        }
        (Some(Limit::Memory), _) => {
            (Verdict::Memory, format!("It used more than {}.", bytes(limits.memory as f64)))
        }
        (Some(Limit::Output), _) => {
            (Verdict::TooMuchOutput, format!("It printed more than {}.", bytes(limits.output as f64)))
        }
        (None, Some(exit)) if !exit.0.success() => (Verdict::Crash, format!("It {exit}.")),
        _ => return None,
    })
}

/// `detail`, and then what the run wrote to standard error.
pub fn with_errors(detail: String, outcome: &Outcome) -> String {
    match outcome.ended.errors.trim() {
        "" => detail,
        _ => format!("{detail}\nThe end of its standard error:\n{}", outcome.ended.errors).trim().to_owned(),
    }
}

/// The case, any answers and the detail of a tool's failure.
pub fn of_tool(failure: &Failure) -> String {
    let Failure { input, expected, got, detail, .. } = abridged(failure, IN_TERMINAL);
    let parts = [("The case", input), ("Expected", expected), ("Got", got)]
        .into_iter()
        .filter(|(_, text)| !text.is_empty());
    let parts = parts.map(|(title, text)| format!("{title}:\n{}", output::indented(&text)));
    Vec::from_iter(detail.lines().map(printable).chain(parts)).join("\n")
}

/// With each long text cut down: the case to its start, and the answers to where they first differ.
pub fn abridged(failure: &Failure, [most_lines, width]: [usize; 2]) -> Failure {
    let is_long =
        |text: &str| text.lines().nth(most_lines).is_some() || text.lines().any(|line| line.len() > width);
    let excerpt = |text: &str, start: usize| {
        if start == 0 && !is_long(text) {
            return text.to_owned();
        }
        let clipped = |line: &str| match line.char_indices().nth(width / 2) {
            Some((cut, _)) => format!("{} ...", &line[..cut]),
            None => line.to_owned(),
        };
        let mut lines = Vec::from_iter(text[start..].lines().take(most_lines / 10).map(clipped));
        lines.splice(..0, (start > 0).then(|| "...".to_owned()));
        lines.push(format!("... ({} in all)", bytes(text.len() as f64)));
        lines.join("\n")
    };
    let Failure { input, expected, got, .. } = failure;
    let (mut starts, mut detail) = ([0, 0], failure.detail.clone());
    if failure.verdict == Verdict::WrongAnswer && (is_long(expected) || is_long(got)) {
        let judged =
            detail.strip_prefix(FIRST_WRONG).and_then(|rest| rest.split('.').next()?.parse::<usize>().ok());
        let equal =
            || expected.split_whitespace().zip(got.split_whitespace()).take_while(|(a, b)| a == b).count();
        let same = judged.map_or_else(equal, |number| number.saturating_sub(1));
        let place = |text: &str| {
            text.split_whitespace()
                .nth(same)
                .map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr())
        };
        starts = [place(expected), place(got)];
        let line = got[..starts[1]].matches('\n').count() + 1;
        let place = match judged {
            Some(_) => format!("The answers are shown from line {}.", count(line as u64)),
            None => format!(
                "They first differ at word {}, on line {}.",
                count(same as u64 + 1),
                count(line as u64)
            ),
        };
        detail = if judged.is_some() { format!("{detail}\n{place}") } else { format!("{place}\n{detail}") }
            .trim_end()
            .to_owned();
    }
    let (culprit, stages) = (failure.culprit.clone(), failure.stages.clone());
    let [input, expected, got] =
        [(input, 0), (expected, starts[0]), (got, starts[1])].map(|(text, start)| excerpt(text, start));
    Failure { culprit, verdict: failure.verdict, input, expected, got, detail, stages }
}
