//! From what people type to the letters A to Z, and sets of those letters as bits.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;

use super::bits::ones;
use crate::text::quote;

/// A blank tile that stands for no letter yet.
pub const BLANK: u8 = b'?';
/// The set of all letters.
pub const ALPHABET: u32 = (1 << 27) - 2;

/// 1 for A or a, up to 26 for Z or z; 0 for the zero byte, which is no letter.
pub const fn index(letter: u8) -> usize {
    (letter & 31) as usize
}

/// The set that holds `letter` alone.
pub const fn bit(letter: u8) -> u32 {
    1 << index(letter)
}

/// The set of `letters`.
pub fn set_of(letters: &[u8]) -> u32 {
    letters.iter().fold(0, |set, &letter| set | bit(letter))
}

/// The capital with this [`index`].
pub const fn capital(index: usize) -> u8 {
    b'@' + index as u8
}

/// The capitals in a set, from A to Z.
pub fn members(set: u32) -> impl Iterator<Item = u8> {
    ones(set).map(capital)
}

/// Letters as text.
pub fn as_text(letters: &[u8]) -> &str {
    str::from_utf8(letters).expect("letters are ASCII")
}

/// `text` with each accent joined to its letter, however it was typed.
pub fn compose(text: &str) -> Cow<'_, str> {
    // Nothing below U+0300, whose first byte is 0xCC, changes under composition.
    if text.bytes().all(|byte| byte < 0xcc) { text.into() } else { text.nfc().collect() }
}

/// `text` without accents or ligatures, in the same case. Anything else, such as `ñ` or `ß`, stays.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut folded = String::with_capacity(text.len());
    for c in compose(text).chars() {
        match c {
            _ if c.is_ascii() => folded.push(c),
            'œ' => folded.push_str("oe"),
            'Œ' => folded.push_str("OE"),
            'æ' => folded.push_str("ae"),
            'Æ' => folded.push_str("AE"),
            'ç' => folded.push('c'),
            'Ç' => folded.push('C'),
            _ => folded.push(without_accent(c)),
        }
    }
    folded.into()
}

/// Only a grave, an acute, a circumflex or a diaeresis on a vowel is an accent: other marks make other letters.
fn without_accent(c: char) -> char {
    let (mut vowel, mut other) = (c, false);
    decompose_canonical(c, |part| match part.to_ascii_lowercase() {
        'a' | 'e' | 'i' | 'o' | 'u' | 'y' => vowel = part,
        '\u{300}' | '\u{301}' | '\u{302}' | '\u{308}' => {}
        _ => other = true,
    });
    if other { c } else { vowel }
}

/// The capitals that `text` spells. It may also hold the `signs`, which are kept.
pub fn capitals(text: &str, signs: &str) -> Result<Vec<u8>, String> {
    let folded = fold(text);
    match folded.chars().find(|&c| !c.is_ascii_alphabetic() && !signs.contains(c)) {
        Some(c) => Err(format!("{} has {}", quote(text), no_tile(c))),
        None => Ok(folded.as_bytes().to_ascii_uppercase()),
    }
}

/// Says that `c` cannot be played.
pub fn no_tile(c: char) -> String {
    format!("{}, which is on no tile; the letters are A to Z", quote(&c.to_string()))
}
