//! A case on which an implementation fails: its file, its page, and the command that runs it again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tiltyard_core::text::printable;
use tiltyard_core::{Finding as Failure, Verdict};
use tiltyard_reports::{Finding, Listing, Page, Section, Tone};

use crate::output::{self, shown};
use crate::problem::{About, AnyProblem, Illustrate};
use crate::records::{Digest, default_folder};

/// A larger case gets no page.
const LARGEST_SHOWN: usize = 1 << 20;

/// Saves the case and a page that shows it in `folder`, each named after its contents, and says where.
/// `options` are those that `check` needs to show the failure again.
pub fn save(problem: &dyn AnyProblem, failure: &Failure, folder: Option<&Path>, options: &[String]) {
    let folder = folder.map_or_else(|| default_folder("cases", None), Path::to_owned);
    let file = |extension: &str, contents: String| -> (PathBuf, String) {
        let name = format!("{}-{:08x}.{extension}", problem.name(), Digest::of(&contents).0 >> 32);
        (folder.join(name), contents)
    };
    let save = || -> Result<String> {
        let mut files = vec![file("txt", format!("{}\n", failure.input))];
        let case = files[0].0.to_string_lossy();
        let name = output::command_name();
        let words = [&name, "check", problem.name(), "--case", &case];
        let command = shlex::try_join(words.into_iter().chain(options.iter().map(String::as_str)))?;
        let mut saved = format!("Run it again: {}", printable(&command));
        if failure.input.len() <= LARGEST_SHOWN {
            files.push(file("html", page(problem, failure, command).html()));
            saved = format!("See it:       {}\n{saved}", shown(&files[1].0));
        }
        output::save_new(&files)?;
        Ok(format!("\n{saved}"))
    };
    // The finding stands, even if it cannot be saved.
    output::note(save().unwrap_or_else(|error| printable(&format!("not saved: {error:#}"))));
}

fn page(problem: &dyn AnyProblem, failure: &Failure, command: String) -> Page {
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
