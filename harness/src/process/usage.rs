//! What a process's descendants use, as Linux's `/proc` tells it. Elsewhere they seem to use nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

/// The descendants of one process, at one moment.
#[derive(Default)]
pub struct Usage {
    /// Their processor time so far, with that of the children which they have reaped.
    pub processor: Duration,
    /// How many threads are on a processor, or waiting for one.
    pub runnable: u32,
    /// Their resident bytes. A page that several share is counted for each.
    resident: u64,
    largest: u64,
    processes: Vec<Pid>,
}

impl Usage {
    pub fn of_descendants(ancestor: Pid) -> Self {
        let (mut usage, mut pending) = (Self::default(), children(ancestor));
        while let Some(process) = pending.pop() {
            // A process may end at any moment, and is then left out.
            usage.add(process);
            pending.extend(children(process));
        }
        usage
    }

    /// Their resident bytes. Counting shared pages once is slow, so it is done only above `limit`.
    pub fn memory(&self, limit: u64) -> u64 {
        if self.resident <= limit || self.largest > limit {
            return self.largest;
        }
        self.processes.iter().filter_map(|&process| proportional_bytes(process)).sum()
    }

    fn add(&mut self, process: Pid) -> Option<()> {
        let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
        // Numbered as in proc_pid_stat(5).
        let fields: Vec<&str> = fields_from_state(&stat)?.collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(number).sum::<Option<u64>>()?;
        let resident = number(24)? * page_size() as u64;
        self.processor += Duration::from_millis(1000 * ticks / clock_ticks_per_second());
        self.resident += resident;
        self.largest = self.largest.max(resident);
        self.processes.push(process);
        self.runnable += threads(process).filter(|thread| is_runnable(thread) == Some(true)).count() as u32;
        Some(())
    }
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let lists = threads(parent).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    let pids = |list: String| -> Vec<Pid> {
        list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
    };
    lists.flat_map(pids).collect()
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten().map(|thread| thread.path())
}

fn is_runnable(thread: &Path) -> Option<bool> {
    Some(fields_from_state(&fs::read(thread.join("stat")).ok()?)?.next()? == "R")
}

/// The state follows the name, which is in brackets and may hold any bytes.
fn fields_from_state(stat: &[u8]) -> Option<impl Iterator<Item = &str>> {
    Some(str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?.split_whitespace())
}

fn proportional_bytes(process: Pid) -> Option<u64> {
    let totals = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).ok()?;
    let kilobytes = totals.lines().find_map(|line| line.strip_prefix("Pss:")?.strip_suffix("kB"))?;
    Some(1024 * kilobytes.trim().parse::<u64>().ok()?)
}
