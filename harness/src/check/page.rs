//! What was cross-checked, how much, and any disagreement.

use std::path::Path;

use anyhow::Result;
use tiltyard_reports::number::{count, counted};
use tiltyard_reports::{Cell, Finding, Section, Table, Tone};

use super::coverage::Coverage;
use super::run::Checked;
use crate::draft::{Draft, credits};
use crate::failure;
use crate::problem::Problems;
use crate::records::Reader;
use crate::words::sentence;

/// Adds the findings, a section for each disagreement, and the tables.
pub fn add(draft: &mut Draft, records: &Path, problems: &Problems) -> Result<()> {
    let (header, reader) = Reader::open::<serde_json::Value>(records)?;
    let checks: Vec<Checked> = reader.records().collect::<Result<_>>()?;
    draft.page.reproduce = credits(&header);
    if checks.iter().any(|check| check.program.is_some()) {
        add_programs(draft, &checks, problems);
        return Ok(());
    }
    for check in checks.iter().filter(|check| !check.passed()) {
        let problem = &check.problem;
        draft.page.findings.push(match &check.disagreement {
            Some(found) => {
                let title = format!("The fault in {}", problem.name);
                let illustrate = problems.find(&problem.name).ok().and_then(|problem| problem.illustrator());
                draft.page.sections.push(failure::section(&title, problem, found, illustrate));
                failure::finding(problem, found)
            }
            None => {
                let detail = format!("None of its {} was more than trivial.", counted(check.cases, "case"));
                Finding::new(format!("The check of {} exercised nothing.", problem.name), detail)
                    .toned(Tone::Fault)
            }
        });
    }
    draft.page.findings.extend(agreement(&checks));

    let row = |check: &Checked| {
        let result = match &check.disagreement {
            Some(found) => format!("{}: {}", found.culprit, found.verdict.name()),
            None if check.passed() => "all agree".to_owned(),
            None => "exercised nothing".to_owned(),
        };
        let problem = &check.problem;
        let counts = [problem.rivals.len() as u64, check.cases, check.useful, problem.laws.len() as u64];
        [&[Cell::text(&problem.name), Cell::text(result)][..], &counts.map(Cell::count)].concat()
    };
    let columns = ["Problem", "Result", "Implementations", "Cases", "Not trivial", "Laws"];
    let table = Table::new("checks", "", &columns, checks.iter().map(row)).captioned(
        "Each implementation answers each case as the reference does, and the answer obeys each law. That is \
         evidence, not proof.",
    );
    let laws = checks.iter().flat_map(|Checked { problem, .. }| {
        problem.laws.iter().map(|law| [&problem.name, law].map(Cell::text))
    });
    let laws = Section {
        tables: vec![Table::new("laws", "", &["Problem", "Law"], laws)],
        ..Section::folded("The laws")
    };
    draft.appendix.push(Section { tables: vec![table], parts: vec![laws], ..Section::new("Cross-checks") });
    Ok(())
}

/// For users' programs: a finding for each, a table of verdicts, and each failing case.
fn add_programs(draft: &mut Draft, checks: &[Checked], problems: &Problems) {
    let name = |check: &Checked| check.program.clone().unwrap_or_default();
    let row = |check: &Checked| {
        let largest =
            check.coverage.as_ref().and_then(|it| it.largest_compared.as_ref()).filter(|_| check.passed());
        let largest = Cell::text(largest.map(ToString::to_string).unwrap_or_default());
        [Cell::text(name(check)), Cell::text(check.verdict()), Cell::count(check.cases), largest]
    };
    let columns = ["Program", "Verdict", "Cases", "Compared up to"];
    let table = Table::new("checks", "", &columns, checks.iter().map(row))
        .captioned("A program is checked until its first failure. A pass is evidence, not proof.");
    draft.page.sections.push(Section { tables: vec![table], ..Section::new("Verdicts") });
    for check in checks {
        let problem = &check.problem;
        draft.page.subtitle = format!("Which programs for {} are wrong, and on what.", problem.name);
        let finding = if let Some(found) = check.disagreement.as_ref().or(check.tool_fault.as_ref()) {
            let illustrate = problems
                .find(&problem.name)
                .ok()
                .filter(|_| check.coverage.is_none())
                .and_then(|it| it.illustrator());
            let title = format!("{}: {}", name(check), check.verdict());
            draft.page.sections.push(failure::section(&title, problem, found, illustrate));
            failure::finding(problem, found)
        } else if check.passed() {
            let tried =
                check.coverage.as_ref().map_or_else(|| counted(check.cases, "case"), Coverage::compared);
            let gaps = check.coverage.iter().flat_map(Coverage::gaps).collect::<Vec<_>>().join(" ");
            Finding::new(format!("{} is right on {tried}.", name(check)), gaps)
        } else {
            let flaw = check.flaw().unwrap_or_else(|| "every case was trivial".to_owned());
            Finding::new(format!("{} was not really tested.", name(check)), sentence(&flaw))
                .toned(Tone::Fault)
        };
        draft.page.findings.push(finding);
    }
}

fn agreement(checks: &[Checked]) -> Option<Finding> {
    let passed = || checks.iter().filter(|check| check.passed());
    let total = |part: fn(&Checked) -> u64| passed().map(part).sum::<u64>();
    let problems = match total(|_| 1) {
        0 => return None,
        1 => passed().next()?.problem.name.clone(),
        all if all == checks.len() as u64 => format!("the {all} problems"),
        some => format!("the other {some} problems"),
    };
    let rivals = total(|check| check.problem.rivals.len() as u64);
    let (cases, useful) =
        (counted(total(|check| check.cases), "generated case"), count(total(|check| check.useful)));
    Some(Finding::new(
        format!("No fault was found in the {} of {problems}.", counted(rivals, "implementation")),
        format!("They agree on {cases}, of which {useful} were more than trivial."),
    ))
}
