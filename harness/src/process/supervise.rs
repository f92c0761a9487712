//! The supervisor's own process: it starts one program at a time, and leaves nothing of it behind.

use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, getrlimit, kill_process,
    kill_process_group, setrlimit, setsid, wait, waitid,
};

use super::link::{Finished, Link, Request, SOCKET_VARIABLE};
use super::private_folder::PrivateFolders;
use super::{Resources, usage};

/// Serves requests until the harness is gone, and then removes `files`, a folder of its own.
pub fn supervise(files: PathBuf) -> io::Result<()> {
    static CURRENT: Mutex<Option<Pid>> = Mutex::new(None);

    // Out of reach of the user's terminal and its signals, and so are its programs.
    setsid()?;
    #[cfg(target_os = "linux")]
    {
        rustix::thread::set_name(c"supervisor")?;
        // Our allocator may have turned huge pages off, and the programs would inherit that.
        let _ = rustix::thread::disable_transparent_huge_pages(false);
        // Orphans become our children, so leaving the process group is no escape.
        rustix::process::set_child_subreaper(Some(getpid()))?;
    }
    let mut link = Link(io::stdout().as_fd().try_clone_to_owned()?.into());
    let mut starter =
        Starter { folders: PrivateFolders::new(&files), current: std::env::current_dir()?, private: None };
    let watch = std::thread::spawn(move || {
        // Nothing is ever sent: the read returns when the harness's end closes.
        let _ = io::stdin().read(&mut [0]);
        let current = CURRENT.lock().unwrap();
        current.inspect(|&program| kill(program));
        kill_orphans();
        let _ = std::fs::remove_dir_all(files);
        std::process::exit(0)
    });
    let mut serve = || -> io::Result<()> {
        let (request, streams, socket) = link.read_request()?;
        let mut current = CURRENT.lock().unwrap();
        let started = starter.start(request, streams, socket);
        *current = started.as_ref().ok().copied();
        drop(current);
        link.started(&started)?;
        let Ok(program) = started else { return Ok(()) };
        // Until it is reaped, its number cannot pass to another process.
        retry_on_intr(|| waitid(WaitId::Pid(program), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT))?;
        let mut current = CURRENT.lock().unwrap();
        kill(program);
        let (wait_status, Resources { peak_memory, processor, .. }) = Resources::reap(program)?;
        kill_orphans();
        *current = None;
        link.finished(Finished {
            wrote_files: starter
                .private
                .as_deref()
                .is_some_and(|private| starter.folders.has_changed(private)),
            wait_status,
            peak_memory,
            processor,
        })
    };
    while serve().is_ok() {}
    link.0.shutdown(std::net::Shutdown::Both).ok();
    watch.join().or(Err(io::ErrorKind::Other.into()))
}

struct Starter {
    folders: PrivateFolders,
    current: PathBuf,
    /// The private folder of the latest program, if it has one.
    private: Option<PathBuf>,
}

impl Starter {
    fn start(
        &mut self,
        request: Request,
        [input, output, errors]: [OwnedFd; 3],
        socket: Option<OwnedFd>,
    ) -> io::Result<Pid> {
        let mut folder = request.folder.map_or_else(|| Ok(self.current.clone()), std::fs::canonicalize)?;
        self.folders.empty_temporary()?;
        if request.is_private {
            folder = self.folders.prepare(&folder, &request.arguments)?;
        }
        self.private = request.is_private.then(|| folder.clone());
        // The program inherits our limit. Setting it in the child would rule out the quick `posix_spawn`.
        let limit = getrlimit(Resource::Stack);
        let current = Some(request.stack.min(limit.maximum.unwrap_or(u64::MAX)));
        setrlimit(Resource::Stack, Rlimit { current, ..limit })?;
        let is_in_game = request.variables.iter().any(|(name, _)| name == "TILTYARD_SEED");
        let mut command = Command::new(request.path);
        // The script by which a referee starts a bot changes to this folder: see `arena/launcher.rs`.
        command.envs(self.private.iter().map(|private| ("TILTYARD_FOLDER", private)).filter(|_| is_in_game));
        command.args(request.arguments).envs(request.variables).current_dir(folder).process_group(0);
        if let Some(socket) = &socket {
            fcntl_setfd(socket, FdFlags::empty())?;
            command.env(SOCKET_VARIABLE, socket.as_raw_fd().to_string());
        }
        Ok(Pid::from_child(&command.stdin(input).stdout(output).stderr(errors).spawn()?))
    }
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
            let orphans = usage::children(getpid());
            let killed = orphans.into_iter().filter(|&orphan| kill_process(orphan, Signal::KILL).is_ok());
            if killed.count() == 0 || wait(WaitOptions::empty()).is_err() {
                return;
            }
        }
    }
}
