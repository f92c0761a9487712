//! Fingerprints the source of Territory's rules and bots, so that a run can tell when they changed.

use std::path::Path;
use std::{fs, io};

/// What decides a game between built-in bots: the rules and the bots.
const SOURCE: &str = "src/territory";

fn main() -> io::Result<()> {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    println!("cargo::rerun-if-changed={SOURCE}");
    absorb(Path::new(SOURCE), &mut hash)?;
    println!("cargo::rustc-env=TERRITORY_FINGERPRINT={hash:016x}");
    Ok(())
}

/// FNV-1a over the Rust files in name order, whichever line ends the checkout has.
fn absorb(path: &Path, hash: &mut u64) -> io::Result<()> {
    if path.is_dir() {
        let mut entries =
            fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| absorb(entry, hash));
    }
    if path.extension().is_some_and(|extension| extension == "rs") {
        for byte in fs::read(path)?.into_iter().filter(|&byte| byte != b'\r') {
            *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    Ok(())
}
