//! What must hold for every problem, on the fuzz targets' own oracles with seeded cases.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use rand::{Rng, RngExt};
use tiltyard_algos::crosscheck::{Agreed, Oracle};
use tiltyard_algos::marbles::{Board, Cell, Direction, ENGINES, Marbles};
use tiltyard_algos::shrink::Start;
use tiltyard_algos::{
    Dice, Finding, Hint, Problem, Scope, Visitor, parsers, random, vectors, visit_problems,
};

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

/// Cross-checks the case of `dice`, and shrinks a failure for so many `steps`.
fn cross_check<P: Problem>(oracle: &Oracle<P>, dice: Dice, steps: usize) -> Result<Agreed, Box<Finding>> {
    let (start, mut steps) = (Start::generated(dice, Scope::Full), 0..steps);
    oracle
        .check(&start.case)
        .map_err(|finding| oracle.shrink(&start, *finding, || steps.next().is_some()).into())
}

#[test]
fn rivals_agree_on_cases_that_are_mostly_real_tests() {
    for_each_problem!(P, {
        let oracle = Oracle::<P>::real();
        let check = |seed| cross_check(&oracle, Dice::seeded(seed), 20_000).unwrap_or_else(|f| panic!("{f}"));
        let useful = (0..2000).map(check).filter(|agreed| *agreed == Agreed::Usefully).count();
        assert!(useful >= 1500, "only {useful} useful cases of {}", P::NAME);
    });
}

#[test]
fn rivals_agree_with_every_kind_of_vector_instructions() {
    for_each_problem!(P, {
        for (name, level) in vectors::available() {
            let oracle = Oracle::<P>::real();
            for seed in 2000..2300 {
                let checked = vectors::using(level, || cross_check(&oracle, Dice::seeded(seed), 2000));
                checked.unwrap_or_else(|finding| panic!("with {name}: {finding}"));
            }
        }
    });
}

/// The generator's boards are too small to be cut into pieces wider than one block.
#[test]
fn rivals_agree_on_long_thin_mazes() {
    let mut random = random(1);
    for (rows, columns) in [(3, 4096), (7, 2500), (16, 897), (31, 1100)] {
        for (walls, holes) in [(0, 0), (1, 1), (170, 2)] {
            let board = Board::from_fn(rows, columns, |_, _| match random.random_range(0..1000) {
                draw if draw < walls => Cell::Wall,
                draw if draw < walls + holes => Cell::Hole,
                draw => [Cell::Free, Cell::Marble][draw / 900],
            });
            let turned = Board::from_fn(columns, rows, |row, column| board.at(column, row));
            let tilts = Vec::from_iter((0..12).map(|_| Direction::ALL[random.random_range(0..4)]));
            for board in [board, turned] {
                // The reference would take a minute.
                let ends = Vec::from_iter(ENGINES[1..].iter().map(|engine| {
                    let mut simulation = engine.start(&board);
                    simulation.tilt(&tilts);
                    simulation.board()
                }));
                assert!(ends.iter().all(|end| *end == ends[0]), "{rows} x {columns}, {walls} walls");
            }
        }
    }
}

#[test]
fn every_mutation_is_a_valid_case_that_its_bytes_give_again() {
    for_each_problem!(P, {
        for (seed, scope) in (0..40).zip([Scope::Full, Scope::Contest].into_iter().cycle()) {
            let generate = |dice: &mut Dice| P::generate(dice, scope).to_string();
            let (mut random, (mut text, mut choices)) = (random(seed), Dice::seeded(seed).record(generate));
            for _ in 0..20 {
                assert_eq!(generate(&mut Dice::new(&choices.to_bytes())), text);
                assert_eq!(generate(&mut Dice::replaying(&choices, random.next_u64())), text);
                let edited = choices.mutated(&choices, Hint::default(), &mut random);
                (text, choices) = Dice::replaying(&edited, random.next_u64()).record(generate);
                let case = text.parse::<P::Case>().unwrap_or_else(|error| panic!("{error}\n{text}"));
                assert!(
                    case.to_string() == text && (scope == Scope::Full || P::fits_contest(&case)),
                    "{text}"
                );
            }
        }
    });
}

#[test]
fn every_side_of_a_maze_comes_up_by_chance_and_small_ones_most() {
    let boards = (0..100_000).map(|seed| Marbles::generate(&mut Dice::seeded(seed), Scope::Full).board);
    let sizes = Vec::from_iter(boards.map(|board| [board.rows(), board.columns()]));
    assert!(BTreeSet::from_iter(sizes.concat()).into_iter().eq(1..=520));
    assert!(sizes.contains(&[40, 40]) && sizes.contains(&[100, 100]));
    assert!(sizes.iter().filter(|[rows, columns]| rows * columns <= 200).count() > sizes.len() / 2);
}

#[test]
fn a_deep_bug_is_seldom_met_and_its_trigger_depends_on_its_seed() {
    for_each_problem!(P, {
        for bug in P::deep(&mut random(0)) {
            let oracle = Oracle::<P>::planted(bug.name).unwrap();
            let found = (0..100).filter(|&seed| cross_check(&oracle, Dice::seeded(seed), 0).is_err()).count();
            assert!(found <= 2, "{} of {} showed {found} times", bug.name, P::NAME);
        }
    });
    let fatal_width = |seed| {
        let oracle = Oracle::<Marbles>::planted(&format!("exact-width:{seed}")).unwrap();
        (1..=520).find(|&width| {
            oracle.check(&format!("1 {width}\n{}\n1\nE", ".".repeat(width)).parse().unwrap()).is_err()
        })
    };
    assert_ne!(fatal_width(1).unwrap(), fatal_width(2).unwrap());
}

#[test]
fn every_planted_bug_is_found_and_its_shrunk_case_still_shows_it() {
    for_each_problem!(P, {
        for bug in P::planted() {
            assert!(P::rivals().iter().all(|rival| rival.name != bug.name));
            let oracle = Oracle::<P>::planted(bug.name).unwrap();
            let found = (0..4000).find_map(|seed| cross_check(&oracle, Dice::seeded(seed), 2000).err());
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
