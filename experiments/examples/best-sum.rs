//! A problem of your own: the largest sum of consecutive numbers. Try
//! `cargo run --release --example best-sum -- report`.

use std::fmt;
use std::process::ExitCode;
use std::str::FromStr;

use tiltyard::algos::text::{ParseError, lines, quote};
use tiltyard::algos::{Dice, Problem, Random, Rival, RngExt, Scope, Workload, shrink};

/// The case. Its text form is the numbers, with spaces between them.
#[derive(Clone)]
struct Numbers(Vec<i32>);

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|number| write!(f, "{number} "))
    }
}

impl FromStr for Numbers {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let words = lines(text).flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word)));
        let error = |at, word| ParseError::new(at, format!("{} is not a number", quote(word)));
        words.map(|(at, word)| word.parse().map_err(|_| error(at, word))).collect::<Result<_, _>>().map(Self)
    }
}

fn every_start(Numbers(numbers): &Numbers) -> i64 {
    let mut best = 0;
    for start in 0..numbers.len() {
        let mut sum = 0;
        for &number in &numbers[start..] {
            sum += i64::from(number);
            best = best.max(sum);
        }
    }
    best
}

/// Drops the running sum once it is below `floor`, which should be 0.
fn kadane(Numbers(numbers): &Numbers, floor: i64) -> i64 {
    let step = |(best, sum): (i64, i64), &number| {
        let sum = if sum < floor { 0 } else { sum } + i64::from(number);
        (best.max(sum), sum)
    };
    numbers.iter().fold((0, 0), step).0
}

struct BestSum;

impl Problem for BestSum {
    const NAME: &'static str = "best-sum";
    const SUMMARY: &'static str = "What is the largest sum of consecutive numbers?";
    type Case = Numbers;
    type Answer = i64;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::plain("every-start", "sums from every start to every end", every_start),
            Rival::plain("kadane", "one pass, dropping a negative sum", |case| kadane(case, 0)),
        ]
    }

    fn planted() -> Vec<Rival<Self>> {
        vec![Rival::plain("drops-one", "also drops a sum of 1", |case| kadane(case, 2))]
    }

    fn generate(dice: &mut Dice, _: Scope) -> Numbers {
        let most = dice.pick(&[2, 10, 1_000_000_000]);
        Numbers((0..dice.range(1..=50)).map(|_| dice.range(0..=2 * most) as i32 - most as i32).collect())
    }

    fn smaller(case: &Numbers) -> impl Iterator<Item = Numbers> {
        shrink::shorter(&case.0).map(Numbers)
    }

    fn workloads() -> Vec<Workload<Self>> {
        let make = |size, random: &mut Random| Numbers((0..size).map(|_| random.random()).collect());
        vec![Workload { name: "random", unit: "numbers", sizes: &[10, 100, 1000], usual: 1000, make }]
    }
}

fn main() -> ExitCode {
    tiltyard::main_for::<BestSum>()
}
