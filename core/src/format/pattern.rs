//! Regular expressions whose counts may depend on earlier values.

use std::collections::HashSet;

use super::expression::{Expr, Operator, Values};

/// How often `*`, `+` and `{3,}` repeat at most in a generated case, beyond their least.
const OPEN_COUNT: i128 = 100;

#[derive(Clone, Debug)]
pub enum Pattern {
    /// One of these characters.
    Class(Class),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Repeat {
        body: Box<Pattern>,
        least: Expr,
        most: Option<Expr>,
    },
}

/// Characters in the order in which they were written. The first is taken to be the simplest.
#[derive(Clone, Debug, Default)]
pub struct Class {
    pub letters: Vec<char>,
    ascii: u128,
}

impl Class {
    pub fn contains(&self, letter: char) -> bool {
        if letter.is_ascii() {
            self.ascii >> u32::from(letter) & 1 == 1
        } else {
            self.letters.contains(&letter)
        }
    }
}

impl FromIterator<char> for Class {
    fn from_iter<I: IntoIterator<Item = char>>(letters: I) -> Self {
        let mut seen = HashSet::new();
        let letters = Vec::from_iter(letters.into_iter().filter(|&letter| seen.insert(letter)));
        let ascii = letters.iter().filter(|it| it.is_ascii()).fold(0, |set, &it| set | 1 << u32::from(it));
        Self { letters, ascii }
    }
}

impl Pattern {
    /// Every character that it can match, with repeats.
    pub fn letters(&self) -> Vec<char> {
        match self {
            Self::Class(class) => class.letters.clone(),
            Self::Sequence(parts) | Self::Either(parts) => parts.iter().flat_map(Self::letters).collect(),
            Self::Repeat { body, .. } => body.letters(),
        }
    }

    /// The least and the most characters of a generated text.
    pub fn lengths(&self) -> [Expr; 2] {
        let combine = |parts: &[Self], [low, high]: [Operator; 2]| {
            let both =
                parts.iter().map(Self::lengths).reduce(|[a, b], [c, d]| [a.with(low, c), b.with(high, d)]);
            both.unwrap_or([0.into(), 0.into()])
        };
        match self {
            Self::Class(_) => [1.into(), 1.into()],
            Self::Sequence(parts) => combine(parts, [Operator::Add; 2]),
            Self::Either(parts) => combine(parts, [Operator::Min, Operator::Max]),
            Self::Repeat { body, least, most } => {
                let [low, high] = body.lengths();
                [
                    low.with(Operator::Multiply, least.clone()),
                    high.with(Operator::Multiply, generated_most(least, most)),
                ]
            }
        }
    }

    pub fn matches(&self, text: &str, values: &Values) -> bool {
        self.ends(text, vec![0], values).last() == Some(&text.len())
    }

    /// Where in `text` a match can end if it starts at one of `starts`. Both lists are in rising order.
    pub fn ends(&self, text: &str, starts: Vec<usize>, values: &Values) -> Vec<usize> {
        let mut ends = match self {
            Self::Class(class) => {
                let step = |at: usize| {
                    Some(at + text[at..].chars().next().filter(|&it| class.contains(it))?.len_utf8())
                };
                return starts.into_iter().filter_map(step).collect();
            }
            Self::Sequence(parts) => {
                return parts.iter().fold(starts, |at, part| part.ends(text, at, values));
            }
            Self::Either(parts) => {
                parts.iter().flat_map(|part| part.ends(text, starts.clone(), values)).collect()
            }
            Self::Repeat { body, least, most } => {
                let count = |expr: &Expr| Some(expr.integer(values)?.clamp(-1, text.len() as i128 + 1));
                let most = most.as_ref().map_or(Some(text.len() as i128 + 1), count);
                match (count(least).map(|least| least.max(0)), most, &**body) {
                    (Some(least), Some(most), _) if least > most => Vec::new(),
                    (Some(least), Some(most), Self::Class(class))
                        if class.letters.len() == class.ascii.count_ones() as usize =>
                    {
                        ends_of_runs(class, text, &starts, least as usize, most as usize)
                    }
                    (Some(least), Some(most), _) => body.ends_of_repeats(text, starts, least, most, values),
                    _ => Vec::new(),
                }
            }
        };
        ends.sort_unstable();
        ends.dedup();
        ends
    }

    fn ends_of_repeats(
        &self,
        text: &str,
        mut at: Vec<usize>,
        least: i128,
        most: i128,
        values: &Values,
    ) -> Vec<usize> {
        for _ in 0..least {
            let next = self.ends(text, at.clone(), values);
            if std::mem::replace(&mut at, next) == at {
                break;
            }
        }
        let mut ends: HashSet<usize> = at.iter().copied().collect();
        for _ in least..most {
            at = self.ends(text, at, values);
            at.retain(|&end| ends.insert(end));
            if at.is_empty() {
                break;
            }
        }
        ends.into_iter().collect()
    }
}

pub fn generated_most(least: &Expr, most: &Option<Expr>) -> Expr {
    most.clone().unwrap_or_else(|| least.clone().with(Operator::Add, OPEN_COUNT))
}

/// The common case, a repeated class of ASCII characters, in one pass.
fn ends_of_runs(class: &Class, text: &str, starts: &[usize], least: usize, most: usize) -> Vec<usize> {
    let (mut ends, mut reach) = (Vec::new(), 0);
    for &start in starts {
        reach = reach.max(start);
        while reach - start < most && text.as_bytes().get(reach).is_some_and(|&it| class.contains(it.into()))
        {
            reach += 1;
        }
        ends.extend((start + least).max(ends.last().map_or(0, |last| last + 1))..=reach);
    }
    ends
}
