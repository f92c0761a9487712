//! Makes a confirmed failure small, within a budget of time.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_core::{Finding, Verdict};

use super::tester::Tester;
use crate::problem::{Source, ToolFault};
use crate::records::Digest;
use crate::{interrupt, output};

pub const USUAL_TIME: Duration = Duration::from_secs(20);
/// Each step that keeps a slow suspect slow takes its whole time limit, so it gets at least this many.
const SLOW_STEPS: u32 = 20;
/// The time limit under which an endless loop is shrunk.
const SHORT_LIMIT: Duration = Duration::from_millis(250);

/// The smallest case found that fails as `source` did in `finding`, if any is smaller.
pub fn shrink(
    tester: &mut Tester,
    source: &Source,
    finding: &Finding,
    budget: Option<Duration>,
) -> Result<Option<Finding>> {
    if finding.verdict != Verdict::Time || tester.time_limit() <= SHORT_LIMIT {
        return Ok(steps(tester, source, finding, budget.unwrap_or(USUAL_TIME))?.pop());
    }
    // Most suspects that are late never end, and a short limit shows that as well as the real one.
    let (budget, start) =
        (budget.unwrap_or(USUAL_TIME.max(SLOW_STEPS * tester.time_limit())), Instant::now());
    tester.time_cap = SHORT_LIMIT;
    let hasty = steps(tester, source, finding, (budget / 3).min(USUAL_TIME / 2))?;
    tester.time_cap = Duration::MAX;
    // One that is only slow has been shrunk too far. Bisect for the last step that is really late.
    let (mut late, mut low, mut high) = (None, 0, hasty.len());
    while low < high && (late.is_none() && high == hasty.len() || start.elapsed() < budget) {
        let middle = if high == hasty.len() { high - 1 } else { low.midpoint(high) };
        match fails_alike(tester, hasty[middle].input.clone(), finding)? {
            Some(again) => (late, low) = (Some(again), middle + 1),
            None => high = middle,
        }
    }
    let from = late.as_ref().map_or_else(|| source.clone(), |late| Source::Text(late.input.clone()));
    Ok(steps(tester, &from, finding, budget.saturating_sub(start.elapsed()))?.pop().or(late))
}

/// The failures on the way down from `source`.
fn steps(tester: &mut Tester, source: &Source, finding: &Finding, budget: Duration) -> Result<Vec<Finding>> {
    let (problem, start) = (tester.problem, Instant::now());
    let bar = output::progress(format!("shrinking a case of {}", problem.name()), budget.as_secs());
    let (mut found, mut tried, error) = (Vec::new(), HashSet::new(), std::cell::OnceCell::new());
    let mut go_on = || {
        bar.set_position(start.elapsed().as_secs());
        start.elapsed() < budget && interrupt::check().is_ok() && error.get().is_none()
    };
    let for_program = tester.plan.solution().is_some();
    let mut fails = |text: String| {
        // Steps often repeat, and starting a program is the slow part.
        let again =
            if tried.insert(Digest::of(&text).0) { fails_alike(tester, text, finding) } else { Ok(None) };
        let again = again.unwrap_or_else(|cause| error.set(cause).ok().and(None));
        again.map(|again| found.push(again)).is_some()
    };
    problem.shrink(source, for_program, &mut fails, &mut go_on)?;
    error.into_inner().map_or(Ok(found), Err)
}

fn fails_alike(tester: &mut Tester, text: String, finding: &Finding) -> Result<Option<Finding>> {
    match tester.failure(&Source::Text(text)) {
        // A step may be a case that no tool was written for.
        Err(error) if error.is::<ToolFault>() => Ok(None),
        again => Ok(again?.filter(|again| again.is_like(finding))),
    }
}
