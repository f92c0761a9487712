//! Pieces of sentences that many findings share.

use tiltyard_reports::Cell;
use tiltyard_reports::number::percent;
use tiltyard_reports::plot::Estimate;

use crate::stats::Range;

/// A finding lists this many things, or as many as start within this many letters, and counts the rest.
const MOST_LISTED: usize = 6;
const MOST_LETTERS: usize = 180;

/// `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items = first_few(items);
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `a; b; c`, for items that hold commas.
pub fn clauses(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    first_few(items).join("; ")
}

fn first_few(items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let overflows = |count: &usize| {
        items.iter().take(*count).map(|item| item.chars().count()).sum::<usize>() > MOST_LETTERS
    };
    let listed = (1..MOST_LISTED).find(overflows).unwrap_or(MOST_LISTED);
    if items.len() > listed + 1 {
        let rest = items.split_off(listed).len();
        items.push(format!("{rest} more"));
    }
    items
}

/// `line` with a capital letter and a full stop.
pub fn sentence(line: &str) -> String {
    let mut letters = line.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}{}", letters.as_str(), if line.ends_with(['.', '?']) { "" } else { "." })
}

/// `95% interval 61% to 74%`.
pub fn interval(range: impl Into<Estimate>, show: fn(f64) -> String) -> String {
    let range = range.into();
    format!("95% interval {} to {}", show(range.low), show(range.high))
}

/// `68% of the points (95% interval 61% to 74%)`.
pub fn points(score: Range) -> String {
    format!("{} of the points ({})", percent(score.value), interval(score, percent))
}

/// A figure, its low end and its high end, for a table.
pub fn cells(range: impl Into<Estimate>, show: fn(f64) -> String) -> [Cell; 3] {
    let range = range.into();
    [range.value, range.low, range.high].map(|value| Cell::number(value, show))
}

impl From<Range> for Estimate {
    fn from(Range { value, low, high }: Range) -> Self {
        Self { value, low, high }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_counts_its_tail() {
        let letters = |count| list(('a'..='z').take(count));
        assert_eq!([0, 1, 3, 9].map(letters), ["", "a", "a, b and c", "a, b, c, d, e, f and 3 more"]);
        assert!(list(vec!["a".repeat(100); 5]).ends_with("a and 3 more"));
    }
}
