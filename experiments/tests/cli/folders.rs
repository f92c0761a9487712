//! Output folders: no record is lost, files are whole or absent, and old records still open.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

use crate::support::Folder;

const TILTYARD: &str = env!("CARGO_BIN_EXE_tiltyard");
const BENCH: &str = "bench scrabble-score --quick";

/// A folder with `old`, a copy of the records that version 0.1.0 wrote for `experiment`.
fn with_format_1(experiment: &str) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("old")).unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/format-1").join(experiment);
    for file in fs::read_dir(samples).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path("old").join(file.file_name())).unwrap();
    }
    folder
}

/// Runs `tiltyard` as on a disk that is full once a file has `blocks` of 512 bytes.
fn run_with_little_room(folder: &Folder, blocks: u32, arguments: &str) -> Output {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
    Command::new("sh").args(["-c", &script, TILTYARD]).current_dir(folder.path("")).output().unwrap()
}

fn count_files(folder: &Folder, name: &str) -> usize {
    fs::read_dir(folder.path(name)).map_or(0, Iterator::count)
}

#[test]
fn a_new_measurement_keeps_the_records_of_the_last() {
    let study = "study marbles --trials 1 --cases 1 --out mine";
    for (out, file, first, second) in [
        ("results/bench", "timings.jsonl", BENCH, "bench territory-score --quick"),
        ("mine", "trials.jsonl", study, &format!("{study} --seed 1")),
    ] {
        let folder = Folder::new();
        folder.run(first).ok();
        let [records, page] = [file, "index.html"].map(|name| folder.read(&format!("{out}/{name}")));
        assert!(folder.run(second).err.contains(&format!("{out}/earlier-1")));
        assert_ne!(folder.read(&format!("{out}/index.html")), page);
        assert_eq!(folder.read(&format!("{out}/earlier-1/{file}")), records);
        folder.run(&format!("render {out}/earlier-1")).ok();
        assert_eq!(folder.read(&format!("{out}/earlier-1/index.html")), page);
    }
}

#[test]
fn a_comparison_finds_a_problems_timings_behind_those_of_another() {
    let folder = Folder::new();
    folder.run(BENCH).ok();
    folder.run("bench territory-score --quick").ok();
    let changes = &folder.run(&format!("{BENCH} --compare results/bench --json")).json()["changes"];
    assert!(changes["compared"].as_u64() > Some(0), "{changes}");
}

#[test]
fn an_edited_table_is_refused_before_anything_is_measured() {
    let folder = Folder::new();
    folder.run(&format!("{BENCH} --out out")).ok();
    folder.write("out/scrabble-score-times.csv", "mine");
    let message = folder.run(&format!("{BENCH} --out out")).refused();
    assert!(message.starts_with("error: out/scrabble-score-times.csv is in the way"), "{message}");
    assert!(!folder.path("out/earlier-1").exists());
    assert_eq!(folder.read("out/scrabble-score-times.csv"), "mine");
}

#[test]
fn a_measurement_whose_report_cannot_be_written_keeps_its_records() {
    let in_the_way = Folder::new();
    in_the_way.write("scrabble-score-times.csv", "mine").run(&format!("{BENCH} --out .")).refused();
    let full = Folder::new();
    assert_eq!(run_with_little_room(&full, 16, &format!("{BENCH} --out .")).status.code(), Some(2));
    for folder in [in_the_way, full] {
        assert!(!folder.path("index.html").exists());
        assert!(folder.run("render earlier-1").ok().contains("scrabble-score"));
    }
}

#[test]
fn a_full_disk_leaves_no_part_of_a_file_and_the_retry_works() {
    let folder = with_format_1("duel");
    for (command, blocks, files) in
        [("check marbles --cases 30 --export new", 1, 60), ("replay old 1 --out new", 1, 1)]
    {
        assert_eq!(run_with_little_room(&folder, blocks, command).status.code(), Some(2), "{command}");
        assert_eq!(count_files(&folder, "new"), 0, "{command}");
        folder.run(command).ok();
        assert_eq!(count_files(&folder, "new"), files, "{command}");
        fs::remove_dir_all(folder.path("new")).unwrap();
    }
}

#[test]
fn lines_that_end_in_cr_are_named_as_the_cause() {
    let folder = with_format_1("duel");
    let records = folder.read("old/games.jsonl");
    let (header, games) = records.split_once('\n').unwrap();
    for saved in [records.replace('\n', "\r"), format!("{header}\n{}", games.replace('\n', "\r"))] {
        assert!(folder.write("old/games.jsonl", saved).run("render old").refused().contains("end in CR"));
    }
}

#[test]
fn records_give_the_command_under_the_name_that_it_was_run_by() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(TILTYARD, folder.path("my-race")).unwrap();
    let mut command = Command::new(folder.path("my-race"));
    assert!(command.args(BENCH.split(' ')).current_dir(folder.path("")).output().unwrap().status.success());
    let records = folder.read("results/bench/timings.jsonl");
    let header: Value = serde_json::from_str(records.lines().next().unwrap()).unwrap();
    assert_eq!(header["command"], format!("my-race {BENCH}"));
    assert_eq!(header["tiltyard"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn every_kind_of_record_in_format_1_is_drawn() {
    let tables = ["checks.csv", "marbles-times.csv", "standings.csv", "effort.csv", "parts.csv"];
    for (experiment, tables, shown) in [
        ("report", &tables[..], "gaddag"),
        ("bench", &["scrabble-score-times.csv"], "bonuses"),
        ("study", &["bugs.csv"], "carry-at-64"),
        ("duel", &["duel.csv"], "voronoi is stronger than random"),
    ] {
        let folder = with_format_1(experiment);
        folder.run("render old").ok();
        assert!(folder.read("old/index.html").contains(shown), "{experiment}");
        for table in tables {
            assert!(folder.read(&format!("old/{table}")).lines().count() > 1, "{table}");
        }
    }
    let folder = with_format_1("report");
    for set in ["games", "terrain", "effort", "parts"] {
        folder.run(&format!("replay old 2 --set {set}")).ok();
    }
}
