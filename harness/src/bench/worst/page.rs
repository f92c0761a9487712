//! The page of a search for slow inputs.

use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::{counted, seconds, times};
use tiltyard_reports::plot::{Axis, Curves, Estimate, Plot, Series, Stroke, Unit};
use tiltyard_reports::{Cell, Finding, Listing, Section, Table, Tone};

use super::record::{Failed, Line, Time, Worst};
use crate::draft::{Draft, credits};
use crate::failure::deed;
use crate::records::Reader;

/// An input that is less than this many times as slow as a random one may only be longer to read.
const NOTABLE: f64 = 2.0;
const KINDS: [&str; 2] = ["slowest found", "random"];

pub fn draft(records: &Path) -> Result<Draft> {
    let (header, reader) = Reader::open::<serde_json::Value>(records)?;
    let mut draft = Draft::new("The slowest inputs");
    draft.page.reproduce = credits(&header);
    for line in reader.records() {
        match line? {
            Line::Failed(failed) => draft.page.findings.push(failure(&failed)),
            Line::Worst(worst) => {
                draft.page.findings.push(finding(&worst));
                draft.page.sections.push(section(&worst));
            }
        }
    }
    Ok(draft)
}

pub(super) fn failure(Failed { name, verdict }: &Failed) -> Finding {
    Finding::new(format!("{name} {} on a valid input.", deed(*verdict)), "That input is saved in cases.")
        .toned(Tone::Fault)
}

pub(super) fn finding(worst: &Worst) -> Finding {
    let Worst { name, time, random, time_limit, .. } = worst;
    let (ratio, at_least) =
        (time.seconds / random.seconds, if time.is_lower_bound { "at least " } else { "" });
    let headline = match ratio {
        _ if random.is_lower_bound => format!("{name} takes {} even on a random input.", shown(*random)),
        NOTABLE.. => {
            format!("{name} has an input that takes {at_least}{} as long as a random one.", times(ratio))
        }
        _ if time.is_lower_bound => format!("{name} has an input that takes {}.", shown(*time)),
        _ if worst.is_cut_short => format!("The search had too little time for {name}."),
        _ => format!("No input was found on which {name} is much slower than on a random one."),
    };
    let is_late = time.seconds >= *time_limit;
    let detail = format!(
        "The slowest of {} took {}{}. A random input of {} took {}.{}",
        counted(worst.tried, "run"),
        shown(*time),
        if is_late { format!(", against a time limit of {}", seconds(*time_limit)) } else { String::new() },
        counted(worst.size as u64, "item"),
        shown(*random),
        if worst.is_cut_short { " Give it more with --seconds." } else { "" }
    );
    Finding::new(headline, detail).toned(if is_late || worst.is_cut_short {
        Tone::Caution
    } else {
        Tone::Plain
    })
}

fn shown(time: Time) -> String {
    format!("{}{}", if time.is_lower_bound { "more than " } else { "" }, seconds(time.seconds))
}

fn section(worst: &Worst) -> Section {
    let mut section = Section::new(&worst.name);
    let series = KINDS.iter().zip(&worst.growth).map(|(kind, points)| Series {
        name: (*kind).to_owned(),
        points: points.iter().map(|&(size, time)| (size as f64, Estimate::exact(time))).collect(),
    });
    let (x, y) = (
        Axis::log("Size in items (log scale)", Unit::Count),
        Axis::log("Processor time (log scale)", Unit::Seconds),
    );
    let chart = Curves::new(x, y, Stroke::Line, series).guide(worst.time_limit, "time limit");
    let plot = Plot::new(format!("{} growth", worst.name), format!("{}: growth", worst.name), chart);
    let caption = "Inputs with the pattern of the slowest, and random ones. Each point is one run; a line stops where it was too slow to go on.";
    section.plots.extend(worst.growth.iter().any(|points| points.len() > 1).then(|| plot.captioned(caption)));
    section.listings.push(Listing::new(format!("The start of {}", worst.input), &worst.excerpt));
    let rows = KINDS.iter().zip(&worst.growth).flat_map(|(kind, points)| {
        points
            .iter()
            .map(|&(size, time)| [Cell::name(*kind), Cell::count(size as u64), Cell::number(time, seconds)])
    });
    let table = Table::new(
        format!("{} times", worst.name),
        "At every size",
        &["Input", "Size", "Processor time"],
        rows,
    );
    section
        .parts
        .push(Section { tables: vec![table], ..Section::folded(format!("Table for {}", worst.name)) });
    section
}
