//! A shrunk case on which an implementation fails, with both answers side by side.

use tiltyard_algos::marbles::Marbles;
use tiltyard_algos::{Finding as Failure, Problem, Stage, Verdict};
use tiltyard_reports::{Finding, Listing, Page, Section, Tone};

use crate::catalogue::About;
use crate::marbles::page as maze;

/// A stand-alone page on `failure`, which `command` shows again.
pub fn disagreement_page(problem: &About, failure: &Failure, command: &str) -> String {
    let page = Page {
        findings: vec![finding(problem, failure)],
        sections: vec![section("", problem, failure)],
        reproduce: vec![("Command".to_owned(), command.to_owned())],
        ..Page::new(format!("A failing case of {}", problem.name))
    };
    page.html()
}

pub(super) fn finding(problem: &About, failure: &Failure) -> Finding {
    let deed = match failure.verdict {
        Verdict::WrongAnswer => "gives a wrong answer",
        Verdict::Crash => "crashes",
        Verdict::Time => "runs out of time",
        Verdict::Memory => "uses too much memory",
        Verdict::TooMuchOutput => "prints too much",
        Verdict::BrokenLaw => "breaks a law",
        Verdict::Unstable => "fails now and then",
    };
    let parting =
        failure.stages.iter().find(|stage| stage.got.as_ref().is_some_and(|got| *got != stage.expected));
    let detail = parting.map(|stage| format!("It first parts from the reference at {}.", stage.name));
    let headline = format!("{} {deed} on a case of {}.", failure.culprit, problem.name);
    Finding::new(headline, detail.unwrap_or_default()).toned(Tone::Fault)
}

pub(super) fn section(title: &str, problem: &About, failure: &Failure) -> Section {
    let mut section = Section::new(title);
    // Only the stages of a maze are boards.
    let stages = if problem.name == Marbles::NAME { &failure.stages[..] } else { &[] };
    let reference = problem.rivals.first().map_or("the reference", |rival| &rival.name);
    if stages.iter().any(|stage| stage.got.is_some()) {
        let both =
            stages.iter().cloned().map_while(|Stage { name, expected, got }| Some((name, [expected, got?])));
        section.replays.push(maze::replay([reference, &failure.culprit], both));
    } else if !stages.is_empty() {
        section.introduction = "This is how the marbles should move.".to_owned();
        let expected = stages.iter().cloned().map(|stage| (stage.name, [stage.expected]));
        section.replays.push(maze::replay([reference], expected));
    }
    let texts = [("Input", &failure.input), ("Expected", &failure.expected), ("Got", &failure.got)];
    let listing = |(title, text): (&str, &String)| {
        Listing::new(title, if text.trim().is_empty() { "(nothing)" } else { text })
    };
    section.listings.extend(texts.map(listing));
    section.listings.extend((!failure.detail.is_empty()).then(|| Listing::new("More", &failure.detail)));
    section
}
