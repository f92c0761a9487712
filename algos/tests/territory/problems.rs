use tiltyard_algos::territory::{Snapshot, TerritoryScore, TerritoryVoronoi};
use tiltyard_algos::{Dice, Problem, Scope};

#[test]
fn a_snapshot_may_state_its_size() {
    let case: Snapshot = "0.#\n001".parse().unwrap();
    assert_eq!(case.to_string(), "3 2\n0.#\n001\n");
    assert_eq!("3, 2\n0.#\n001".parse(), Ok(case));
    let error = "2 3\n0.#\n001".parse::<Snapshot>().unwrap_err().to_string();
    assert_eq!(
        error,
        "line 1: this promises a width of 2 and a height of 3, but the board is 3 wide and 2 high"
    );
}

fn assert_answer<P: Problem>(rows: &str, answer: &str) {
    let case = rows.replace(' ', "\n").parse().unwrap();
    for rival in P::rivals() {
        assert_eq!(rival.solve(&case).to_string().replace('\n', " "), answer, "{} on {rows}", rival.name);
    }
}

#[test]
fn every_rival_gives_the_answers_worked_out_from_the_rules() {
    assert_answer::<TerritoryScore>("..0. .0.. 0..1", "3 0");
    assert_answer::<TerritoryScore>(".#.0 #.#1", "1 0");
    assert_answer::<TerritoryScore>("...", "0 0");
    assert_answer::<TerritoryScore>("..0..1. ..0..1#", "4 1");
    assert_answer::<TerritoryVoronoi>("..0..1. ..0..1#", "00.01.1 00.01..");
    assert_answer::<TerritoryVoronoi>("0.. ... ..1", ".0= 0=1 =1.");
    assert_answer::<TerritoryVoronoi>("0#1 .#. ... #.# .#.", "... 0.1 0=1 .=. ...");
}

fn assert_rivals_agree_and_bugs_show<P: Problem>() {
    let (rivals, mut hidden) = (P::rivals(), P::planted());
    for seed in 0..500 {
        let case = P::generate(&mut Dice::seeded(seed), Scope::Full);
        let expected = rivals[0].solve(&case);
        for rival in &rivals[1..] {
            assert!(rival.solve(&case) == expected, "{} differs on\n{case}", rival.name);
        }
        hidden.retain(|bug| bug.solve(&case) == expected);
        assert!(P::fits_contest(&P::generate(&mut Dice::seeded(seed), Scope::Contest)));
    }
    assert_eq!(hidden.iter().map(|bug| bug.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn generated_positions_show_every_planted_bug_and_no_other() {
    assert_rivals_agree_and_bugs_show::<TerritoryScore>();
    assert_rivals_agree_and_bugs_show::<TerritoryVoronoi>();
}
