//! `tune`, on programs and on built-in settings.

use serde_json::json;

use super::referees::{GAMES, with_referees};
use super::*;

/// Scores best at 7, from its first argument, and never reads its environment.
const PEAK: &str = "echo $((500 - ($1 - 7) * ($1 - 7)))";

#[test]
fn values_reach_a_program_as_arguments_and_in_its_environment() {
    for (game, seats) in GAMES.into_iter().zip([3, 2]) {
        let folder = with_referees();
        folder.script("bot", "case $r in *.*) echo $((500 - ($1 - 2) * ($1 - 2) + 2 * on));; esac");
        let parameters = "--param x=0..4:3 --param on=0..1:0 --param r=0.0..1.0";
        let result = folder
            .result(&format!("tune './bot {{x}}' {parameters} {game} --players {seats} --games 160 --out t"));
        assert_eq!(
            [&result["params"]["x"], &result["params"]["on"], &result["games"]],
            [2, 1, 160],
            "{result}"
        );
        assert_eq!(
            [&result["matters"]["on"], &result["matters"]["r"], &result["gain_shown"]],
            [true, false, true]
        );
        assert!(result["low"].as_f64().unwrap() > 0.0 && result["forfeits"] == 0);
        let page = folder.read("t/index.html");
        assert_says(&folder.run("render t").ok(), &["are stronger than the start values"]);
        assert!(page == folder.read("t/index.html") && folder.path("t/value-3.svg").exists());
    }
}

#[test]
fn a_longer_run_of_a_built_in_bot_is_the_same_however_it_was_reached() {
    let folder = Folder::new();
    let command = "tune random --param budget=0..40:2 --size 10";
    folder.result(&format!("{command} --games 90 --jobs 3 --out parts"));
    let parts = folder.result(&format!("{command} --games 400 --jobs 2 --out parts"));
    let whole = folder.result(&format!("{command} --games 400 --jobs 1 --out whole"));
    assert!(["params", "elo", "low"].iter().all(|field| parts[field] == whole[field]));
    assert_eq!([&parts["reused"], &parts["played"]], [90, 510]);
    assert!(whole["params"]["budget"].as_u64().unwrap() > 5 && whole["gain_shown"] == true);
    assert_says(&folder.run(&format!("{command} --seed 1 --out whole")).refused(), &["different experiment"]);
    assert_eq!(folder.result("tune random --param budget=0..40 --size 10 --games 2")["start"]["budget"], 25);
}

#[test]
fn a_search_never_goes_on_from_the_games_of_a_changed_bot() {
    for game in GAMES {
        let folder = with_referees();
        folder.script("bot", ". ./hidden").write("hidden", PEAK);
        let tune = |games: u64| {
            folder.result(&format!("tune './bot {{x}}' --param x=0..20 {game} --games {games} --out t"))
        };
        assert_eq!([8, 12, 12].map(|games| tune(games)["reused"].clone()), [0, 8, 0]);
        folder.write("hidden", PEAK.replace('7', "15"));
        assert_eq!(tune(16)["reused"], 0);
        assert_says(&folder.run("render t/earlier-3").ok(), &["start values"]);
    }
}

#[test]
fn a_bot_that_reads_no_value_gets_no_answer() {
    let run =
        with_referees().run(&format!("tune './say 1' --param x=0..20:3 {} --games 30 --json", GAMES[0]));
    let result = run.json();
    assert_eq!([&result["params"], &result["matters"]], [&json!({"x": 3}), &json!({"x": false})]);
    assert_eq!(result["gain_shown"], false);
    assert_says(&run.err, &["never changed a result"]);
}

#[test]
fn values_at_which_the_bot_forfeits_are_avoided_and_named() {
    let folder = with_referees();
    folder.script("bot", "[ $x -le 12 ] && echo $x");
    let run = folder.run(&format!("tune ./bot --param x=0..20:8 {} --games 120 --json", GAMES[0]));
    assert!((9..=12).contains(&run.json()["params"]["x"].as_u64().unwrap()), "{run:?}");
    assert_says(&run.err, &["had a forfeit", "with x=1"]);
}

#[test]
fn a_time_limit_leaves_time_to_measure() {
    let result = Folder::new().result("tune random --param budget=0..40:2 --size 10 --for 3s");
    assert!(result["games"].as_u64().unwrap() < 2_000_000 && result["elo"].is_number(), "{result}");
}

#[test]
fn parameters_that_cannot_work_are_refused() {
    for (arguments, cause) in [
        ("random --param budge=0..9", "budget"),
        ("random --param budget=0..900", "from 0 to 100"),
        ("random --param budget=0..9.0", "whole numbers"),
        ("random --param budget=0..9 --param budget=0..9", "twice"),
        ("true --param PATH=0..9", "environment variable"),
        ("true --param x=0..1:0.5", "0.0..1.0"),
    ] {
        assert_says(&Folder::new().run(&format!("tune {arguments}")).refused(), &[cause]);
    }
}
