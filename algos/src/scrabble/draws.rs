//! Every distinct set of letters that a rack can supply, arranged for the anagram index.
//!
//! ```text
//! rack ABL?, three letters:   AB + L or a blank    AL + a blank    BL + a blank
//! ```
//!
//! Such a set is a draw. It is split into its last letter and its stem, which is the rest, because one
//! read of the index's filter tests all the draws that share a stem.

use std::ops::Range;

use super::Rack;
use super::anagrams::{LengthBucket, with};
use super::bits::BitScanner;
use super::letters::{BLANK, bit, capital, members};

/// All but the last letter of some draws.
#[derive(Clone, Copy)]
pub struct Stem {
    key: u64,
    /// The last letters that take a tile. None is before a tile of the stem, so each draw is made once.
    by_tile: u32,
    /// The last letters that take a blank: for the same reason, only those of which no tile is left.
    by_blank: u32,
    /// The letter of its own that is a blank, or zero.
    lacking: u8,
    /// How many letters its draws have.
    pub size: u8,
}

/// The letters from `letter` on.
fn from(letter: u8) -> u32 {
    !(bit(letter) - 1)
}

/// Sets `stems` to those of `rack`, which has two blanks at most, with only the letters of `alphabet`.
pub fn list(rack: &Rack, alphabet: u32, stems: &mut Vec<Stem>) {
    let (held, blanks) = (rack.letters() & alphabet, rack.count(BLANK));
    let wild = if blanks > 0 { alphabet } else { 0 };
    stems.clear();
    stems.push(Stem { key: 0, by_tile: held, by_blank: wild & !held, lacking: 0, size: 1 });
    for letter in members(held) {
        let without = stems.len();
        for left in (0..rack.count(letter)).rev() {
            let (start, spent) = (stems.len(), if left == 0 { bit(letter) } else { 0 });
            let by_tile = held & from(letter) & !spent;
            if by_tile | wild == 0 {
                break;
            }
            stems.extend_from_within(start - without..);
            for stem in &mut stems[start..] {
                stem.key = with(stem.key, letter);
                stem.by_tile = by_tile;
                stem.by_blank |= spent & wild;
                stem.size += 1;
            }
        }
    }
    for n in 0..if blanks == 2 { stems.len() } else { 0 } {
        let Stem { key, by_blank, size, .. } = stems[n];
        stems.extend(members(by_blank).map(|lacking| Stem {
            key: with(key, lacking),
            by_tile: 0,
            by_blank: by_blank & from(lacking),
            lacking,
            size: size + 1,
        }));
    }
}

/// Reports the class of words that each draw may spell together with the letters whose key is `fixed`.
/// With it come its bucket, and the letters for which the rack has only a blank, then zeros.
#[inline(always)]
pub fn search<'a>(
    stems: &[Stem],
    fixed: u64,
    bucket_for: impl Fn(&Stem) -> &'a LengthBucket,
    scanner: &mut BitScanner,
    mut found: impl FnMut(&LengthBucket, Range<usize>, [u8; 2]),
) {
    let key = |stem: &Stem| fixed.wrapping_add(stem.key);
    let likely = |stem: &Stem| bucket_for(stem).last_letters(key(stem)) & (stem.by_tile | stem.by_blank);
    scanner.each(stems.iter().map(likely).map(u64::from), |n, last| {
        let (stem, last) = (&stems[n], capital(last));
        let (bucket, lacking) = (bucket_for(stem), last * u8::from(stem.by_blank & bit(last) != 0));
        found(bucket, bucket.find(with(key(stem), last)), [lacking, stem.lacking]);
    });
}
