//! `territory test`, and the starter bots.

use super::*;

#[test]
fn the_starters_follow_the_protocol_play_alike_and_beat_random() {
    let folder = Folder::new();
    let starter = |name| std::fs::read_to_string(format!("{STARTERS}/{name}")).unwrap();
    folder.compile("mybot", &starter("bot.c")).write("bot.py", starter("bot.py"));
    let moves = ["./mybot", "'python3 bot.py'"].map(|bot| {
        let report = folder.run(&format!("territory test {bot} {PATIENT} --start-ms 60000")).ok();
        assert_says(&report, &["follows the protocol", "It flushes"]);
        folder.result(&format!("territory play {bot} voronoi {PATIENT}"))["moves"].take()
    });
    assert_eq!(moves[0], moves[1]);
    assert_eq!(folder.result(&format!("duel ./mybot random --elo1 100 {PATIENT}"))["verdict"], "stronger");
}

#[test]
fn a_built_in_bot_passes() {
    assert_eq!(Folder::new().result("territory test voronoi")["passed"], true);
}

#[test]
fn several_bots_get_a_line_each() {
    let run = Folder::new().run(&format!("territory test random false {PATIENT}"));
    assert_eq!(
        (run.status, &*run.out),
        (Some(1), "ok    random\nFAIL  false (crash: exited with status 1)\n")
    );
}

#[test]
fn a_bot_that_only_passes_fails() {
    let folder = Folder::new();
    let run =
        folder.script("bot", &format!("{START}; {PASS}")).run(&format!("territory test ./bot {PATIENT}"));
    assert_eq!(run.status, Some(1));
    assert_says(&run.out, &["only ever passes"]);
}

#[test]
fn a_fault_in_a_corner_is_explained_with_the_lines_and_standard_error() {
    let folder = Folder::new();
    let left = "[ $w -lt 20 ] || [ $x -gt 0 ] || x=2; echo going left >&2; echo WALL; echo $((x - 1)) $y; read reply";
    folder.script("bot", &format!("{START}; {left}; {PASS}"));
    let run = folder.run(&format!("territory test ./bot {PATIENT}"));
    assert_eq!(run.status, Some(1));
    assert_says(
        &run.out,
        &[
            "FAIL  the top left corner",
            "(-1, 0) is off the board",
            "it wrote  `-1 0`",
            "going left",
            "To mend it",
        ],
    );
}
