//! The embedded French list. `data/README.md` gives its source, its licence and its format.

use std::io::Read;
use std::sync::{Arc, LazyLock};

use flate2::read::GzDecoder;

use super::word::LONGEST;
use super::{Lexicon, Word};

/// The embedded French words, from Grammalecte's dictionary. This is not the tournament list.
///
/// ```
/// assert!(tiltyard_algos::scrabble::french().contains(b"KILOMETRES"));
/// ```
pub fn french() -> Arc<Lexicon> {
    static FRENCH: LazyLock<Arc<Lexicon>> = LazyLock::new(|| Arc::new(unpack()));
    FRENCH.clone()
}

fn unpack() -> Lexicon {
    let mut bytes = Vec::new();
    let packed: &[u8] = include_bytes!("../../data/french.gz");
    GzDecoder::new(packed).read_to_end(&mut bytes).expect("the embedded list is whole");
    // The letters stay in one number, first letter highest, so that no word is copied byte by byte.
    let mut letters = 0u128;
    let words = bytes.chunk_by(|_, next| next.is_ascii_uppercase()).map(|entry| {
        let mut length = usize::from(entry[0] - b'a');
        letters &= !(u128::MAX >> (8 * length));
        for &letter in &entry[1..] {
            letters |= u128::from(letter) << (8 * (LONGEST - length));
            length += 1;
        }
        Word((letters | length as u128).to_be_bytes())
    });
    words.collect()
}
