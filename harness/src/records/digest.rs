//! Telling whether some bytes have changed.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use xxhash_rust::xxh64::{Xxh64, xxh64};

/// The XXH64 hash of some bytes. It notices accidents, and is no defence against forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub u64);

impl Digest {
    /// The digest of `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxh64(bytes.as_ref(), 0))
    }

    /// The digest of a file's contents, read a piece at a time.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut hasher = Xxh64::new(0);
        while let piece @ [_, ..] = file.fill_buf()? {
            hasher.update(piece);
            let length = piece.len();
            file.consume(length);
        }
        Ok(Self(hasher.digest()))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
