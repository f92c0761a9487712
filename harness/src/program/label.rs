//! The optional `LABEL=` before a program.

use std::path::Path;

use anyhow::{Result, ensure};
use tiltyard_core::text::quote;

const LONGEST_LABEL: usize = 200;

/// Splits `new=sol.cpp` into its label and the rest. Nothing is built.
///
/// An `=` may also belong to a path, an argument or a setting, so `text` has a label only if it names
/// nothing as it stands. `is_built_in` says whether a text names something of the caller's own, with or
/// without settings, and even if those settings are wrong.
pub fn split_label(text: &str, is_built_in: impl Fn(&str) -> bool) -> Result<(Option<&str>, &str)> {
    let names_something = |text: &str| is_built_in(text.trim()) || names_a_program(text.trim());
    if names_something(text) {
        return Ok((None, text.trim()));
    }
    let mut splits = (text.match_indices('=').map(|(at, _)| (text[..at].trim(), text[at + 1..].trim())))
        .filter(|(label, _)| !label.is_empty() && !label.contains(" -"));
    // If no split names anything, the first gives the likeliest error message.
    match splits.clone().find(|(_, rest)| names_something(rest)).or(splits.next()) {
        Some((label, rest)) => {
            let is_short = label.chars().count() <= LONGEST_LABEL;
            ensure!(is_short, "the label {} is over {LONGEST_LABEL} characters long", quote(label));
            Ok((Some(label), rest))
        }
        None => Ok((None, text.trim())),
    }
}

fn names_a_program(text: &str) -> bool {
    let first_word = shlex::Shlex::new(text).next().unwrap_or_default();
    Path::new(text).exists() || Path::new(&first_word).exists() || which::which(first_word).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_equals_sign_starts_a_program_only_where_nothing_else_explains_it() {
        for (text, expected) in [
            ("own:depth=3", (None, "own:depth=3")),
            ("deep=own:depth=3", (Some("deep"), "own:depth=3")),
            ("c=1.4=own", (Some("c=1.4"), "own")),
            ("sh -c x=own", (None, "sh -c x=own")),
            ("my bot = sh run a=b", (Some("my bot"), "sh run a=b")),
            ("absent --like=own", (None, "absent --like=own")),
            ("new=absent a=b", (Some("new"), "absent a=b")),
        ] {
            assert_eq!(split_label(text, |text| text.starts_with("own")).unwrap(), expected);
        }
    }
}
