//! What every text form shares: numbered lines, errors that name them, and safe quoting.

/// Why a text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong, and what would be right.
    pub cause: String,
}

impl ParseError {
    /// An error on `line`.
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// The lines that hold something, trimmed, with their numbers from 1. LF, CRLF and CR all end a line.
///
/// ```
/// let lines: Vec<_> = tiltyard_core::text::lines("\u{feff}a \r\n\r\n b\rc").collect();
/// assert_eq!(lines, [(1, "a"), (3, "b"), (4, "c")]);
/// ```
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // A byte order mark starts any line of files that were joined together.
    let padding = |c: char| c.is_whitespace() || c == '\u{feff}';
    (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')))
        .map(move |(number, line)| (number, line.trim_matches(padding)))
        .filter(|(_, line)| !line.is_empty())
}

/// `text` with whatever a terminal would act on, or not show, written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\\' | '\'' | '"' | '\u{300}'..='\u{36f}' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

/// A short, printable piece of a user's text in backquotes, for a message.
///
/// ```
/// assert_eq!(tiltyard_core::text::quote("a\u{1b}b"), r"`a\u{1b}b`");
/// ```
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// The message for a `name` that is none of the `known` ones of its `kind`.
///
/// ```
/// let message = tiltyard_core::text::unknown("bot", "gredy", ["random", "greedy"]);
/// assert_eq!(message, "no bot named `gredy`; did you mean `greedy`?");
/// ```
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let distance = |candidate: &str| strsim::osa_distance(&name.to_lowercase(), candidate);
    let hint = match known.iter().min_by_key(|candidate| distance(candidate)) {
        Some(nearest) if distance(nearest) <= 2 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none".to_owned(),
    };
    format!("no {kind} named {}; {hint}", quote(name))
}
