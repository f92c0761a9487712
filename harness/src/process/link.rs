//! What the harness and a supervisor say to each other: a request, then that it started, then how it ended.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};
use rustix::process::Pid;
use serde::{Deserialize, Serialize};

/// The environment variable that tells a server the number of its socket.
pub const SOCKET_VARIABLE: &str = "TILTYARD_FORK_SERVER";
const SPACE: usize = rustix::cmsg_space!(ScmRights(4));

/// A program to start.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub path: OsString,
    pub arguments: Vec<OsString>,
    pub variables: Vec<(String, String)>,
    pub stack: u64,
    /// Its own working folder, if it has one.
    pub folder: Option<OsString>,
    pub is_private: bool,
}

/// How a program ended.
#[derive(Clone, Copy)]
pub struct Finished {
    pub wait_status: i32,
    pub peak_memory: u64,
    pub processor: Duration,
    /// Whether it wrote in a private folder.
    pub wrote_files: bool,
}

/// One end of the socket.
pub struct Link(pub UnixStream);

impl Link {
    /// Asks for a program to be started on these standard input, output and error. A fourth stream is
    /// a fork server's socket.
    pub fn request(&mut self, request: &Request, streams: &[BorrowedFd]) -> io::Result<()> {
        let words = serde_json::to_vec(request)?;
        let message = [&words.len().to_ne_bytes()[..], &words].concat();
        let mut space = [MaybeUninit::uninit(); SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(streams));
        let bytes = [IoSlice::new(&message)];
        let sent = retry_on_intr(|| sendmsg(&self.0, &bytes, &mut control, SendFlags::empty()))?;
        self.0.write_all(&message[sent..])
    }

    pub fn read_request(&mut self) -> io::Result<(Request, [OwnedFd; 3], Option<OwnedFd>)> {
        let mut length = [0; size_of::<usize>()];
        let mut space = [MaybeUninit::uninit(); SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        recvmsg(&self.0, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::WAITALL)?;
        let Some(RecvAncillaryMessage::ScmRights(streams)) = control.drain().next() else {
            return Err(io::ErrorKind::UnexpectedEof.into());
        };
        let mut streams: Vec<OwnedFd> = streams.collect();
        streams.iter().try_for_each(|stream| fcntl_setfd(stream, FdFlags::CLOEXEC))?;
        let socket = streams.drain(streams.len().min(3)..).next();
        let streams = streams.try_into().or(Err(io::ErrorKind::InvalidData))?;
        let mut words = vec![0; usize::from_ne_bytes(length)];
        self.0.read_exact(&mut words)?;
        Ok((serde_json::from_slice(&words)?, streams, socket))
    }

    /// A process id, or minus an error number.
    pub fn started(&mut self, started: &io::Result<Pid>) -> io::Result<()> {
        let number = match started {
            Ok(pid) => pid.as_raw_pid(),
            Err(error) => -error.raw_os_error().unwrap_or(libc::EINVAL),
        };
        self.0.write_all(&number.to_ne_bytes())
    }

    /// The outer error is the link's, and the inner one the system's refusal to start the program.
    pub fn read_started(&mut self) -> io::Result<io::Result<Pid>> {
        let number = i32::from_ne_bytes(self.read()?);
        Ok(Pid::from_raw(number.max(0)).ok_or_else(|| io::Error::from_raw_os_error(-number)))
    }

    pub fn finished(&mut self, finished: Finished) -> io::Result<()> {
        let Finished { wait_status, peak_memory, processor, wrote_files } = finished;
        let numbers = [wait_status as u64, peak_memory, processor.as_micros() as u64, wrote_files.into()];
        self.0.write_all(numbers.map(u64::to_ne_bytes).as_flattened())
    }

    pub fn read_finished(&mut self) -> io::Result<Finished> {
        let bytes = self.read::<32>()?;
        let number = |place: usize| u64::from_ne_bytes(bytes.as_chunks().0[place]);
        Ok(Finished {
            wait_status: number(0) as i32,
            peak_memory: number(1),
            processor: Duration::from_micros(number(2)),
            wrote_files: number(3) != 0,
        })
    }

    fn read<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        let lost = |_| io::Error::other("the helper process that was running a program has been killed");
        self.0.read_exact(&mut bytes).map_err(lost)?;
        Ok(bytes)
    }
}
