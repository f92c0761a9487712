//! Ctrl-C, for commands that must put things in order before they stop.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// The error with which a command stops after Ctrl-C. It becomes exit status 130.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on Ctrl-C only sets a flag, which the caller promises to [`check`] often.
pub fn defer() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed)).expect("this is the only handler");
    });
}

/// Fails once Ctrl-C has been pressed.
pub fn check() -> Result<(), Interrupted> {
    if REQUESTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}
