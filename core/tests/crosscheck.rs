//! The cross-check and the shrinker themselves, on a toy problem whose faults are known.

use std::fmt;
use std::str::FromStr;

use tiltyard_core::crosscheck::{Agreed, Oracle};
use tiltyard_core::shrink::Start;
use tiltyard_core::text::ParseError;
use tiltyard_core::{Dice, Finding, Problem, Property, Rival, Scope, Verdict, Workload, shrink};

#[derive(Clone)]
struct Letters(String);

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for Letters {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self(text.to_owned()))
    }
}

/// How many letters are there? Certain letters set off certain faults.
struct Length;

fn length_unless(case: &Letters, fatal: char) -> usize {
    assert!(!case.0.contains(fatal), "met {fatal}");
    case.0.replace('s', "").len()
}

impl Problem for Length {
    const NAME: &'static str = "length";
    const SUMMARY: &'static str = "";
    type Case = Letters;
    type Answer = usize;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::plain("reference", "", |case| length_unless(case, 'r')),
            Rival::plain("first", "", |case| length_unless(case, 'p') + case.0.matches("ab").count()),
            Rival::plain("last", "", |case| length_unless(case, '!') + usize::from(case.0.ends_with('b'))),
        ]
    }

    fn properties() -> Vec<Property<Self>> {
        vec![Property {
            law: "capitals count alike",
            holds: |case, length, solve| solve(&Letters(case.0.to_uppercase().replace('Q', "!"))) == *length,
        }]
    }

    fn generate(_: &mut Dice, _: Scope) -> Letters {
        unreachable!()
    }

    fn smaller(case: &Letters) -> impl Iterator<Item = Letters> {
        shrink::shorter(case.0.as_bytes()).map(|bytes| Letters(String::from_utf8(bytes).unwrap()))
    }

    fn workloads() -> Vec<Workload<Self>> {
        Vec::new()
    }

    fn is_trivial(_: &Letters, length: &usize) -> bool {
        *length == 0
    }
}

fn shrunk<P: Problem>(oracle: &Oracle<P>, text: &str, steps: usize) -> Finding {
    let (case, mut steps) = (text.parse::<P::Case>().unwrap(), 0..steps);
    let finding = *oracle.check(&case).unwrap_err();
    oracle.shrink(&Start::given(case), finding, || steps.next().is_some())
}

#[test]
fn agreement_says_whether_the_case_was_a_real_test() {
    let check = |text: &str| Oracle::<Length>::real().check(&Letters(text.into()));
    assert_eq!((check(""), check("xyz")), (Ok(Agreed::Trivially), Ok(Agreed::Usefully)));
}

#[test]
fn each_kind_of_failure_is_found_and_shrinks_to_its_own_kind() {
    for (text, culprit, verdict, input, expected, got, detail) in [
        ("xxbxabxxbxxxb", "first", Verdict::WrongAnswer, "ab", "2", "3", ""),
        ("xyzxb", "last", Verdict::WrongAnswer, "b", "1", "2", ""),
        ("abxxxxxxp", "first", Verdict::Crash, "p", "1", "", "met p"),
        ("pabxrx", "reference", Verdict::Crash, "r", "", "", "met r"),
        ("xsx", "last", Verdict::BrokenLaw, "s", "0", "0", "The law: capitals count alike."),
        ("xqx", "last", Verdict::Crash, "q", "1", "", "met !"),
    ] {
        let found = shrunk(&Oracle::<Length>::real(), text, 1000);
        assert_eq!((&*found.culprit, found.verdict, &*found.input), (culprit, verdict, input));
        assert_eq!((&*found.expected, &*found.got), (expected, got));
        assert!(found.detail.ends_with(detail), "{found:?}");
    }
}

#[test]
fn shrinking_stops_when_it_is_told_to() {
    assert_eq!(shrunk(&Oracle::<Length>::real(), "xxxxxxab", 0).input, "xxxxxxab");
    assert_eq!(shrunk(&Oracle::<Length>::real(), "xxxxxxab", 2).input, "xxab");
}

#[test]
fn cuts_halve_down_to_single_things() {
    assert_eq!(Vec::from_iter(shrink::shorter(b"abc")), [&b""[..], b"c", b"ab", b"bc", b"ac", b"ab"]);
    assert_eq!(shrink::cuts(0).count(), 0);
}

#[test]
fn a_crash_is_shown_with_its_message() {
    let crash = shrunk(&Oracle::<Length>::real(), "p", 0).to_string();
    assert!(crash.contains("\n1        ! (nothing)\n\nIt panicked at "), "{crash}");
}
