//! Names the rival that loops, aborts or overflows its stack in a fuzz target, where nothing can be caught.
//!
//! A second thread knows the case and the rival that are running. It looks at the time and the memory, and a
//! signal handler on a stack of its own hands it any fatal signal.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU64};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, ptr, thread};

use tiltyard_core::{Finding, Verdict};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const SIGNALS: [(i32, &str); 5] = [
    (libc::SIGABRT, "It aborted."),
    (libc::SIGSEGV, "It overflowed its stack, or used memory that is not its own (SIGSEGV)."),
    (libc::SIGBUS, "It overflowed its stack, or used memory that is not its own (SIGBUS)."),
    (libc::SIGILL, "It ran an illegal instruction (SIGILL)."),
    (libc::SIGFPE, "It made an arithmetic fault (SIGFPE)."),
];

type Case = Arc<dyn Display + Send + Sync>;

static CASE: Mutex<Option<Case>> = Mutex::new(None);
static RIVAL: Mutex<&str> = Mutex::new("");
/// Goes up each time that a rival starts.
static STARTS: AtomicU64 = AtomicU64::new(0);
static SIGNAL: AtomicI32 = AtomicI32::new(0);

/// What one rival may use on one case.
pub struct Limits {
    pub time: Duration,
    pub megabytes: u64,
}

/// Runs `check` on `case` under watch. It must call [`announce`] before each rival.
pub fn watching<T>(case: Case, check: impl FnOnce() -> T) -> T {
    set(&CASE, Some(case));
    let result = check();
    set(&CASE, None);
    result
}

pub fn announce(rival: &'static str) {
    set(&RIVAL, rival);
    STARTS.fetch_add(1, Relaxed);
}

fn set<T>(slot: &Mutex<T>, value: T) {
    *slot.lock().expect("nothing panics with the lock") = value;
}

/// Starts to watch this thread. A finding goes to `report`, and then libFuzzer's own handler ends the
/// process, so that handler must be in place already.
#[expect(unsafe_code)]
pub fn start(limits: Limits, report: impl FnOnce(Finding) + Send + 'static) {
    extern "C" fn hand_over(signal: i32) {
        SIGNAL.store(signal, Relaxed);
        loop {
            // SAFETY: it has no precondition, and may be called in a signal handler.
            unsafe { libc::pause() };
        }
    }
    let stack = vec![0_u8; 1 << 18].leak();
    let stack = libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: stack.len() };
    // SAFETY: the stack is never freed, all zeros is a valid `sigaction`, and the handler is signal-safe.
    let [on_abort, ..] = unsafe {
        libc::sigaltstack(&stack, ptr::null_mut());
        let (mut ours, mut theirs): (libc::sigaction, libc::sigaction) = mem::zeroed();
        (ours.sa_sigaction, ours.sa_flags) = (hand_over as extern "C" fn(i32) as usize, libc::SA_ONSTACK);
        SIGNALS.map(|(signal, _)| {
            libc::sigaction(signal, &ours, &mut theirs);
            theirs
        })
    };
    thread::spawn(move || {
        let (verdict, detail) = wait_for_trouble(&limits);
        // SAFETY: it is the action that was there before.
        unsafe { libc::sigaction(libc::SIGABRT, &on_abort, ptr::null_mut()) };
        if let Some(case) = CASE.lock().ok().and_then(|case| case.clone()) {
            let culprit = RIVAL.lock().map_or("", |rival| *rival).to_owned();
            let (input, expected, got) = (case.to_string(), String::new(), String::new());
            report(Finding { culprit, verdict, input, expected, got, detail, stages: Vec::new() });
        }
        std::process::abort();
    });
}

fn wait_for_trouble(limits: &Limits) -> (Verdict, String) {
    // Counting polls leaves out any time for which the whole process was stopped.
    let (mut starts, mut waited) = (0, Duration::ZERO);
    loop {
        thread::sleep(POLL_INTERVAL);
        if let Some((_, detail)) = SIGNALS.iter().find(|(signal, _)| *signal == SIGNAL.load(Relaxed)) {
            return (Verdict::Crash, (*detail).to_owned());
        }
        let is_same_call = mem::replace(&mut starts, STARTS.load(Relaxed)) == starts;
        let is_running = is_same_call && CASE.lock().is_ok_and(|case| case.is_some());
        waited = if is_running { waited + POLL_INTERVAL } else { Duration::ZERO };
        if waited >= limits.time {
            return (Verdict::Time, format!("It had not finished after {} s.", limits.time.as_secs()));
        }
        if is_running && peak_megabytes() > limits.megabytes {
            return (Verdict::Memory, format!("The process grew beyond {} MB.", limits.megabytes));
        }
    }
}

#[expect(unsafe_code)]
fn peak_megabytes() -> u64 {
    // SAFETY: all zeros is a valid `rusage`, which the call fills in.
    let usage = unsafe {
        let mut usage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    // macOS counts bytes, and Linux kilobytes.
    usage.ru_maxrss as u64 >> if cfg!(target_os = "macos") { 20 } else { 10 }
}
