//! Finds the first failing case in a numbered list: the same one on any number of threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use tiltyard_algos::Finding;
use tiltyard_algos::crosscheck::Agreed;

use crate::{interrupt, output};

/// What became of one case. The outer error is ours or the system's, never the suspect's.
pub type Judged = Result<Result<Agreed, Box<Finding>>>;

pub struct Searched<Case> {
    pub cases: u64,
    pub useful: u64,
    pub failure: Option<(Case, Finding)>,
}

pub fn first_failure<Case: Send>(
    title: &str,
    count: u64,
    make: impl Fn(u64) -> Case + Sync,
    judge: impl Fn(&Case) -> Judged + Sync,
) -> Result<Searched<Case>> {
    /// Cases that are judged before the results are looked at, which bounds the memory.
    const BATCH: u64 = 20_000;
    let bar = output::progress(format!("checking {title}"), count);
    let mut searched = Searched { cases: 0, useful: 0, failure: None };
    while searched.cases < count && searched.failure.is_none() {
        // Threads take cases in order, so that none works far beyond an early failure.
        let (next, end) = (AtomicU64::new(searched.cases), AtomicU64::new(count.min(searched.cases + BATCH)));
        let by_thread = rayon::broadcast(|_| {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let results = indexes.take_while(|&index| index < end.load(Relaxed)).map(|index| {
                let judged = interrupt::check().map_err(Into::into).and_then(|()| judge(&make(index)));
                if !matches!(judged, Ok(Ok(_))) {
                    end.fetch_min(index, Relaxed);
                }
                bar.inc(1);
                (index, judged)
            });
            results.collect::<Vec<_>>()
        });
        let mut results: Vec<(u64, Judged)> = by_thread.into_iter().flatten().collect();
        results.sort_by_key(|(index, _)| *index);
        for (index, judged) in results {
            let judged = judged?;
            searched.cases += 1;
            searched.useful += u64::from(judged != Ok(Agreed::Trivially));
            if let Err(finding) = judged {
                searched.failure = Some((make(index), *finding));
                break;
            }
        }
    }
    Ok(searched)
}
