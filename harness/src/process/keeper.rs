//! The keeper: starts one program at a time, and leaves nothing of it behind.

use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, getrlimit, kill_process,
    kill_process_group, setrlimit, wait, waitid,
};

use super::family;
use super::link::{Finished, Link};

/// The hidden command that turns tiltyard into a keeper.
pub const KEEPER_COMMAND: &str = "keep-programs";

/// Our handle on a keeper. It lives until our end of its standard input closes.
pub struct Keeper {
    process: Child,
    pub link: Link,
}

static IDLE: Mutex<Vec<Keeper>> = Mutex::new(Vec::new());

impl Keeper {
    pub fn hire() -> io::Result<Self> {
        if let Some(keeper) = IDLE.lock().unwrap().pop() {
            return Ok(keeper);
        }
        allow_more_files();
        let (ours, theirs) = UnixStream::pair()?;
        let process = Command::new(std::env::current_exe()?)
            // With a name and a group of its own, it outlives a signal aimed at ours.
            .arg0("keeper")
            .process_group(0)
            .arg(KEEPER_COMMAND)
            .stdin(Stdio::piped())
            .stdout(OwnedFd::from(theirs))
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { process, link: Link(ours) })
    }

    /// Frees a keeper whose program has finished.
    pub fn release(self) {
        IDLE.lock().unwrap().push(self);
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }
}

/// Each program takes five file descriptors, so on a large machine the usual 1,024 run out.
fn allow_more_files() {
    const WANTED: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    let current = limit.current.map(|current| current.max(WANTED).min(limit.maximum.unwrap_or(u64::MAX)));
    // If this fails, so may a later start, which then says why.
    let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
}

/// Serves requests, in the keeper's own process, until tiltyard is gone.
pub fn keep() -> io::Result<()> {
    static CURRENT: Mutex<Option<Pid>> = Mutex::new(None);

    #[cfg(target_os = "linux")]
    {
        rustix::thread::set_name(c"keeper")?;
        // Orphans become our children, so leaving the process group is no escape.
        rustix::process::set_child_subreaper(Some(getpid()))?;
    }
    let mut link = Link(io::stdout().as_fd().try_clone_to_owned()?.into());
    let watch = std::thread::spawn(|| {
        // Nothing is ever sent: the read returns when tiltyard's end closes.
        let _ = io::stdin().read(&mut [0]);
        let current = CURRENT.lock().unwrap();
        current.inspect(|&program| kill(program));
        kill_orphans();
        std::process::exit(0)
    });
    let mut serve = || -> io::Result<()> {
        let mut command = link.read_request()?;
        let mut current = CURRENT.lock().unwrap();
        let started = command.process_group(0).spawn().map(|child| Pid::from_child(&child));
        *current = started.as_ref().ok().copied();
        drop((current, command));
        link.started(&started)?;
        let Ok(program) = started else { return Ok(()) };
        // Until it is reaped, its number cannot pass to another process.
        retry_on_intr(|| waitid(WaitId::Pid(program), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT))?;
        let mut current = CURRENT.lock().unwrap();
        kill(program);
        let finished = reap(program)?;
        kill_orphans();
        *current = None;
        link.finished(finished)
    };
    while serve().is_ok() {}
    link.0.shutdown(std::net::Shutdown::Both).ok();
    watch.join().or(Err(io::ErrorKind::Other.into()))
}

/// Kills a program and its process group.
pub fn kill(program: Pid) {
    // Either fails only if there is nothing left to kill.
    let _ = kill_process_group(program, Signal::KILL);
    let _ = kill_process(program, Signal::KILL);
}

/// Kills and reaps our children, and theirs as they come to us.
fn kill_orphans() {
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            let orphans = family::children(getpid());
            let killed = orphans.into_iter().filter(|&orphan| kill_process(orphan, Signal::KILL).is_ok());
            if killed.count() == 0 || wait(WaitOptions::empty()).is_err() {
                return;
            }
        }
    }
}

#[expect(unsafe_code, reason = "no safe wrapper returns the resources that a child used")]
fn reap(program: Pid) -> io::Result<Finished> {
    let mut wait_status = 0;
    // SAFETY: `rusage` is plain integers, for which all zeros is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the types that `wait4` writes.
    if unsafe { libc::wait4(program.as_raw_pid(), &mut wait_status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok(Finished { wait_status, peak_memory: usage.ru_maxrss as u64 * unit })
}
