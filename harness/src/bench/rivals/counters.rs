//! The processor's counts of instructions and of branches that it guessed wrongly. Only Linux gives them, and
//! most virtual machines do not.

use crate::bench::samples::Counts;

/// The counts for each of the `calls` that `work` makes, on this thread. `work` runs only if there are counters.
#[cfg(target_os = "linux")]
pub fn count(calls: usize, work: impl FnOnce()) -> Option<Counts> {
    use perf_event::events::Hardware;
    use perf_event::{Builder, Group};

    let mut group = Group::new().ok()?;
    let instructions = Builder::new().group(&mut group).kind(Hardware::INSTRUCTIONS).build().ok()?;
    let branch_misses = Builder::new().group(&mut group).kind(Hardware::BRANCH_MISSES).build().ok()?;
    group.enable().ok()?;
    work();
    group.disable().ok()?;
    // Counters that were shared with another program have seen only a part.
    let totals =
        group.read().ok().filter(|it| it.time_running() == it.time_enabled() && it[&instructions] > 0)?;
    let [instructions, branch_misses] =
        [instructions, branch_misses].map(|it| totals[&it] as f64 / calls as f64);
    Some(Counts { instructions, branch_misses })
}

#[cfg(not(target_os = "linux"))]
pub fn count(_calls: usize, _work: impl FnOnce()) -> Option<Counts> {
    None
}
