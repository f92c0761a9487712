//! Record files, and the folders that hold them.

use serde_json::json;

use super::*;

/// Written by tiltyard 0.1.0. It must open for ever: never edit or regenerate it.
const FORMAT_1: &str = include_str!("format-1.jsonl");

/// Reads `records` by merging them into a new folder.
fn reopen(records: impl AsRef<[u8]>) -> Run {
    let folder = Folder::new();
    folder.shell("mkdir old").ok();
    folder.write("old/games.jsonl", records).run("merge old --out new --json")
}

#[test]
fn format_1_always_opens() {
    let result = reopen(FORMAT_1).json();
    let tally = |bot: &Value| json!([bot["name"], bot["wins"], bot["draws"], bot["losses"], bot["forfeits"]]);
    let tallies: Value = result["standings"].as_array().unwrap().iter().map(tally).collect();
    assert_eq!(tallies, json!([["voronoi", 8, 0, 0, 0], ["random", 4, 0, 4, 0], ["broken", 0, 0, 8, 8]]));
    tiltyard::fuzzing::game_records(FORMAT_1.as_bytes());
}

#[test]
fn records_survive_editors_and_repeated_lines() {
    let clean = reopen(FORMAT_1).ok();
    let last = FORMAT_1.lines().last().unwrap();
    for saved in [
        format!("\u{feff}{}", FORMAT_1.replace('\n', " \r\n\r\n")),
        FORMAT_1.trim_end().to_owned(),
        format!("{FORMAT_1}{last}\n"),
        format!("{FORMAT_1}{}", &last[..30]),
    ] {
        assert_eq!(reopen(saved).ok(), clean);
    }
}

#[test]
fn damaged_or_newer_records_are_refused_by_line() {
    let utf16: Vec<u8> = format!("\u{feff}{FORMAT_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_says(&reopen(utf16).refused(), &["line 1", "UTF-16"]);
    for (records, message) in [
        (
            FORMAT_1.replacen("\"format\":1", "\"format\":99", 1),
            "line 1: tiltyard 0.1.0 wrote these records in format 99",
        ),
        (FORMAT_1.replacen("\"games\":4", "\"games\":4000000000000", 1), "line 1: that makes"),
        (FORMAT_1.replacen("\"board\":0", "\"board\":", 1), "line 2: this record is damaged"),
        (FORMAT_1.replacen("\"board\":0", "\"board\":2", 1), "line 2: the header plans no such game"),
        (
            FORMAT_1.replacen("\"size\":[", "\"size\":[99", 1),
            "line 2: this game's board or result is impossible",
        ),
        (format!("{FORMAT_1}{}", "x".repeat(17 << 20)), "line 14: this line is longer than the limit"),
        ("{\"name\": 1}\n".to_owned(), "not the header"),
        (String::new(), "is empty"),
    ] {
        assert_says(&reopen(records).refused(), &[message]);
    }
}

#[test]
fn the_fuzzers_entry_points_take_cut_and_corrupted_input() {
    let protocol = "9\n9\n4\n4\nWALL\nROCK\nPASS\nWALL\r\n3 4\nWALL 5 6\nPASS\nFINISH\n";
    for place in 0..protocol.len() {
        tiltyard::fuzzing::bot_protocol(&protocol.as_bytes()[place..]);
    }
    for place in (0..FORMAT_1.len()).step_by(97) {
        let mut records = FORMAT_1.as_bytes().to_vec();
        records[place] = b'9';
        tiltyard::fuzzing::game_records(&records);
    }
}

#[test]
fn a_different_experiment_is_refused_by_name_and_nothing_changes() {
    let folder = Folder::new();
    folder.script("bot", &format!("{START}; {PASS}")).write("script.sh", format!("{START}; {PASS}"));
    let bots = "random ./bot 'sh script.sh' --games 2 --start-ms 60000 --out t";
    folder.result(&format!("tournament {bots}"));
    let before = folder.read("t/games.jsonl");
    let refusal = |command: &str| folder.run(command).refused();
    assert_says(&refusal(&format!("tournament {bots} --seed 1")), &["--seed is 0 there, and 1 here"]);
    assert_says(&refusal(&format!("tournament {bots} --move-ms 9")), &["--move-ms is 500 there, and 9 here"]);
    assert_says(&refusal(&format!("tournament {bots} --gauntlet")), &["a round robin there"]);
    assert_says(&refusal("duel random voronoi --out t"), &["different experiment, a tournament"]);
    assert_eq!(folder.read("t/games.jsonl"), before);

    folder.write("t/games.jsonl", before.replacen(tiltyard_algos::territory::FINGERPRINT, "0123", 1));
    assert_says(&refusal(&format!("tournament {bots}")), &["`random` has changed: tiltyard's built-in code"]);
}

#[test]
fn without_out_each_experiment_finds_its_own_folder() {
    let folder = Folder::new();
    let run = |arguments: &str| {
        let result = folder.result(&format!("{arguments} random ./bot {PATIENT}"));
        (result["out"].as_str().unwrap().to_owned(), result["games"].as_u64().unwrap())
    };
    folder.script("bot", &format!("{START}; {PASS}"));
    let (first, _) = run("tournament --games 2");
    assert_eq!(run("tournament --games 4"), (first.clone(), 4));
    let (shorter, games) = run("tournament --games 2");
    assert_eq!(games, 2);
    let others = [shorter, run("tournament --games 2 --seed 1").0, run("duel --max-games 2").0];
    folder.script("bot", &format!("{START}; {PASS} # version 2"));
    let changed = run("tournament --games 4").0;
    assert!(changed != first && !others.contains(&first) && folder.games(&first) == 4);
}

#[test]
fn a_users_files_are_never_replaced() {
    let folder = Folder::new();
    let command = "tournament random random --games 2 --out t";
    for name in ["index.html", "games.jsonl", "tiltyard.manifest"] {
        folder.shell("rm -rf t; mkdir t").ok();
        assert_says(&folder.write(&format!("t/{name}"), "mine").run(command).refused(), &[name]);
        assert_eq!(folder.read(&format!("t/{name}")), "mine");
    }
    folder.shell("rm t/*; echo mine > t/notes.jsonl").ok();
    folder.result(command);
    folder.result(&command.replace('2', "4"));
    assert_eq!(folder.read("t/notes.jsonl"), "mine\n");
    assert_says(&folder.write("t/index.html", "edited").run(command).refused(), &["edited since"]);
    assert_eq!(folder.read("t/index.html"), "edited");
}
