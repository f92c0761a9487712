//! Which implementation is faster: a section for each problem, showing its best-measured workload.

mod findings;
mod plots;
mod tables;

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;
use tiltyard_reports::Section;

pub(super) use self::findings::{cautions, main_findings};
use self::tables::tables;
use super::summary::{Race, Summary};
use crate::draft::{Draft, credits};
use crate::words::sentence;

/// The page of a `bench`.
pub fn draft(records: &Path) -> Result<Draft> {
    let mut draft = Draft::new("Which implementation is fastest");
    add(&mut draft, records, Findings::EachProblem).map(|()| draft)
}

/// How much the top of the page says about speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Findings {
    EachProblem,
    /// One finding for all problems, on a page that has other things to say.
    Together,
}

pub fn add(draft: &mut Draft, records: &Path, style: Findings) -> Result<()> {
    let summary = Summary::read(records)?;
    draft.page.reproduce = credits(&summary.header);
    draft.page.reproduce.extend(summary.header.settings.build.iter().flat_map(|build| build.credits()));
    let (races, top) = (&summary.problems, &mut draft.page.findings);
    let is_condensed = style == Findings::Together && races.len() > 1;
    top.extend(races.iter().filter_map(findings::wrong_answers));
    if is_condensed {
        top.extend(findings::winners(races));
    } else {
        top.extend(races.iter().filter_map(findings::winner));
    }
    top.extend(races.iter().flat_map(findings::limits));
    top.extend(cautions(&summary));
    top.extend(findings::steadiness(&summary).filter(|_| style == Findings::EachProblem));

    let mut speed = Section::new("Speed");
    speed.introduction = "The implementations took turns on the same inputs, and their answers were checked first. \
        A workload is a family of inputs. Figures are medians, with 95% intervals. Preparation, such as building an \
        index, is left out except where it is named."
        .to_owned();
    for race in races.iter().filter(|race| !race.workloads.is_empty()) {
        let mut part = section(race);
        part.findings.extend(findings::winner(race).filter(|_| is_condensed));
        let more = [findings::exceptions, findings::with_preparation, findings::crossovers];
        part.findings.extend(more.into_iter().filter_map(|finding| finding(race)));
        speed.parts.push(part);
    }
    draft.page.sections.push(speed);
    Ok(())
}

fn section(race: &Race) -> Section {
    let name = &race.problem.name;
    let mut section = Section::new(name);
    if !race.problem.summary.is_empty() {
        section.introduction = sentence(&race.problem.summary);
    }
    let mut workloads: Vec<_> = race.workloads.iter().collect();
    workloads.sort_by_key(|workload| {
        Reverse(workload.rivals.iter().map(|curve| curve.points.len()).sum::<usize>())
    });
    let mut curves = workloads.iter().map(|workload| plots::growth(race, workload));
    let is_race = race.ranking.iter().filter(|ranked| ranked.unfinished.is_empty()).count() > 1;
    section.plots.extend(is_race.then(|| plots::ranking(race)).into_iter().chain(curves.next()));
    section.tables.extend(tables::programs(race));
    if workloads.len() > 1 {
        section.plots.extend(is_race.then(|| plots::speedups(race)));
        section.parts.push(Section {
            plots: curves.collect(),
            ..Section::folded(format!("The other workloads of {name}"))
        });
    }
    section.parts.push(Section { tables: tables(race), ..Section::folded(format!("Tables for {name}")) });
    section
}
