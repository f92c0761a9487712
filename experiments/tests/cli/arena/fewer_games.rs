//! `tournament --find-best` and `duel --against`.

use super::referees::{GAMES, with_referees};
use super::*;

const FIELD: &str =
    "a=random:budget=1 b=random:budget=3 c=random:budget=6 d=random:budget=9 best=voronoi --size 12";

#[test]
fn the_search_for_the_best_stops_by_itself_and_does_not_depend_on_threads() {
    let folder = Folder::new();
    let find = |more: &str| folder.result(&format!("tournament {FIELD} --find-best {more}"));
    let [one, three] = ["--jobs 1 --out one", "--jobs 3 --out three"].map(find);
    assert!(one["best"] == "best" && one["games"].as_u64().unwrap() < 500, "{one}");
    assert_eq!(one["standings"], three["standings"]);
    assert_eq!(find("--out one")["played"], 0);
    assert_says(&folder.run("render one").ok(), &["best is the best of the 5 bots"]);
    assert_says(&folder.run(&format!("tournament {FIELD} --out one")).refused(), &["--find-best"]);
    let grown = folder.result("tournament --add e=random:budget=2 --out one");
    assert!(
        grown["best"] == "best" && grown["reused"] == one["games"] && tally(&grown, "e") != [0; 4],
        "{grown}"
    );
}

#[test]
fn a_search_that_runs_out_of_games_names_no_best_and_can_go_on() {
    let folder = with_referees();
    let find = |games| {
        folder.result(&format!(
            "tournament './say 2' './say 1' {} --find-best --games {games} --out t",
            GAMES[0]
        ))
    };
    assert!(find(2)["best"].is_null());
    let more = find(100);
    assert!(more["best"] == "./say 2" && more["reused"] == 2, "{more}");
    assert_eq!(find(100)["reused"], 0);
}

#[test]
fn the_best_is_found_among_more_seats() {
    let bots = String::from_iter((1..=11).map(|number| format!("'./say {number}' ")));
    let result = with_referees().result(&format!("tournament {bots} {} --players 3 --find-best", GAMES[0]));
    assert!(result["best"] == "./say 11" && result["missing"] == 0, "{result}");
}

#[test]
fn a_duel_against_others_asks_about_them_and_not_about_each_other() {
    let folder = with_referees();
    // Each number beats the one below it, and 0 beats 2. So 1 beats 0, and does worse against 2.
    folder.script("circle", "a=$($1); b=$($2); echo $(((a - b + 4) % 3)); echo 1");
    let command = "duel './say 1' './say 0' --referee './circle {P1} {P2}' --elo1 200";
    assert_eq!(folder.result(command)["verdict"], "stronger");
    let against = folder.result(&format!("{command} --against './say 2'"));
    assert!(against["verdict"] == "not-stronger" && against["high"].as_f64().unwrap() < 0.0, "{against}");
}

#[test]
fn a_duel_against_several_does_not_depend_on_threads_or_on_being_resumed() {
    let folder = Folder::new();
    let command = "duel random:budget=20 random:budget=5 --against random:budget=10 --against random --size 10 --elo1 100";
    assert_eq!(folder.result(&format!("{command} --max-games 16 --out parts"))["games"], 16);
    let [parts, whole] =
        ["--jobs 3 --out parts", "--jobs 1"].map(|more| folder.result(&format!("{command} {more}")));
    assert!(["verdict", "games", "llr", "elo"].iter().all(|field| parts[field] == whole[field]));
    assert!(whole["verdict"] == "stronger" && whole["games"].as_u64().unwrap().is_multiple_of(8));
}

#[test]
fn facts_split_the_games_of_a_search() {
    let folder = Folder::new();
    folder.script("facts", r#"echo '{"ranks": [0, 1], "test_data": {"parity": '$(($1 % 2))'}}'"#);
    let result =
        folder.result("tournament true false --referee './facts {SEED} {PLAYERS}' --find-best --games 20");
    assert_eq!(result["facts"].as_array().unwrap().len(), 4, "{result}");
}

#[test]
fn a_perfect_score_is_shown_as_a_bound() {
    let folder = with_referees();
    let text = folder.run(&format!("duel new='./say 2' old='./say 1' {} --elo1 200 --out t", GAMES[0])).ok();
    assert_says(&text, &["or more for new against old (a 95% bound)"]);
    let table = folder.read("t/duel.csv");
    let row = Vec::from_iter(table.lines().nth(1).unwrap().split(','));
    assert!(row[3].starts_with("at least") && row[5].is_empty(), "{table}");
}
