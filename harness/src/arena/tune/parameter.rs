//! A constant to be tuned, as `--param` gives it and as the records know it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use serde::{Deserialize, Serialize};
use tiltyard_core::text::quote;

use crate::stats::tuning::Domain;

/// Whole numbers up to here are exact, with room for the search's fractions.
const LARGEST: f64 = 1e12;
const SMALLEST_SPAN: f64 = 1e-12;

/// `NAME=LOW..HIGH[:START]`.
#[derive(Clone)]
pub struct Asked {
    /// Its start is the middle, unless one was given.
    pub parameter: Parameter,
    pub has_start: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    #[serde(flatten)]
    pub domain: Domain,
}

impl FromStr for Asked {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const FORM: &str =
            "write NAME=LOW..HIGH or NAME=LOW..HIGH:START, such as depth=1..8 or c=0.1..3.0:1.4";
        let (name, range) = text.split_once('=').context(FORM)?;
        let (range, start) =
            range.split_once(':').map_or((range, None), |(range, start)| (range, Some(start)));
        let bounds: [&str; 2] =
            range.split_once("..").filter(|_| !range.contains("...")).context(FORM)?.into();
        let number =
            |text: &str| text.trim().parse().with_context(|| format!("{} is no number", quote(text)));
        let integer = bounds.iter().all(|bound| bound.trim().parse::<i128>().is_ok());
        let mut domain = Domain { low: number(bounds[0])?, high: number(bounds[1])?, start: 0.0, integer };
        ensure!(domain.low < domain.high, "LOW must be below HIGH");
        domain.start = start.map_or_else(|| Ok(domain.nearest(domain.low.midpoint(domain.high))), number)?;
        let parameter = Parameter { name: name.trim().to_owned(), domain };
        parameter.check().map(|()| Self { parameter, has_start: start.is_some() })
    }
}

impl Parameter {
    pub fn check(&self) -> Result<()> {
        let Domain { low, high, start, integer } = self.domain;
        let is_word = self.name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
        ensure!(
            is_word && self.name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_'),
            "a name is letters, digits and `_`, and starts with no digit"
        );
        ensure!(
            low.abs() <= LARGEST && high.abs() <= LARGEST,
            "the bounds must be between -{LARGEST:e} and {LARGEST:e}"
        );
        ensure!(high - low >= SMALLEST_SPAN, "LOW must be at least {SMALLEST_SPAN:e} below HIGH");
        ensure!((low..=high).contains(&start), "START must be from LOW to HIGH");
        ensure!(
            !integer || [low, high, start].iter().all(|value| value.fract() == 0.0),
            "bounds with no decimal point make an integer; for a real number, write {low}.0..{high}.0"
        );
        Ok(())
    }

    /// `value` as the bot gets it. A real number always has a decimal point.
    pub fn show(&self, value: f64) -> String {
        if self.domain.integer || value.fract() != 0.0 { value.to_string() } else { format!("{value}.0") }
    }

    pub fn json(&self, value: f64) -> serde_json::Value {
        if self.domain.integer { (value as i64).into() } else { value.into() }
    }

    /// `LOW..HIGH`.
    pub fn range(&self) -> String {
        format!("{}..{}", self.show(self.domain.low), self.show(self.domain.high))
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}:{}", self.name, self.range(), self.show(self.domain.start))
    }
}

/// `a=1 b=0.5`.
pub fn assignments(parameters: &[Parameter], values: &[f64]) -> String {
    let each = parameters.iter().zip(values).map(|(it, &value)| format!("{}={}", it.name, it.show(value)));
    Vec::from_iter(each).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_with_no_decimal_point_make_an_integer() {
        for (text, expected) in [
            ("depth=1..7", "depth=1..7:4"),
            ("c=-1..2.5:0", "c=-1.0..2.5:0.0"),
            (" rate = 1e-3 .. 1e-1 : 1e-2", "rate=0.001..0.1:0.01"),
        ] {
            assert_eq!(text.parse::<Asked>().unwrap().parameter.to_string(), expected);
        }
        let bad = "x x=1 =0..1 1x=0..1 x;y=0..1 x=2..1 x=1..1 x=0...5 x=0..1:2 x=0..1:0.5 x=0..inf x=nan..1 x=0..1:nan";
        assert!(bad.split(' ').all(|text| text.parse::<Asked>().is_err()));
    }
}
