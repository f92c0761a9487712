//! Looking into recorded games: `games`, `replay --again` and `render --bot`.

use serde_json::json;

use super::referees::{GAMES, with_referees};
use super::*;

#[test]
fn games_are_listed_filtered_and_decoded() {
    let folder = Folder::new();
    let result = folder.result("tournament random few=random:budget=5 false --games 6 --size 10 --out t");
    let listed = |filters: &str| folder.result(&format!("games t {filters}")).as_array().unwrap().clone();
    assert_eq!(
        ["", "--bot few", "--forfeited", "--bot few --forfeited"].map(|it| listed(it).len()),
        [18, 12, 12, 0]
    );
    let lost = listed("--bot few --lost");
    assert_eq!(lost.len() as u64, tally(&result, "few")[2]);
    let replay = folder.result(&format!("replay t {}", lost[0]["game"]));
    assert!(["bots", "score", "winner"].iter().all(|field| replay[field] == lost[0][field]));
    assert!(
        lost[0]["moves"][0][1].is_u64() && lost[0]["turns"] == lost[0]["moves"].as_array().unwrap().len()
    );
    assert_eq!(folder.run("games t --bot few").ok().lines().count(), 12);
    assert_says(&folder.run("games t --bot fev").refused(), &["few"]);
}

#[test]
fn a_game_is_played_again_with_standard_error_turn_by_turn() {
    let folder = Folder::new();
    let talk = "for turn in 1 2; do echo thought $turn >&2; echo $x; echo $y; read reply; done";
    folder.script("bot", &format!("{START}; {talk}; {PASS}"));
    folder.result(&format!("tournament ./bot voronoi --games 2 --size 10 {PATIENT} --out t"));
    let again = folder.result("replay t 2 --again");
    assert_eq!(
        [&again["same"], &again["words"][1]["stderr"]],
        [&json!(true), &json!("thought 2\n")],
        "{again}"
    );
    assert_says(&folder.run("replay t 2 --again").ok(), &["./bot (seat 1), turn 1", "\n  thought 1\n"]);
    folder.script("bot", &format!("{START}; {PASS}"));
    assert_says(&folder.run("replay t 2 --again").err, &["has changed", "differs from the recorded one"]);
}

#[test]
fn a_refereed_game_of_tuned_values_is_played_again() {
    for game in GAMES {
        let folder = with_referees();
        folder.script("bot", "echo I have $x >&2; echo $x");
        folder.result(&format!("tune ./bot --param x=0..9:4 {game} --games 2 --out t"));
        let again = folder.result("replay t 1 --again");
        assert_eq!(
            [&again["same"], &again["words"][1]["stderr"]],
            [&json!(true), &json!("I have 4\n")],
            "{again}"
        );
    }
}

#[test]
fn an_authors_page_holds_nothing_of_anyone_else() {
    for game in GAMES {
        let folder = with_referees();
        folder
            .script("mia", "read -r line; echo own words >&2; exit 1")
            .script("private-path", "read -r line; echo private words >&2; exit 1");
        folder.result(&format!(
            "tournament mia=./mia ./private-path private-name='./say 987654' {game} --games 2 --out t"
        ));
        let page = folder.read(folder.result("render t --bot mia")["page"].as_str().unwrap());
        assert_says(&page, &["mia ranks", "It forfeited", "rank 1"]);
        assert!(!page.contains("private") && (game.contains("--referee") || !page.contains("987654")));
        assert_eq!(page.contains("own words"), game.contains("--relay"));
    }
}
