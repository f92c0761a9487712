//! A case on which an implementation fails: its file, its page, and the command that runs it again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tiltyard_core::Finding as Failure;
use tiltyard_core::text::printable;
use tiltyard_reports::{Finding, Listing, Page, Section, Tone};

pub use crate::failure_text::{ON_PAGE, abridged, deed, for_terminal, of_run, with_errors};
use crate::output::{self, shown};
use crate::problem::{About, Checkable, Illustrate};
use crate::records::{Digest, default_folder};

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

fn page(problem: &dyn Checkable, failure: &Failure, command: String) -> Page {
    let about = problem.about();
    Page {
        findings: vec![finding(&about, failure)],
        sections: vec![section("", &about, failure, problem.illustrator())],
        reproduce: vec![("Command".to_owned(), command)],
        ..Page::new(format!("A failing case of {}", about.name))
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
