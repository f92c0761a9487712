//! The `render` command: from records to pages. It runs nothing, so the same records give the same bytes.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;
use tiltyard_core::text::printable;
use tiltyard_reports::{Finding, Page, Tone};

use super::part::ReportPart;
use crate::arena::commands::replay::{records_of, save};
use crate::arena::{GAMES, TUNING};
use crate::bench::TIMINGS;
use crate::check::CHECKS;
use crate::command::{Common, Status};
use crate::draft::Draft;
use crate::records::Folder;
use crate::study::TRIALS;
use crate::{bench, check, output, study};

/// The pages that a command line can draw beyond those of its problems.
#[derive(Clone)]
pub struct Pages {
    /// Of a tournament or a duel, from its record file.
    pub games: fn(&Path) -> Result<Draft>,
    /// Of one bot in it, by its label.
    pub for_author: fn(&Path, &str) -> Result<Page>,
    pub parts: Vec<ReportPart>,
}

/// Draw a report again from its records, running nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {name} render results")]
pub struct Args {
    /// The folder of a report, tournament, duel, tune, bench or study
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write one page for this bot's author, with no other bot's name, path or output
    #[arg(long, value_name = "LABEL")]
    bot: Option<String>,
}

pub fn run(args: Args, common: &Common, pages: &Pages) -> Result<Status> {
    let Some(label) = args.bot else {
        return publish(&mut Folder::existing(&args.folder)?, common, pages).map(|()| Status::Done);
    };
    let html = (pages.for_author)(&records_of(&args.folder, GAMES)?, &label)?.html();
    let plain = label.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).take(50);
    let page = save(&args.folder, &format!("bot-{}", String::from_iter(plain).trim_matches('-')), html)?;
    if common.json {
        output::print_json(&json!({"page": page.to_string_lossy()}))?;
    } else {
        output::print(format_args!("Page: {}", output::shown(&page)))?;
    }
    Ok(Status::Done)
}

/// Draws the report on `folder`, and prints its findings and where it is.
pub(super) fn publish(folder: &mut Folder, common: &Common, pages: &Pages) -> Result<()> {
    let draft = draft(folder, common, pages)?;
    let findings = draft.page.findings.clone();
    let page = draft.publish(folder)?.display().to_string();
    if common.json {
        let entry = |it: &Finding| json!({"headline": it.headline, "detail": it.detail, "fault": it.tone == Tone::Fault});
        output::print_json(
            &json!({"page": page, "findings": findings.iter().map(entry).collect::<Vec<_>>()}),
        )?;
    } else {
        let lines: String = findings.iter().map(|finding| printable(&finding.headline) + "\n").collect();
        output::print(format_args!("{lines}\nReport: {}", printable(&page)))?;
    }
    Ok(())
}

fn draft(folder: &Folder, common: &Common, pages: &Pages) -> Result<Draft> {
    let needed = |name: &str| {
        let path = folder.records(name);
        ensure!(path.exists(), "the records {} are missing", path.display());
        Ok(path)
    };
    match folder.experiment() {
        "report" => main_report(folder, common, &pages.parts),
        "bench" => bench::page::draft(&needed(TIMINGS)?),
        bench::worst::WORST => bench::worst::page::draft(&needed(bench::worst::WORST)?),
        "study" => study::page::draft(&needed(TRIALS)?),
        "tune" if folder.records(TUNING).exists() => (pages.games)(&folder.records(TUNING)),
        _ => (pages.games)(&needed(GAMES)?),
    }
}

fn main_report(folder: &Folder, common: &Common, parts: &[ReportPart]) -> Result<Draft> {
    let mut draft = Draft::new("Tiltyard report");
    draft.page.subtitle = match parts {
        [] => "Which is wrong, and which is faster.",
        _ => "Which is wrong, which is faster, and which is stronger.",
    }
    .to_owned();
    let [checks, timings] =
        [CHECKS, TIMINGS].map(|name| Some(folder.records(name)).filter(|path| path.exists()));
    checks.map_or(Ok(()), |records| check::page::add(&mut draft, &records, &common.problems))?;
    timings
        .map_or(Ok(()), |records| bench::page::add(&mut draft, &records, bench::page::Findings::Together))?;
    parts.iter().try_for_each(|part| (part.draw)(&mut draft, folder)).map(|()| draft)
}
