//! Evidence is counted once, and all the boards that were asked for are played.

use serde_json::json;

use super::*;

/// A folder with so many different boards, and the options that name them.
fn with_boards(count: usize) -> (Folder, String) {
    let folder = Folder::new();
    for board in 0..count {
        let mut cells = [b'.'; 81];
        (cells[board], cells[80 - board / 9]) = (b'0', b'1');
        folder.write(&format!("b{board}"), cells.chunks(9).collect::<Vec<_>>().join(&b'\n'));
    }
    (folder, (0..count).map(|board| format!(" --board b{board}")).collect())
}

fn intervals(result: &Value) -> Value {
    json!([&result["pairs"][0], &result["standings"][0]].map(|it| [&it["elo"], &it["low"], &it["high"]]))
}

#[test]
fn games_that_repeat_on_given_boards_narrow_no_interval() {
    let (folder, boards) = with_boards(3);
    let bots = format!("{STARTERS}/bot.c random:budget=0 {boards} {PATIENT}");
    let [few, many] = [6, 90].map(|games| folder.result(&format!("tournament {bots} --games {games}")));
    assert_eq!((intervals(&many), &many["repeats"]), (intervals(&few), &json!(84)));
    assert_says(&many["cautions"].to_string(), &["84 games only repeat others"]);
    let duel = folder.result(&format!("duel {bots}"));
    assert_eq!(
        [&duel["verdict"], &duel["games"], &duel["low"]],
        [&json!("undecided"), &json!(6), &few["pairs"][0]["low"]]
    );
    assert_eq!(folder.result(&format!("tournament {bots} {boards} --games 12"))["repeats"], 6);
}

#[test]
fn games_that_differ_on_one_board_all_count() {
    let (folder, board) = with_boards(1);
    assert_eq!(folder.result(&format!("tournament voronoi random {board} --games 60"))["repeats"], 0);
    assert_eq!(folder.result(&format!("duel voronoi random {board}"))["verdict"], "stronger");
}

#[test]
fn every_given_board_is_played_unless_fewer_games_are_asked_for() {
    let (folder, boards) = with_boards(60);
    let all = folder.result(&format!("tournament cross random {boards} --out all"));
    assert_eq!([&all["games"], &all["boards"]], [120, 60]);
    let some = folder.result(&format!("tournament cross random {boards} --games 30 --out some"));
    assert_says(&some["cautions"].to_string(), &["Only 15 of the 60 given boards"]);
    assert_says(&folder.read("some/index.html"), &["30 games on 15 given boards"]);
}

#[test]
fn a_large_field_meets_many_boards_and_still_extends_and_splits() {
    let folder = Folder::new();
    let field: String = (0..15).map(|budget| format!(" random:budget={budget}")).collect();
    let play = |options: &str| folder.result(&format!("tournament {field} --size 6 {options}"));
    let short = play("--games 2 --out t");
    assert!(short["games"] == 210 && short["boards"].as_u64() > Some(35));
    let whole = play("--games 6");
    assert_eq!(play("--games 6 --out t")["standings"], whole["standings"]);
    (1..=2).for_each(|shard| drop(play(&format!("--games 6 --shard {shard}/2 --out s{shard}"))));
    assert_eq!(folder.result("merge s1 s2 --out merged")["standings"], whole["standings"]);
}
