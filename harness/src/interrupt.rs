//! Ctrl-C, for commands that must put things in order before they stop.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// The error with which a command stops after Ctrl-C.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

impl Interrupted {
    /// The exit status that shells give after Ctrl-C.
    pub const STATUS: u8 = 130;
}

/// From now on the first Ctrl-C only sets a flag, which the caller promises to [`check`] often. A second
/// one ends the program at once.
pub fn defer() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let handler = || {
            if REQUESTED.swap(true, Ordering::Relaxed) {
                std::process::exit(Interrupted::STATUS.into());
            }
        };
        // This fails if the user's own `main` has set a handler, and Ctrl-C is then theirs.
        let _ = ctrlc::set_handler(handler);
    });
}

/// Fails once Ctrl-C has been pressed.
pub fn check() -> Result<(), Interrupted> {
    if REQUESTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}
