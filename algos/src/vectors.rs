//! Which vector instructions the rivals use: the widest that the processor has, unless others are asked for.
//!
//! ```
//! use tiltyard_algos::vectors;
//!
//! for (name, level) in vectors::available() {
//!     vectors::using(level, || println!("a rival that is prepared here runs on {name}"));
//! }
//! ```

use std::cell::Cell;

use fearless_simd::Level;

thread_local!(static CHOSEN: Cell<Option<Level>> = const { Cell::new(None) });

/// Each level that the processor has, with its name. The widest is last.
pub fn available() -> Vec<(&'static str, Level)> {
    let widest = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("SSE2", widest.as_sse2().map(Level::Sse2)),
        ("SSE4.2", widest.as_sse4_2().map(Level::Sse4_2)),
        ("AVX2", widest.as_avx2().map(Level::Avx2)),
        ("AVX-512", widest.as_avx512().map(Level::Avx512)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [(if cfg!(target_arch = "aarch64") { "NEON" } else { "the default" }, Some(widest))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// Does `work`, in which this thread's rivals use `level`.
pub fn using<T>(level: Level, work: impl FnOnce() -> T) -> T {
    let before = CHOSEN.replace(Some(level));
    let result = work();
    CHOSEN.set(before);
    result
}

pub(crate) fn level() -> Level {
    CHOSEN.get().unwrap_or_else(Level::new)
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;

    #[test]
    fn each_level_runs_code_of_its_own() {
        let run = || dispatch!(level(), simd => std::any::type_name_of_val(&simd));
        let mut names = Vec::from_iter(available().into_iter().map(|(_, level)| using(level, run)));
        assert_eq!(names.last(), Some(&run()));
        names.dedup();
        assert_eq!(names.len(), available().len(), "{names:?}");
    }
}
