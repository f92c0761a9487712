//! Untrusted text: made harmless, measured, and cut or wrapped to fit.

use std::collections::BTreeSet;

/// `text` without control characters, bidirectional overrides and whatever else XML forbids.
pub fn harmless(text: &str) -> String {
    let harmful = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(harmful, "\u{fffd}")
}

/// A name for a file or an anchor: lower-case ASCII words joined by hyphens.
pub fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(80);
    if slug.is_empty() { "untitled".to_owned() } else { slug }
}

/// The size in pixels of a plot's text.
pub const FONT_SIZE: f64 = 13.0;

/// At least the pixels that `text` takes in Arial. No font is at hand to measure it with.
pub fn width(text: &str) -> i32 {
    let ems = |c| match c {
        ' ' | '!' | '\'' | ',' | '.' | '/' | ':' | ';' | 'I' | 'f' | 'i' | 'j' | 'l' | 't' | '|' => 0.29,
        '(' | ')' | '-' | 'r' => 0.34,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '&' => 1.0,
        'A'..='Z' | 'À'..='Ö' => 0.78,
        ..='\u{24f}' => 0.59,
        ..='\u{2e7f}' => 1.05,
        _ => 1.3,
    };
    (text.chars().map(ems).sum::<f64>() * FONT_SIZE).ceil() as i32
}

/// `text` cut in the middle, if need be, to fit `room` pixels.
pub fn elide(text: &str, room: i32) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let chars: Vec<char> = text.chars().collect();
    let keeping = |kept: usize| -> String {
        chars[..kept].iter().chain(&['…']).chain(&chars[chars.len() - kept..]).collect()
    };
    (1..=chars.len() / 2).map(keeping).take_while(|cut| width(cut) <= room).last().unwrap_or("…".to_owned())
}

/// `names` made to fit `room` pixels. If cutting out their middles would make two alike, as with
/// `students/ada/bot.py` and `students/bob/bot.py`, they lose the start and end that they share instead.
pub fn fit<'a>(names: impl IntoIterator<Item = &'a str>, room: i32) -> Vec<String> {
    let names: Vec<&str> = names.into_iter().collect();
    let elided: Vec<String> = names.iter().map(|name| elide(name, room)).collect();
    if BTreeSet::from_iter(&elided).len() == names.len() {
        return elided;
    }
    let long: Vec<Vec<char>> =
        names.iter().filter(|name| width(name) > room).map(|name| name.chars().collect()).collect();
    let shortest = long.iter().map(Vec::len).min().filter(|_| long.len() > 1).unwrap_or(0);
    let shared = |most: usize, pick: &dyn Fn(&[char], usize) -> char| {
        let alike = |&at: &usize| long.iter().all(|name| pick(name, at) == pick(&long[0], at));
        let boundary = |&at: &usize| !pick(&long[0], at).is_alphanumeric();
        (0..most).take_while(alike).filter(boundary).last().unwrap_or(0)
    };
    let head = shared(shortest, &|name, at| name[at]);
    let tail = shared(shortest - head, &|name, at| name[name.len() - 1 - at]);
    let cut = |name: &&str| {
        if width(name) <= room {
            return (*name).to_owned();
        }
        let middle: String = name.chars().take(name.chars().count() - tail).skip(head).collect();
        let dots = |dropped| if dropped > 0 { "…" } else { "" };
        elide(&format!("{}{middle}{}", dots(head), dots(tail)), room)
    };
    names.iter().map(cut).collect()
}

/// The pixels that the widest of `texts` takes.
pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

/// `text` broken at spaces into lines of at most `room` pixels.
pub fn wrap(text: &str, room: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(word) <= room => *line = format!("{line} {word}"),
            _ => lines.push(elide(word, room)),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_the_part_that_tells_them_apart() {
        let name = |who| format!("python3 /home/teacher/class-of-2027/{who}/coursework/final/bot.py");
        let fitted = fit([name("ada").as_str(), "cross", name("adam").as_str()], 150);
        assert_eq!(fitted, ["…/ada/…", "cross", "…/adam/…"]);
    }

    #[test]
    fn whatever_is_fitted_fits() {
        let names = ["W".repeat(500), "é".repeat(90), "囲碁".repeat(40), "W".repeat(500), String::new()];
        for room in [20, 60, 200] {
            assert!(widest(fit(names.iter().map(String::as_str), room)) <= room);
            assert!(widest(wrap(&names.join(" a "), room)) <= room);
        }
    }
}
