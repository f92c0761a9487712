//! Asks the reference for answers, and stops waiting for it on cases that it cannot follow.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_core::Verdict;

use super::tool::{Tool, ToolFault};
use crate::problem::Extent;

/// Its time for a small generated case. A brute force that needs more is of no use there.
const BRIEF: Duration = Duration::from_secs(1);
/// It may be waited for in vain for one part in this many of the time.
const WASTE: u32 = 5;

pub struct Reference {
    pub tool: Tool,
    /// Its full time for a case.
    pub time: Duration,
    lateness: Mutex<Lateness>,
}

struct Lateness {
    start: Instant,
    wasted: Duration,
    /// The bytes and digits of each case on which it was late.
    cases: Vec<(usize, usize)>,
}

impl Reference {
    pub fn new(tool: Tool, time: Duration) -> Self {
        let lateness = Lateness { start: Instant::now(), wasted: Duration::ZERO, cases: Vec::new() };
        Self { tool, time, lateness: lateness.into() }
    }

    pub fn answer(&self, input: &str) -> Result<Result<String, ToolFault>> {
        self.tool.output(&[], input, self.time)
    }

    /// The same, with less patience. None if it is late, or was on smaller cases.
    pub fn answer_if_quick(&self, input: &str, extent: &Extent) -> Result<Option<Result<String, ToolFault>>> {
        let lateness = || self.lateness.lock().expect("nothing panics while it is held");
        let is_hopeless = |late: &Lateness| {
            let is_easier = |&(bytes, digits): &(usize, usize)| {
                bytes <= extent.bytes * 3 / 2 && digits <= extent.digits + 1
            };
            late.wasted * WASTE > late.start.elapsed() && late.cases.iter().any(is_easier)
        };
        if is_hopeless(&lateness()) {
            return Ok(None);
        }
        let time =
            (BRIEF.max(self.time / 5) + Duration::from_micros(20 * extent.bytes as u64)).min(self.time);
        let answer = self.tool.output(&[], input, time)?;
        let is_late = matches!(&answer, Err(ToolFault(fault)) if matches!(fault.verdict, Verdict::Time | Verdict::Memory));
        if is_late {
            let mut lateness = lateness();
            lateness.wasted += time;
            lateness.cases.push((extent.bytes, extent.digits));
        }
        Ok((!is_late).then_some(answer))
    }
}
