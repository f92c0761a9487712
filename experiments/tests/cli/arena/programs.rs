//! Programs in a seat: those that behave, and every way in which one does not.

use serde_json::json;

use super::*;

/// The game of the shell code `bot`, moving first on a small board against a bot that passes.
fn play(bot: &str, flags: &str) -> Value {
    let folder = Folder::new();
    folder.script("bot", bot).write("board", "0#..\n...1\n");
    folder.result(&format!("territory play ./bot random:budget=0 --board board {flags}"))
}

#[track_caller]
fn assert_forfeit(game: &Value, pieces: &[&str]) {
    assert_eq!((&game["forfeit"]["player"], &game["winner"]), (&json!(0), &json!(1)), "{game}");
    assert!(game["score"].is_null());
    assert_says(game["forfeit"]["reason"].as_str().unwrap(), pieces);
}

/// Plays its arguments as moves, and logs all that it hears.
const SCRIPTED: &str = r#"log=$1; shift
for _ in w h x y; do read line; echo $line >> $log; done
for move; do echo "$move" | tr : '\n'; read line || exit; echo $line >> $log; done
while read line; do echo $line >> $log; done"#;

#[test]
fn both_sides_hear_exactly_what_the_protocol_says() {
    let folder = Folder::new();
    folder.script("bot", SCRIPTED).write("board", "0#..\n..1.\n....\n");
    let first = "./bot a 'WALL:1 0' 'WALL:0 1' PASS 'WALL 1 1' 'WALL:2 1' PASS";
    let second = "./bot b 'WALL:2 0' PASS 'WALL:2 2' 'WALL:1 1' PASS PASS";
    let game = folder.result(&format!("territory play \"{first}\" \"{second}\" --board board {PATIENT}"));
    assert_eq!(game["turns"], 5);
    assert_eq!(folder.read("a").replace('\n', " "), "4 3 0 0 ROCK WALL FINISH ");
    assert_eq!(folder.read("b").replace('\n', " "), "4 3 2 1 WALL PASS FINISH ");

    let first = "./bot c PASS 'WALL:0 1' 'WALL 1 1' 'WALL:2 1' PASS";
    let second = "./bot d 'WALL:2 0' 'WALL:2 2' 'WALL:1 1' 'WALL:1 0' PASS";
    let game = folder.result(&format!("territory play \"{first}\" \"{second}\" --board board {PATIENT}"));
    assert_eq!(folder.read("c").replace('\n', " "), "4 3 0 0 PASS WALL WALL ENEMY PASS FINISH ");
    assert_eq!(folder.read("d").replace('\n', " "), "4 3 2 1 WALL WALL ENEMY ROCK FINISH ");
    assert_eq!([&game["score"], &game["winner"], &game["turns"]], [&json!([0, 3]), &json!(1), &json!(10)]);
}

#[test]
fn an_offender_hears_error_and_its_opponent_finish() {
    let folder = Folder::new();
    folder.script("bot", SCRIPTED).write("board", "0..1");
    let game =
        folder.result(&format!("territory play \"./bot a 'WALL:2 0'\" './bot b' --board board {PATIENT}"));
    assert_forfeit(&game, &["illegal", "(2, 0) does not touch"]);
    assert_eq!([folder.read("a"), folder.read("b")], ["4\n1\n0\n0\nERROR\n", "4\n1\n3\n0\nFINISH\n"]);
}

#[test]
fn a_served_bot_plays_as_it_does_built_in() {
    let folder = Folder::new();
    let served = |name| format!("\"'{TILTYARD}' territory bot {name}\"");
    let inside = folder.result("territory play voronoi random --seed 3");
    for wiring in ["", "--pipes"] {
        let bots = format!("{} {}", served("voronoi"), served("random"));
        let outside = folder.result(&format!("territory play {bots} --seed 3 {PATIENT} {wiring}"));
        assert_eq!((&outside["moves"], &outside["score"]), (&inside["moves"], &inside["score"]));
    }
    assert_says(&folder.feed("territory bot random", "5\n5\n7\n0\n").refused(), &["line 3", "from 0 to 4"]);
    assert_eq!(folder.feed("territory bot random:budget=0", "5\r\n5\r\n1\r\n1\r\nFINISH\r\n").ok(), "PASS\n");
}

#[test]
fn a_bot_that_never_flushes_and_never_exits_works() {
    let folder = Folder::new();
    folder.compile(
        "bot",
        r#"#include <stdio.h>
        #include <stdlib.h>
        static int hear(void) { char line[64] = ""; return fgets(line, 64, stdin) ? atoi(line) : 0; }
        int main(void) {
            hear(); hear();
            int x = hear(), y = hear();
            printf("WALL\n%d %d\n", x ? x - 1 : 1, y);
            for (;;) { hear(); puts("PASS"); }
        }"#,
    );
    let result = folder.result(&format!("tournament ./bot random --games 20 --size 6 {PATIENT}"));
    assert!(result["standings"].as_array().unwrap().iter().all(|bot| bot["forfeits"] == 0), "{result}");
    let report = folder.run("territory test ./bot --move-ms 1500").ok();
    assert_says(&report, &["follows the protocol", "does not flush", "does not exit"]);
}

#[test]
fn megabytes_of_standard_error_neither_block_nor_count_as_moves() {
    let noise = "yes WALL | head -c 5000000 >&2; echo last words >&2";
    assert!(play(&format!("{START}; {noise}; {PASS}"), PATIENT)["forfeit"].is_null());
    let game = play(&format!("{START}; {noise}; exit 1"), PATIENT);
    let kept = game["forfeit"]["stderr"].as_str().unwrap();
    assert!(kept.ends_with("WALL\nlast words\n") && kept.len() <= 4096);
}

#[test]
fn silence_half_a_move_and_a_late_move_lose_on_time() {
    let hasty = "--move-ms 1000 --start-ms 0";
    std::thread::scope(|scope| {
        for (bot, detail) in [
            ("sleep 60", "time: ran out of time after 1000 ms"),
            (
                "printf PA; sleep 60",
                "time: ran out of time after 1000 ms, having written `PA` but no newline",
            ),
            (
                "echo WALL; sleep 60",
                "time: ran out of time after 1000 ms, having written `WALL` but no coordinates",
            ),
            // It moves only once it has been told that it lost.
            ("read w; read h; read x; read y; read error; echo WALL 9 9", "time: ran out"),
        ] {
            scope.spawn(move || assert_forfeit(&play(bot, hasty), &[detail]));
        }
    });
}

#[test]
fn only_the_first_move_has_time_to_start_up() {
    let flags = "--move-ms 50 --start-ms 60000";
    assert!(play(&format!("sleep 0.3; {START}; {PASS}"), flags)["forfeit"].is_null());
    let game = play(&format!("{START}; echo WALL 0 1; read reply; sleep 60"), flags);
    assert_forfeit(&game, &["time", "after 50 ms"]);
    assert_eq!(game["turns"], 2);
}

#[test]
fn an_exit_a_crash_or_a_closed_output_loses_at_once() {
    for wiring in ["", "--pipes"] {
        for (bot, detail) in [
            ("exit 3", "exited with status 3"),
            ("kill -SEGV $$", "SIGSEGV"),
            ("exec >&-; sleep 600", "closed its standard output"),
            ("sleep 600 & exit 0", "exited with status 0"),
        ] {
            assert_forfeit(&play(bot, &format!("--move-ms 600000 {wiring}")), &["crash", detail]);
        }
    }
}

#[test]
fn moves_written_before_an_exit_still_count() {
    assert_eq!(play("echo WALL 0 1; echo PASS", PATIENT)["score"], json!([0, 0]));
}

#[test]
fn a_bot_that_never_reads_cannot_block_the_referee() {
    let folder = Folder::new();
    // 20,001 replies of ROCK are more than a pipe holds.
    folder.write(
        "board",
        format!("0#{}\n{}{}1\n", ".".repeat(98), format!("{}\n", ".".repeat(100)).repeat(98), ".".repeat(99)),
    );
    let game = folder.result(&format!("territory play \"yes 'WALL 1 0'\" random --board board {PATIENT}"));
    assert_eq!((&game["turns"], &game["forfeit"]), (&json!(4 * 100 * 100 + 2), &Value::Null));
}

#[test]
fn endless_or_binary_output_is_cut_and_quoted_safely() {
    for (bot, detail) in [
        ("cat /dev/zero", r"over 4096 bytes with no newline: `\0\0"),
        ("yes", "wrote `y` where `WALL` or `PASS` was due"),
        (r"printf '\377\033[2J\n'; sleep 60", r"`\xff\x1b[2J`"),
    ] {
        let game = play(bot, PATIENT);
        assert_forfeit(&game, &["protocol", detail]);
        assert!(game["forfeit"]["reason"].as_str().unwrap().len() < 250);
    }
}

#[test]
fn a_bot_that_cannot_be_run_is_refused_before_any_game() {
    let folder = Folder::new();
    folder.write("plain", "#!/bin/sh\n").write("windows", "#!/bin/sh\r\n").write("bare", "echo PASS\n");
    folder.write("lost", "#!/usr/bin/env pithon\n").shell("chmod +x windows bare lost; mkdir class").ok();
    for (bot, message) in [
        ("voronio", "no bot or program named `voronio`; did you mean `voronoi`?"),
        ("./absent", "no program named `./absent`"),
        ("new=./absent", "no program named `./absent`"),
        ("./plain", "not executable"),
        ("./class", "holds no program"),
        ("./windows", "Windows line endings"),
        ("./bare", "#!/bin/sh"),
        ("./lost", "`pithon`, which is not installed"),
        ("'python3 -u absent.py'", "no file named `absent.py`"),
        ("'python3 absent.py --like=random'", "no file named `absent.py`"),
        ("random:budget=random", "takes a whole number"),
        ("\"sh 'bot\"", "unclosed quote"),
        ("''", "empty"),
    ] {
        assert_says(&folder.run(&format!("tournament random {bot}")).refused(), &[message]);
    }
    if cfg!(target_os = "linux") {
        folder.write("mac", b"\xcf\xfa\xed\xfe\x0c\0\0\x01").shell("chmod +x mac").ok();
        assert_says(&folder.run("tournament random ./mac").refused(), &["another kind of system"]);
    }
    let message = folder.run("tournament ./plain random ./absent").refused();
    assert_says(&message, &["2 bots cannot be run", "./plain", "./absent"]);
    assert!(!folder.path("results").exists());
}

#[test]
fn paths_may_hold_spaces_quotes_and_equals_signs() {
    let folder = Folder::new();
    folder.shell("mkdir 'my bots'").ok();
    folder
        .script("my bots/it's v=2", &format!("{START}; {PASS}"))
        .script("plain", &format!("{START}; {PASS}"));
    for (bot, label) in [
        ("my bots/it's v=2", "my bots/it's v=2"),
        ("new one=my bots/it's v=2", "new one"),
        ("sh \"my bots/it's v=2\" --depth=3", "sh \"my bots/it's v=2\" --depth=3"),
        ("plain", "plain"),
        ("few=random:budget=1", "few"),
    ] {
        let game =
            folder.result(&format!("territory play {} random {PATIENT}", shlex::try_quote(bot).unwrap()));
        assert_eq!((&game["bots"][0], &game["forfeit"]), (&json!(label), &Value::Null));
    }
}

#[test]
fn a_bot_is_not_charged_for_the_time_that_the_referee_was_stopped() {
    let folder = Folder::new();
    let late =
        "echo $$ > pids; until [ -e stopped ]; do sleep 0.01; done; echo PASS; touch moved; read reply";
    folder.script("bot", &format!("{START}; sleep 0.1; {late}"));
    let run = folder.spawn("territory play random:budget=0 ./bot --move-ms 1500 --start-ms 0 --json");
    wait_until(|| !folder.pids().is_empty());
    signal(&run, Signal::STOP);
    folder.write("stopped", "");
    wait_until(|| folder.path("moved").exists());
    std::thread::sleep(Duration::from_millis(1500));
    signal(&run, Signal::CONT);
    let game: Value = serde_json::from_slice(&run.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(game["score"], json!([0, 0]), "{game}");
}

#[test]
fn forfeits_are_counted_by_reason_and_time_losses_are_flagged() {
    let folder = Folder::new();
    let run = folder.run("tournament random 'slow=sleep 60' --games 2 --move-ms 20 --start-ms 0 --json");
    assert_eq!(run.json()["standings"][1]["forfeits_by_reason"], json!({"time": 2}));
    assert_says(&run.err, &["slow has forfeited a game", "2 of 2 games were lost on time"]);

    folder.script("bot", "read w; echo no luck >&2; exit 4");
    let text = folder.run(&format!("tournament random ./bot --games 4 --size 9x7 {PATIENT}")).ok();
    assert_says(&text, &["./bot forfeited 4 games (crash)", "status 4", "no luck"]);
    let again = text.split_once("to see it: tiltyard ").unwrap().1;
    assert_says(&folder.run(again).ok(), &["./bot (player 1) forfeits", "status 4"]);
}
