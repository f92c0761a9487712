//! Writes cases and their answers as `.in` and `.out` files, for another judge.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use tiltyard_algos::crosscheck::Oracle;
use tiltyard_algos::{Problem, Scope};

use crate::output;

/// Writes `count` different cases that are not trivial, each cross-checked first, smallest first.
pub fn export<P: Problem>(folder: &Path, count: u64, seed: u64) -> Result<()> {
    let oracle = Oracle::<P>::real();
    let bar = output::progress("making cases", count);
    let (mut seen, mut cases) = (HashSet::new(), Vec::new());
    for index in 0.. {
        if cases.len() as u64 == count {
            break;
        }
        ensure!(index < 100 * count, "{} has too few different cases to export {count}", P::NAME);
        let case = super::generated::<P>(seed, index, Scope::Contest);
        let answer = oracle
            .check(&case)
            .and_then(|_| oracle.expected(&case))
            .map_err(|finding| anyhow!("{finding}"))?;
        if !P::is_trivial(&case, &answer) && seen.insert(case.to_string()) {
            cases.push([case.to_string(), P::program_answer(&answer)]);
            bar.inc(1);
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
