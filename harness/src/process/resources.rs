//! What the system has counted for a process.

use std::io;
use std::time::Duration;

use rustix::process::Pid;

/// The totals of a process, its threads and the children that it has waited for.
#[derive(Clone, Copy)]
pub struct Resources {
    /// In user and in system mode.
    pub processor: Duration,
    /// Resident bytes.
    pub peak_memory: u64,
    /// How often it gave up its processor to wait for something.
    pub waits: u64,
    /// How often its processor was taken from it.
    pub preemptions: u64,
}

#[expect(unsafe_code, reason = "no safe wrapper returns these figures")]
impl Resources {
    /// Those of this process so far, without its children.
    pub fn own() -> Self {
        // SAFETY: the pointer is to a live `rusage`.
        Self::filled_by(|usage| unsafe { libc::getrusage(libc::RUSAGE_SELF, usage) })
            .expect("it fails only for bad arguments")
    }

    /// Reaps a child that has ended. Gives its wait status too.
    pub(super) fn reap(child: Pid) -> io::Result<(i32, Self)> {
        let mut status = 0;
        // SAFETY: both pointers are to live values of the types that `wait4` writes.
        let resources =
            Self::filled_by(|usage| unsafe { libc::wait4(child.as_raw_pid(), &mut status, 0, usage) })?;
        Ok((status, resources))
    }

    fn filled_by(call: impl FnOnce(&mut libc::rusage) -> i32) -> io::Result<Self> {
        // SAFETY: `rusage` is plain integers, for which all zeros is a value.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        if call(&mut usage) < 0 {
            return Err(io::Error::last_os_error());
        }
        let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        Ok(Self {
            processor: time(usage.ru_utime) + time(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 },
            waits: usage.ru_nvcsw as u64,
            preemptions: usage.ru_nivcsw as u64,
        })
    }
}
