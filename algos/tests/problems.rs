//! What must hold for every problem, on the fuzz targets' own oracles with seeded bytes.

use std::fs;
use std::path::PathBuf;

use rand::{Rng, RngExt};
use tiltyard_algos::crosscheck::{Agreed, Oracle};
use tiltyard_algos::{Dice, Problem, Scope, Visitor, fuzzing, parsers, random, visit_problems};

/// Runs the body for every problem, even after one has failed.
macro_rules! for_each_problem {
    ($P:ident, $body:block) => {{
        struct Failed(Vec<&'static str>);
        impl Visitor for Failed {
            fn visit<$P: Problem>(&mut self) {
                self.0.extend(std::panic::catch_unwind(|| $body).is_err().then_some($P::NAME));
            }
        }
        let mut failed = Failed(Vec::new());
        visit_problems(&mut failed);
        assert!(failed.0.is_empty(), "failed for {:?}", failed.0);
    }};
}

fn seeded_bytes() -> impl Iterator<Item = Vec<u8>> {
    let mut random = random(1);
    std::iter::repeat_with(move || {
        let mut bytes = vec![0; random.random_range(0..200)];
        random.fill_bytes(&mut bytes);
        bytes
    })
}

fn steps(limit: usize) -> impl FnMut() -> bool {
    let mut left = 0..limit;
    move || left.next().is_some()
}

#[test]
fn rivals_agree_on_cases_that_are_mostly_real_tests() {
    for_each_problem!(P, {
        let oracle = Oracle::<P>::real();
        let check = |bytes: Vec<u8>| {
            fuzzing::cross_check(&oracle, &bytes, steps(20_000)).unwrap_or_else(|f| panic!("{f}"))
        };
        let useful =
            seeded_bytes().take(2000).map(check).filter(|agreed| *agreed == Agreed::Usefully).count();
        assert!(useful >= 1500, "only {useful} useful cases of {}", P::NAME);
    });
}

#[test]
fn every_planted_bug_is_found_and_its_shrunk_case_still_shows_it() {
    for_each_problem!(P, {
        for bug in P::planted() {
            assert!(P::rivals().iter().all(|rival| rival.name != bug.name));
            let oracle = Oracle::<P>::planted(bug.name).unwrap();
            let found = seeded_bytes()
                .take(4000)
                .find_map(|bytes| fuzzing::cross_check(&oracle, &bytes, steps(2000)).err());
            let finding = found.unwrap_or_else(|| panic!("{} of {} was not found", bug.name, P::NAME));
            let again = oracle.check(&finding.input.parse().unwrap()).unwrap_err();
            assert_eq!(
                (again.verdict, &again.expected, &again.got),
                (finding.verdict, &finding.expected, &finding.got)
            );
        }
    });
}

#[test]
fn cases_read_back_and_contest_cases_fit() {
    for_each_problem!(P, {
        for seed in 0..300 {
            let contest = P::generate(&mut Dice::seeded(seed), Scope::Contest);
            assert!(P::fits_contest(&contest), "{contest}");
            for case in [contest, P::generate(&mut Dice::seeded(seed), Scope::Full)] {
                let smaller = P::smaller(&case).step_by(7).take(3);
                for text in smaller.chain([case.clone()]).map(|case| case.to_string()) {
                    assert_eq!(text.parse::<P::Case>().map(|case| case.to_string()), Ok(text));
                }
            }
        }
    });
}

#[test]
fn damaged_texts_never_break_a_parser() {
    let texts = seeded_bytes().take(4000).map(|bytes| parsers::text(&bytes[..bytes.len() % 13]));
    let taken = texts.filter(|text| parsers::parse_everything(text) > 0).count();
    assert!((400..3600).contains(&taken), "{taken} texts were taken");
}

/// A file in `regressions` is named after its problem: `marbles-anything.txt`.
#[test]
fn saved_cases_pass() {
    struct Replay(PathBuf, usize);
    impl Visitor for Replay {
        fn visit<P: Problem>(&mut self) {
            if self.0.file_name().unwrap().to_string_lossy().starts_with(&format!("{}-", P::NAME)) {
                let case = fs::read_to_string(&self.0)
                    .unwrap()
                    .parse()
                    .unwrap_or_else(|e| panic!("{:?}, {e}", self.0));
                Oracle::<P>::real().check(&case).unwrap_or_else(|finding| panic!("{:?}: {finding}", self.0));
                self.1 += 1;
            }
        }
    }
    for file in fs::read_dir("tests/regressions").unwrap() {
        let mut replay = Replay(file.unwrap().path(), 0);
        visit_problems(&mut replay);
        assert_eq!(replay.1, 1, "{:?} should start with the name of a problem and a dash", replay.0);
    }
}

#[test]
fn workloads_are_well_formed_and_a_prepared_rival_answers_twice() {
    for_each_problem!(P, {
        for workload in P::workloads() {
            assert!(
                workload.sizes.is_sorted() && workload.sizes.contains(&workload.usual),
                "{}",
                workload.name
            );
        }
        for seed in 0..20 {
            let case = P::generate(&mut Dice::seeded(seed), Scope::Full);
            for rival in P::rivals() {
                let mut prepared = rival.prepare(&case);
                assert!(prepared.solve() == prepared.solve(), "{} on\n{case}", rival.name);
            }
        }
    });
}
