//! Parses the regular expression between two slashes.

use super::Parser;
use super::cursor::{Cursor, Parsed};
use crate::format::pattern::{Class, Pattern};

const MOST_IN_RANGE: u32 = 1000;

impl Parser<'_> {
    /// The first slash has been taken.
    pub(super) fn pattern(&mut self, cursor: &mut Cursor) -> Parsed<Pattern> {
        cursor.eat("^");
        let pattern = self.either(cursor)?;
        cursor.expect("/", "s:/[a-z]{1,n}/").map(|()| pattern)
    }

    fn either(&mut self, cursor: &mut Cursor) -> Parsed<Pattern> {
        let mut options = vec![self.sequence(cursor)?];
        while cursor.eat("|") {
            options.push(self.sequence(cursor)?);
        }
        Ok(if options.len() == 1 { options.remove(0) } else { Pattern::Either(options) })
    }

    fn sequence(&mut self, cursor: &mut Cursor) -> Parsed<Pattern> {
        let mut parts = Vec::new();
        while !matches!(cursor.peek(), None | Some('/' | '|' | ')')) {
            if !cursor.attempt(|ahead| ahead.eat("$") && ahead.peek() == Some('/')) {
                let part = self.part(cursor)?;
                parts.push(self.counted(cursor, part)?);
            }
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Pattern::Sequence(parts) })
    }

    fn part(&mut self, cursor: &mut Cursor) -> Parsed<Pattern> {
        if cursor.eat("(?:") || cursor.eat("(") {
            let group = self.nested(cursor, Self::either)?;
            return cursor.expect(")", "/(yes|no)/").map(|()| group);
        }
        let letters = match cursor.peek() {
            Some(count @ ('*' | '+' | '?' | '{')) => {
                return cursor.fail(format!(
                    "`{count}` has nothing to repeat; for the character itself write `\\{count}`"
                ));
            }
            _ if cursor.eat("[") => class(cursor)?,
            _ if cursor.eat(".") => visible().collect(),
            _ => letters(cursor)?,
        };
        Ok(Pattern::Class(letters.into_iter().collect()))
    }

    fn counted(&mut self, cursor: &mut Cursor, body: Pattern) -> Parsed<Pattern> {
        let start = *cursor;
        let (least, most) = if cursor.eat("*") {
            (0.into(), None)
        } else if cursor.eat("+") {
            (1.into(), None)
        } else if cursor.eat("?") {
            (0.into(), Some(1.into()))
        } else if cursor.eat("{") {
            let least = self.bound(cursor)?;
            let most = match (cursor.eat(","), cursor.skip_space(), cursor.peek()) {
                (false, ..) => Some(least.clone()),
                (true, _, Some('}')) => None,
                _ => Some(self.bound(cursor)?),
            };
            cursor.expect("}", "[a-z]{1,n}")?;
            most.as_ref().map_or(Ok(()), |most| self.not_empty(&start, &least, most))?;
            (least, most)
        } else {
            return Ok(body);
        };
        Ok(Pattern::Repeat { body: Box::new(body), least, most })
    }
}

/// What `.` stands for. A space must be asked for by name.
fn visible() -> impl Iterator<Item = char> {
    ('a'..='z').chain('!'..='~')
}

/// The opening bracket has been taken.
fn class(cursor: &mut Cursor) -> Parsed<Vec<char>> {
    let (start, is_negated, mut all) = (*cursor, cursor.eat("^"), Vec::new());
    while all.is_empty() || !cursor.eat("]") {
        let (place, first) = (
            *cursor,
            letters(cursor).or_else(|error| match cursor.peek() {
                None => {
                    Cursor { at: start.at - 1, ..start }.fail("this `[` is never closed; end it with `]`")
                }
                _ => Err(error),
            })?,
        );
        if first.len() > 1 || !cursor.attempt(|ahead| ahead.eat("-") && ahead.peek() != Some(']')) {
            all.extend(first);
            continue;
        }
        match letters(cursor)?[..] {
            [last] if first[0] <= last && u32::from(last) - u32::from(first[0]) < MOST_IN_RANGE => {
                all.extend((first[0]..=last).filter(|it| *it == ' ' || !it.is_whitespace()));
            }
            _ => return place.fail("a range of characters goes upwards, as in `a-z`, over 1,000 at most; write a `-` itself last"),
        }
    }
    let listed = Class::from_iter(all);
    let all =
        if is_negated { visible().filter(|&it| !listed.contains(it)).collect() } else { listed.letters };
    if all.is_empty() { start.fail("no character is left in this class") } else { Ok(all) }
}

/// One character, or an escape that stands for several.
fn letters(cursor: &mut Cursor) -> Parsed<Vec<char>> {
    let (start, is_escaped) = (*cursor, cursor.eat("\\"));
    Ok(match cursor.take() {
        Some('d') if is_escaped => ('0'..='9').collect(),
        Some('w') if is_escaped => ('a'..='z').chain('A'..='Z').chain('0'..='9').chain(['_']).collect(),
        Some('S') if is_escaped => visible().collect(),
        Some('s') if is_escaped => vec![' '],
        Some(letter) if is_escaped && letter.is_alphanumeric() => {
            *cursor = start;
            return start.fail("the escapes are `\\d`, `\\w`, `\\s`, `\\S`, and `\\` before a symbol");
        }
        Some(letter) => vec![letter],
        None => return cursor.expected("a character"),
    })
}
