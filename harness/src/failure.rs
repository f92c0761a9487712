//! A case on which an implementation fails: its file, its page, and the command that runs it again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tiltyard_core::text::printable;
use tiltyard_core::{Finding as Failure, Verdict};
use tiltyard_reports::number::{bytes, count, seconds};
use tiltyard_reports::{Finding, Listing, Page, Section, Tone};

use crate::output::{self, shown};
use crate::problem::{About, Checkable, Illustrate};
use crate::process::{Limit, Limits, Outcome};
use crate::records::{Digest, default_folder};

/// The most lines, and characters in a line, of a case or an answer: on a page, and in a terminal.
pub const ON_PAGE: [usize; 2] = [1000, 1000];
const IN_TERMINAL: [usize; 2] = [120, 300];

/// Saves the case and a page that shows it in `folder`, each named after its contents, and says where.
/// To show the failure again, `check` needs the problem `named` so, if at all, and these `options`.
pub fn save(
    problem: &dyn Checkable,
    failure: &Failure,
    folder: Option<&Path>,
    named: Option<&str>,
    options: &[String],
) {
    let folder = folder.map_or_else(|| default_folder("cases", None), Path::to_owned);
    let file = |extension: &str, contents: String| -> (PathBuf, String) {
        (folder.join(file_name(problem.name(), &contents, extension)), contents)
    };
    let save = || -> Result<String> {
        let mut files = vec![file("txt", format!("{}\n", failure.input))];
        let case = files[0].0.to_string_lossy();
        let name = output::command_name();
        let words = [&name, "check"].into_iter().chain(named).chain(["--case", &case]);
        let command = shlex::try_join(words.chain(options.iter().map(String::as_str)))?;
        let again = format!("Run it again: {}", printable(&command));
        files.push(file("html", page(problem, &abridged(failure, ON_PAGE), command).html()));
        let saved = format!("See it:       {}\n{again}", shown(&files[1].0));
        output::save_new(&files)?;
        Ok(format!("\n{saved}"))
    };
    // The finding stands, even if it cannot be saved.
    output::note(save().unwrap_or_else(|error| printable(&format!("not saved: {error:#}"))));
}

/// A saved case or page is named after its contents, so that it never replaces another.
pub fn file_name(problem: &str, contents: &str, extension: &str) -> String {
    format!("{problem}-{:08x}.{extension}", Digest::of(contents).0 >> 32)
}

/// The problem for which [`save`] gave a case this name.
pub fn saved_for(path: &Path) -> Option<&str> {
    let (problem, digest) = path.file_name()?.to_str()?.strip_suffix(".txt")?.rsplit_once('-')?;
    (digest.len() == 8 && digest.bytes().all(|it| it.is_ascii_hexdigit())).then_some(problem)
}

/// The failure, cut down to a screen or two, and with nothing in its case that a terminal would act on.
pub fn for_terminal(failure: &Failure) -> Failure {
    let short = abridged(failure, IN_TERMINAL);
    Failure { input: Vec::from_iter(short.input.lines().map(printable)).join("\n"), ..short }
}

fn page(problem: &dyn Checkable, failure: &Failure, command: String) -> Page {
    let about = problem.about();
    Page {
        findings: vec![finding(&about, failure)],
        sections: vec![section("", &about, failure, problem.illustrator())],
        reproduce: vec![("Command".to_owned(), command)],
        ..Page::new(format!("A failing case of {}", about.name))
    }
}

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

pub fn finding(problem: &About, failure: &Failure) -> Finding {
    let parting =
        failure.stages.iter().find(|stage| stage.got.as_ref().is_some_and(|got| *got != stage.expected));
    let detail = parting.map(|stage| format!("It first parts from the reference at {}.", stage.name));
    let headline = format!("{} {} on a case of {}.", failure.culprit, deed(failure.verdict), problem.name);
    Finding::new(headline, detail.unwrap_or_default()).toned(Tone::Fault)
}

pub fn section(title: &str, problem: &About, failure: &Failure, illustrate: Option<Illustrate>) -> Section {
    let mut section = Section::new(title);
    illustrate.inspect(|illustrate| illustrate(&mut section, problem, failure));
    let texts = [("Input", &failure.input), ("Expected", &failure.expected), ("Got", &failure.got)];
    let listing = |(title, text): (&str, &String)| {
        Listing::new(title, if text.trim().is_empty() { "(nothing)" } else { text })
    };
    section.listings.extend(texts.map(listing));
    section.listings.extend((!failure.detail.is_empty()).then(|| Listing::new("More", &failure.detail)));
    section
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
        let same =
            expected.split_whitespace().zip(got.split_whitespace()).take_while(|(a, b)| a == b).count();
        let place = |text: &str| {
            text.split_whitespace()
                .nth(same)
                .map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr())
        };
        starts = [place(expected), place(got)];
        let line = got[..starts[1]].matches('\n').count() + 1;
        detail = format!(
            "They first differ at word {}, on line {}.\n{detail}",
            count(same as u64 + 1),
            count(line as u64)
        )
        .trim_end()
        .to_owned();
    }
    let (culprit, stages) = (failure.culprit.clone(), failure.stages.clone());
    let [input, expected, got] =
        [(input, 0), (expected, starts[0]), (got, starts[1])].map(|(text, start)| excerpt(text, start));
    Failure { culprit, verdict: failure.verdict, input, expected, got, detail, stages }
}
