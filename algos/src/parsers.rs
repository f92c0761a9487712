//! The oracle behind the `parsers` fuzz target. `cargo test` runs the same one on seeded bytes.

use std::fmt::Display;
use std::str::FromStr;

use crate::territory::Board;
use crate::territory::bots::Spec;
use crate::text::ParseError;
use crate::{Dice, Problem, Scope, Visitor, visit_problems};

/// The text that a fuzzer's input stands for. Raw bytes seldom get past a parser's first line, so
/// mostly it is a valid case of some problem, with the damage that the bytes spell out.
pub fn text(bytes: &[u8]) -> String {
    struct Writer(usize, u64, Option<String>);
    impl Visitor for Writer {
        fn visit<P: Problem>(&mut self) {
            if self.0 == 0 {
                self.2 = Some(P::generate(&mut Dice::seeded(self.1), Scope::Contest).to_string());
            }
            self.0 = self.0.wrapping_sub(1);
        }
    }
    let Some(([problem, seed @ ..], damage)) = bytes.split_first_chunk::<4>() else { return String::new() };
    let seed = seed.iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
    let mut writer = Writer(usize::from(problem % 8), seed, None);
    visit_problems(&mut writer);
    let Some(mut text) = writer.2.map(String::into_bytes) else {
        return String::from_utf8_lossy(damage).into_owned();
    };
    // Each edit is a place, how much to cut there, and up to 15 bytes to put in.
    let mut damage = damage;
    while let [high, low, lengths, rest @ ..] = damage {
        let at = usize::from(u16::from_be_bytes([*high, *low])) % (text.len() + 1);
        let inserted;
        (inserted, damage) = rest.split_at(rest.len().min(usize::from(lengths & 15)));
        text.splice(at..text.len().min(at + usize::from(lengths >> 4)), inserted.iter().copied());
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// Hands `text` to every parser, and says how many problems took it as a case.
///
/// # Panics
/// If a parser does, names a line that is not there, or takes a case whose own text reads differently.
pub fn parse_everything(text: &str) -> usize {
    struct Reader<'a>(&'a str, usize);
    impl Visitor for Reader<'_> {
        fn visit<P: Problem>(&mut self) {
            self.1 += usize::from(reads::<P::Case>(self.0));
        }
    }
    reads::<Board>(text);
    if let Ok(bot) = text.parse::<Spec>() {
        assert_eq!(
            bot.to_string().parse::<Spec>().ok().map(|again| again.to_string()),
            Some(bot.to_string())
        );
    }
    crate::scrabble::run_parsers(text);
    let mut reader = Reader(text, 0);
    visit_problems(&mut reader);
    reader.1
}

fn reads<T: FromStr<Err = ParseError> + Display>(text: &str) -> bool {
    let read = |text: &str| text.parse::<T>().map(|parsed| parsed.to_string());
    let written = read(text);
    match &written {
        Ok(written) => assert_eq!(read(written).as_ref(), Ok(written), "it does not read back"),
        Err(error) => assert!((1..=text.split(['\n', '\r']).count() + 1).contains(&error.line), "{error}"),
    }
    written.is_ok()
}
