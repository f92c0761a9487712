//! `tiltyard render`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tiltyard_algos::text::printable;
use tiltyard_reports::{Finding, Tone};

use crate::cli::Status;
use crate::cli::flags::Common;
use crate::records::Folder;
use crate::{output, pages};

/// Draw a report again from its records, running nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tiltyard render results")]
pub struct Args {
    /// The folder of a report, tournament, duel, bench or study
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    publish(&mut Folder::existing(&args.folder)?, common)?;
    Ok(Status::Done)
}

/// Draws the report on `folder`, and prints its findings and where it is.
pub(super) fn publish(folder: &mut Folder, common: &Common) -> Result<()> {
    let draft = pages::compose(folder)?;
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
