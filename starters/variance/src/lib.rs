//! A problem of one's own, to copy: the variance of some numbers.

use std::fmt;
use std::str::FromStr;

use tiltyard_harness::text::{ParseError, lines, quote};
use tiltyard_harness::{Dice, Judge, Problem, Random, Rival, RngExt, Scope, Workload};

/// The case. Its text form is one number a line.
#[derive(Clone)]
pub struct Numbers(Vec<f64>);

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(f64::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl FromStr for Numbers {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = |(at, line): (usize, &str)| {
            let number = line.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| ParseError::new(at, format!("{} is not a number", quote(line))))
        };
        let numbers: Vec<f64> = lines(text).map(number).collect::<Result<_, _>>()?;
        if numbers.is_empty() { Err(ParseError::new(1, "there is no number")) } else { Ok(Self(numbers)) }
    }
}

fn two_passes(Numbers(numbers): &Numbers) -> f64 {
    let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
    numbers.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / numbers.len() as f64
}

fn welford(Numbers(numbers): &Numbers) -> f64 {
    let (mut mean, mut squares) = (0.0, 0.0);
    for (seen, number) in (1..).zip(numbers) {
        let step = number - mean;
        mean += step / f64::from(seen);
        squares += step * (number - mean);
    }
    squares / numbers.len() as f64
}

/// Right in algebra, but it loses every digit when the numbers are large and close together.
fn textbook(Numbers(numbers): &Numbers) -> f64 {
    let mean_of =
        |power: i32| numbers.iter().map(|number| number.powi(power)).sum::<f64>() / numbers.len() as f64;
    mean_of(2) - mean_of(1).powi(2)
}

/// The problem.
pub struct Variance;

impl Problem for Variance {
    const NAME: &'static str = "variance";
    const SUMMARY: &'static str = "What is the variance of these numbers?";
    type Case = Numbers;
    type Answer = f64;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::plain("two-passes", "the mean, then the squared distances from it", two_passes),
            Rival::plain("welford", "one pass, with a running mean", welford),
        ]
    }

    fn generate(dice: &mut Dice, _: Scope) -> Numbers {
        let centre = dice.pick(&[0.0, 1e3, 1e8]);
        Numbers(dice.list(1..=100, |dice| centre + dice.integer(-100..=100) as f64))
    }

    fn judge() -> Judge<Self> {
        Judge::by(|_, expected: &f64, got: &f64| (expected - got).abs() <= 1e-5 * expected.max(1.0))
    }

    fn planted() -> Vec<Rival<Self>> {
        vec![Rival::plain("textbook", "the mean of the squares, less the square of the mean", textbook)]
    }

    fn workloads() -> Vec<Workload<Self>> {
        let make =
            |size: usize, random: &mut Random| Numbers((0..size).map(|_| random.random::<f64>()).collect());
        vec![Workload { name: "random", unit: "numbers", sizes: &[10, 1000, 100_000], usual: 1000, make }]
    }
}
