//! What the fuzz targets share: cross-check an input, and show a failure as a small case in text.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::{Duration, Instant};

use tiltyard_core::crosscheck::Oracle;
use tiltyard_core::{Problem, fuzzing};

const SHRINK_TIME: Duration = Duration::from_secs(20);

/// The fuzz target of a problem.
#[macro_export]
macro_rules! fuzz_problem {
    ($problem:ty) => {
        static ORACLE: std::sync::LazyLock<$crate::crosscheck::Oracle<$problem>> =
            std::sync::LazyLock::new($crate::crosscheck::Oracle::real);
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $crate::fuzz::cross_check(
            env!("CARGO_MANIFEST_DIR"),
            &ORACLE,
            bytes,
            None
        ));
    };
}

/// Aborts on a disagreement, once it is shrunk, shown and saved. `planted` names the oracle's bug, if any.
pub fn cross_check<P: Problem>(fuzz_crate: &str, oracle: &Oracle<P>, bytes: &[u8], planted: Option<&str>) {
    let mut start = None;
    let go_on = || start.get_or_insert_with(Instant::now).elapsed() < SHRINK_TIME;
    let Err(finding) = fuzzing::cross_check(oracle, bytes, go_on) else { return };
    eprintln!("\n{finding}\n");

    let mut hasher = DefaultHasher::new();
    finding.input.hash(&mut hasher);
    let folder = Path::new(fuzz_crate).join("artifacts");
    let path = folder.join(format!("{}-{:08x}.txt", P::NAME, hasher.finish() as u32));
    std::fs::create_dir_all(folder)
        .and_then(|()| std::fs::write(&path, finding.input + "\n"))
        .expect("cannot save the case");
    let planted = planted.map(|name| format!(" --planted {name}")).unwrap_or_default();
    eprintln!("Run it again: cargo run --release -- check {} --case {path:?}{planted}\n", P::NAME);
    std::process::abort();
}
