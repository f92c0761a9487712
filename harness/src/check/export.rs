//! Writes cases and their answers as `.in` and `.out` files, for another judge.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use tiltyard_core::derive_seed;

use super::plan::Plan;
use super::tester::Tester;
use super::work::{Question, Reply};
use crate::output;
use crate::problem::{AnyProblem, Source};
use crate::process::WorkingFolder;

/// Writes `count` different cases that are not trivial, each cross-checked first, smallest first.
pub fn export(problem: &dyn AnyProblem, plan: &Plan, folder: &Path, count: u64, seed: u64) -> Result<()> {
    let mut tester = Tester::new(problem, plan, WorkingFolder::Shared);
    let bar = output::progress("making cases", count);
    let (mut seen, mut cases) = (HashSet::new(), Vec::new());
    for index in 0.. {
        if cases.len() as u64 == count {
            break;
        }
        ensure!(index < 100 * count, "{} has too few different cases to export {count}", problem.name());
        let source = [Source::Contest(derive_seed(seed, index))];
        for question in [Question::CrossCheck, Question::Answer(None)] {
            match tester.ask(question, &source)?.pop() {
                Some(Reply::Failed(finding)) => bail!("{finding}"),
                Some(Reply::Answered(it)) if !it.is_trivial && seen.insert(it.input.clone()) => {
                    cases.push([it.input, it.expected]);
                    bar.inc(1);
                }
                _ => {}
            }
        }
    }
    cases.sort_by_key(|[input, _]| input.len());
    let digits = count.to_string().len();
    let files = (1..).zip(cases).flat_map(|(number, texts)| {
        let path = move |extension| folder.join(format!("{number:0digits$}.{extension}"));
        [path("in"), path("out")].into_iter().zip(texts.map(|text| text + "\n"))
    });
    output::save_new(&files.collect::<Vec<_>>())
}
