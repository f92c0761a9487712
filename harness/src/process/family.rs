//! A process's descendants and their memory, as Linux's `/proc` tells them. Elsewhere there are none.

use std::fs;

use rustix::process::Pid;

pub fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let pids = |list: String| -> Vec<Pid> {
        list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
    };
    lists.flat_map(pids).collect()
}

/// The resident bytes of the largest descendant of `ancestor`.
pub fn largest_resident(ancestor: Pid) -> u64 {
    let largest = |child| resident(child).unwrap_or(0).max(largest_resident(child));
    children(ancestor).into_iter().map(largest).max().unwrap_or(0)
}

fn resident(process: Pid) -> Option<u64> {
    let sizes = fs::read_to_string(format!("/proc/{process}/statm")).ok()?;
    let pages: u64 = sizes.split_whitespace().nth(1)?.parse().ok()?;
    Some(pages * rustix::param::page_size() as u64)
}
