//! What a finding about marbles shows.

use tiltyard_algos::crosscheck::{Agreed, Oracle};
use tiltyard_algos::marbles::{Marbles, Maze};
use tiltyard_algos::shrink::Start;
use tiltyard_algos::{Dice, Finding, Problem, Property, Scope};

fn shrunk(bug: &str, maze: &str) -> Finding {
    let (oracle, start) =
        (Oracle::<Marbles>::planted(bug).unwrap(), Start::<Marbles>::given(maze.parse().unwrap()));
    oracle.shrink(&start, *oracle.check(&start.case).unwrap_err(), || true)
}

#[test]
fn the_last_stage_is_what_the_rival_answered_when_only_its_repeats_are_wrong() {
    let oracle = Oracle::<Marbles>::planted("cycle-off-by-one").unwrap();
    let mut mazes = (0..).map(|seed| Marbles::generate(&mut Dice::seeded(seed), Scope::Full));
    let finding =
        shrunk("cycle-off-by-one", &mazes.find(|maze| oracle.check(maze).is_err()).unwrap().to_string());
    let last = finding.stages.last().unwrap();
    assert_eq!((&last.expected, last.got.as_ref()), (&finding.expected, Some(&finding.got)));
    assert!(finding.to_string().contains("They first part at repeat "), "{finding}");
}

#[test]
fn a_finding_shows_both_answers_and_where_they_part() {
    let maze = "3 9\n#.x..x.O#\n#..#.x..#\n#x...#..#\n3\nWNE";
    let finding = shrunk("wrong-order", maze);
    let shown =
        "wrong-order: wrong answer on this case\n\n1 3\nxx.\n1\nE\n\nexpected | got\n.xx      ! x.x\n\n";
    assert_eq!(finding.to_string(), format!("{shown}They first part at tilt 1 (east)."));
}

#[test]
fn a_planted_bug_counts_as_found_only_on_the_case_itself() {
    // The bug shows on this maze's mirror image, which a law would ask about.
    let maze = "1 3\n.xx\n1\nW".parse().unwrap();
    assert_eq!(Oracle::<Marbles>::planted("wrong-order").unwrap().check(&maze), Ok(Agreed::Usefully));
}

#[test]
fn every_marble_law_can_fail() {
    let maze: Maze = "2 3\nx.#\n.x.\n1\nE".parse().unwrap();
    let wrong = "2 3\nxx.\nx..\n0".parse::<Maze>().unwrap().board;
    for Property { law, holds } in Marbles::properties() {
        assert!(!holds(&maze, &wrong, &|maze| Marbles::rivals()[0].solve(maze)), "{law}");
    }
}
