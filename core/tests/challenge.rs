//! The 13 tests of jlink/shrinking-challenge: false properties whose smallest counterexample is known.
//!
//! `cargo test -p tiltyard-core --test challenge -- --nocapture` prints the figures.

use std::collections::BTreeSet;
use std::fmt::{self, Debug, Display};

use tiltyard_core::{Dice, derive_seed, shrink};

const RUNS: u64 = 100;

struct Shown<T>(T);

impl<T: Debug> Display for Shown<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// In how many runs the first failing case shrinks to one that `is_smallest`.
fn runs<T: Debug>(
    name: &str,
    generate: impl Fn(&mut Dice) -> T,
    fails: impl Fn(&T) -> bool,
    is_smallest: impl Fn(&T) -> bool,
) -> u64 {
    let (mut reached, mut evaluations) = (0, 0);
    for run in 0..RUNS {
        let mut cases = (0..).map(|index| Dice::seeded(derive_seed(run, index)).record(&generate));
        let (case, choices) = cases.find(|(case, _)| fails(case)).unwrap();
        let counted = |case: &Shown<T>| {
            evaluations += 1;
            fails(&case.0).then_some(())
        };
        let smallest = shrink::by_choices(&choices, |dice| Shown(generate(dice)), counted, || true);
        reached += u64::from(is_smallest(&smallest.map_or(case, |(Shown(case), ())| case)));
    }
    println!("{name}: smallest in {reached} of {RUNS}, {} evaluations", evaluations / RUNS);
    reached
}

fn integer(dice: &mut Dice) -> i128 {
    dice.integer(i64::MIN.into()..=i64::MAX.into())
}

/// Small half the time, so that two are sometimes equal.
fn often_small(dice: &mut Dice) -> i128 {
    let mut style = dice.unrecorded();
    let usual = || if style.one_in(2) { style.integer(-20..=20) } else { integer(&mut style) };
    dice.biased_integer(i64::MIN.into()..=i64::MAX.into(), usual)
}

fn integers(dice: &mut Dice) -> Vec<i128> {
    dice.list(0..=100, integer)
}

fn distinct<'a>(numbers: impl IntoIterator<Item = &'a i128>) -> usize {
    BTreeSet::from_iter(numbers).len()
}

#[test]
fn reverse() {
    let fails = |list: &Vec<i128>| !list.iter().eq(list.iter().rev());
    assert!(runs("reverse", integers, fails, |list| *list == [0, 1]) >= 95);
}

#[test]
fn length_list() {
    let generate = |dice: &mut Dice| Vec::from_iter((0..dice.range(1..=100)).map(|_| dice.range(0..=1000)));
    assert!(runs("lengthlist", generate, |list| list.iter().any(|&n| n >= 900), |list| *list == [900]) >= 95);
}

#[test]
fn three_distinct() {
    let is_smallest = |list: &Vec<i128>| *list == [0, 1, -1] || *list == [0, 1, 2];
    assert!(runs("distinct", integers, |list| distinct(list) >= 3, is_smallest) >= 95);
}

#[test]
fn large_union_list() {
    let generate = |dice: &mut Dice| dice.list(0..=100, integers);
    let fails = |lists: &Vec<Vec<i128>>| distinct(lists.iter().flatten()) >= 5;
    assert!(runs("large union list", generate, fails, |lists| *lists == [[0, 1, -1, 2, -2]]) >= 95);
}

#[test]
fn nested_lists() {
    let generate = |dice: &mut Dice| dice.list(0..=100, integers);
    let fails = |lists: &Vec<Vec<i128>>| lists.concat().len() > 10;
    assert!(runs("nested lists", generate, fails, |lists| *lists == [[0; 11]]) >= 95);
}

#[test]
fn bound5() {
    let sum = |list: &[i16]| list.iter().fold(0, |sum: i16, &n| sum.wrapping_add(n));
    let generate = |dice: &mut Dice| {
        dice.repeat(5, |dice, _| dice.list(0..=10, |dice| dice.integer(-32768..=32767) as i16))
    };
    let fails =
        |lists: &Vec<Vec<i16>>| lists.iter().all(|list| sum(list) < 256) && sum(&lists.concat()) >= 5 * 256;
    let is_smallest = |lists: &Vec<Vec<i16>>| matches!(lists.concat()[..], [-1, -32768] | [-32768, -1]);
    assert!(runs("bound5", generate, fails, is_smallest) >= 95);
}

#[test]
fn coupling() {
    let generate = |dice: &mut Dice| dice.list(0..=100, |dice| dice.range(0..=10));
    let fails = |list: &Vec<usize>| {
        list.iter().all(|&to| to < list.len())
            && list.iter().enumerate().any(|(at, &to)| to != at && list[to] == at)
    };
    assert!(runs("coupling", generate, fails, |list| *list == [1, 0]) >= 95);
}

#[test]
fn deletion() {
    let generate = |dice: &mut Dice| {
        let list = dice.list(1..=100, often_small);
        (dice.pick(&list), list)
    };
    let fails = |(gone, list): &(i128, Vec<i128>)| list.iter().filter(|&n| n == gone).count() > 1;
    assert!(runs("deletion", generate, fails, |case| *case == (0, vec![0, 0])) >= 95);
}

#[test]
fn difference() {
    let generate = |dice: &mut Dice| [dice.size(1..=i32::MAX as usize), dice.size(1..=i32::MAX as usize)];
    for (name, gaps, smallest) in
        [("zero", 0..=0, [10, 10]), ("small", 1..=4, [10, 6]), ("one", 1..=1, [10, 9])]
    {
        let fails = |&[a, b]: &[usize; 2]| a >= 10 && gaps.contains(&a.abs_diff(b));
        assert!(runs(&format!("difference {name}"), generate, fails, |pair| *pair == smallest) >= 95);
    }
}

#[derive(Debug, PartialEq)]
enum Term {
    Number(i128),
    Sum(Box<[Term; 2]>),
    Quotient(Box<[Term; 2]>),
}

impl Term {
    fn generate(dice: &mut Dice, depth: usize) -> Self {
        dice.group(|dice| match dice.range(0..=if depth == 0 { 0 } else { 2 }) {
            0 => Self::Number(often_small(dice)),
            1 => Self::Sum(Box::new([(); 2].map(|()| Self::generate(dice, depth - 1)))),
            _ => Self::Quotient(Box::new([(); 2].map(|()| Self::generate(dice, depth - 1)))),
        })
    }

    fn divides_by_a_written_zero(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Quotient(terms) if terms[1] == Self::Number(0) => true,
            Self::Sum(terms) | Self::Quotient(terms) => terms.iter().any(Self::divides_by_a_written_zero),
        }
    }

    fn value(&self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Sum(terms) => Some(terms[0].value()? + terms[1].value()?),
            Self::Quotient(terms) => terms[0].value()?.checked_div(terms[1].value()?),
        }
    }
}

#[test]
fn calculator() {
    let fails = |term: &Term| !term.divides_by_a_written_zero() && term.value().is_none();
    let zero = || Term::Number(0);
    let smallest = Term::Quotient(Box::new([zero(), Term::Sum(Box::new([zero(), zero()]))]));
    assert!(runs("calculator", |dice| Term::generate(dice, 5), fails, |term| *term == smallest) >= 95);
}

#[derive(Clone, Debug)]
struct Heap(Option<Box<(i128, Heap, Heap)>>);

impl Heap {
    fn generate(dice: &mut Dice, least: i128, depth: usize) -> Self {
        dice.group(|dice| {
            Self((depth > 0 && dice.range(0..=3) > 0).then(|| {
                let key = dice.integer(least..=i32::MAX.into());
                let [left, right] = [(); 2].map(|()| Self::generate(dice, key, depth - 1));
                Box::new((key, left, right))
            }))
        })
    }

    fn keys(&self) -> Vec<i128> {
        self.0
            .as_deref()
            .map_or(vec![], |(key, left, right)| [vec![*key], right.keys(), left.keys()].concat())
    }

    fn merged(self, other: Self) -> Self {
        let (Some(first), Some(second)) = (self.0.clone(), other.0.clone()) else {
            return Self(self.0.or(other.0));
        };
        let ((key, left, right), rest) = if first.0 <= second.0 { (*first, other) } else { (*second, self) };
        Self(Some(Box::new((key, right.merged(rest), left))))
    }
}

#[test]
fn binary_heap() {
    // The wrong way to sort merges the root's children once, and then just lists the keys.
    let fails = |heap: &Heap| heap.0.clone().is_some_and(|root| !root.1.merged(root.2).keys().is_sorted());
    let is_smallest =
        |heap: &Heap| heap.keys().len() == 4 && heap.keys().iter().map(|key| key.abs()).sum::<i128>() == 1;
    assert!(runs("binheap", |dice| Heap::generate(dice, i32::MIN.into(), 4), fails, is_smallest) >= 95);
}
